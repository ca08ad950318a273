"""Slow Burn: a square of four boards, with the furnace in the far corner."""

from rules.crusade.board.mission import Hold, Mission, Retrieve
from rules.crusade.board.missions import tiles
from rules.crusade.board.missions.assembly import Board, assemble, tokens
from rules.crusade.board.plan import Area, Facing
from rules.engine.words import gettext as _

FURNACE = Board(tiles.FURNACE, 0, 0)
WORKSHOPS = Board(tiles.WORKSHOPS, 12, 0, turns=1)
CISTERNS = Board(tiles.CISTERNS, 0, 12, turns=1)
HOLD = Board(tiles.CARGO_HOLD, 12, 12)
PLAN = assemble(
    boards=(FURNACE, WORKSHOPS, CISTERNS, HOLD),
    claws=((WORKSHOPS, Facing.EAST), (CISTERNS, Facing.SOUTH), (HOLD, Facing.EAST)),
)


def mission() -> Mission:
    return Mission(
        name=_("Slow Burn"),
        story=_(
            "The chart leads to a foundry ship that refits the wrecks for war. Her furnace can be"
            " choked, but only by hand, and the valves turn slowly. Take the furnace room and "
            "keep it while the whole crew comes to ask for it back."
        ),
        plan=PLAN,
        primary=Hold(Area(3, 3, 6, 6), 3),
        secondary=Retrieve((1, 1)),
        blips=tokens(
            gretchin=(3, 4, 5),
            ork=(2, 3, 3),
            chaos_marine=(1, 1, 1),
            chaos_heavy_marine=(1, 1, 1),
            android=(1, 1, 1),
        ),
        reinforcements=tokens(
            gretchin=(2, 2, 3), ork=(1, 2, 2), chaos_marine=(0, 1, 1), android=(0, 1, 1)
        ),
    )
