"""The Last Lamp: a hammerhead, boarded at the handle, with three consoles across its head."""

from rules.crusade.board.mission import Activate, Destroy, Mission
from rules.crusade.board.missions import tiles
from rules.crusade.board.missions.assembly import Board, assemble, tokens
from rules.crusade.board.plan import Facing
from rules.crusade.content.profiles import CHAOS_COMMANDER, DREADNOUGHT
from rules.engine.words import gettext as _

BARRACKS = Board(tiles.BARRACKS, 12, 2)
PORT = Board(tiles.FURNACE, 0, 14, turns=1)
VAULT = Board(tiles.VAULT, 12, 14)
STARBOARD = Board(tiles.CARGO_HOLD, 24, 14)
PLAN = assemble(
    boards=(BARRACKS, PORT, VAULT, STARBOARD),
    claws=((BARRACKS, Facing.WEST), (BARRACKS, Facing.EAST), (BARRACKS, Facing.NORTH)),
)


def mission() -> Mission:
    return Mission(
        name=_("The Last Lamp"),
        story=_(
            "The wrecks are gathering around their flagship, and her beacon is all that holds the"
            " fleet together. Three locks guard its core: one to port, one to starboard and one "
            "in the vault between them. Open all three and run for the claws. Everything that she"
            " has left will be in your way."
        ),
        plan=PLAN,
        primary=Activate(((6, 19), (17, 20), (29, 19)), 3),
        secondary=Destroy((CHAOS_COMMANDER, DREADNOUGHT)),
        blips=tokens(
            gretchin=(3, 3, 3),
            ork=(1, 1, 2),
            chaos_marine=(0, 1, 1),
            chaos_commander=(1, 1, 1),
            android=(1, 1, 1),
            dreadnought=(0, 1, 1),
        ),
        reinforcements=tokens(
            gretchin=(2, 2, 3), ork=(1, 1, 2), chaos_marine=(0, 0, 1), android=(1, 1, 1)
        ),
    )
