"""Auras that the app cannot measure: the referee's ticks, asked for only when they matter."""

from collections.abc import Callable, Container, Iterable, Mapping
from functools import cache

from rules.engine.questions import REFEREE, Option, Pick, Topic
from rules.engine.words import gettext as _
from rules.klaisus.battle.checks import Act, present
from rules.klaisus.battle.given import AurasJudged
from rules.klaisus.battle.in_force import Aura, auras_on
from rules.klaisus.battle.state import BattleState, BattleUnit
from rules.klaisus.effects import kinds

Outcome = Callable[[Mapping[str, bool]], object]
"""What a roll would be under these ticks, as anything that compares. It calls ``in_force``."""


def that_matter(
    state: BattleState, unit: BattleUnit, outcome: Outcome, topics: Container[kinds.Topic]
) -> list[Aura]:
    """The auras worth a tick, ticked already or not. The outcome reads only those ``topics``."""
    open_ = (aura for aura in auras_on(state, unit) if not aura.certain)
    return _decisive(open_, outcome, topics)


def _decisive(
    auras: Iterable[Aura], outcome: Outcome, topics: Container[kinds.Topic]
) -> list[Aura]:
    """Each changes the outcome alone, or last."""
    open_ = [a for a in auras if any(one.effect.kind.topic in topics for one in a.effects)]
    every = frozenset(aura.key for aura in open_)

    @cache
    def within(keys: frozenset[str]) -> object:
        return outcome({key: key in keys for key in every})

    return [
        aura
        for aura in open_
        if within(frozenset({aura.key})) != within(frozenset())
        or within(every - {aura.key}) != within(every)
    ]


def settle(
    act: Act,
    unit: BattleUnit,
    outcome: Outcome,
    topics: Container[kinds.Topic] = frozenset(kinds.Topic),
) -> BattleUnit:
    """Ask about the auras that would change the outcome. Returns the unit as it then stands."""
    unit = act.state.units[unit.id]
    asked = _decisive((a for a in auras_on(act.state, unit) if not a.judged), outcome, topics)
    if asked:
        picked = act.pick(
            Pick(
                key=f"auras:{unit.id}",
                player=REFEREE,
                prompt=_("Which of these auras is %(unit)s in?") % {"unit": unit.name},
                hint=_("The answer is remembered until either unit moves."),
                rule="abilities",
                options=tuple(Option(a.key, ", ".join(a.names), span(act.state, a)) for a in asked),
                likely=tuple(aura.key for aura in asked if aura.inside),
                topic=Topic.GEOMETRY,
            )
        )
        act.emit(AurasJudged(unit.id, {aura.key: aura.key in picked for aura in asked}))
    return act.state.units[unit.id]


def tick(act: Act, unit: str, ticks: Mapping[str, bool]) -> None:
    """Remember what a form said. A move forgets it, so a fight calls this after its pile-in."""
    found = present(act, unit)
    auras = {aura.key: aura for aura in auras_on(act.state, found)}
    if not set(ticks) <= set(auras):
        text = _("There is no such aura for %(unit)s.") % {"unit": found.name}
        act.impossible("unknown-aura", text, "abilities")
    news = {k: v for k, v in ticks.items() if not auras[k].certain and found.auras.get(k) != v}
    if news:
        act.emit(AurasJudged(unit, news))


def span(state: BattleState, aura: Aura) -> str:
    text = _("Within %(inches)s″ of %(unit)s")
    if aura.wholly:
        text = _("Wholly within %(inches)s″ of %(unit)s")
    return text % {"inches": aura.inches, "unit": state.units[aura.giver].name}
