"""Where a new drawing starts: bare boards, with room around them for the claws."""

from rules.crusade.board.mission import Destroy, Mission, Tokens
from rules.crusade.board.plan import BOARD_SIDE, CORRIDOR, VOID, Area, Plan
from rules.crusade.content.profiles import CHAOS_MARINE, GRETCHIN, ORK

MARGIN = 3
MOST_BOARDS = 4

_BLIPS = (Tokens(GRETCHIN, 4), Tokens(ORK, 3), Tokens(CHAOS_MARINE, 1))
_REINFORCEMENTS = (Tokens(GRETCHIN, 2), Tokens(ORK, 2))


def blank_mission(name: str, boards: int) -> Mission:
    """The boards lie two to a row, floored all over. The tokens suit one squad."""
    areas = tuple(
        Area(MARGIN + n % 2 * BOARD_SIDE, MARGIN + n // 2 * BOARD_SIDE, BOARD_SIDE, BOARD_SIDE)
        for n in range(boards)
    )
    width = max(area.x for area in areas) + BOARD_SIDE + MARGIN
    height = max(area.y for area in areas) + BOARD_SIDE + MARGIN
    floor = tuple(
        "".join(CORRIDOR if any((x, y) in area for area in areas) else VOID for x in range(width))
        for y in range(height)
    )
    return Mission(
        name=name,
        plan=Plan(floor=floor, boards=areas),
        primary=Destroy((ORK,), 3),
        blips=(_BLIPS,),
        reinforcements=(_REINFORCEMENTS,),
    )
