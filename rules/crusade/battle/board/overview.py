"""What a screen needs to know about the board. It changes nothing, and needs no secret.

A piece is a figure or a blip, named by its id.
"""

from collections.abc import Sequence

from msgspec import Struct

from rules.crusade.battle import allowance, overview, plans
from rules.crusade.battle.board import aiming, blips, reading, reinforcements, strides, walking
from rules.crusade.battle.board import positions as at
from rules.crusade.battle.board.apply import apply_board
from rules.crusade.battle.board.commands import MoveBlip
from rules.crusade.battle.board.events import DoorSet
from rules.crusade.battle.board.state import Blip
from rules.crusade.battle.changes import with_figure
from rules.crusade.battle.checks import allows
from rules.crusade.battle.commands import Fight, Fire, Move
from rules.crusade.battle.state import BattleState, Figure
from rules.crusade.board import areas, paths, sight
from rules.crusade.board.layout import footprint
from rules.crusade.board.paths import Path
from rules.crusade.board.plan import Edge, Facing, Square
from rules.crusade.facing import Arc, effective_arc
from rules.crusade.fights import has_blades
from rules.crusade.lineup import ALIEN
from rules.crusade.odds import Odds
from rules.crusade.profiles import Kind, Weapon
from rules.crusade.skills import Talent


class Route(Struct, frozen=True):
    path: Path
    facing: Facing
    """How it ends up facing, unless told otherwise."""
    spotted: dict[int, tuple[str, ...]]
    """By index into the path, the watchers whose snap shot that step draws."""
    docks: bool
    doors: tuple[Edge, ...]
    """Those that it opens on the way."""


class Target(Struct, frozen=True):
    figure: Figure
    arc: Arc | None
    """None where arcs play no part."""
    odds: Odds | None
    turns: bool
    """The attacker will turn to face it."""


class Spread(Struct, frozen=True):
    """What a blast or a beam would cover."""

    squares: tuple[Square, ...]
    figures: tuple[Figure, ...]
    friends: tuple[Figure, ...]
    """Those of the figures that are not the firer's enemies."""
    blips: tuple[Blip, ...]


class Scan(Struct, frozen=True):
    board: int
    figure: Figure
    """The marine who entered it. Laying the blips ends his activation."""
    ready: bool
    """He can neither move nor attack any more."""
    last: bool
    """Every blip left must be laid."""
    squares: tuple[Square, ...]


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


def view(state: BattleState, figure: str, *, all_round: bool = False) -> frozenset[Square]:
    """The squares to which it has a line of fire, as it now faces."""
    viewer, ground = state.figures[figure], at.layout(state)
    looking = None if all_round else at.cone(state, viewer)
    seen = sight.field_of_view(ground, at.cover(viewer), at.occupied(state), looking)
    return seen - ground.claw_squares if viewer.alien else seen


def missile_squares(state: BattleState, figure: str) -> frozenset[Square]:
    """Where its missile can land, once it has turned."""
    firer = state.figures[figure]
    barred = (
        at.cover(each)
        for each in state.on_board()
        if not allows(allowance.against_targeting(state, firer, each))
    )
    return view(state, figure, all_round=True).difference(*barred)


def in_sights(state: BattleState, firer: Figure, weapon: Weapon) -> list[Figure]:
    """Whom it can fire at, turning if need be: its enemies first."""
    near = sight.field_of_view(at.layout(state), at.cover(firer))
    return [
        target
        for target in overview.targets(state, firer)
        if not near.isdisjoint(squares := at.cover(target))
        and reading.may_fire_at(
            state, aiming.turned_to(state, firer, squares, weapon), target, weapon
        )
    ]


def in_reach(state: BattleState, attacker: Figure) -> list[Figure]:
    """Whom it can fight hand to hand, turning if need be."""
    diagonally = has_blades(plans.fighter(state, attacker))
    return [
        target
        for target in overview.targets(state, attacker)
        if at.touching(state, attacker, target, diagonally=diagonally)
        and reading.may_strike(
            state,
            aiming.turned_to(state, attacker, at.cover(target)),
            target,
            diagonally=diagonally,
        )
    ]


