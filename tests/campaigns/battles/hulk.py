"""A short mission on a small board: a hall, a door, and a back room with one console."""

from msgspec.structs import replace

from campaigns.battles import log
from rules.crusade.battle.state import begin
from rules.crusade.board.mission import Activate, Mission, Tokens
from rules.crusade.board.plan import Area, Edge, Plan
from rules.crusade.content.profiles import GRETCHIN, ORK
from tests.campaigns.battles.table import MUSTER

CONSOLE = (4, 4)
DOOR = Edge(6, 1, upright=True)
PLAN = Plan(
    floor=(
        "  .......",
        "11====...",
        "11====...",
        "11.......",
        "  .......",
    ),
    walls=(*(Edge(6, y, upright=True) for y in (0, 3, 4)), Edge(6, 4, upright=False)),
    doors=(DOOR,),
    boards=(Area(2, 0, 7, 5),),
    entries=((6, 4),),
)
MISSION = Mission(
    name="The back room",
    plan=PLAN,
    primary=Activate((CONSOLE,)),
    blips=((Tokens(GRETCHIN, 1),),),
    reinforcements=((Tokens(ORK, 1),),),
)


def start(group, holder=None, mission=MISSION, **settings):
    state = begin(replace(MUSTER, mission=mission))
    return log.start_battle(group, "crusade", mission.name, state, {"red": holder}, **settings)
