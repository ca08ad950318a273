"""The Pilot's Casket: three arms around a vault, with a claw at the end of each."""

from rules.crusade.board.mission import Destroy, Mission, Retrieve
from rules.crusade.board.missions import tiles
from rules.crusade.board.missions.assembly import Board, assemble, tokens
from rules.crusade.board.plan import Facing
from rules.crusade.content.profiles import ANDROID
from rules.engine.words import gettext as _

VAULT = Board(tiles.VAULT, 14, 0)
WEST = Board(tiles.CHAPEL, 2, 0, turns=1)
EAST = Board(tiles.CHAPEL, 26, 0, turns=3)
SOUTH = Board(tiles.CHAPEL, 14, 12)
PLAN = assemble(
    boards=(VAULT, WEST, EAST, SOUTH),
    claws=((SOUTH, Facing.SOUTH), (WEST, Facing.WEST), (EAST, Facing.EAST)),
)


def mission() -> Mission:
    return Mission(
        name=_("The Pilot's Casket"),
        story=_(
            "Every wreck steers by the same chart, and the only copy lies in a lead casket at the"
            " heart of a pilgrim barge. Three gangways lead to the vault, and machines keep watch"
            " on all of them. Reaching the casket is the easy half."
        ),
        plan=PLAN,
        primary=Retrieve((19, 5)),
        secondary=Destroy((ANDROID,), 2),
        blips=tokens(gretchin=(3, 6, 6), ork=(2, 4, 4), chaos_marine=(1, 1, 2), android=(2, 3, 4)),
        reinforcements=tokens(
            gretchin=(2, 3, 3), ork=(1, 2, 3), chaos_marine=(1, 1, 1), android=(0, 1, 1)
        ),
    )
