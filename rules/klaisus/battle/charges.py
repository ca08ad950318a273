"""The Charge phase: charges, and Heroic Interventions."""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from rules.engine.questions import Pick
from rules.engine.words import gettext as _
from rules.klaisus.armies import Keyword
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.auras import settle
from rules.klaisus.battle.carrying import CARRIER_LIMIT
from rules.klaisus.battle.checks import Act, acting, enemy, ids, is_unalerted_sentry, options
from rules.klaisus.battle.commands import Charge
from rules.klaisus.battle.dice import Faces, d6, throw, throw_either
from rules.klaisus.battle.holding import confirm, holding, log, may
from rules.klaisus.battle.movement import make_move
from rules.klaisus.battle.overwatch import overwatch
from rules.klaisus.battle.referee import geometry
from rules.klaisus.battle.state import BattleState, BattleUnit, MoveKind
from rules.klaisus.battle.table.reach import DECLARED_WITHIN, app_measures, chargeable
from rules.klaisus.battle.terms import enemies_of
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.selection import Selection
from rules.klaisus.instructions import modifier, terms, total_needed
from rules.klaisus.phases import Phase
from rules.klaisus.table.distances import in_contact

INTERVENTION = 3
_LEAVE_TO_CHARGE: dict[MoveKind | None, Kind] = {
    MoveKind.ADVANCE: Kind.CHARGES_AFTER_ADVANCE,
    MoveKind.FALL_BACK: Kind.CHARGES_AFTER_FALL_BACK,
}


def bar_to_charging(state: BattleState, unit: BattleUnit) -> tuple[str, str] | None:
    """The code and the reason of the refusal, if the unit may not charge."""
    names = {"unit": unit.name}
    if unit.activity.declared_charge:
        return "charged", _("%(unit)s has already declared a charge this turn.") % names
    if (leave := _LEAVE_TO_CHARGE.get(unit.activity.move)) and not may(state, unit, leave):
        return "hurried", _("%(unit)s Advanced or Fell Back, so it cannot charge.") % names
    if state.foes_of(unit):
        return "engaged", _("%(unit)s is already within 1″ of an enemy.") % names
    return None


def charge(act: Act, command: Charge) -> None:
    unit = acting(act, command.unit, Phase.CHARGE)
    targets = [enemy(act, unit, key) for key in dict.fromkeys(command.targets)]
    if not targets:
        act.impossible("no-target", _("%(unit)s has no target.") % {"unit": unit.name}, "charge")
    if bar := bar_to_charging(act.state, unit):
        act.refuse(*bar, "charge")
    if command.needed is None:
        too_far = len(chargeable(act.state, unit, targets)) < len(targets)
    else:
        too_far = command.needed >= DECLARED_WITHIN
    if too_far:
        act.refuse("too-far", _("A charge's target must be within 12″."), "charge")
    leave = _LEAVE_TO_CHARGE.get(unit.activity.move)
    if leave and not bar and not confirm(act, unit, leave):
        return
    act.emit(ev.ChargeDeclared(unit.id, ids(targets)))
    unit = _settle(act, unit, targets)
    for target in targets:
        effects = holding(act.state, unit, enemy=target)
        if effects.has(Kind.DRAWS_NO_OVERWATCH):
            log(act, unit, effects.acted)
        else:
            overwatch(act, target, unit)
        unit = act.state.units[unit.id]
        if not unit.living:
            return
    # A unit can destroy itself with its own Overwatch.
    targets = [now for target in targets if (now := act.state.units[target.id]).living]
    if not targets:
        return
    effects = holding(act.state, unit, enemy=targets[0])
    bonus, either, rerolls = _roll_terms(effects)
    log(act, unit, effects.acted)
    needed = command.needed
    needed = geometry(act).charge_distance(unit, targets) if needed is None else max(0, needed)

    alone = act.state.carries(unit) and len(unit.living) == 1

    def inches(faces: Faces) -> int:
        rolled = max(1, sum(faces) + bonus)
        return min(rolled, CARRIER_LIMIT) if alone else rolled

    prompt = _("%(unit)s charges %(targets)s")
    prompt %= {"unit": unit.name, "targets": ", ".join(target.name for target in targets)}
    hint = terms(
        _("%(inches)d″ to cover, or it does not move") % {"inches": needed},
        modifier(bonus),
        _("the carrier moves 9″ at most") if alone else "",
    )
    goal = total_needed(lambda total: inches((total,)) >= needed)
    roll = d6(unit.side, "charge", prompt, "charge", 2, goal=goal, hint=hint)
    roll = replace(roll, about=ids(targets))
    thrower = throw_either if either else partial(throw, ability=rerolls)
    faces = thrower(act, roll, lambda faces: inches(faces) >= needed)
    reached = inches(faces) >= needed
    act.emit(ev.ChargeRolled(unit.id, ids(targets), faces, needed, reached))
    if reached:
        make_move(act, unit, MoveKind.CHARGE, inches(faces), targets)


