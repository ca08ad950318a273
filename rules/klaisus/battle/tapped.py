"""Abilities that a player uses by a tap: at their phase, once a turn."""

from rules.engine.words import gettext as _
from rules.klaisus.battle.checks import Act, check_alerted, is_unalerted_sentry, present
from rules.klaisus.battle.commands import UseAbility
from rules.klaisus.battle.given import AbilityUsed
from rules.klaisus.battle.giving import bestow, reaches_anyone
from rules.klaisus.battle.in_force import abilities_of, bearers, is_tapped
from rules.klaisus.battle.state import BattleState, BattleUnit
from rules.klaisus.effects.effect import Effect
from rules.klaisus.effects.rules import Rule
from rules.klaisus.phases import TURN, Phase

_OF_BOTH_SIDES = (Phase.DEPLOYMENT, Phase.FIGHT, Phase.MORALE)


def tapped_abilities(state: BattleState, unit: BattleUnit) -> dict[int, Rule]:
    """Those that a living model has, by their place in ``abilities_of``."""
    rules = enumerate(abilities_of(state, unit)) if unit.on_table else ()
    return {place: rule for place, rule in rules if _effects(unit, rule)}


def usable_abilities(state: BattleState, unit: BattleUnit) -> dict[int, Rule]:
    """Those that it may use now, and that have a unit to go to."""
    return {
        place: rule
        for place, rule in tapped_abilities(state, unit).items()
        if rule.name not in unit.activity.abilities
        and _is_its_moment(state, unit, rule)
        and not is_unalerted_sentry(state, unit)
        and _reaches_anyone(state, unit, rule)
    }


def waits_for_an_ability(state: BattleState) -> bool:
    """Whether the side to play has one for this very phase. With no combat, a Fight has no use."""
    units = state.on_table(state.side) if state.phase is not Phase.FIGHT else ()
    return any(r.phase is state.phase for u in units for r in usable_abilities(state, u).values())


def use(act: Act, command: UseAbility) -> None:
    unit = present(act, command.unit)
    rule = tapped_abilities(act.state, unit).get(command.place)
    if rule is None:
        text = _("%(unit)s has no such ability to use.") % {"unit": unit.name}
        act.impossible("no-ability", text, "abilities")
    names = {"unit": unit.name, "name": rule.name}
    check_alerted(act, unit)
    if not _is_its_moment(act.state, unit, rule):
        act.refuse("wrong-phase", _("That belongs to another phase of the turn."), "round")
    if rule.name in unit.activity.abilities:
        text = _("%(unit)s has already used %(name)s this turn.")
        act.refuse("ability-used", text % names, "abilities")
    if not _reaches_anyone(act.state, unit, rule):
        act.impossible("no-recipient", _("%(name)s has no unit to go to.") % names, "abilities")
    act.emit(AbilityUsed(unit.id, rule.name))
    bestow(act, unit, rule.name, _effects(unit, rule), timed=rule.phase is act.state.phase)


def _effects(unit: BattleUnit, rule: Rule) -> list[Effect]:
    return [effect for effect in rule.effects if is_tapped(effect) and bearers(unit, effect)]


def _reaches_anyone(state: BattleState, unit: BattleUnit, rule: Rule) -> bool:
    return reaches_anyone(state, unit, _effects(unit, rule))


def _is_its_moment(state: BattleState, unit: BattleUnit, rule: Rule) -> bool:
    """The light mode does not follow the phases."""
    if rule.phase is None:
        return state.phase in TURN
    at_its_phase = state.phase is rule.phase or (
        state.light and {state.phase, rule.phase} <= {*TURN}
    )
    return at_its_phase and (unit.side is state.side or rule.phase in _OF_BOTH_SIDES)
