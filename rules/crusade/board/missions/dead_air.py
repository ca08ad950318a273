"""Dead Air: a staggered hulk, with a console on every board."""

from rules.crusade.board.mission import Activate, Destroy, Mission
from rules.crusade.board.missions import tiles
from rules.crusade.board.missions.assembly import Board, assemble, tokens
from rules.crusade.board.plan import Facing
from rules.crusade.content.profiles import CHAOS_COMMANDER
from rules.engine.words import gettext as _

CHAPEL = Board(tiles.CHAPEL, 0, 2)
WORKSHOPS = Board(tiles.WORKSHOPS, 12, 2)
GALLERY = Board(tiles.GALLERY, 12, 14, turns=2)
BARRACKS = Board(tiles.BARRACKS, 24, 14, turns=1)
PLAN = assemble(
    boards=(CHAPEL, WORKSHOPS, GALLERY, BARRACKS),
    claws=((WORKSHOPS, Facing.NORTH), (GALLERY, Facing.SOUTH), (WORKSHOPS, Facing.EAST)),
)


def mission() -> Mission:
    return Mission(
        name=_("Dead Air"),
        story=_(
            "The hauler was bait. A relay ship is calling more wrecks out of the dark, in the "
            "voice of a captain long dead. Its four transmitters cover for one another: cut three"
            " and the call fails."
        ),
        plan=PLAN,
        primary=Activate(((9, 11), (18, 7), (17, 17), (26, 17)), 3),
        secondary=Destroy((CHAOS_COMMANDER,)),
        blips=tokens(
            gretchin=(4, 6, 7), ork=(3, 3, 4), chaos_marine=(1, 1, 2), chaos_commander=(1, 1, 1)
        ),
        reinforcements=tokens(gretchin=(2, 3, 3), ork=(1, 2, 2), chaos_marine=(0, 1, 1)),
    )
