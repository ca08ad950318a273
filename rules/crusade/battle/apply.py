"""Events become state. Nothing here judges, rolls or reads a rule."""

from typing import Any, TypeVar

from msgspec.structs import replace

from rules.crusade.battle import events as ev
from rules.crusade.battle.commands import Objective
from rules.crusade.battle.state import Activity, BattleState, Figure, Status
from rules.crusade.lineup import ALIEN

T = TypeVar("T")


def apply(state: BattleState, event: ev.Event) -> BattleState:
    match event:
        case ev.TurnEnded():
            return _end_turn(state, event)
        case ev.TurnBegan():
            return _begin_turn(state, event)
        case ev.Arrived():
            return _with(state, *event.figures)
        case ev.Moved():
            done = state.figures[event.figure].activity
            return _act(
                _hand_over(state, (event.figure,)),
                event.figure,
                moves=done.moves + 1,
                hurried=done.hurried or not event.short,
                salvo=(),
            )
        case ev.Halted():
            return _act(state, event.figure, halted=True)
        case ev.Fired():
            return _fire(state, event)
        case ev.Fought():
            fights = state.figures[event.attacker].activity.fights + 1
            return _act(_hand_over(state, (event.attacker,)), event.attacker, fights=fights)
        case ev.Wounded() | ev.LifeSet():
            return _figure(state, event.figure, life=event.life)
        case ev.Left():
            life = 0 if event.status is Status.KILLED else state.figures[event.figure].life
            return _figure(
                state,
                event.figure,
                status=event.status,
                killer=event.killer,
                life=life,
                on_watch=False,
            )
        case ev.Restored():
            return _figure(state, event.figure, status=event.status, killer=None, life=event.life)
        case ev.WeaponLost():
            kept = _without(state.figures[event.figure].weapons, event.weapon)
            gained = (event.replacement,) if event.replacement else ()
            return _figure(state, event.figure, weapons=kept + gained)
        case ev.OrderPlayed():
            orders = _without(state.squads[event.side].orders, event.order)
            return _squad(state, event.side, orders=orders, order=event.order, ordered=event.figure)
        case ev.OrderGained():
            return _squad(state, event.side, orders=(*state.squads[event.side].orders, event.order))
        case ev.EquipmentUsed() | ev.EquipmentLost():
            equipment = _without(state.squads[event.side].equipment, event.gear)
            return _squad(state, event.side, equipment=equipment)
        case ev.Screened():
            return _squad(state, event.side, screened=True)
        case ev.ObjectiveClaimed(objective=Objective.PRIMARY):
            return _squad(state, event.side, primary=event.achieved)
        case ev.ObjectiveClaimed():
            return _squad(state, event.side, secondary=event.achieved)
        case ev.SecondaryAnnounced():
            return replace(state, secondary_announced=True)
        case ev.LastEventDrawn():
            return replace(state, last_round=event.last_round)
        case ev.PointsAdjusted() if event.side == ALIEN:
            return replace(state, alien_adjustment=state.alien_adjustment + event.points)
        case ev.PointsAdjusted():
            adjustment = state.squads[event.side].adjustment + event.points
            return _squad(state, event.side, adjustment=adjustment)
        case ev.MissionEnded():
            return replace(state, ending=event.ending)
        case _:
            # The other events only explain the ones above.
            return state


def _end_turn(state: BattleState, event: ev.TurnEnded) -> BattleState:
    rested = (
        replace(figure, activity=Activity(), on_watch=figure.id in event.watchers)
        for figure in state.figures_of(event.side)
    )
    state = _with(state, *rested)
    return state if event.side == ALIEN else _squad(state, event.side, order=None, ordered=None)


def _begin_turn(state: BattleState, event: ev.TurnBegan) -> BattleState:
    fresh = (
        replace(figure, activity=Activity(), on_watch=False, returned_fire=False)
        for figure in state.figures_of(event.side)
    )
    state = replace(_with(state, *fresh), turn=event.side, round=event.round)
    return state if event.side == ALIEN else _squad(state, event.side, screened=False)


def _fire(state: BattleState, event: ev.Fired) -> BattleState:
    if event.trigger is ev.Trigger.SNAP:
        return _figure(state, event.firers[0], on_watch=False)
    if event.trigger is ev.Trigger.RETURN:
        return _figure(state, event.firers[0], returned_fire=True)
    state = _hand_over(state, event.firers)
    for firer in event.firers:
        done = state.figures[firer].activity
        state = _act(
            state,
            firer,
            shots=done.shots if event.follow_up else done.shots + 1,
            salvo=(*done.salvo, event.weapon) if event.follow_up else (event.weapon,),
            aimed=done.aimed or event.aimed,
        )
    return state


def _hand_over(state: BattleState, acting: tuple[str, ...]) -> BattleState:
    """These figures act, so those of their side that had begun have finished."""
    changed = []
    for figure in state.on_board(state.figures[acting[0]].side):
        finished = figure.id not in acting and figure.activity.begun
        if finished != figure.activity.finished:
            changed.append(replace(figure, activity=replace(figure.activity, finished=finished)))
    return _with(state, *changed)


def _with(state: BattleState, *figures: Figure) -> BattleState:
    return replace(state, figures=state.figures | {figure.id: figure for figure in figures})


def _figure(state: BattleState, figure: str, **changes: Any) -> BattleState:
    return _with(state, replace(state.figures[figure], **changes))


def _act(state: BattleState, figure: str, **changes: Any) -> BattleState:
    return _figure(state, figure, activity=replace(state.figures[figure].activity, **changes))


def _squad(state: BattleState, side: str, **changes: Any) -> BattleState:
    return replace(state, squads=state.squads | {side: replace(state.squads[side], **changes)})


def _without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    if item not in items:
        return items
    index = items.index(item)
    return items[:index] + items[index + 1 :]
