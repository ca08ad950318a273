"""What most commands must check before they start."""

from collections.abc import Iterable
from typing import TypeAlias

from rules.engine.action import Action
from rules.engine.questions import Option
from rules.engine.words import gettext as _
from rules.klaisus.battle.commands import MAX_REASON_LENGTH
from rules.klaisus.battle.events import Event
from rules.klaisus.battle.state import BattleState, BattleUnit, Figure
from rules.klaisus.effects.effect import Effect
from rules.klaisus.effects.limits import effect_faults
from rules.klaisus.layout import Point
from rules.klaisus.phases import Phase

Act: TypeAlias = Action[BattleState, Event]


def known_unit(act: Act, unit: str) -> BattleUnit:
    if unit not in act.state.units:
        act.impossible("unknown-unit", _("There is no such unit in this battle."))
    return act.state.units[unit]


def known_model(act: Act, model: str) -> Figure:
    if not any(model in ids(unit.models) for unit in act.state.units.values()):
        act.impossible("unknown-model", _("There is no such model in this battle."))
    return act.state.model(model)


def present(act: Act, unit: str) -> BattleUnit:
    found = known_unit(act, unit)
    if not found.on_table:
        act.impossible("absent", _("%(unit)s is not on the table.") % {"unit": found.name})
    return found


def enemy(act: Act, unit: BattleUnit, target: str) -> BattleUnit:
    found = present(act, target)
    if found.side is unit.side:
        act.impossible("friend", _("%(unit)s is not an enemy.") % {"unit": found.name})
    return found


def is_unalerted_sentry(state: BattleState, unit: BattleUnit) -> bool:
    """Whether it is a sentry before the alarm, which can only wander."""
    return unit.sentry and state.quiet


def acting(act: Act, unit: str, phase: Phase) -> BattleUnit:
    """The unit that a command names, which must be free to act in this phase."""
    found = present(act, unit)
    if act.state.phase is not phase and not act.state.light:
        act.refuse("wrong-phase", _("That belongs to another phase of the turn."), "round")
    if found.side is not act.state.side and phase not in (Phase.FIGHT, Phase.MORALE):
        act.refuse("wrong-turn", _("It is the other side's turn."), "round")
    check_alerted(act, found)
    return found


def check_alerted(act: Act, unit: BattleUnit) -> None:
    if is_unalerted_sentry(act.state, unit):
        act.refuse("dozing", _("Until the alarm is raised, sentries only wander."), "sentries")


def check_carrier(act: Act, model: str) -> None:
    alive, unit = known_model(act, model).wounds, act.state.unit_of(model)
    if not (alive and unit.id in ids(act.state.possible_carriers())):
        text = _("Only an Attacker's INFANTRY model on the table can carry the Cache.")
        act.impossible("carrier", text, "carrying-the-cache")


def needs_map(act: Act) -> None:
    if not act.state.on_map:
        act.impossible("no-map", _("This battle is not played on the screen's table."))


def on_the_map(state: BattleState, points: Iterable[Point]) -> bool:
    return all(0 <= p.x <= state.layout.width and 0 <= p.y <= state.layout.height for p in points)


def check_points(act: Act, points: Iterable[Point]) -> None:
    if not on_the_map(act.state, points):
        act.impossible("off-table", _("That point is not on the table."))


def reason(act: Act, text: str) -> str:
    if len(text) > MAX_REASON_LENGTH:
        act.impossible(
            "long-reason",
            _("A reason has at most %(limit)s characters.") % {"limit": MAX_REASON_LENGTH},
        )
    return text.strip()


def check_effects(act: Act, effects: Iterable[Effect]) -> None:
    for effect in effects:
        for fault in effect_faults(effect):
            act.impossible("effect", fault.text, "abilities")


def options(units: Iterable[BattleUnit]) -> tuple[Option, ...]:
    return tuple(Option(unit.id, unit.name) for unit in units)


def ids(units: Iterable[BattleUnit | Figure]) -> tuple[str, ...]:
    return tuple(unit.id for unit in units)
