"""Queries on an objective's progress, shared by the scoring and the screen."""

from rules.crusade.battle.commands import Objective
from rules.crusade.battle.goals.state import Progress
from rules.crusade.battle.state import BattleState, Figure, Status
from rules.crusade.board.mission import Destroy, Goal, Retrieve
from rules.crusade.board.plan import Square


def goals_of(state: BattleState) -> dict[Objective, Goal]:
    mission = state.muster.mission
    if mission is None:
        return {}
    goals = {Objective.PRIMARY: mission.primary, Objective.SECONDARY: mission.secondary}
    return {objective: goal for objective, goal in goals.items() if goal is not None}


def names_secondary(state: BattleState) -> bool:
    """Whether its map or, with no board, its briefing gives the mission a secondary."""
    mission = state.muster.mission
    return mission.secondary is not None if mission else bool(state.muster.secondary)


def lacks_secondary(state: BattleState) -> bool:
    """Whether it certainly has none. With no board, the group may just not have typed it in."""
    return state.muster.mission is not None and not names_secondary(state)


def progress_of(state: BattleState, objective: Objective) -> Progress:
    return state.goals.primary if objective is Objective.PRIMARY else state.goals.secondary


def announced(state: BattleState, objective: Objective) -> bool:
    return objective is Objective.PRIMARY or state.secondary_announced


def achievers(state: BattleState, objective: Objective) -> tuple[str, ...]:
    """The squads that have met it: one at most, unless the referee has allowed more."""
    return tuple(
        squad.key
        for squad in state.squads.values()
        if (squad.primary if objective is Objective.PRIMARY else squad.secondary)
    )


def credited_side(state: BattleState, goal: Destroy, figure: Figure) -> str | None:
    """The side for which this figure's death counts, if it does."""
    if figure.alien and figure.kind in goal.kinds and figure.status is Status.KILLED:
        killer = state.figures.get(figure.killer or "")
        if killer is not None and not killer.alien:
            return killer.side
    return None


def kills(state: BattleState, goal: Destroy, side: str) -> int:
    return sum(credited_side(state, goal, figure) == side for figure in state.figures.values())


def loose_relic(goal: Retrieve, progress: Progress) -> Square | None:
    """Where the relic lies, unless a marine has it."""
    return None if progress.bearer else progress.dropped_on or goal.square
