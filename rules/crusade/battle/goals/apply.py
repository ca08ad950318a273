"""What each step of progress does to the state."""

from msgspec.structs import replace

from rules.crusade.battle.goals import events as ev
from rules.crusade.battle.goals.progress import progress_of
from rules.crusade.battle.goals.state import Progress
from rules.crusade.battle.state import BattleState


def apply_goals(state: BattleState, event: ev.GoalEvent) -> BattleState:
    if isinstance(event, ev.ConsoleActivated | ev.RelicTaken):
        state = _move_ended(state, event.figure)
    progress = _advanced(state, progress_of(state, event.objective), event)
    return replace(state, goals=replace(state.goals, **{event.objective.value: progress}))


def _move_ended(state: BattleState, figure: str) -> BattleState:
    marine = state.figures[figure]
    stopped = replace(marine, activity=replace(marine.activity, stride=0))
    return replace(state, figures=state.figures | {figure: stopped})


def _advanced(state: BattleState, progress: Progress, event: ev.GoalEvent) -> Progress:
    match event:
        case ev.ConsoleActivated():
            side = state.figures[event.figure].side
            done = (*progress.consoles.get(side, ()), event.square)
            progress = replace(progress, consoles=progress.consoles | {side: done})
        case ev.AreaHeld():
            progress = replace(progress, turns_held=progress.turns_held | {event.side: event.count})
        case ev.AreaLost():
            progress = replace(progress, turns_held=progress.turns_held | {event.side: 0})
        case ev.RelicTaken():
            progress = replace(progress, bearer=event.figure, dropped_on=None)
        case ev.RelicDropped():
            progress = replace(progress, bearer=None, dropped_on=event.square)
        case ev.RelicRegained():
            progress = replace(progress, bearer=event.figure, dropped_on=None, home=False)
        case ev.RelicBroughtHome():
            progress = replace(progress, home=True)
        case ev.GoalMet():
            others = tuple(side for side in progress.met if side != event.side)
            progress = replace(progress, met=(*others, event.side) if event.met else others)
    return progress
