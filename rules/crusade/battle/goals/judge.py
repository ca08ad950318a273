"""Turns what a command did into progress on the objectives, and awards them."""

from collections.abc import Iterator

from rules.crusade.battle import events as ev
from rules.crusade.battle.board.events import Stepped
from rules.crusade.battle.checks import Act
from rules.crusade.battle.commands import Objective
from rules.crusade.battle.goals import events as goal_ev
from rules.crusade.battle.goals.progress import (
    achievers,
    announced,
    credited_side,
    goals_of,
    kills,
    loose_relic,
    progress_of,
)
from rules.crusade.battle.state import BattleState, Ending, Figure, Status
from rules.crusade.board.mission import Activate, Destroy, Goal, Hold, Retrieve
from rules.crusade.board.plan import Area, Square
from rules.crusade.lineup import ALIEN


def judge_goals(act: Act) -> None:
    """Update the objectives from ``act.events``. Runs after every command."""
    for objective, goal in goals_of(act.state).items():
        _heed_referee(act, objective)
        _advance(act, objective, goal)
        met = progress_of(act.state, objective).met
        if met and _open(act.state, objective):
            act.emit(ev.ObjectiveClaimed(met[0], objective, achieved=True))


def return_relic(act: Act, fallen: Figure) -> None:
    """A marine who is brought back has the relic again, if it still lies where he fell."""
    for objective in goals_of(act.state):
        lying_on = progress_of(act.state, objective).dropped_on
        if not fallen.alien and lying_on is not None and lying_on == fallen.square:
            act.emit(goal_ev.RelicRegained(objective, fallen.id))


def _open(state: BattleState, objective: Objective) -> bool:
    return announced(state, objective) and not achievers(state, objective)


def _heed_referee(act: Act, objective: Objective) -> None:
    """A squad whose claim is withdrawn scores again only by making fresh progress."""
    for side in progress_of(act.state, objective).met:
        if ev.ObjectiveClaimed(side, objective, achieved=False) in act.events:
            act.emit(goal_ev.GoalMet(objective, side, met=False))


def _advance(act: Act, objective: Objective, goal: Goal) -> None:
    """Before the announcement only kills count: nobody can kill the same alien again."""
    match goal:
        case Destroy():
            _review_kills(act, objective, goal)
            _count_kills(act, objective, goal)
        case Retrieve() if announced(act.state, objective):
            _follow_relic(act, objective, goal)
        case Activate() if _open(act.state, objective):
            _work_consoles(act, objective, goal)
        case Hold() if _open(act.state, objective):
            _count_turns(act, objective, goal)


def _meet(act: Act, objective: Objective, side: str) -> None:
    """A squad that already has the referee's award is left out, so that no correction takes it."""
    if side not in (*progress_of(act.state, objective).met, *achievers(act.state, objective)):
        act.emit(goal_ev.GoalMet(objective, side))


def _fall_short(act: Act, objective: Objective, side: str) -> None:
    """A correction has taken back what the squad met the objective with."""
    if side in progress_of(act.state, objective).met:
        act.emit(goal_ev.GoalMet(objective, side, met=False))
        if side in achievers(act.state, objective):
            act.emit(ev.ObjectiveClaimed(side, objective, achieved=False))


def _review_kills(act: Act, objective: Objective, goal: Destroy) -> None:
    if any(isinstance(event, ev.Restored) for event in act.events):
        for side in act.state.squads:
            if kills(act.state, goal, side) < goal.count:
                _fall_short(act, objective, side)


def _count_kills(act: Act, objective: Objective, goal: Destroy) -> None:
    gone = [act.state.figures[event.figure] for event in act.events if isinstance(event, ev.Left)]
    sides = dict.fromkeys(credited_side(act.state, goal, figure) for figure in gone)
    for side in filter(None, sides):
        count = kills(act.state, goal, side)
        if _open(act.state, objective):
            act.emit(goal_ev.KillsCounted(objective, side, min(count, goal.count), goal.count))
        if count >= goal.count:
            _meet(act, objective, side)


def _arrivals(act: Act) -> Iterator[tuple[Figure, Square]]:
    """The marines that moved or were brought back, and are standing, and where they stopped."""
    movers = (event.figure for event in act.events if isinstance(event, Stepped | ev.Restored))
    for mover in dict.fromkeys(movers):
        figure = act.state.figures[mover]
        if not figure.alien and figure.on_board and figure.square is not None:
            yield figure, figure.square


def _work_consoles(act: Act, objective: Objective, goal: Activate) -> None:
    for marine, square in _arrivals(act):
        done = progress_of(act.state, objective).consoles.get(marine.side, ())
        if square in goal.squares and square not in done:
            count = len(done) + 1
            act.emit(goal_ev.ConsoleActivated(objective, marine.id, square, count, goal.count))
            if count >= goal.count:
                _meet(act, objective, marine.side)


def _follow_relic(act: Act, objective: Objective, goal: Retrieve) -> None:
    progress = progress_of(act.state, objective)
    if progress.bearer is None:
        for marine, square in _arrivals(act):
            if square == loose_relic(goal, progress):
                act.emit(goal_ev.RelicTaken(objective, marine.id))
        return
    bearer = act.state.figures[progress.bearer]
    if progress.home:
        if bearer.status is Status.DOCKED:
            return
        act.emit(goal_ev.RelicRegained(objective, bearer.id))
        _fall_short(act, objective, bearer.side)
    if bearer.status is Status.DOCKED and act.state.ending is not Ending.EARLY:
        act.emit(goal_ev.RelicBroughtHome(objective, bearer.id))
        _meet(act, objective, bearer.side)
    elif not bearer.on_board:
        act.emit(goal_ev.RelicDropped(objective, bearer.id, bearer.square or goal.square))


def _count_turns(act: Act, objective: Objective, goal: Hold) -> None:
    side = act.state.turn
    if side == ALIEN or not any(isinstance(event, ev.TurnBegan) for event in act.events):
        return
    held = progress_of(act.state, objective).turns_held.get(side, 0)
    if _holds(act.state, side, goal.area):
        act.emit(goal_ev.AreaHeld(objective, side, held + 1, goal.turns))
        if held + 1 >= goal.turns:
            _meet(act, objective, side)
    elif held:
        act.emit(goal_ev.AreaLost(objective, side))


def _holds(state: BattleState, side: str, area: Area) -> bool:
    """Rival marines do not contest an area."""
    present = {figure.side for square, figure in state.occupants.items() if square in area}
    lurking = any(blip.square in area for blip in state.board.blips.values())
    return side in present and ALIEN not in present and not lurking