def targets(state: BattleState, figure: str, weapon: Weapon | None = None) -> tuple[Target, ...]:
    """Those ``in_sights``, with the odds of a plain shot."""
    firer = state.figures[figure]
    weapon = weapon or plans.next_weapon(state, firer)
    return tuple(
        _target(state, Fire(figure, each.id, reading.arc_of(each, [firer]), weapon=weapon), each)
        for each in (in_sights(state, firer, weapon) if weapon else ())
    )


def opponents(state: BattleState, figure: str) -> tuple[Target, ...]:
    """Those ``in_reach``, with the odds of a plain attack."""
    attacker = state.figures[figure]
    return tuple(
        _target(state, Fight(figure, each.id, reading.arc_of(each, [attacker])), each)
        for each in in_reach(state, attacker)
    )


def partners(state: BattleState, figure: str, target: str) -> tuple[Figure, ...]:
    """Those who see the target and form a chain with the firer."""
    firer, squares = state.figures[figure], at.cover(state.figures[target])
    able = {
        at.square_of(each): each
        for each in overview.partners(state, firer)
        if at.can_shoot(state, aiming.turned_to(state, each, squares), squares)
    }
    chain = areas.chain_from(at.layout(state), at.square_of(firer), able)
    return tuple(each for square, each in able.items() if square in chain)


def spread(state: BattleState, figure: str, weapon: Weapon, square: Square) -> Spread:
    """Of a missile that lands on a square, or a beam through it. Other weapons have none."""
    firer, ground = state.figures[figure], at.layout(state)
    squares: tuple[Square, ...] = ()
    if weapon is Weapon.PLASMA_GUN:
        aimed_at = at.figure_at(state, square)
        squares = at.beam_to(state, firer, at.cover(aimed_at) if aimed_at else [square])
    elif weapon is Weapon.MISSILE_LAUNCHER:
        safe = ground.claw_squares if firer.alien else frozenset()
        squares = tuple(each for each in (square, *areas.blast(ground, square)) if each not in safe)
    caught = tuple(
        each
        for each in state.on_board()
        if not set(squares).isdisjoint(at.cover(each))
        and not allowance.screened_from(state, each, firer)
    )
    return Spread(
        squares,
        caught,
        tuple(each for each in caught if not each.is_enemy_of(firer)),
        tuple(blip for blip in state.board.blips.values() if blip.square in squares),
    )


def scan_due(state: BattleState) -> Scan | None:
    if state.over or not state.board.entered:
        return None
    board, name = state.board.entered[0]
    squares = tuple(at.hidden_squares(state, board))
    return Scan(board, state.figures[name], scan_ready(state), blips.is_last_board(state), squares)


def scan_ready(state: BattleState) -> bool:
    """Whether a board waits for its blips, and the marine who entered it has nothing left to do."""
    if state.over or not state.board.entered:
        return False
    marine = state.figures[state.board.entered[0][1]]
    can = overview.abilities(state, marine)
    return not marine.activity.begun or not (
        can.move
        or any(in_sights(state, marine, weapon) for weapon in can.weapons)
        or (can.fight and in_reach(state, marine))
    )


def entry_squares(state: BattleState, kind: Kind) -> list[Square]:
    return reinforcements.entry_squares(state, kind)


def reinforcements_owed(state: BattleState) -> int:
    """How many more the alien must bring on before his turn can end."""
    return reinforcements.owed(state) if entry_squares(state, Kind.GRETCHIN) else 0


def _piece(state: BattleState, piece: str) -> Figure | Blip:
    return state.board.blips.get(piece) or state.figures[piece]


def _start(piece: Figure | Blip) -> Square:
    return piece.square if isinstance(piece, Blip) else at.square_of(piece)


def _watchers(state: BattleState, piece: Figure | Blip) -> list[Figure]:
    if isinstance(piece, Figure) and piece.has(Talent.CAUTIOUS):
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


def _target(state: BattleState, attack: Fire | Fight, target: Figure) -> Target:
    attacker = state.figures[attack.figure]
    weapon = attack.weapon if isinstance(attack, Fire) else None
    turned = aiming.turned_to(state, attacker, at.cover(target), weapon)
    arc = effective_arc(plans.fighter(state, target), attack.arc, state.muster.options)
    return Target(target, arc, overview.odds(state, attack), turned.facing is not attacker.facing)
