"""Facts read from where things stand. Nothing here changes a battle, or needs a secret."""

from collections.abc import Collection, Iterable

from rules.crusade.battle.state import BattleState, Figure
from rules.crusade.board import areas, sight
from rules.crusade.board.layout import Layout, board_of, footprint, layout_of
from rules.crusade.board.plan import CORRIDOR, Facing, Plan, Square
from rules.crusade.content.profiles import Profile
from rules.crusade.lineup import ALIEN


def has_board(state: BattleState) -> bool:
    return state.muster.mission is not None


def plan_of(state: BattleState) -> Plan:
    if state.muster.mission is None:
        raise ValueError("This battle has no board.")
    return state.muster.mission.plan


def layout(state: BattleState) -> Layout:
    return layout_of(plan_of(state), state.board.open_doors)


def name_of(square: Square) -> str:
    """A square as the value of a question's option."""
    return f"{square[0]},{square[1]}"


def is_big(kind: Profile) -> bool:
    return kind.size > 1


def square_of(figure: Figure) -> Square:
    if figure.square is None:
        raise ValueError(f"{figure.id} has no square.")
    return figure.square


def cover(figure: Figure) -> tuple[Square, ...]:
    return footprint(square_of(figure), big=True) if figure.kind.size > 1 else (square_of(figure),)


def occupied(state: BattleState, but: Collection[str] = ()) -> set[Square]:
    """The squares under figures, which block a line of fire."""
    if not but:
        return set(state.occupants)
    return {square for each in state.on_board() if each.id not in but for square in cover(each)}


def taken(state: BattleState, but: Collection[str] = ()) -> set[Square]:
    """The squares under figures and blips."""
    blips = (blip.square for blip in state.board.blips.values() if blip.id not in but)
    return occupied(state, but).union(blips)


def figure_at(state: BattleState, square: Square) -> Figure | None:
    return state.occupants.get(square)


def marines(state: BattleState) -> list[Figure]:
    return [figure for figure in state.on_board() if figure.side != ALIEN]


def own_claw(state: BattleState, side: str) -> frozenset[Square]:
    if side not in state.squads:
        return frozenset()
    return layout(state).claws[list(state.squads).index(side)]


def closed_claws(state: BattleState, side: str) -> frozenset[Square]:
    return layout(state).claw_squares - own_claw(state, side)


def in_claw(state: BattleState, figure: Figure) -> bool:
    return has_board(state) and figure.square in layout(state).claw_squares


def sheltered(state: BattleState, figure: Figure, attacker: Figure) -> bool:
    """Aliens attack nobody in a docking claw."""
    return attacker.alien and in_claw(state, figure)


def in_corridor(state: BattleState, figure: Figure) -> bool:
    return plan_of(state).ground(square_of(figure)) == CORRIDOR


def touching(state: BattleState, one: Figure, other: Figure, *, diagonally: bool) -> bool:
    return areas.adjacent(layout(state), cover(one), cover(other), diagonally=diagonally)


def cone(state: BattleState, figure: Figure) -> Facing | None:
    """Its facing, or None if it sees all round."""
    return figure.facing if state.muster.options.facing and figure.kind.has_facing else None


def faces(state: BattleState, figure: Figure, squares: Iterable[Square]) -> bool:
    looking = cone(state, figure)
    return any(sight.faces(cover(figure), looking, square) for square in squares)


def can_shoot(
    state: BattleState, firer: Figure, squares: Iterable[Square], *, all_round: bool = False
) -> bool:
    """Whether it has a line of fire to something that covers these squares."""
    ground = layout(state)
    exposed = [each for each in squares if not (firer.alien and each in ground.claw_squares)]
    looking = None if all_round else cone(state, firer)
    return sight.sees(ground, cover(firer), exposed, state.occupants, looking)


def beam_to(state: BattleState, firer: Figure, squares: Collection[Square]) -> tuple[Square, ...]:
    """The plasma beam that reaches one of these squares, or none."""
    ground, own = layout(state), cover(firer)
    for origin in own:
        for square in squares:
            beam = [each for each in areas.beam(ground, origin, square) if each not in own]
            if firer.alien:
                beam = [each for each in beam if each not in ground.claw_squares]
            if square in beam:
                return tuple(beam)
    return ()


def blast_centre(state: BattleState, firer: Figure, target: Figure) -> Square:
    """The square of its target on which a missile lands: the nearest that the firer sees."""
    return min(
        cover(target),
        key=lambda each: (not can_shoot(state, firer, [each]), distance(each, square_of(firer))),
    )


def distance(one: Square, other: Square) -> int:
    """The square of the distance between two centres."""
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


def heading(here: Square, there: Square, facing: Facing) -> Facing:
    """The way to face in order to see a square, turning only if need be."""
    ways = sight.facings_towards(here, there)
    return facing if facing in ways else ways[0]


def facing_the_marines(state: BattleState, square: Square) -> Facing:
    """Towards the nearest marine, those in view first."""
    ground = layout(state)
    nearest = min(
        (square_of(marine) for marine in marines(state)),
        key=lambda each: (not sight.clear_line(ground, square, each), distance(square, each)),
        default=square,
    )
    return heading(square, nearest, Facing.SOUTH)


def marine_sight(state: BattleState) -> frozenset[Square]:
    """What the marines see, where no blip or reinforcement may be put."""
    if state.muster.options.tokens_ignore_facing:
        return sight_all_round(state)
    ground = layout(state)
    views = (sight.view_from(ground, square_of(each), cone(state, each)) for each in marines(state))
    return frozenset[Square]().union(*views)


def sight_all_round(state: BattleState) -> frozenset[Square]:
    """What the marines would see by turning round."""
    return sight.field_of_view(layout(state), [square_of(each) for each in marines(state)])


def hidden_squares(state: BattleState, board: int) -> list[Square]:
    """Where a blip may be laid on a board."""
    plan = plan_of(state)
    free = layout(state).floor - marine_sight(state) - taken(state)
    return sorted(square for square in free if board_of(plan, square) == board)
