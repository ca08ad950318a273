"""The missions that a group can play on a board: the ready ones, then its own."""

from collections.abc import Collection
from dataclasses import dataclass

from campaigns.models import BoardMission
from rosters.models import Group
from rules.crusade.board.mission import Mission
from rules.crusade.board.missions import READY


@dataclass(frozen=True)
class Listing:
    key: str
    mission: Mission
    own: BoardMission | None = None

    @property
    def playable(self) -> bool:
        return self.own is None or self.own.playable

    @property
    def most_squads(self) -> int:
        return len(self.mission.blips)


def ready_listing(key: str) -> Listing:
    return Listing(key, READY[key]())


def own_listing(own: BoardMission) -> Listing:
    return Listing(own.key, own.mission, own)


def listings(group: Group) -> list[Listing]:
    return [*map(ready_listing, READY), *map(own_listing, group.board_missions.all())]


def next_ready(played: Collection[str]) -> str:
    """The key of the first ready mission that is not among these, if there is one."""
    return next((key for key in READY if key not in played), "")
