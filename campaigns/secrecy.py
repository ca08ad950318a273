"""Which secrets of a group's unfinished battles a member may know, away from the battle's screen.

Every page, sheet and file that holds a squad's orders or a mission's tokens and secondary asks
``Clearance``. The screen asks ``battles.readers``, which adds hand-overs to the same
``sides_open_to``. An abandoned battle is unfinished: it can be resumed. Klaisus has no secrets.
"""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Exists, F, OuterRef, Prefetch
from msgspec.structs import replace

from campaigns.battles import history
from campaigns.battles.access import sides_open_to
from campaigns.battles.crusade.secrets import kept
from campaigns.battles.models import Battle, Entry, Seat, Status
from campaigns.models import CrusadeMission, MissionBook
from rosters.models import Player
from rules.crusade.lineup import ALIEN, Lineup, Muster


@dataclass(frozen=True)
class BattleAccess:
    """What one member may know of one unfinished battle."""

    battle: Battle
    board_key: str
    unknown: frozenset[str]
    """The sides whose secrets they may not know."""
    takes_part: bool
    """They hold a side, or have written to the log."""


class Clearance:
    """Which secrets a member may know. It reads the unfinished battles once, when first asked."""

    def __init__(self, me: Player) -> None:
        self.me = me

    def hides_orders(self, key: str) -> bool:
        """Whether this squad's orders are hidden. They never are from its own player."""
        return key in self._unknown_sides and key not in self._own_squads

    def lineup(self, lineup: Lineup) -> Lineup:
        """A line-up that is in the field, or is about to be, without any orders that are hidden."""
        return replace(lineup, orders=()) if self.hides_orders(lineup.key) else lineup

    def muster(self, muster: Muster) -> Muster:
        return replace(muster, squads=tuple(map(self.lineup, muster.squads)))

    def hides_secondary(self, mission: CrusadeMission) -> bool:
        """Whether the secondary is hidden. Without a battle, only referees may know it."""
        if not mission.open or mission.muster.secondary_announced:
            return False
        if mission.battle_id is None:
            return not self.me.referees
        return any(
            one.battle.pk == mission.battle_id and ALIEN in one.unknown for one in self._standings
        )

    def hides_board(self, key: str) -> bool:
        """Whether the member is playing against this mission's hidden tokens and secondary."""
        return any(
            one.board_key == key and one.takes_part and ALIEN in one.unknown
            for one in self._standings
        )

    def sealed_entries(self, own: MissionBook) -> frozenset[str]:
        """The codes of the entries whose secondary is hidden.

        Only those who manage a book read its secondaries, and not one that a mission under way
        hides from them.
        """
        codes = frozenset(entry.code for entry in own.book.entries if entry.secondary)
        return codes & self.entries_in_play if own.is_managed_by(self.me) else codes

    @cached_property
    def entries_in_play(self) -> frozenset[str]:
        """The codes of the book entries of the missions whose secondary is hidden."""
        missions = CrusadeMission.objects.filter(group=self.me.group_id, debrief_data__isnull=True)
        from_books = missions.exclude(book_entry="")
        return frozenset(one.book_entry for one in from_books if self.hides_secondary(one))

    @cached_property
    def sealed_battles(self) -> list[Battle]:
        """Those whose log they may not have. A referee who takes no part may have any."""
        return [
            one.battle
            for one in self._standings
            if (one.takes_part or not self.me.referees) and _log_hides_something(one)
        ]

    @cached_property
    def _unknown_sides(self) -> frozenset[str]:
        concerned = (one for one in self._standings if one.takes_part or not self.me.referees)
        return frozenset(side for one in concerned for side in one.unknown)

    @cached_property
    def _own_squads(self) -> frozenset[str]:
        return frozenset(self.me.squads.values_list("key", flat=True))

    @cached_property
    def _standings(self) -> list[BattleAccess]:
        battles = (
            Battle.objects.filter(group=self.me.group_id, game="crusade")
            .exclude(status=Status.FINISHED)
            .defer("start", "state")
            .annotate(
                board_key=F("crusade_mission__board_key"),
                lineups=F("crusade_mission__muster_data__squads"),
                wrote=Exists(Entry.objects.filter(battle=OuterRef("pk"), author=self.me)),
            )
            .prefetch_related(Prefetch("seats", Seat.objects.select_related("player")))
        )
        return [
            self._standing(one, one.board_key or "", one.lineups or [], wrote=one.wrote)
            for one in battles
        ]

    def _standing(
        self, battle: Battle, board_key: str, lineups: list[dict[str, str]], *, wrote: bool
    ) -> BattleAccess:
        seats, automatic = list(battle.seats.all()), history.head_of(battle).automatic
        held = {seat.side for seat in seats if seat.player_id == self.me.pk}
        sides = frozenset(
            (ALIEN, *automatic, *(seat.side for seat in seats), *(one["key"] for one in lineups))
        )
        known = sides_open_to(self.me, seats, sides).difference(automatic)
        if held and ALIEN not in held:
            known -= {ALIEN}  # An open alien side still takes a hand-over, on the battle's screen.
        return BattleAccess(battle, board_key, sides - known, takes_part=bool(held) or wrote)


def _log_hides_something(standing: BattleAccess) -> bool:
    if standing.unknown != {ALIEN}:
        return bool(standing.unknown)
    head, state = history.head_of(standing.battle), history.state_of(standing.battle)
    # A half-finished or undone command may hold the battle's first secret.
    unsettled = head.pending is not None or head.position < head.tip
    unannounced = bool(state.muster.secondary) and not state.secondary_announced
    return unsettled or unannounced or kept(state)
