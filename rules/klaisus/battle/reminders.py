"""The sentences that no effect carries out, brought up when they matter."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.klaisus.battle.checks import Act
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


def is_start_of_phase(state: BattleState) -> bool:
    """Whether no unit has yet acted in it."""
    deed = _DEEDS.get(state.phase)
    return not (deed and any(deed(unit.activity) for unit in state.units.values()))


def _of_side(state: BattleState, side: Side, phase: Phase) -> Iterator[Due]:
    """Units in Reserve count while they may come on."""
    units = state.on_table(side)
    if phase in (Phase.DEPLOYMENT, Phase.MOVEMENT):
        units += state.reserves(side)
    bearers: dict[tuple[str, str], dict[str, BattleUnit]] = {}
    for rule in state.players[side].abilities if units else ():
        bearers[rule.name, _about(rule, phase)] = {}
    for unit in units:
        for rule in (*unit.sheet.abilities, from_notes(unit.sheet.notes)):
            bearers.setdefault((rule.name, _about(rule, phase)), {})[unit.id] = unit
    for (name, text), held in bearers.items():
        if text:
            yield Due(side, phase, name, text, tuple(held.values()))


@lru_cache(maxsize=256)
def from_notes(notes: str) -> Rule:
    """A unit's free notes, as a rule with no name."""
    parts = (part for line in notes.splitlines() for part in sentences(line))
    return Rule(reminders=tuple(Reminder(part, phase_named(words(part))) for part in parts))


def _about(rule: Rule, phase: Phase) -> str:
    return " ".join(reminder.text for reminder in rule.reminders if reminder.phase is phase)


def announce(act: Act, side: Side, rule: Rule, unit: str | None) -> None:
    """Leave to the players whatever a power or a stratagem does besides its effects."""
    if rule.reminders or not rule.effects:
        text = " ".join(reminder.text for reminder in rule.reminders) or rule.text
        act.emit(RuleAnnounced(Announced(side, rule.name, text, unit)))
