"""Who receives the effects of an ability, a power or a stratagem, and the referee's own."""

from collections.abc import Iterable, Sequence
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
from rules.klaisus.battle.state import BattleState, BattleUnit, Figure
from rules.klaisus.battle.stored_modifiers import Modifiers
from rules.klaisus.battle.table.measured import MeasuredGeometry
from rules.klaisus.battle.table.reach import app_measures
from rules.klaisus.battle.wounds import mortal_wounds
from rules.klaisus.effects.conditions import Facts, holds
from rules.klaisus.effects.effect import Effect, Reach, Until, Whom
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.wording import reached
from rules.klaisus.instructions import terms
from rules.klaisus.layout import INCH
from rules.klaisus.muster import Side
from rules.klaisus.phases import TURN

MAX_GIVEN = 20
_RECOVERIES = (Kind.REGAINS_WOUNDS, Kind.MODELS_RETURN)


def bestow(
    act: Act, giver: BattleUnit, name: str, effects: Sequence[Effect], *, timed: bool = True
) -> None:
    """Carry out effects for whoever each one reaches from the giver, asking once for each reach.

    The giver keeps an aura that lasts, which therefore moves with it.
    """
    if auras := [effect for effect in effects if _is_a_lasting_aura(effect)]:
        receive(act, giver, name, auras, giver.side, giver.id, timed=timed)
    sent: dict[tuple[Reach | None, tuple[str, ...]], list[Effect]] = {}
    for effect in effects:
        if effect not in auras:
            whose = effect.when.models if effect.to else ()
            sent.setdefault((effect.to, whose), []).append(effect)
    for (reach, _whose), alike in sent.items():
        held = [replace(delivered(effect), until=effect.until) for effect in alike]
        for unit in _recipients(act, _source(giver, alike[0]), name, reach) if reach else [giver]:
            receive(act, unit, name, held, giver.side, giver.id, timed=timed)


def _is_a_lasting_aura(effect: Effect) -> bool:
    fleeting = _acts_at_once(effect) or effect.until is Until.END_OF_ATTACK
    return effect.to is not None and effect.to.whom is Whom.AURA and not fleeting


def _acts_at_once(effect: Effect) -> bool:
    recovers = effect.kind in _RECOVERIES and effect.until is not Until.END_OF_BATTLE
    return recovers or effect.kind is Kind.SUFFERS_MORTAL_WOUNDS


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
        if _acts_at_once(effect):
            _act_at_once(act, act.state.units[unit.id], name, effect, side)
        else:
            until = effect.until or Until.END_OF_PHASE
            lasting.setdefault(until, []).append(replace(effect, until=None))
    for until, held in lasting.items():
        give(act, unit, name, held, until, side, giver, timed=timed)


def _act_at_once(act: Act, unit: BattleUnit, name: str, effect: Effect, side: Side) -> None:
    if not unit.on_table or act.state.phase not in TURN:
        return

    def concerned(models: Sequence[Figure]) -> list[Figure]:
        def facts(model: Figure) -> Facts:
            return Facts(own=party(act.state, unit, model), round=act.state.round)

        return [model for model in models if holds(effect.when, facts(model))]

    if effect.kind is Kind.SUFFERS_MORTAL_WOUNDS:
        if concerned(unit.living):
            mortal_wounds(act, unit, amount(effect.value), name, roller=side)
    elif effect.kind is Kind.REGAINS_WOUNDS:
        for model in concerned(wounded(unit))[:1]:
            regain(act, model, amount(effect.value))
    else:
        for _kind, alike in groupby(concerned(fallen(act.state, unit)), lambda model: model.kind):
            bring_back(act, list(alike), int(effect.value))


def reaches_anyone(state: BattleState, giver: BattleUnit, effects: Iterable[Effect]) -> bool:
    """An aura that lasts counts, since a unit may yet come into it."""
    return any(
        not e.to or _is_a_lasting_aura(e) or candidates(state, _source(giver, e), e.to)
        for e in effects
    )


def _source(giver: BattleUnit, effect: Effect) -> BattleUnit:
    """The giver with only the models that the effect is measured from. It is never stored."""
    return replace(giver, models=bearers(giver, effect))


def candidates(state: BattleState, giver: BattleUnit, reach: Reach) -> list[BattleUnit]:
    """The units that it may go to. Only a map rules out the distant and the hidden."""
    side = giver.side.other if reach.enemy else giver.side
    units = [unit for unit in state.on_table(side) if matches(unit, reach.keywords)]
    if reach.whom is Whom.CLOSEST:
        units = [unit for unit in units if unit.id != giver.id]
    if reach.whom is Whom.ARMY or not app_measures(state):
        return units if giver.living else []
    sources = list(giver.bases.values())
    if reach.inches is not None:
        units = [unit for unit in units if is_near(unit, sources, reach)]
    if not (reach.visible or reach.whom is Whom.CLOSEST):
        return units
    gaps = MeasuredGeometry(state).gaps(sources, units, seen=reach.visible)
    if reach.inches is not None:
        gaps = {key: gap for key, gap in gaps.items() if gap.length <= reach.inches * INCH}
    if reach.whom is Whom.CLOSEST:
        gaps = {key: gap for key, gap in gaps.items() if not min(gaps.values()) < gap}
    return [unit for unit in units if unit.id in gaps]


def _recipients(act: Act, giver: BattleUnit, name: str, reach: Reach) -> list[BattleUnit]:
    state = act.state
    units, measured = candidates(state, giver, reach), app_measures(state)
    if reach.whom is Whom.ARMY:
        waiting = state.reserves(giver.side.other if reach.enemy else giver.side)
        return units + [unit for unit in waiting if matches(unit, reach.keywords)]
    others = [unit for unit in units if unit.id != giver.id]
    if reach.whom is Whom.AURA:
        if reach.inches is not None and not measured:
            others = geometry(act).within(giver, others, reach.inches, likely=False)
        return [unit for unit in units if unit.id == giver.id or unit in others]
    if not units:
        return []
    may_miss = (reach.inches or reach.visible) and not measured and others == units
    likeliest = [foe for foe in state.foes_of(giver) if foe in others] or others or units
    hint = _("From %(giver)s: %(units)s") % {"units": reached(reach), "giver": giver.name}
    answer = act.choose(
        Choice(
            key=f"recipient:{giver.id}:{name}",
            player=giver.side.value,
            prompt=_("%(name)s: on which unit?") % {"name": name},
            hint=terms(hint),
            rule="abilities",
            options=options(units) + ((Option(NONE, _("None of them")),) if may_miss else ()),
            likely=likeliest[0].id,
        )
    )
    return [] if answer == NONE else [act.state.units[answer]]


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


def end_effects(act: Act, command: cmd.EndEffects) -> None:
    unit = known_unit(act, command.unit)
    if command.place is None:
        act.emit(ModifiersSet(unit.id, Modifiers(picks_casualties=unit.modifiers.picks_casualties)))
        return
    if not 0 <= command.place < len(unit.given):
        act.impossible("no-effect", _("That effect has already ended."), "abilities")
    act.emit(EffectsEnded(unit.id, unit.given[command.place], expired=False))
