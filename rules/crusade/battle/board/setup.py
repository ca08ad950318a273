"""The board as a mission starts."""

from collections import Counter
from collections.abc import Sequence

from rules.crusade.battle.board.state import BoardState
from rules.crusade.board.mission import Tokens
from rules.crusade.board.plan import CLAWS, VOID, Facing, Plan, Square
from rules.crusade.content.profiles import Profile
from rules.crusade.lineup import Muster
from rules.crusade.ranks import extra_reinforcements


def set_up(muster: Muster) -> BoardState:
    mission = muster.mission
    if mission is None:
        return BoardState()
    reserves = _hand(mission.reinforcements, len(muster.squads))
    box = Counter({kind: kind.in_box for kind in muster.available.token_kinds})
    return BoardState(
        unlaid=_hand(mission.blips, len(muster.squads)),
        reserves=reserves,
        unused=tuple((box - Counter(reserves)).elements()),
        marks_due=extra_reinforcements(muster.alien.marks),
    )


def _hand(by_squads: Sequence[Sequence[Tokens]], squads: int) -> tuple[Profile, ...]:
    tokens = by_squads[min(squads, len(by_squads)) - 1] if by_squads else ()
    return tuple(each.kind for each in tokens for _ in range(each.count))


def claw_squares(plan: Plan, squad: int) -> list[Square]:
    return [
        (x, y)
        for y, row in enumerate(plan.floor)
        for x, ground in enumerate(row)
        if ground == CLAWS[squad]
    ]


def claw_places(plan: Plan, squad: int) -> list[tuple[Square, Facing]]:
    """The squares of a claw, those nearest to the hulk first, each facing it."""
    squares = claw_squares(plan, squad)

    def frontage(facing: Facing) -> int:
        east, south = facing.step
        return sum(plan.ground((x + east, y + south)) not in VOID + CLAWS for x, y in squares)

    facing = max(Facing, key=frontage)
    east, south = facing.step
    squares.sort(key=lambda square: -square[0] * east - square[1] * south)
    return [(square, facing) for square in squares]
