"""Chooses an alien's destination: the marines, or the objective that they are after."""

from rules.crusade.battle.board import positions as at
from rules.crusade.battle.goals.progress import loose_relic
from rules.crusade.board.mission import Activate, Hold, Retrieve
from rules.crusade.board.plan import Square
from rules.crusade.opponent.chart import FAR, nearest, steps_to
from rules.crusade.opponent.errands import Errand
from rules.crusade.opponent.survey import Survey

_PROWL, _RALLY = 0.3, 0.6
"""What a step is worth, towards the marines and towards an objective in danger."""
_SCENT = 16
"""Further than this from every marine, an alien guards the objective instead."""
_GUARD_RING = 3
"""Guards stop so many steps from what they guard."""
_CONTESTERS = 3
"""So many pieces in an area that the marines hold are enough to deny it for a turn."""
_CONTESTING, _BLOCKING = 8.0, 1.5
"""What standing in the area is worth, to one of those and to any other."""
_ALARM = 8
"""Marines as near as this to an area are about to hold it."""


def guarded(survey: Survey) -> list[Square]:
    """The squares that the marines must reach."""
    squares: list[Square] = []
    for _objective, goal, progress in survey.goals:
        match goal:
            case Activate():
                squares += goal.squares
            case Retrieve() if relic := loose_relic(goal, progress):
                squares.append(relic)
            case Hold():
                squares += survey.squares_of(goal.area)
    return squares


def errand_at(survey: Survey, square: Square) -> Errand:
    """Where an alien on this square should go. It ignores the kind, which a blip must hide."""
    chart, marines = survey.chart, [at.square_of(each) for each in survey.exposed]
    for _objective, goal, progress in survey.goals:
        bearer = survey.state.figures.get(progress.bearer or "")
        if bearer and bearer.on_board:
            return Errand(steps_to(chart, [at.square_of(bearer)]), _PROWL, near_enough=1)
        if isinstance(goal, Hold):
            area = survey.squares_of(goal.area)
            steps = steps_to(chart, area)
            if nearest(steps, marines) <= _ALARM:
                others = (survey.blips.keys() | survey.standing.keys()) - {square, *marines}
                needed = len(area & others) < _CONTESTERS and not area.isdisjoint(marines)
                posts = dict.fromkeys(area, _CONTESTING if needed else _BLOCKING)
                return Errand(steps, _RALLY, posts=posts)
    to_marines, posts_at = steps_to(chart, marines or survey.threats), guarded(survey)
    if posts_at and to_marines.get(square, FAR) > _SCENT:
        return Errand(steps_to(chart, posts_at), _PROWL, _GUARD_RING)
    return Errand(to_marines, _PROWL, near_enough=1)