def _roll_terms(effects: Selection) -> tuple[int, bool, bool]:
    """Its bonus, and whether it may re-roll either die, or only both."""
    either = effects.has(Kind.CHARGE_REROLL_EITHER)
    both = not either and effects.has(Kind.CHARGE_REROLL)
    return effects.total(Kind.CHARGE_MODIFIER), either, both


def _settle(act: Act, unit: BattleUnit, targets: Sequence[BattleUnit]) -> BattleUnit:
    def outcome(ticks: Mapping[str, bool]) -> object:
        each = [holding(act.state, unit, ticks, enemy=target) for target in targets]
        return _roll_terms(each[0]), [one.has(Kind.DRAWS_NO_OVERWATCH) for one in each]

    return settle(act, unit, outcome)


def _has_closed(state: BattleState, unit: BattleUnit) -> bool:
    """With no map, the only signs that a unit may stand within 3" of an enemy."""
    fell_back = unit.activity.move is MoveKind.FALL_BACK
    return unit.activity.declared_charge or fell_back or bool(state.foes_of(unit))


def _heroes(state: BattleState) -> list[BattleUnit]:
    return [
        unit
        for unit in (state.on_table(state.side.other) if state.on_table(state.side) else ())
        if unit.has(Keyword.CHARACTER)
        and not is_unalerted_sentry(state, unit)
        and not _in_base_contact(state, unit)
    ]


def _in_base_contact(state: BattleState, unit: BattleUnit) -> bool:
    """Whether the map shows that none of its models can get any closer to the enemy."""
    if not (app_measures(state) and state.foes_of(unit)):
        return False
    foes = enemies_of(state, unit)
    return all(any(in_contact(base, foe) for foe in foes) for base in unit.bases.values())


def _faces_only_sentries(state: BattleState) -> bool:
    """Anyone within 3" of a sentry was spotted as the Movement phase ended."""
    return all(is_unalerted_sentry(state, unit) for unit in state.on_table(state.side))


def unasked_heroes(state: BattleState) -> list[BattleUnit]:
    """Those who are offered a Heroic Intervention only on request, since nothing points to one.

    A carrier is always asked, because its move can win the battle.
    """
    closed = any(_has_closed(state, unit) for unit in state.on_table(state.side))
    if state.on_map or closed or _faces_only_sentries(state):
        return []
    return [hero for hero in _heroes(state) if not state.carries(hero)]


def intervene(act: Act, *, requested: bool) -> None:
    state = act.state
    if act.has_passed("intervene") or (_faces_only_sentries(state) and not act.next_answered):
        return
    unasked = [] if requested else unasked_heroes(state)
    heroes = [_settle_reach(act, hero) for hero in _heroes(state) if hero not in unasked]
    state = act.state
    reach = {hero.id: _intervention(holding(state, hero)) for hero in heroes}
    near = []
    for inches in sorted(set(reach.values())):
        alike = [hero for hero in heroes if reach[hero.id] == inches]
        near += geometry(act).near_an_enemy(alike, inches)
    for hero in _willing(act, near) if heroes and app_measures(state) else near:
        longer = holding(state, hero).every(Kind.INTERVENTION_RANGE)
        make_move(act, hero, MoveKind.INTERVENTION, reach[hero.id], state.on_table(state.side))
        if act.state.units[hero.id].activity.intervened:
            log(act, hero, longer)


def _settle_reach(act: Act, hero: BattleUnit) -> BattleUnit:
    return settle(act, hero, lambda ticks: _intervention(holding(act.state, hero, ticks)))


def _intervention(effects: Selection) -> int:
    return effects.highest(Kind.INTERVENTION_RANGE, INTERVENTION)


def _willing(act: Act, heroes: Sequence[BattleUnit]) -> list[BattleUnit]:
    picked = act.pick(
        Pick(
            key="intervene",
            player=act.state.side.other.value,
            prompt=_("Which characters make a Heroic Intervention?"),
            rule="charge",
            options=options(heroes),
            likely=ids(heroes),
        )
    )
    return [hero for hero in heroes if hero.id in picked]
