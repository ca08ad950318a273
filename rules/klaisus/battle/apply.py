"""Applies an event to the state, without checking a rule or rolling a die."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from rules.klaisus.battle import events as ev
from rules.klaisus.battle import given
from rules.klaisus.battle.events import powers
from rules.klaisus.battle.events.attack_effects import WeaponSpent
from rules.klaisus.battle.state import (
    Activity,
    AttackKind,
    BattleState,
    BattleUnit,
    CarryOver,
    MoveKind,
    Status,
)
from rules.klaisus.layout import Point
from rules.klaisus.muster import Side
from rules.klaisus.phases import Phase

_OF_THE_MOVEMENT_PHASE = (MoveKind.NORMAL, MoveKind.ADVANCE, MoveKind.FALL_BACK, MoveKind.ARRIVAL)


def apply(state: BattleState, event: ev.Event) -> BattleState:
    if isinstance(event, given.UnitEvent):
        return _apply_effects(state, event)
    if isinstance(event, powers.PowerEvent):
        return _apply_power(state, event)
    state = _forget_auras(state, event)
    if isinstance(event, ev.AttackMade | ev.PowerTried):
        state = _time_effects(state)
    match event:
        case ev.Deployed():
            units = {
                key: replace(unit, in_reserve=unit.in_reserve or key in event.reserves)
                for key, unit in state.units.items()
            }
            return replace(state, units=units, edge=event.edge)
        case ev.TurnBegan():
            return _begin_turn(state, event)
        case ev.PhaseBegan():
            return replace(state, phase=event.phase, announced=None)
        case ev.Moved() if event.kind in _OF_THE_MOVEMENT_PHASE:
            state = _unit(state, event.unit, in_reserve=False)
            return _did(state, event.unit, move=event.kind, stayed=event.stayed)
        case ev.Moved() if event.intervenes:
            return _did(state, event.unit, intervened=True)
        case ev.Placed():
            return _place(state, event.places)
        case ev.PlacesCorrected():
            return replace(_place(state, event.places), dropped_at=event.cache or state.dropped_at)
        case ev.Engaged():
            kept = tuple(pair for pair in state.engaged if event.unit not in pair)
            return replace(state, engaged=kept + tuple((event.unit, foe) for foe in event.foes))
        case ev.Patrolled():
            return replace(state, patrols=event.patrols)
        case ev.AlarmRaised():
            return replace(state, quiet=False, turns_since_alarm=0)
        case ev.AlarmCorrected():
            return replace(state, quiet=not event.raised, turns_since_alarm=0)
        case ev.EdgeRolled():
            return replace(state, edge=event.edge)
        case ev.CacheTaken() | ev.CarrierCorrected():
            taken = state.cache_taken or event.model is not None
            lies = state.dropped_at if event.model else state.cache_at
            return replace(state, carrier=event.model, cache_taken=taken, dropped_at=lies)
        case ev.CacheDropped():
            return replace(state, carrier=None, dropped_at=state.model(event.model).at)
        case ev.ControlJudged():
            return replace(state, control=event.side)
        case ev.PowerTried():
            tried = state.units[event.unit].activity.powers
            return _did(replace(state, announced=None), event.unit, powers=(*tried, event.power))
        case ev.DenialTried():
            return _did(state, event.unit, denials=state.units[event.unit].activity.denials + 1)
        case ev.Shot() if not event.overwatch:
            return _did(state, event.unit, shot=True)
        case ev.Fought():
            unit = state.units[event.unit]
            ahead = unit.activity.charged or unit.activity.fights_next or event.first
            state = _did(state, unit.id, fought=True, fought_first=event.first)
            last = state.last_to_fight if ahead else unit.side
            return replace(state, last_to_fight=last, just_fought=unit.id if event.first else None)
        case ev.AttackMade() if event.kind is not AttackKind.OVERWATCH:
            done = ev.Fought if event.kind is AttackKind.FIGHT else ev.Shot
            for key in event.units:
                state = apply(state, done(key))
        case WeaponSpent():
            spent = state.units[event.unit].spent + tuple((m, event.weapon) for m in event.models)
            return _unit(state, event.unit, spent=spent)
        case ev.Damaged():
            return _set_wounds(state, event.unit, event.wounds, Status.SLAIN)
        case ev.ChargeDeclared():
            return _did(state, event.unit, declared_charge=True)
        case ev.ChargeRolled() if event.reached:
            return _did(state, event.unit, charged=event.targets)
        case ev.ChargeBlocked():
            return _did(state, event.unit, charged=())
        case ev.MoraleTaken():
            state = _set_wounds(state, event.unit, dict.fromkeys(event.fled, 0), Status.FLED)
            return _did(state, event.unit, tested=True)
        case ev.RerollSpent():
            return _player(state, event.side, reroll=CarryOver.NONE)
        case ev.RerollOffered():
            return _player(state, event.side, reroll=event.when)
        case ev.CommandPointsChanged():
            return _player(state, event.side, command_points=event.left)
        case ev.MeasurerChanged():
            return replace(state, by_hand=event.by_hand)
        case ev.ModeSet():
            return replace(state, light=event.light)
        case ev.ModifiersSet():
            return _unit(state, event.unit, modifiers=event.modifiers)
        case ev.AttemptEnded():
            phase = Phase.OVER if event.last else Phase.INTERLUDE
            return replace(state, attempts=(*state.attempts, event.attempt), phase=phase)
        case ev.AttemptBegan():
            return _begin_attempt(state, event)
        case ev.AttemptDeclined():
            return replace(state, phase=Phase.OVER)
        case ev.ModelCorrected():
            return _correct_model(state, event)
        case ev.UnitCorrected():
            state = _unit(state, event.unit, in_reserve=event.in_reserve)
            if event.in_reserve:
                state = _place(state, {model.id: None for model in state.units[event.unit].models})
            if event.act_again:
                return _did(state, event.unit, **_FRESH.get(state.phase, {}))
    return state


def _apply_effects(state: BattleState, event: given.UnitEvent) -> BattleState:
    if isinstance(event, given.WoundsRegained):
        wounds = {event.model: state.model(event.model).wounds + event.regained}
        return _set_wounds(state, state.unit_of(event.model).id, wounds, Status.SLAIN)
    if isinstance(event, given.HeldBack):
        for key in event.units:
            state = _unit(state, key, in_reserve=True)
        return state
    unit = state.units[event.unit]
    match event:
        case given.MoralePassed():
            return _did(state, unit.id, tested=True)
        case given.EffectsGiven():
            return _unit(state, unit.id, given=(*unit.given, event.given))
        case given.EffectsEnded():
            place = unit.given.index(event.given)
            return _unit(state, unit.id, given=unit.given[:place] + unit.given[place + 1 :])
        case given.AurasJudged():
            return _unit(state, unit.id, auras=unit.auras | event.auras)
        case given.AbilityUsed():
            return _did(state, unit.id, abilities=(*unit.activity.abilities, event.name))
        case given.CasualtiesAsked():
            return _unit(state, unit.id, casualties_asked=event.asked)
        case given.ModelsReturned():
            wounds = {key: unit.profile(state.model(key)).wounds for key in event.models}
            state = _set_wounds(state, unit.id, wounds, Status.SLAIN)
            state = _place(state, dict.fromkeys(event.models))
            return _did(state, unit.id, slain=unit.activity.slain)
    return state


def _apply_power(state: BattleState, event: powers.PowerEvent) -> BattleState:
    match event:
        case powers.CommandRerollOffered():
            return _player(state, event.side, command_reroll=event.when)
        case powers.RuleAnnounced():
            return replace(state, announced=event.announced)
        case powers.StratagemUsed():
            state = replace(state, announced=None)
        case powers.CoreStratagemUsed(stratagem=powers.Core.FIGHT_NEXT) if event.unit:
            state = _did(state, event.unit, fights_next=True)
        case powers.CoreStratagemUsed(stratagem=powers.Core.PASS_MORALE) if event.unit:
            state = _did(state, event.unit, tested=True)
    return _player(state, event.side, command_points=event.left)


def _time_effects(state: BattleState) -> BattleState:
    for unit in state.units.values():
        if any(one.untimed for one in unit.given):
            timed = (
                replace(one, untimed=False, phase=state.phase) if one.untimed else one
                for one in unit.given
            )
            state = _unit(state, unit.id, given=tuple(timed))
    return state


def _forget_auras(state: BattleState, event: ev.Event) -> BattleState:
    """A tick lasts until either unit moves, outside a fight or by a length that the map shows.

    In the light mode, a side's turn may move any of its units.
    """
    match event:
        case ev.Moved(kind=MoveKind.PILE_IN | MoveKind.CONSOLIDATION) if not event.covered:
            return state
        case ev.Moved() | ev.UnitCorrected():
            moved = {event.unit}
        case ev.PlacesCorrected():
            moved = {state.unit_of(model).id for model in event.places}
        case ev.TurnBegan() if state.light:
            moved = {unit.id for unit in state.units_of(event.side)}
        case ev.AttemptBegan():
            moved = set(state.units)
        case _:
            return state
    for unit in state.units.values():
        if unit.auras:
            kept = {k: v for k, v in unit.auras.items() if k.partition(":")[0] not in moved}
            state = _unit(state, unit.id, auras={} if unit.id in moved else kept)
    return state


_FRESH: dict[Phase, dict[str, Any]] = {
    Phase.MOVEMENT: {"move": None, "stayed": ()},
    Phase.PSYCHIC: {"powers": (), "denials": 0},
    Phase.SHOOTING: {"shot": False},
    Phase.CHARGE: {"declared_charge": False, "charged": ()},
    Phase.FIGHT: {"fought": False, "fights_next": False},
    Phase.MORALE: {"tested": False},
}


def _unit(state: BattleState, unit: str, **changes: Any) -> BattleState:
    return replace(state, units={**state.units, unit: replace(state.units[unit], **changes)})


def _place(state: BattleState, places: Mapping[str, Point | None]) -> BattleState:
    for key in dict.fromkeys(state.unit_of(model).id for model in places):
        models = (replace(m, at=places.get(m.id, m.at)) for m in state.units[key].models)
        state = _unit(state, key, models=tuple(models))
    return state


def _did(state: BattleState, unit: str, **changes: Any) -> BattleState:
    return _unit(state, unit, activity=replace(state.units[unit].activity, **changes))


def _player(state: BattleState, side: Side, **changes: Any) -> BattleState:
    return replace(state, players={**state.players, side: replace(state.players[side], **changes)})


def _begin_turn(state: BattleState, event: ev.TurnBegan) -> BattleState:
    alerted = event.side is Side.DEFENDER and not state.quiet

    def afresh(unit: BattleUnit) -> BattleUnit:
        done = unit.activity
        kept = Activity(earlier_move=done.move or done.earlier_move, stayed=done.stayed)
        return replace(unit, activity=kept if unit.id in event.moved else Activity())

    return replace(
        state,
        round=event.round,
        side=event.side,
        phase=Phase.MOVEMENT,
        units={key: afresh(unit) for key, unit in state.units.items()},
        patrols=(),
        last_to_fight=None,
        just_fought=None,
        turns_since_alarm=state.turns_since_alarm + alerted,
    )


def _correct_model(state: BattleState, event: ev.ModelCorrected) -> BattleState:
    unit = state.unit_of(event.model)
    state = _set_wounds(state, unit.id, {event.model: event.wounds}, event.status)
    return _did(state, unit.id, slain=unit.activity.slain) if event.earlier else state


def _set_wounds(
    state: BattleState, key: str, wounds: Mapping[str, int], fate: Status
) -> BattleState:
    """``fate`` is that of the models left with none."""
    unit = state.units[key]
    models = tuple(
        replace(model, wounds=wounds[model.id], status=Status.ALIVE if wounds[model.id] else fate)
        if model.id in wounds
        else model
        for model in unit.models
    )
    slain = sum(model.status is Status.SLAIN for model in models) - sum(
        model.status is Status.SLAIN for model in unit.models
    )
    state = _did(_unit(state, key, models=models), key, slain=max(0, unit.activity.slain + slain))
    if state.units[key].living:
        return state
    return replace(state, engaged=tuple(pair for pair in state.engaged if key not in pair))


def _begin_attempt(state: BattleState, event: ev.AttemptBegan) -> BattleState:
    units = {
        key: replace(
            unit,
            activity=Activity(),
            in_reserve=False,
            spent=(),
            models=tuple(
                replace(model, wounds=event.restored[model.id], status=Status.ALIVE, at=None)
                if model.id in event.restored
                else model
                for model in unit.models
            ),
        )
        for key, unit in state.units.items()
    }
    return replace(
        state, units=units, round=0, phase=Phase.DEPLOYMENT, engaged=(), control=None, edge=None
    )
