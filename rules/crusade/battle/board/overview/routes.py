"""Where a piece can go, and what it meets on the way."""

from collections.abc import Sequence

from msgspec import Struct

from rules.crusade.battle import allowance
from rules.crusade.battle.board import positions as at
from rules.crusade.battle.board import strides, walking
from rules.crusade.battle.board.apply import apply_board
from rules.crusade.battle.board.commands import MoveBlip
from rules.crusade.battle.board.events import DoorSet
from rules.crusade.battle.board.state import Blip
from rules.crusade.battle.changes import with_figure
from rules.crusade.battle.checks import allows
from rules.crusade.battle.commands import Move
from rules.crusade.battle.plans import has
from rules.crusade.battle.state import BattleState, Figure
from rules.crusade.board import paths, sight
from rules.crusade.board.layout import footprint
from rules.crusade.board.paths import Path
from rules.crusade.board.plan import Edge, Facing, Square
from rules.crusade.content import effects as fx
from rules.crusade.lineup import ALIEN


class Route(Struct, frozen=True):
    path: Path
    facing: Facing
    """How it ends up facing, unless told otherwise."""
    spotted: dict[int, tuple[str, ...]]
    """By index into the path, the watchers whose snap shot that step draws."""
    docks: bool
    doors: tuple[Edge, ...]
    """Those that it opens on the way."""


def steps_left(state: BattleState, piece: str) -> int:
    return strides.steps_left(state, _piece(state, piece)) if strides.may_act(state, piece) else 0


def destinations(state: BattleState, piece: str) -> dict[Square, Path]:
    """Where it can end its move, each with a shortest path that avoids watchers if it can."""
    mover = _piece(state, piece)
    return _ways(state, mover, _start(mover), steps_left(state, piece))


def route(state: BattleState, piece: str, waypoints: Sequence[Square]) -> Route | None:
    """The move through these squares in turn, or None if it cannot be made."""
    mover, path = _piece(state, piece), Path(())
    steps = steps_left(state, piece)
    for waypoint in waypoints:
        here = path[-1] if path else _start(mover)
        if waypoint != here:
            leg = _ways(state, mover, here, steps - len(path)).get(waypoint)
            if leg is None:
                return None
            path += leg
    return _follow(state, mover, path) if path else None


def move_command(
    state: BattleState, piece: str, path: Path, facing: Facing | None = None
) -> Move | MoveBlip:
    if piece in state.board.blips:
        return MoveBlip(piece, path)
    return Move(piece, path=path, facing=facing)


def doors_at(state: BattleState, piece: str) -> tuple[Edge, ...]:
    """The doors that it can open now, without moving."""
    opener = _piece(state, piece)
    if isinstance(opener, Blip):
        free, squares = allows(strides.against_blip(state, opener)), footprint(opener.square)
    else:
        free, squares = allows(allowance.against_acting(state, opener)), at.cover(opener)
    free = free and not state.over and strides.may_act(state, piece)
    return at.layout(state).closed_doors_at(squares) if free else ()


def _piece(state: BattleState, piece: str) -> Figure | Blip:
    return state.board.blips.get(piece) or state.figures[piece]


def _start(piece: Figure | Blip) -> Square:
    return piece.square if isinstance(piece, Blip) else at.square_of(piece)


def _watchers(state: BattleState, piece: Figure | Blip) -> list[Figure]:
    if isinstance(piece, Figure) and has(state, piece, fx.MovesUnseen):
        return []
    alien = isinstance(piece, Blip) or piece.side == ALIEN
    return [each for each in state.on_board() if each.on_watch and each.alien != alien]


def _ways(
    state: BattleState, piece: Figure | Blip, start: Square, steps: int
) -> dict[Square, Path]:
    """A path through a rival squad, which needs its consent, is taken only for want of another."""
    if steps <= 0:
        return {}
    ground, others = at.layout(state), at.occupied(state, [piece.id])
    (x, y), watched = start, set[Square]()
    for watcher in _watchers(state, piece):
        for eye in at.cover(watcher):
            blockers = others.difference(at.cover(watcher))
            watched.update(
                each
                for each in sight.view_from(ground, eye, at.cone(state, watcher)) - watched
                if abs(each[0] - x) <= steps >= abs(each[1] - y)
                and sight.clear_line(ground, eye, each, blockers)
            )
    mover = strides.mover(state, piece, steps)._replace(start=start)
    ways = paths.reachable(ground, mover, watched)
    if isinstance(piece, Figure) and not piece.alien:
        rivals = {each.square for each in at.marines(state) if each.side != piece.side}
        if rivals and not all(map(rivals.isdisjoint, ways.values())):
            mover = strides.mover(state, piece, steps, rivals=False)._replace(start=start)
            ways |= paths.reachable(ground, mover, watched)
    return ways


def _follow(state: BattleState, piece: Figure | Blip, path: Path) -> Route:
    figure = piece if isinstance(piece, Figure) else None
    big = figure is not None and at.is_big(figure.kind)
    here, facing = _start(piece), figure.facing if figure else Facing.NORTH
    watchers, any_step = _watchers(state, piece), state.muster.options.snap_on_any_step
    claw = at.own_claw(state, figure.side) if figure else frozenset()
    docks = path[-1] in claw and here not in claw
    spotted: dict[int, tuple[str, ...]] = {}
    opened: tuple[Edge, ...] = ()

    def seeing(square: Square) -> list[Figure]:
        squares = footprint(square, big=big)
        return [each for each in watchers if at.can_shoot(state, each, squares)]

    for index, there in enumerate(path):
        before = (
            walking.already_seeing(state, figure, watchers)
            if figure and not index
            else seeing(here)
        )
        for door in paths.doors_to_open(at.layout(state), here, there, big=big) or ():
            state, opened = apply_board(state, DoorSet(door, open=True)), (*opened, door)
        if figure:
            state = with_figure(state, figure.id, square=there)
        if found := walking.spotters(before, seeing(there), any_step=any_step):
            spotted[index] = tuple(each.id for each in found)
            watchers = [each for each in watchers if each not in found]
        here, facing = there, at.heading(here, there, facing)
    return Route(path, facing, spotted, docks, opened)
