"""What a figure risks: snap fire on its way, and the enemy's next turn where it stops."""

from collections.abc import Collection
from typing import NamedTuple

from rules.crusade.arcs import Arc
from rules.crusade.battle.board import positions as at
from rules.crusade.battle.state import Figure
from rules.crusade.board.plan import Square
from rules.crusade.opponent.chart import sightlines
from rules.crusade.opponent.damage import halting_chance, shot_damage
from rules.crusade.opponent.survey import Survey

_SHARED_FIRE = 0.2
"""Each enemy attacks only one figure, and may move to do so: cover spares a part of the risk."""
_SOMEONE_MUST = 0.6
"""A watcher that one figure avoids is left for the next."""
_DECOY = 0.4
"""What fodder gains for each watcher that it draws, when better aliens are to follow."""
_OPEN_FLANK = 0.07
"""The share of a marine that each side open to a fight is expected to cost."""
CLOSE = 10
"""An enemy so many steps away can strike next turn, or soon after."""


class SnapFireRisk(NamedTuple):
    through: float
    """The chance of not being halted."""
    cost: float


class SnapFire:
    """The enemies on watch whose view a figure could come into."""

    def __init__(self, survey: Survey, figure: Figure, steps: int) -> None:
        x, y = at.square_of(figure)
        self.watchers = [
            each
            for each in survey.enemies
            if each.on_watch
            and each.weapons
            and any(abs(x - a) <= steps >= abs(y - b) for a, b in survey.cone_of(each))
        ]
        decoy = bool(self.watchers) and _draws_fire_for_others(survey, figure)
        self._shots = [
            SnapFireRisk(
                1 - halting_chance(survey.combatant(each).fighter),
                -_DECOY if decoy else _SOMEONE_MUST * _shot_at(survey, each, figure),
            )
            for each in self.watchers
        ]
        self._known = {0: SnapFireRisk(1.0, 0.0)}

    def past(self, watchers: int) -> SnapFireRisk:
        """The risk of a route that passes these watchers."""
        if watchers not in self._known:
            through, cost = 1.0, 0.0
            for index, shot in enumerate(self._shots):
                if watchers >> index & 1:
                    through, cost = through * shot.through, cost + shot.cost
            self._known[watchers] = SnapFireRisk(through, cost)
        return self._known[watchers]


def is_fodder(figure: Figure) -> bool:
    """An alien that any hit kills, which is best spent on drawing snap fire."""
    return figure.alien and not figure.kind.armour and figure.kind.life == 1


def _draws_fire_for_others(survey: Survey, figure: Figure) -> bool:
    return is_fodder(figure) and any(
        not is_fodder(each) and not each.activity.begun and survey.range_of(each.square) <= CLOSE
        for each in survey.own
    )


def _shot_at(survey: Survey, firer: Figure, target: Figure) -> float:
    if not firer.weapons:
        return 0.0
    by_arc = shot_damage(survey.combatant(firer).fighter, survey.combatant(target), survey.options)
    fired = firer.weapons if firer.kind.fires_all_weapons else firer.weapons[:1]
    return by_arc[Arc.FRONT] * survey.worth(target) * sum(weapon.shots for weapon in fired)


def exposure(survey: Survey, figure: Figure, places: Collection[Square]) -> dict[Square, float]:
    """What stopping on each place is expected to cost."""
    costs = dict.fromkeys(places, 0.0)
    for enemy in survey.enemies:
        lines = sightlines(survey.chart, at.square_of(enemy))
        if seen := [
            each for each in lines.keys() & costs.keys() if lines[each] <= survey.open_doors
        ]:
            cost = _SHARED_FIRE * _shot_at(survey, enemy, figure)
            for place in seen:
                costs[place] += cost
    if not survey.alien and survey.options.facing and survey.range_of(figure.square) <= 2 * CLOSE:
        own, flank = at.square_of(figure), _OPEN_FLANK * survey.worth(figure) / figure.life
        for place in places:
            if survey.range_of(place) <= CLOSE:
                costs[place] += flank * _open_sides(survey, place, own)
    return costs


def _open_sides(survey: Survey, place: Square, own: Square) -> int:
    """The sides from which he could be fought. A wall or another marine closes one."""
    sides = survey.chart.sides[place]
    return sum(
        each == own or (other := survey.standing.get(each)) is None or other.alien for each in sides
    )
