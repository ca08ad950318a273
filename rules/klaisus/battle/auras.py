"""Auras that the app cannot measure: the referee's ticks, asked for only when they matter."""

from collections.abc import Callable, Mapping

from rules.engine.questions import REFEREE, Option, Pick, Topic
from rules.engine.words import gettext as _
from rules.klaisus.battle.checks import Act, present
from rules.klaisus.battle.given import AurasJudged
from rules.klaisus.battle.in_force import Aura, auras_on
from rules.klaisus.battle.state import BattleState, BattleUnit

Outcome = Callable[[Mapping[str, bool]], object]
"""What a roll would be under these ticks, as anything that compares. It calls ``in_force``."""


def that_matter(state: BattleState, unit: BattleUnit, outcome: Outcome) -> list[Aura]:
    """The auras worth a tick, ticked already or not: each changes the outcome alone, or last."""
    open_ = [aura for aura in auras_on(state, unit) if not aura.certain]
    if not open_:
        return []
    none, every = ({aura.key: tick for aura in open_} for tick in (False, True))
    without, with_all = outcome(none), outcome(every)
    return [
        aura
        for aura in open_
        if outcome(none | {aura.key: True}) != without
        or outcome(every | {aura.key: False}) != with_all
    ]


def settle(act: Act, unit: BattleUnit, outcome: Outcome) -> BattleUnit:
    """Ask about the auras that would change the outcome. Returns the unit as it then stands."""
    unit = act.state.units[unit.id]
    auras = auras_on(act.state, unit)
    if all(aura.judged for aura in auras):
        return unit
    known = {aura.key: aura.inside for aura in auras if aura.judged}
    asked = that_matter(act.state, unit, lambda ticks: outcome({**ticks, **known}))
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
