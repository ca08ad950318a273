"""The hooks of a mission, and what they do when it says nothing."""

from rules.klaisus.battle.checks import Act
from rules.klaisus.battle.commands import Deploy
from rules.klaisus.battle.events import Deployed
from rules.klaisus.battle.state import BattleState, BattleUnit
from rules.klaisus.battle.terms import Area
from rules.klaisus.muster import Side


class Mission:
    first_turn = Side.ATTACKER
    rounds: int | None = None
    """None for a random length."""
    cache_is_carried = False
    starts_in_reserve: tuple[Side, ...] = ()
    """The sides whose whole army does."""
    defender_picks_edge = False
    """Whether ``deploy`` asks for an edge, which waits until the Attacker is set up."""

    def deploy(self, act: Act, command: Deploy) -> None:
        act.emit(Deployed())

    def deployment_area(self, state: BattleState, side: Side) -> Area:
        layout = state.layout
        return Area(zone=layout.attacker_zone if side is Side.ATTACKER else layout.defender_zone)

    def arrival_area(self, state: BattleState, side: Side) -> Area:
        return self.deployment_area(state, side)

    def turn_begins(self, act: Act) -> None:
        pass

    def arrivals(self, act: Act) -> list[BattleUnit]:
        """The units that come on at the end of this Movement phase."""
        return []

    def carrier_starts_move(self, act: Act) -> None:
        pass

    def carrier_ends_move(self, act: Act) -> None:
        pass

    def escape_terms(self) -> str:
        """When the carrier wins the mission, in words."""
        return ""

    def turn_ends(self, act: Act) -> None:
        pass

    def winner_on_time(self, act: Act) -> Side | None:
        return Side.DEFENDER
