"""Where a piece can go this move, by the way that passes the fewest watchers."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, Optional

from rules.crusade.battle.board import positions as at
from rules.crusade.battle.state import Figure
from rules.crusade.board.layout import footprint
from rules.crusade.board.paths import Path
from rules.crusade.board.plan import Square
from rules.crusade.opponent.chart import Doors
from rules.crusade.opponent.survey import Survey


class Route(NamedTuple):
    place: Square
    steps: int
    open_doors: Doors
    """Those open at its end."""
    watchers: int
    """One bit for each watcher whose view it enters."""
    before: Optional["Route"]

    @property
    def path(self) -> Path:
        return (*self.before.path, self.place) if self.before else ()


def routes(
    survey: Survey,
    start: Square,
    steps: int,
    *,
    blocked: Collection[Square],
    watchers: Sequence[Figure] = (),
    dead_ends: Collection[Square] = (),
    big: bool = False,
) -> dict[Square, Route]:
    """Every place within so many steps, the start included, whether or not a move may end there."""
    ways = survey.chart.large_ways if big else survey.chart.ways
    if big:
        blocked = {(x - dx, y - dy) for x, y in blocked for dx, dy in footprint((0, 0), big=True)}
    cones = _cones_to_enter(survey, start, watchers) if steps else []
    found = {start: Route(start, 0, survey.open_doors, 0, None)}
    front = list(found.values())
    for step in range(1, steps + 1):
        ahead = {}
        for route in front:
            for there, doors in ways[route.place]:
                known = found.get(there)
                if (known and not known.watchers) or there in blocked:
                    continue
                open_doors = route.open_doors | doors if doors else route.open_doors
                seen_by = route.watchers
                for bit, cone in cones:
                    if there in cone and cone[there] <= open_doors:
                        seen_by |= bit
                if known is None or seen_by.bit_count() < known.watchers.bit_count():
                    found[there] = Route(there, step, open_doors, seen_by, route)
                    if there not in dead_ends:
                        ahead[there] = found[there]
        front = list(ahead.values())
    return found


def _cones_to_enter(
    survey: Survey, start: Square, watchers: Sequence[Figure]
) -> list[tuple[int, Mapping[Square, Doors]]]:
    """A watcher who already sees the piece is not triggered by its steps, as a rule."""
    cones = []
    for index, watcher in enumerate(watchers):
        cone = survey.cone_of(watcher)
        seen = start in cone and cone[start] <= survey.open_doors
        if survey.options.snap_on_any_step or not seen:
            cones.append((1 << index, cone))
    return cones


def barred_to(survey: Survey) -> set[Square]:
    """What the side's pieces cannot cross: enemies, and the claws that are not its own."""
    enemies = (square for each in survey.enemies for square in at.cover(each))
    return {*at.closed_claws(survey.state, survey.side), *enemies, *survey.threats}
