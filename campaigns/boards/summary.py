"""A mission's tokens as the rows of a table."""

from typing import NamedTuple

from rules.crusade.board.mission import Mission, kinds_in
from rules.crusade.content import BUILT_IN
from rules.crusade.content.profiles import Profile


class TokenRow(NamedTuple):
    kind: Profile
    counts: list[tuple[int, int]]
    """Blips and reinforcements, for each number of squads."""


def token_rows(mission: Mission) -> list[TokenRow]:
    pools = list(zip(mission.blips, mission.reinforcements, strict=True))
    rows = []
    for kind in dict.fromkeys((*BUILT_IN.aliens, *kinds_in(mission))):
        counts = [
            (
                sum(one.count for one in blips if one.kind is kind),
                sum(one.count for one in reinforcements if one.kind is kind),
            )
            for blips, reinforcements in pools
        ]
        if any(map(any, counts)):
            rows.append(TokenRow(kind, counts))
    return rows
