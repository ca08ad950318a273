"""The objectives as a screen shows them: progress in words, and where the markers are now."""

from enum import StrEnum
from typing import NamedTuple

from rules.crusade.battle.commands import Objective
from rules.crusade.battle.goals.progress import (
    achievers,
    announced,
    goals_of,
    kills,
    loose_relic,
    progress_of,
)
from rules.crusade.battle.goals.state import Progress
from rules.crusade.battle.state import BattleState
from rules.crusade.board.mission import Activate, Destroy, Goal, Hold, Retrieve, goal_text
from rules.crusade.board.plan import Area
from rules.engine.words import gettext as _


class MarkerKind(StrEnum):
    CONSOLE = "console"
    RELIC = "relic"
    AREA = "area"


class Marker(NamedTuple):
    objective: Objective
    kind: MarkerKind
    area: Area
    """One square, for a console or the relic."""
    sides: tuple[str, ...] = ()
    """The squads that have activated it, carry it or hold it."""
    bearer: str | None = None


class GoalView(NamedTuple):
    objective: Objective
    title: str
    text: str
    announced: bool
    progress: tuple[str, ...]
    """Lines to show under the text."""


def goal_views(state: BattleState) -> list[GoalView]:
    """The primary, then any secondary. Empty without a board."""
    titles = {Objective.PRIMARY: _("Primary mission"), Objective.SECONDARY: _("Secondary mission")}
    return [
        GoalView(
            objective,
            titles[objective],
            goal_text(goal),
            announced(state, objective),
            _lines(state, objective, goal),
        )
        for objective, goal in goals_of(state).items()
    ]


def markers(state: BattleState) -> list[Marker]:
    """A secondary's markers appear when it is announced."""
    return [
        marker
        for objective, goal in goals_of(state).items()
        if announced(state, objective)
        for marker in _markers(state, objective, goal)
    ]


def _markers(state: BattleState, objective: Objective, goal: Goal) -> list[Marker]:
    progress = progress_of(state, objective)
    match goal:
        case Activate():
            return [
                Marker(
                    objective,
                    MarkerKind.CONSOLE,
                    Area(*square, 1, 1),
                    tuple(side for side, done in progress.consoles.items() if square in done),
                )
                for square in goal.squares
            ]
        case Hold():
            holders = tuple(side for side, turns in progress.turns_held.items() if turns)
            return [Marker(objective, MarkerKind.AREA, goal.area, holders)]
        case Retrieve() if square := loose_relic(goal, progress):
            return [Marker(objective, MarkerKind.RELIC, Area(*square, 1, 1))]
        case Retrieve() if progress.bearer and not progress.home:
            bearer = state.figures[progress.bearer]
            area = Area(*(bearer.square or goal.square), 1, 1)
            return [Marker(objective, MarkerKind.RELIC, area, (bearer.side,), bearer.id)]
    return []


def _lines(state: BattleState, objective: Objective, goal: Goal) -> tuple[str, ...]:
    if winners := achievers(state, objective):
        return tuple(_("Achieved: %(squad)s.") % {"squad": state.side_label(s)} for s in winners)
    if not announced(state, objective):
        return (_("Not announced yet."),)
    progress = progress_of(state, objective)
    if isinstance(goal, Retrieve):
        return (_relic_line(state, progress),)
    needed = goal.turns if isinstance(goal, Hold) else goal.count
    return tuple(
        _("%(squad)s: %(count)s of %(needed)s")
        % {
            "squad": state.side_label(side),
            "count": _count(state, goal, progress, side),
            "needed": needed,
        }
        for side in state.squads
    )


def _count(state: BattleState, goal: Goal, progress: Progress, side: str) -> int:
    match goal:
        case Destroy():
            return kills(state, goal, side)
        case Activate():
            return len(progress.consoles.get(side, ()))
    return progress.turns_held.get(side, 0)


def _relic_line(state: BattleState, progress: Progress) -> str:
    if progress.home:
        return _("The relic has left the board.")
    if progress.bearer:
        bearer = state.figures[progress.bearer]
        names = {"figure": bearer.label, "squad": state.side_label(bearer.side)}
        return _("%(figure)s (%(squad)s) carries the relic.") % names
    if progress.dropped_on:
        return _("The relic lies where its bearer fell.")
    return _("Nobody has reached the relic yet.")
