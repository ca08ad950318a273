"""What is stored of a squad's career: where it started, then its missions and choices in order."""

from collections.abc import Collection, Sequence
from typing import TypeVar

from msgspec import Struct

from rules.crusade.options import Options
from rules.crusade.report import Fate, Kills
from rules.crusade.skills import Skill

SQUAD_SIZE = 5


class Founder(Struct, frozen=True, omit_defaults=True):
    """A member of the squad on the day it was entered."""

    name: str
    skill: Skill | None = None
    terminator: bool = False
    missions: int = 0
    """Survived on paper."""
    choice_due: bool = False
    """He survived his last mission on paper, and his reward is still to be chosen."""


class Start(Struct, frozen=True, omit_defaults=True):
    members: tuple[Founder, ...]
    """In slot order: the commander, then four marines."""
    rank: int = 0
    badges: int = 0

    def __post_init__(self) -> None:
        if len(self.members) != SQUAD_SIZE:
            raise ValueError("A squad is a commander and four marines.")

    @classmethod
    def fresh(cls, names: Sequence[str]) -> "Start":
        return cls(tuple(Founder(name) for name in names))


class Result(Struct, frozen=True, kw_only=True):
    """What one side takes home from a mission, its awards already decided."""

    reference: str
    """Opaque, and unique within one history."""
    title: str
    score: int = 0
    promoted: bool = False
    """This side won the mission."""
    reset: bool = False
    """A low score sends it back to the lowest rank. Options are already taken into account."""


class MissionServed(Result, frozen=True, kw_only=True, tag="mission"):
    fates: tuple[Fate, ...]
    """In slot order."""
    kills: tuple[Kills, ...] = ()
    badges: int = 0
    options: Options = Options()
    """Those in force: they say if survivors earn skills and what a commander's death costs."""
    recruits: tuple[str, ...] = ()
    """The names that its replacements may have, kept from its rivals. Empty allows any."""

    def __post_init__(self) -> None:
        if len(self.fates) != SQUAD_SIZE:
            raise ValueError("A result gives the fate of the commander and of four marines.")


class _Choice(Struct, frozen=True, kw_only=True, omit_defaults=True):
    allowed: bool = False
    """A referee lets it stand, earned or not."""


class TakeSkill(_Choice, frozen=True, tag="take-skill"):
    """A surviving marine's first skill, or the one that replaces it."""

    slot: int
    skill: Skill


class KeepSkill(_Choice, frozen=True, tag="keep-skill"):
    slot: int


class BecomeTerminator(_Choice, frozen=True, tag="become-terminator"):
    slot: int


class NameReplacement(_Choice, frozen=True, tag="name-replacement"):
    slot: int
    name: str


class BuySkill(_Choice, frozen=True, tag="buy-skill"):
    skill: Skill


class BuyArmour(_Choice, frozen=True, tag="buy-armour"):
    pass


class BuyRank(_Choice, frozen=True, tag="buy-rank"):
    pass


Reward = TakeSkill | KeepSkill | BecomeTerminator
Purchase = BuySkill | BuyArmour | BuyRank
Choice = Reward | Purchase | NameReplacement
Record = MissionServed | Choice

R = TypeVar("R", bound=Struct)


def with_result(history: Sequence[R], result: R, *, before: Collection[str] = ()) -> tuple[R, ...]:
    """The history with this result in place of the one that has its reference.

    A new result goes last, or ahead of the first mission whose reference is in ``before``.
    """
    places = {r.reference: place for place, r in enumerate(history) if isinstance(r, Result)}
    if isinstance(result, Result) and result.reference in places:
        place = places[result.reference]
        return (*history[:place], result, *history[place + 1 :])
    place = min((places[later] for later in before if later in places), default=len(history))
    return (*history[:place], result, *history[place:])


def without_result(history: Sequence[R], reference: str) -> tuple[R, ...]:
    return tuple(r for r in history if not (isinstance(r, Result) and r.reference == reference))
