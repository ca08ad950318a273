"""The campaign: two players, three missions in order, and the third decides."""

from collections.abc import Callable
from enum import StrEnum

from msgspec import Struct

from rules.klaisus.missions import CAMPAIGN, DECIDER, OPENING, mission_for
from rules.klaisus.muster import Scenario, Side

MISSIONS = tuple(mission.scenario for mission in CAMPAIGN)


class Rival(StrEnum):
    """One of a pair, whichever side they take in a mission."""

    FIRST = "first"
    SECOND = "second"

    @property
    def other(self) -> "Rival":
        return Rival.SECOND if self is Rival.FIRST else Rival.FIRST


class Options(Struct, frozen=True, kw_only=True):
    carry_over: bool = True
    """A battle's winner may re-roll one of their own dice, once, in the next."""
    keep_attacker: bool = False
    """Mission 1's Attacker stays the Attacker, whatever the Power Levels."""
    late_arrivals: bool = False
    """Units may arrive by an ability in the three missions, though they say where all start."""


class Basis(StrEnum):
    POWER_LEVEL = "power-level"
    KEPT = "kept"
    ROLL_OFF = "roll-off"
    AGREED = "agreed"


class Roles(Struct, frozen=True, omit_defaults=True):
    attacker: Rival
    basis: Basis
    rolls: tuple[tuple[int, int], ...] = ()
    """The first's die and the second's, ties included, if the app rolled off."""

    def rival(self, side: Side) -> Rival:
        return self.attacker if side is Side.ATTACKER else self.attacker.other


class Played(Struct, frozen=True):
    scenario: Scenario
    attacker: Rival
    winner: Rival | None


def roles_by_power(scenario: Scenario, first: int, second: int) -> Roles | None:
    """The mission says which side the stronger army takes. Equals must roll off."""
    if first == second:
        return None
    stronger = Rival.FIRST if first > second else Rival.SECOND
    attacks = mission_for(scenario).stronger is Side.ATTACKER
    return Roles(stronger if attacks else stronger.other, Basis.POWER_LEVEL)


def roll_off(d6: Callable[[], int]) -> Roles:
    """The higher die attacks. A tie is rolled again."""
    rolls = [(d6(), d6())]
    while rolls[-1][0] == rolls[-1][1]:
        rolls.append((d6(), d6()))
    first, second = rolls[-1]
    return Roles(Rival.FIRST if first > second else Rival.SECOND, Basis.ROLL_OFF, tuple(rolls))


class Progress(Struct, frozen=True):
    """How far a pair has come."""

    played: tuple[Played, ...] = ()
    options: Options = Options()

    def latest(self, scenario: Scenario) -> Played | None:
        return next((one for one in reversed(self.played) if one.scenario is scenario), None)

    @property
    def winner(self) -> Rival | None:
        third = self.latest(DECIDER.scenario)
        return third.winner if third else None

    @property
    def drawn(self) -> bool:
        return self.latest(DECIDER.scenario) is not None and self.winner is None

    @property
    def next_scenario(self) -> Scenario | None:
        """The first that has no result, or the last again after a draw."""
        missing = next((one for one in MISSIONS if self.latest(one) is None), None)
        return missing or (DECIDER.scenario if self.drawn else None)

    @property
    def first_attacker(self) -> Rival | None:
        opening = self.latest(OPENING.scenario)
        return opening.attacker if opening else None

    def awaits_first_attacker(self, scenario: Scenario) -> bool:
        """Whether this mission's roles depend on mission 1, which has no result."""
        return self.options.keep_attacker and scenario in MISSIONS[1:] and not self.first_attacker

    def roles(self, scenario: Scenario, first: int, second: int) -> Roles | None:
        """Given the two Power Levels. None calls for a roll-off."""
        opening = self.latest(OPENING.scenario)
        if self.options.keep_attacker and opening and scenario is not OPENING.scenario:
            return Roles(opening.attacker, Basis.KEPT)
        return roles_by_power(scenario, first, second)

    def roles_as_played(
        self, scenario: Scenario, attacker: Rival, first: int, second: int
    ) -> Roles:
        """Roles that the rules would not have given were agreed by the players."""
        if scenario not in MISSIONS or self.awaits_first_attacker(scenario):
            return Roles(attacker, Basis.AGREED)
        due = self.roles(scenario, first, second) or Roles(attacker, Basis.ROLL_OFF)
        return due if due.attacker is attacker else Roles(attacker, Basis.AGREED)

    def reroll(self, scenario: Scenario) -> Rival | None:
        """Who earned a re-roll in the battle before. A replay follows a draw, so it has none."""
        if not self.options.carry_over or scenario not in MISSIONS[1:] or self.latest(scenario):
            return None
        before = self.latest(MISSIONS[MISSIONS.index(scenario) - 1])
        return before.winner if before else None
