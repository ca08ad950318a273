"""What a battle starts with and what it amounts to. A battle keeps its own frozen copy."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from rules.engine.words import gettext as _
from rules.engine.words import pgettext
from rules.klaisus.armies import Army
from rules.klaisus.layout import Edge, Layout

Survivors = tuple[tuple[int, ...], ...]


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
    """The code under which a mission is stored. ``missions.mission_for`` says what it does."""

    THE_CACHE = "the-cache"
    DEATH_RUN = "death-run"
    HOLD_FAST = "hold-fast"
    OWN = "own"


class OwnRules(Struct, frozen=True, kw_only=True):
    """The parts from which a group makes a mission. The referee names its winner."""

    objective: str = ""
    first_turn: Side = Side.ATTACKER
    reserves: tuple[Side, ...] = ()
    """Those who may hold units in Reserve, with the default timing."""
    sentries: bool = False
    rounds: int | None = None
    """None for a random length."""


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

    def force(self, side: Side) -> Force:
        return self.attacker if side is Side.ATTACKER else self.defender


class Attempt(Struct, frozen=True, kw_only=True):
    """One battle: a whole mission, or one attempt at a mission that allows several."""

    winner: Side | None
    rounds: int | None = None
    conceded: bool = False
    edge: Edge | None = None
    survivors: Survivors | None = None
    """The Attacker's, the fled included: for each unit, how many of each of its kinds of model."""

    def ended_before(self, last_round: int) -> bool:
        """Whether it stopped short of that round, though nobody conceded."""
        return not self.conceded and 0 < (self.rounds or 0) < last_round


class Result(Struct, frozen=True):
    attempts: tuple[Attempt, ...]

    @property
    def winner(self) -> Side | None:
        """The winner of the last attempt played. None is a draw."""
        return self.attempts[-1].winner

    @property
    def winners(self) -> tuple[Side | None, ...]:
        return tuple(attempt.winner for attempt in self.attempts)


def full_strength(army: Army) -> Survivors:
    return tuple(tuple(model.count for model in unit.models) for unit in army.units)


def survivors_after(army: Army, attempts: Sequence[Attempt]) -> Survivors:
    """The latest count of survivors, or full strength if there is none."""
    counts = (attempt.survivors for attempt in reversed(attempts) if attempt.survivors)
    return next(counts, full_strength(army))
