"""Who receives the effects of an ability, a power or a stratagem, and the referee's own."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from rules.engine.questions import Choice, Option
from rules.engine.words import gettext as _
from rules.klaisus.amounts import amount
from rules.klaisus.armies import MAX_NAME_LENGTH
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle.checks import Act, check_effects, known_unit, options
from rules.klaisus.battle.events import ModifiersSet
from rules.klaisus.battle.given import EffectsEnded
from rules.klaisus.battle.holding import party
from rules.klaisus.battle.in_force import bearers, delivered, is_near, is_tapped, matches
from rules.klaisus.battle.lasting import give
from rules.klaisus.battle.recovery import bring_back, fallen, regain, wounded
from rules.klaisus.battle.referee import NONE, geometry
from rules.klaisus.battle.state import BattleState, BattleUnit
from rules.klaisus.battle.stored_modifiers import Modifiers
from rules.klaisus.battle.table.reach import app_measures
from rules.klaisus.battle.wounds import mortal_wounds
from rules.klaisus.effects.conditions import Facts, holds
from rules.klaisus.effects.effect import Effect, Reach, Until, Whom
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.muster import Side
from rules.klaisus.phases import TURN
from rules.klaisus.table.distances import closest_gap

MAX_GIVEN = 20
ACROSS_THE_TABLE = 200
_RECOVERIES = (Kind.REGAINS_WOUNDS, Kind.MODELS_RETURN)


def bestow(
    act: Act, giver: BattleUnit, name: str, effects: Sequence[Effect], *, timed: bool = True
) -> None:
    """Carry out effects for whoever each one reaches from the giver, asking once for each reach."""
    for reach in dict.fromkeys(effect.to for effect in effects):
        own = [delivered(effect) for effect in effects if effect.to == reach]
        ends = [effect.until for effect in effects if effect.to == reach]
        for unit in recipients(act, giver, name, reach) if reach else [giver]:
            lasting = [replace(e, until=until) for e, until in zip(own, ends, strict=True)]
            receive(act, unit, name, lasting, giver.side, giver.id, timed=timed)


def receive(
    act: Act,
    unit: BattleUnit,
    name: str,
    effects: Sequence[Effect],
    side: Side,
    giver: str | None,
    *,
    timed: bool,
) -> None:
    """Wounds are lost or regained, and the slain rolled for, at once.

    The other effects last until their end, or else that of the phase. So does a recovery that is
    given for the whole battle, which then acts at the start of each turn.
    """
    lasting: dict[Until, list[Effect]] = {}
    for effect in effects:
        until = effect.until or Until.END_OF_PHASE
        recovers = effect.kind in _RECOVERIES and until is not Until.END_OF_BATTLE
        if recovers or effect.kind is Kind.SUFFERS_MORTAL_WOUNDS:
            _act_at_once(act, act.state.units[unit.id], name, effect, side)
        else:
            lasting.setdefault(until, []).append(replace(effect, until=None))
    for until, held in lasting.items():
        give(act, unit, name, held, until, side, giver, timed=timed)


def _act_at_once(act: Act, unit: BattleUnit, name: str, effect: Effect, side: Side) -> None:
    if not unit.on_table or act.state.phase not in TURN:
        return
    if effect.kind is Kind.SUFFERS_MORTAL_WOUNDS:
        facts = Facts(own=party(act.state, unit, unit.living[0]), round=act.state.round)
        if holds(effect.when, facts):
            mortal_wounds(act, unit, amount(effect.value), name, roller=side)
    elif effect.kind is Kind.REGAINS_WOUNDS:
        for model in bearers(unit, effect, wounded(unit))[:1]:
            regain(act, model, amount(effect.value))
    else:
        slain = bearers(unit, effect, fallen(act.state, unit))
        for _kind, alike in groupby(slain, lambda model: model.kind):
            bring_back(act, list(alike), int(effect.value))


def candidates(state: BattleState, giver: BattleUnit, reach: Reach) -> list[BattleUnit]:
    """The units that it may go to. Only a map rules out the distant."""
    side = giver.side.other if reach.enemy else giver.side
    units = [unit for unit in state.on_table(side) if matches(unit, reach.keywords)]
    if reach.inches is None or reach.whom is Whom.ARMY or not app_measures(state):
        return units
    return [unit for unit in units if is_near(unit, list(giver.bases.values()), reach)]


def recipients(act: Act, giver: BattleUnit, name: str, reach: Reach) -> list[BattleUnit]:
    units = candidates(act.state, giver, reach)
    if not units or reach.whom is Whom.ARMY:
        return units
    if reach.whom is Whom.AURA:
        others = [unit for unit in units if unit.id != giver.id]
        if reach.inches is not None and not app_measures(act.state):
            others = geometry(act).within(giver, others, reach.inches, likely=False)
        return [unit for unit in units if unit.id == giver.id or unit in others]
    if reach.whom is Whom.CLOSEST and reach.enemy and not reach.keywords:
        units = geometry(act).closest_enemies(giver, reach.inches or ACROSS_THE_TABLE)
    elif reach.whom is Whom.CLOSEST and app_measures(act.state):
        units = _closest(giver, [unit for unit in units if unit.id != giver.id])
    if not units:
        return []
    may_miss = reach.whom is Whom.CHOSEN and reach.inches and not app_measures(act.state)
    nobody = (Option(NONE, _("None of them")),) if may_miss and giver not in units else ()
    hint = _("Within %(inches)s″ of %(unit)s") % {"inches": reach.inches, "unit": giver.name}
    answer = act.choose(
        Choice(
            key=f"recipient:{giver.id}:{name}",
            player=giver.side.value,
            prompt=_("%(name)s: on which unit?") % {"name": name},
            hint=hint if reach.inches else "",
            rule="abilities",
            options=options(units) + nobody,
            likely=next((unit for unit in units if unit.id != giver.id), giver).id,
        )
    )
    return [] if answer == NONE else [act.state.units[answer]]


def _closest(giver: BattleUnit, units: Sequence[BattleUnit]) -> list[BattleUnit]:
    gaps = {unit.id: closest_gap(giver.bases.values(), unit.bases.values()) for unit in units}
    return [unit for unit in units if not any(gap < gaps[unit.id] for gap in gaps.values())]


def give_effects(act: Act, command: cmd.GiveEffects) -> None:
    unit, name = known_unit(act, command.unit), command.name.strip()
    if len(name) > MAX_NAME_LENGTH:
        text = _("A name has at most %(limit)s characters.") % {"limit": MAX_NAME_LENGTH}
        act.impossible("long-name", text, "abilities")
    if not command.effects:
        act.impossible("no-effect", _("Choose an effect."), "abilities")
    if sum(len(given.effects) for given in unit.given) + len(command.effects) > MAX_GIVEN:
        text = _("A unit holds at most %(limit)s given effects. End one first.")
        act.impossible("many-effects", text % {"limit": MAX_GIVEN}, "abilities")
    check_effects(act, command.effects)
    if any(effect.to and is_tapped(replace(effect, until=None)) for effect in command.effects):
        text = _("Give that effect to the unit that it is meant for.")
        act.impossible("effect", text, "abilities")
    effects = [replace(effect, until=command.until) for effect in command.effects]
    receive(act, unit, name, effects, command.side or unit.side, None, timed=False)
    if not act.events:
        text = _("That effect would do nothing to %(unit)s now.") % {"unit": unit.name}
        act.impossible("idle-effect", text, "abilities")
    if not act.events:
        text = _("That effect would change nothing for %(unit)s now.") % {"unit": unit.name}
        act.impossible("idle-effect", text, "abilities")


def end_effects(act: Act, command: cmd.EndEffects) -> None:
    unit = known_unit(act, command.unit)
    if command.place is None:
        act.emit(ModifiersSet(unit.id, Modifiers(picks_casualties=unit.modifiers.picks_casualties)))
        return
    if not 0 <= command.place < len(unit.given):
        act.impossible("no-effect", _("That effect has already ended."), "abilities")
    act.emit(EffectsEnded(unit.id, unit.given[command.place], expired=False))
