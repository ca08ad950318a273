"""The facts of a finished mission, from a refereed battle or typed in. Scores follow from them."""

from enum import StrEnum

from msgspec import Struct

from rules.crusade.content.profiles import Profile


class Fate(StrEnum):
    SURVIVED = "survived"
    KILLED = "killed"
    LEFT_BEHIND = "left-behind"
    LURED = "lured"


class Kills(Struct, frozen=True):
    kind: Profile
    count: int
    slot: int | None = None
    """Who made them, when that is known."""


class SquadReport(Struct, frozen=True, kw_only=True):
    key: str
    fates: tuple[Fate, ...]
    """In slot order."""
    kills: tuple[Kills, ...] = ()
    primary: bool = False
    secondary: bool = False
    adjustment: int = 0
    """Points that the referee added or took away."""


class Report(Struct, frozen=True, kw_only=True):
    squads: tuple[SquadReport, ...]
    secondary_announced: bool = False
    alien_adjustment: int = 0
