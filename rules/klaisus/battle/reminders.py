"""The sentences that no effect carries out, brought up when they matter."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.klaisus.battle.checks import Act, is_unalerted_sentry
from rules.klaisus.battle.events.powers import RuleAnnounced
from rules.klaisus.battle.state import Activity, Announced, BattleState, BattleUnit
from rules.klaisus.effects.reading.unread import phase_named
from rules.klaisus.effects.reading.words import sentences, words
from rules.klaisus.effects.rules import Reminder, Rule
from rules.klaisus.muster import Side
from rules.klaisus.phases import TURN, Phase

_DEEDS: dict[Phase, Callable[[Activity], object]] = {
    Phase.MOVEMENT: lambda done: done.move,
    Phase.PSYCHIC: lambda done: done.powers,
    Phase.SHOOTING: lambda done: done.shot,
    Phase.CHARGE: lambda done: done.declared_charge,
    Phase.FIGHT: lambda done: done.fought,
    Phase.MORALE: lambda done: done.tested,
}

# A rule's own words, in English or French, say whose phase it means and when in that phase.
_ITS_OWN_PHASE = re.compile(
    r"\b(your|its|his|her|their|friendly) (own |next )?\w+ phase|\b(votre|vos|sa|leur) phase",
    re.IGNORECASE,
)
_OTHER_PLAYER = re.compile(
    r"\b(opponent|advers|enemy \w+ phase|enemy\b.*\b(its|their) \w+ phase|phase.{0,20} ennemi)",
    re.IGNORECASE,
)
_SET_MOMENT = re.compile(
    r"\b(start|beginning|end) of (\S+ ){1,4}phase|\b(début|fin) de (\S+ ){1,2}phase", re.IGNORECASE
)
_NEW_SUBJECT = re.compile(r"in addition|additionally|furthermore|de plus|en outre", re.IGNORECASE)


class Due(NamedTuple):
    """What one rule says about one phase, however many units have it."""

    side: Side
    phase: Phase
    name: str
    text: str
    units: tuple[BattleUnit, ...]
    """Empty for a rule of the whole army."""


def due(state: BattleState) -> list[Due]:
    """Those of this phase, the side whose turn it is first.

    After its Movement phase, the light mode has those of all the rest of the turn.
    """
    phases = TURN[1:] if state.light and state.phase in TURN[1:] else (state.phase,)
    return [
        one
        for phase in phases
        for side in (state.side, state.side.other)
        for one in _of_side(state, side, phase)
    ]


def holds_the_phase(state: BattleState) -> bool:
    """Whether one may call for something although no unit can act.

    It must name the phase's start or end if it is the other side's, or if nobody is fighting.
    """
    return any(
        (not one.units or not all(is_unalerted_sentry(state, unit) for unit in one.units))
        and (
            _SET_MOMENT.search(one.text)
            or (one.side is state.side and state.phase is not Phase.FIGHT)
        )
        for one in due(state)
    )


def is_start_of_phase(state: BattleState) -> bool:
    """Whether no unit has yet acted in it."""
    deed = _DEEDS.get(state.phase)
    return not (deed and any(deed(unit.activity) for unit in state.units.values()))


def _of_side(state: BattleState, side: Side, phase: Phase) -> Iterator[Due]:
    """Units in Reserve count while they may come on."""
    units = state.on_table(side)
    if phase in (Phase.DEPLOYMENT, Phase.MOVEMENT):
        units += state.reserves(side)
    own_turn = side is state.side or phase is Phase.DEPLOYMENT
    bearers: dict[tuple[str, str], dict[str, BattleUnit]] = {}
    for rule in state.players[side].abilities if units else ():
        bearers[rule.name, _about(rule, phase, own_turn)] = {}
    for unit in units:
        for rule in (*unit.sheet.abilities, from_notes(unit.sheet.notes)):
            bearers.setdefault((rule.name, _about(rule, phase, own_turn)), {})[unit.id] = unit
    for (name, text), held in bearers.items():
        if text:
            yield Due(side, phase, name, text, tuple(held.values()))


@lru_cache(maxsize=256)
def from_notes(notes: str) -> Rule:
    """A unit's free notes, as a rule with no name."""
    parts = (part for line in notes.splitlines() for part in sentences(line))
    return Rule(reminders=tuple(Reminder(part, phase_named(words(part))) for part in parts))


def passages(rule: Rule) -> list[list[Reminder]]:
    """Each sentence that names a phase, with those that go on from it. The others stand alone.

    So does every sentence of a unit's notes, which need not be about one thing.
    """
    found: list[list[Reminder]] = []
    for one in rule.reminders:
        goes_on = rule.name and not (one.phase or _NEW_SUBJECT.match(one.text))
        if goes_on and found and found[-1][0].phase:
            found[-1].append(one)
        else:
            found.append([one])
    return found


def _about(rule: Rule, phase: Phase, own_turn: bool) -> str:
    return " ".join(
        one.text
        for first, *rest in passages(rule)
        if first.phase is phase and (own_turn or not _is_for_its_own_turn(first.text))
        for one in (first, *rest)
    )


def _is_for_its_own_turn(sentence: str) -> bool:
    return bool(_ITS_OWN_PHASE.search(sentence)) and not _OTHER_PLAYER.search(sentence)


def announce(act: Act, side: Side, rule: Rule, unit: str | None) -> None:
    """Leave to the players whatever a power or a stratagem does besides its effects."""
    if rule.reminders or not rule.effects:
        text = " ".join(reminder.text for reminder in rule.reminders) or rule.text
        act.emit(RuleAnnounced(Announced(side, rule.name, text, unit)))
