"""Which way a figure ends up looking."""

from rules.crusade.battle.board import positions as at
from rules.crusade.battle.state import Figure
from rules.crusade.board.plan import Facing, Square
from rules.crusade.board.sight import facings_towards
from rules.crusade.opponent.chart import along
from rules.crusade.opponent.risks import CLOSE
from rules.crusade.opponent.survey import Survey

_ROUND_THE_CORNER = 3
"""With nobody in view, a figure watches the square so many steps along the enemy's way to it."""


def best_facing(survey: Survey, figure: Figure, place: Square) -> Facing | None:
    """Towards the most enemies, the near ones counting for more. None if it does not matter."""
    if at.cone(survey.state, figure) is None or survey.range_of(place) > 2 * CLOSE:
        return None
    way_in = along(survey.chart, survey.to_threats, place, _ROUND_THE_CORNER)
    watched = [(way_in, 1 / (1 + survey.range_of(place)))]
    watched += [
        (square, 1 / at.distance(place, square) ** 0.5)
        for square in survey.threats
        if square != place and survey.in_view(square, place)
    ]
    appeal = dict.fromkeys((figure.facing, *Facing), 0.0)
    for square, weight in watched:
        for facing in facings_towards(place, square):
            appeal[facing] += weight
    return max(appeal, key=appeal.__getitem__)
