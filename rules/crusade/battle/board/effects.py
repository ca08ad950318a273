"""What event cards do to the pieces, with or without the on-screen board."""

from collections.abc import Sequence

from rules.crusade.battle.aliens import bring_on
from rules.crusade.battle.board import positions as at
from rules.crusade.battle.board.events import Placed
from rules.crusade.battle.board.squares import choose_square
from rules.crusade.battle.checks import Act
from rules.crusade.battle.events import Arrival
from rules.crusade.battle.geometry import geometry
from rules.crusade.battle.state import BattleState, Figure
from rules.crusade.board import paths
from rules.crusade.board.layout import footprint
from rules.crusade.board.plan import Square
from rules.crusade.content.profiles import Profile
from rules.crusade.lineup import ALIEN
from rules.engine.words import gettext as _


def places_beside(state: BattleState, kind: Profile, marine: Figure) -> list[Square]:
    """Where such an alien can stand next to a marine, behind him first."""
    ground, (x, y), (east, south) = at.layout(state), at.square_of(marine), marine.facing.step
    barred, big = at.taken(state) | ground.claw_squares, at.is_big(kind)
    squares = paths.free_neighbours(ground, (x, y), barred)
    squares.sort(key=lambda each: each != (x - east, y - south))
    places = dict.fromkeys(
        (a - dx, b - dy) for a, b in squares for dx, dy in footprint((0, 0), big=big)
    )
    return [place for place in places if paths.can_stand(ground, place, barred, big=big)]


def place_beside(act: Act, kind: Profile, marine: Figure) -> None:
    """Put a new alien next to a marine who has room for it."""
    square = None
    if at.has_board(act.state):
        squares = places_beside(act.state, kind, marine)
        prompt = _("On which square next to %(figure)s?") % {"figure": marine.label}
        square = choose_square(act, f"beside:{marine.id}", ALIEN, prompt, squares, "events")
    bring_on(act, kind, Arrival.PLACED, square=square)


def in_blast(act: Act, centre: Figure, figures: Sequence[Figure]) -> Sequence[Figure]:
    """Those whom an alien explosion on a figure's squares reaches, with any blips revealed."""
    exposed = [each for each in figures if each.id != centre.id and not at.in_claw(act.state, each)]
    if centre.square is None:
        return geometry(act).in_blast(None, exposed)
    caught = (each for one in at.cover(centre) for each in geometry(act).in_blast(one, exposed))
    return list({each.id: each for each in caught}.values())


def swap(act: Act, one: Figure, other: Figure) -> None:
    """Two aliens change places. A large one goes as near as it fits."""
    state = act.state
    if not at.has_board(state):
        return
    ground = at.layout(state)
    barred: set[Square] = at.taken(state, [one.id, other.id]) | ground.claw_squares
    pairs = sorted(((one, other), (other, one)), key=lambda pair: not at.is_big(pair[0].kind))
    for figure, partner in pairs:
        big = at.is_big(figure.kind)
        square = paths.nearest_places(ground, at.square_of(partner), barred, big=big)[0]
        barred.update(footprint(square, big=big))
        act.emit(Placed(figure.id, square, at.facing_the_marines(state, square)))
