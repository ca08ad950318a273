"""Applies an event to the state, without checking a rule or rolling a die."""

from msgspec.structs import replace

from rules.crusade.battle import events as ev
from rules.crusade.battle.board.apply import apply_board, rest_board
from rules.crusade.battle.board.events import BoardEvent
from rules.crusade.battle.changes import (
    activate,
    with_activity,
    with_figure,
    with_figures,
    with_squad,
    without,
)
from rules.crusade.battle.commands import Objective
from rules.crusade.battle.deck.apply import apply_deck
from rules.crusade.battle.deck.events import DeckEvent
from rules.crusade.battle.goals.apply import apply_goals
from rules.crusade.battle.goals.events import GoalEvent
from rules.crusade.battle.light.apply import fall
from rules.crusade.battle.state import Activity, BattleState, Status
from rules.crusade.lineup import ALIEN


def apply(state: BattleState, event: ev.Event) -> BattleState:
    if isinstance(event, GoalEvent):
        return apply_goals(state, event)
    if isinstance(event, DeckEvent):
        return apply_deck(state, event)
    if isinstance(event, BoardEvent):
        return apply_board(state, event)
    match event:
        case ev.TurnEnded():
            return rest_board(_end_turn(state, event))
        case ev.TurnBegan():
            return _begin_turn(state, event)
        case ev.BlipsScanned():
            return replace(state, board=replace(state.board, looks=event.looks))
        case ev.Arrived():
            return with_figures(state, *event.figures)
        case ev.Moved():
            done = state.figures[event.figure].activity
            return with_activity(
                _hand_over(state, (event.figure,)),
                event.figure,
                moves=done.moves + 1,
                repeated=done.repeated or (done.moves == 1 and not done.attacked),
                hurried=done.hurried or not event.short,
                salvo=(),
            )
        case ev.Halted():
            return with_activity(state, event.figure, halted=True, stride=0)
        case ev.Fired():
            return _fire(state, event)
        case ev.AttackMarked(trigger=ev.Trigger.RETURN):
            return with_figure(state, event.attacker, returned_fire=True)
        case ev.Fought():
            done = state.figures[event.attacker].activity
            return with_activity(
                _hand_over(state, (event.attacker,)),
                event.attacker,
                fights=done.fights + 1,
                repeated=_attack_repeats(done),
                aim_lapsed=done.aimed,
                stride=0,
            )
        case ev.Wounded() | ev.LifeSet():
            return with_figure(state, event.figure, life=event.life)
        case ev.ModeSet():
            return replace(with_figures(state, *event.figures), light=event.light)
        case ev.Left(status=Status.KILLED) if state.light:
            return fall(state, event)
        case ev.Left():
            life = 0 if event.status is Status.KILLED else state.figures[event.figure].life
            return with_figure(
                state,
                event.figure,
                status=event.status,
                killer=event.killer,
                life=life,
                on_watch=False,
                left_on_watch=event.on_watch,
            )
        case ev.Restored() | ev.KillErased():
            return with_figure(
                state,
                event.figure,
                status=event.status,
                killer=None,
                life=event.life,
                fell_with=0,
                on_watch=isinstance(event, ev.Restored) and event.on_watch,
                left_on_watch=False,
            )
        case ev.WeaponLost():
            kept = without(state.figures[event.figure].weapons, event.weapon)
            gained = (event.replacement,) if event.replacement else ()
            return with_figure(state, event.figure, weapons=kept + gained)
        case ev.WeaponRegained() | ev.WeaponSeen():
            weapons = (*state.figures[event.figure].weapons, event.weapon)
            return with_figure(state, event.figure, weapons=weapons)
        case ev.OrderPlayed():
            orders = without(state.squads[event.side].orders, event.order)
            return with_squad(
                state, event.side, orders=orders, order=event.order, ordered=event.figure
            )
        case ev.OrderGained():
            return with_squad(
                state, event.side, orders=(*state.squads[event.side].orders, event.order)
            )
        case ev.EquipmentUsed(lasts=True):
            squad = state.squads[event.side]
            equipment, spent = without(squad.equipment, event.gear), (*squad.spent, event.gear.card)
            return with_squad(state, event.side, equipment=equipment, spent=spent)
        case ev.EquipmentUsed() | ev.EquipmentLost():
            equipment = without(state.squads[event.side].equipment, event.gear)
            return with_squad(state, event.side, equipment=equipment)
        case ev.Screened():
            return with_squad(state, event.side, screened=True)
        case ev.ObjectiveClaimed(objective=Objective.PRIMARY):
            return with_squad(state, event.side, primary=event.achieved)
        case ev.ObjectiveClaimed():
            return with_squad(state, event.side, secondary=event.achieved)
        case ev.SecondaryAnnounced():
            return replace(state, secondary_announced=True)
        case ev.LastEventDrawn():
            return replace(state, last_round=event.last_round)
        case ev.PointsAdjusted() if event.side == ALIEN:
            return replace(state, alien_adjustment=state.alien_adjustment + event.points)
        case ev.PointsAdjusted():
            adjustment = state.squads[event.side].adjustment + event.points
            return with_squad(state, event.side, adjustment=adjustment)
        case ev.MissionEnded():
            return replace(state, ending=event.ending)
        case ev.MissionResumed():
            return replace(state, ending=None)
        case _:
            # The other events only explain the ones above.
            return state


def _end_turn(state: BattleState, event: ev.TurnEnded) -> BattleState:
    rested = (
        replace(figure, activity=Activity(), on_watch=figure.id in event.watchers)
        for figure in state.figures_of(event.side)
    )
    state = with_figures(state, *rested)
    return state if event.side == ALIEN else with_squad(state, event.side, order=None, ordered=None)


def _begin_turn(state: BattleState, event: ev.TurnBegan) -> BattleState:
    fresh = (
        replace(
            figure, activity=Activity(), on_watch=False, left_on_watch=False, returned_fire=False
        )
        for figure in state.figures_of(event.side)
    )
    state = replace(with_figures(state, *fresh), turn=event.side, round=event.round)
    return state if event.side == ALIEN else with_squad(state, event.side, screened=False, spent=())


def _fire(state: BattleState, event: ev.Fired) -> BattleState:
    if event.trigger is ev.Trigger.SNAP:
        return with_figure(state, event.firers[0], on_watch=False)
    if event.trigger is ev.Trigger.RETURN:
        return with_figure(state, event.firers[0], returned_fire=True)
    state = _hand_over(state, event.firers)
    # Grouped fire spends all of the weapon's shots on one roll.
    spent = (event.weapon,) * (event.weapon.shots if len(event.firers) > 1 else 1)
    for firer in event.firers:
        done = state.figures[firer].activity
        state = with_activity(
            state,
            firer,
            shots=done.shots if event.follow_up else done.shots + 1,
            salvo=done.salvo + spent if event.follow_up else spent,
            aimed=done.aimed or event.aimed,
            aim_lapsed=done.aimed and not event.aimed,
            repeated=done.repeated if event.follow_up else _attack_repeats(done),
            stride=0,
        )
    return state


def _attack_repeats(done: Activity) -> bool:
    return done.repeated or (done.attacked and not done.moves)


def _hand_over(state: BattleState, acting: tuple[str, ...]) -> BattleState:
    return activate(state, state.figures[acting[0]].side, acting)
