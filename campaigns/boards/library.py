"""The missions that a group can play on a board: the ready ones, then its own."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from campaigns.models import BoardMission
from rosters.library.contents import content_of
from rosters.models import Group
from rules.crusade.battle.board.readiness import faults
from rules.crusade.board.mission import Mission, kinds_in
from rules.crusade.board.missions import READY
from rules.crusade.content.parts import extended, renewed


@dataclass(frozen=True)
class Listing:
    key: str
    mission: Mission
    own: BoardMission | None = None

    @cached_property
    def playable(self) -> bool:
        """One whose figures have changed since it was saved is examined again."""
        if self.own is None:
            return True
        return self.own.playable if self.mission == self.own.mission else not faults(self.mission)

    @property
    def most_squads(self) -> int:
        return len(self.mission.blips)


def ready_listing(key: str) -> Listing:
    return Listing(key, READY[key]())


def own_listing(own: BoardMission) -> Listing:
    (mission,) = up_to_date(own.group_id, [own.mission])
    return Listing(own.key, mission, own)


def listings(group: Group) -> list[Listing]:
    rows = list(group.board_missions.all())
    missions = up_to_date(group.pk, [own.mission for own in rows])
    own = (Listing(row.key, mission, row) for row, mission in zip(rows, missions, strict=True))
    return [*map(ready_listing, READY), *own]


def up_to_date(group_id: int, missions: Sequence[Mission]) -> Sequence[Mission]:
    """With the group's current version of each figure, or else the mission's copy. One query."""
    if not any(kind.own for mission in missions for kind in kinds_in(mission)):
        return missions
    library = content_of(group_id, archived=True)
    return [renewed(each, Mission, extended(library, each)) for each in missions]


def next_ready(played: Collection[str]) -> str:
    """The key of the first ready mission that is not among these, if there is one."""
    return next((key for key in READY if key not in played), "")
