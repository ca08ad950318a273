"""What a battle starts with and what it amounts to. A battle keeps its own frozen copy."""

from enum import StrEnum

from msgspec import Struct

from rules.engine.words import gettext as _
from rules.engine.words import pgettext
from rules.klaisus.armies import Army
from rules.klaisus.layout import Edge, Layout


class Side(StrEnum):
    ATTACKER = "attacker"
    DEFENDER = "defender"

    @property
    def other(self) -> "Side":
        return Side.DEFENDER if self is Side.ATTACKER else Side.ATTACKER

    @property
    def label(self) -> str:
        if self is Side.ATTACKER:
            return pgettext("Klaisus side", "Attacker")
        return pgettext("Klaisus side", "Defender")


class Scenario(StrEnum):
    THE_CACHE = "the-cache"
    DEATH_RUN = "death-run"
    HOLD_FAST = "hold-fast"
    OWN = "own"

    @property
    def label(self) -> str:
        return {
            Scenario.THE_CACHE: pgettext("Klaisus mission", "The Cache"),
            Scenario.DEATH_RUN: pgettext("Klaisus mission", "Death Run"),
            Scenario.HOLD_FAST: pgettext("Klaisus mission", "Hold Fast"),
            Scenario.OWN: pgettext("Klaisus mission", "Own mission"),
        }[self]


class OwnRules(Struct, frozen=True, kw_only=True):
    """The parts from which a group makes a mission. The referee names its winner."""

    objective: str = ""
    first_turn: Side = Side.ATTACKER
    reserves: tuple[Side, ...] = ()
    """Those who may hold units in Reserve, with the default timing."""
    sentries: bool = False
    rounds: int | None = None
    """None for a random length."""


def guarded(scenario: Scenario, own: OwnRules | None) -> bool:
    """Whether the mission has sentries, and so an alarm."""
    return scenario is Scenario.THE_CACHE or bool(own and own.sentries)


class StandIn(StrEnum):
    """Who holds a side that has no player of the group. Each reader has their own word for it."""

    GUEST = "guest"
    APP = "app"

    @property
    def label(self) -> str:
        return _("The app") if self is StandIn.APP else _("Guest")


class Force(Struct, frozen=True, kw_only=True):
    player: str
    """Empty for a stand-in."""
    army: Army
    reroll: bool = False
    """The last battle's winner may re-roll one of their own dice, once."""
    stand_in: StandIn | None = None

    @property
    def player_label(self) -> str:
        return self.stand_in.label if self.stand_in else self.player


class Muster(Struct, frozen=True, kw_only=True):
    scenario: Scenario
    title: str = ""
    """Only a group's own mission has one: the others are named in the reader's language."""
    own: OwnRules | None = None
    layout: Layout
    attacker: Force
    defender: Force
    on_map: bool = False
    """Played on the screen's table, where the app keeps every position and measures."""
    late_arrivals: bool = False
    """The campaign's option. A group's own mission always allows arriving by an ability."""

    @property
    def label(self) -> str:
        return self.title or self.scenario.label

    def force(self, side: Side) -> Force:
        return self.attacker if side is Side.ATTACKER else self.defender


class Attempt(Struct, frozen=True, kw_only=True):
    """One battle: a whole mission, or one of Hold Fast's three attempts."""

    winner: Side | None
    rounds: int | None = None
    conceded: bool = False
    edge: Edge | None = None
    survivors: tuple[tuple[int, ...], ...] | None = None
    """The Attacker's, the fled included: for each unit, how many of each of its kinds of model."""


class Result(Struct, frozen=True):
    attempts: tuple[Attempt, ...]

    @property
    def winner(self) -> Side | None:
        """The winner of the last attempt played. None is a draw."""
        return self.attempts[-1].winner

    @property
    def winners(self) -> tuple[Side | None, ...]:
        return tuple(attempt.winner for attempt in self.attempts)
