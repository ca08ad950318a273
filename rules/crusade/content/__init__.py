"""What a game is played with. Each module holds one sort of content and its built-in declarations.

A declaration at the top level of its module is built in, and is listed in the order written.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import Any, Self, TypeVar

from msgspec import Struct
from msgspec.structs import astuple

from rules.crusade.content import (
    chapters,
    equipment,
    orders,
    profiles,
    races,
    skills,
    sources,
    weapons,
)
from rules.crusade.content.chapters import Chapter
from rules.crusade.content.equipment import Equipment
from rules.crusade.content.orders import Order
from rules.crusade.content.profiles import Profile
from rules.crusade.content.races import Race
from rules.crusade.content.skills import HeldSkill, Skill
from rules.crusade.content.sources import Source
from rules.crusade.content.weapons import Weapon
from rules.engine.declared import Declared, UnknownCodeError

Sort = TypeVar("Sort", bound=Declared)

_SORTS = (Race, Weapon, Profile, Skill, Equipment, Order, Chapter)


class Content(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, dict=True):
    """A set of declarations, in which no two of one sort share a code.

    A lookup by code raises ``UnknownCodeError``, which is a ``ValueError``.
    """

    races: tuple[Race, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    profiles: tuple[Profile, ...] = ()
    skills: tuple[Skill, ...] = ()
    equipment: tuple[Equipment, ...] = ()
    orders: tuple[Order, ...] = ()
    chapters: tuple[Chapter, ...] = ()

    def __post_init__(self) -> None:
        for each in self:
            if self._by_code[type(each), each.code] is not each:
                raise ValueError(f"Two declarations have the code {each.code!r}")

    @classmethod
    def of(cls, declarations: Iterable[Declared]) -> Self:
        """The set of these declarations, of whatever sorts."""
        once = dict.fromkeys(declarations)
        sorts: list[Any] = [tuple(each for each in once if type(each) is sort) for sort in _SORTS]
        return cls(*sorts)

    def __iter__(self) -> Iterator[Declared]:
        return chain.from_iterable(astuple(self))

    def __contains__(self, declared: Declared) -> bool:
        return self._by_code.get((type(declared), declared.code)) is declared

    def __or__(self, other: "Content") -> "Content":
        return Content.of((*self, *other))

    def race(self, code: str) -> Race:
        return self.find(Race, code)

    def weapon(self, code: str) -> Weapon:
        return self.find(Weapon, code)

    def profile(self, code: str) -> Profile:
        return self.find(Profile, code)

    def skill(self, code: str) -> Skill:
        return self.find(Skill, code)

    def card(self, code: str) -> Equipment:
        return self.find(Equipment, code)

    def order(self, code: str) -> Order:
        return self.find(Order, code)

    def chapter(self, code: str) -> Chapter:
        return self.find(Chapter, code)

    def held_skill(self, code: str) -> HeldSkill:
        """From a code such as ``calm`` or ``xenos-hunter:ork``."""
        skill, _, race = code.partition(":")
        return HeldSkill(self.skill(skill), self.race(race) if race else None)

    def find(self, sort: type[Sort], code: str) -> Sort:
        found = self._by_code.get((sort, code))
        if not isinstance(found, sort):
            raise UnknownCodeError(sort, code)
        return found

    @cached_property
    def aliens(self) -> tuple[Profile, ...]:
        return tuple(each for each in self.profiles if each.race)

    @cached_property
    def token_kinds(self) -> tuple[Profile, ...]:
        """The aliens that can be blips and reinforcements."""
        return tuple(each for each in self.aliens if each.may_be_blip)

    def mountable(self, kind: Profile) -> tuple[Weapon, ...]:
        """What fits the mounts of such a figure."""
        return tuple(each for each in self.heavy_weapons if kind.mounts and each is not kind.gun)

    @cached_property
    def heavy_weapons(self) -> tuple[Weapon, ...]:
        return tuple(each for each in self.weapons if each.heavy)

    @cached_property
    def held_skills(self) -> tuple[HeldSkill, ...]:
        """Every way to hold one of the skills."""
        return tuple(
            HeldSkill(skill, race)
            for skill in self.skills
            for race in (self.races if skill.names_race else (None,))
        )

    @cached_property
    def _by_code(self) -> dict[tuple[type, str], Declared]:
        return {(type(each), each.code): each for each in self}


BUILT_IN = Content(
    races=Race.register(races),
    weapons=Weapon.register(weapons),
    profiles=Profile.register(profiles),
    skills=Skill.register(skills),
    equipment=Equipment.register(equipment),
    orders=Order.register(orders),
    chapters=Chapter.register(chapters),
)
Source.register(sources)
Source.build_in(each.source for each in (*BUILT_IN.skills, *BUILT_IN.equipment, *BUILT_IN.orders))
