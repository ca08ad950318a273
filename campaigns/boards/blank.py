"""Where a new drawing starts: bare boards, with room around them for the claws."""

from rules.crusade.board.mission import Destroy, Mission, Tokens
from rules.crusade.board.plan import BOARD_SIDE, CORRIDOR, VOID, Area, Plan
from rules.crusade.profiles import Kind

MARGIN = 3
MOST_BOARDS = 4

_BLIPS = (Tokens(Kind.GRETCHIN, 4), Tokens(Kind.ORK, 3), Tokens(Kind.CHAOS_MARINE, 1))
_REINFORCEMENTS = (Tokens(Kind.GRETCHIN, 2), Tokens(Kind.ORK, 2))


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
        primary=Destroy((Kind.ORK,), 3),
        blips=(_BLIPS,),
        reinforcements=(_REINFORCEMENTS,),
    )
