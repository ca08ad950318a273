"""Cold Welcome: a square of four boards, boarded from the northern pair."""

from rules.crusade.board.mission import Destroy, Hold, Mission
from rules.crusade.board.missions import tiles
from rules.crusade.board.missions.assembly import Board, assemble, tokens
from rules.crusade.board.plan import Area, Facing
from rules.crusade.content.profiles import GRETCHIN, ORK
from rules.engine.words import gettext as _

BARRACKS = Board(tiles.BARRACKS, 2, 2)
GALLERY = Board(tiles.GALLERY, 14, 2)
CISTERNS = Board(tiles.CISTERNS, 2, 14)
HOLD = Board(tiles.CARGO_HOLD, 14, 14)
PLAN = assemble(
    boards=(BARRACKS, GALLERY, CISTERNS, HOLD),
    claws=((BARRACKS, Facing.WEST), (GALLERY, Facing.EAST), (GALLERY, Facing.NORTH)),
)


def mission() -> Mission:
    return Mission(
        name=_("Cold Welcome"),
        story=_(
            "The ore hauler Patient Margin has drifted home ninety years late, and something "
            "aboard is burning her lamps. Board her and thin out the scavengers before they learn"
            " to steer."
        ),
        plan=PLAN,
        primary=Destroy((GRETCHIN, ORK), 6),
        secondary=Hold(Area(11, 19, 4, 2)),
        blips=tokens(gretchin=(8, 9, 12), ork=(4, 5, 4), chaos_marine=(1, 1, 1)),
        reinforcements=tokens(gretchin=(3, 4, 4), ork=(2, 2, 2)),
    )
