"""The Iron Sleeper: a long spine with a hold at its foot, boarded from the far end."""

from rules.crusade.board.mission import Activate, Destroy, Mission
from rules.crusade.board.missions import tiles
from rules.crusade.board.missions.assembly import Board, assemble, tokens
from rules.crusade.board.plan import Facing
from rules.crusade.content.profiles import DREADNOUGHT
from rules.engine.words import gettext as _

CISTERNS = Board(tiles.CISTERNS, 2, 2)
GALLERY = Board(tiles.GALLERY, 14, 2)
FURNACE = Board(tiles.FURNACE, 26, 2, turns=1)
HOLD = Board(tiles.CARGO_HOLD, 26, 14)
PLAN = assemble(
    boards=(CISTERNS, GALLERY, FURNACE, HOLD),
    claws=((CISTERNS, Facing.NORTH), (CISTERNS, Facing.SOUTH), (CISTERNS, Facing.WEST)),
)


def mission() -> Mission:
    return Mission(
        name=_("The Iron Sleeper"),
        story=_(
            "One barge left the foundry before the fires died. In her hold stands the last thing "
            "that was built there, and it has begun to wake. Bring heavy weapons, work your way "
            "down the spine and break it."
        ),
        plan=PLAN,
        primary=Destroy((DREADNOUGHT,)),
        secondary=Activate(((19, 11), (31, 7)), 2),
        blips=tokens(
            gretchin=(2, 3, 5),
            ork=(1, 2, 3),
            chaos_marine=(0, 1, 1),
            android=(0, 1, 2),
            dreadnought=(1, 1, 1),
        ),
        reinforcements=tokens(
            gretchin=(1, 2, 3), ork=(1, 2, 2), chaos_marine=(0, 1, 1), android=(0, 1, 1)
        ),
    )
