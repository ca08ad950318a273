"""A roster's selections as plain values, the same for every version of the format."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from rosters.armies.importing import errors
from rosters.armies.importing.errors import UnreadableRosterError
from rules.klaisus.armies import MAX_NAME_LENGTH

MAX_NUMBER = 999
MAX_PROSE_LENGTH = 4000
CUT = " […]"
"""Ends a text that was longer."""
_TEXT_KEYS = ("description", "details", "effect", "ability", "abilities")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\ud800-\udfff\ufeff\ufffe\uffff]")

# Format 2.01 may name a category by its id alone.
CATEGORY_IDS = {
    "3d52-fccf-10c0-3fae": "Infantry",
    "c8fd-783f-3230-493e": "Vehicle",
    "3b77-decb-d468-6bcc": "Monster",
    "e691-aad7-d21c-1023": "Psyker",
    "ef18-746a-369f-43a4": "Character",
    "6cc4-1b62-8e8a-05cd": "Transport",
    "3117-16d8-fcef-4f56": "Fly",
}


@dataclass(frozen=True)
class Profile:
    """A stat line, a weapon, an ability or a rule. Its kind and its keys are in lower case."""

    name: str
    kind: str
    values: dict[str, str]

    @property
    def is_stat_line(self) -> bool:
        return self.kind in ("unit", "model") or {"ws", "t", "w", "ld"} <= self.values.keys()

    @property
    def text(self) -> str:
        """Its wording, if it has any."""
        found = next((self.values[key] for key in _TEXT_KEYS if key in self.values), "")
        return found if re.search(r"\w", found) and found.lower() not in ("n/a", "none") else ""

    @property
    def is_ability(self) -> bool:
        """Rosters have many kinds of these: traits, orders, doctrines and so on."""
        return bool(self.text) and not (
            self.is_stat_line or self.kind in ("weapon", "psychic power", "psyker")
        )


@dataclass(frozen=True, eq=False)
class Selection:
    name: str
    type: str
    number: int
    power_level: float
    costs_points: bool
    primary_category: str
    categories: tuple[str, ...]
    profiles: tuple[Profile, ...]
    children: tuple["Selection", ...]

    def walk(self) -> Iterator["Selection"]:
        """Itself, then everything below it."""
        pending = [self]
        while pending:
            selection = pending.pop()
            yield selection
            pending.extend(reversed(selection.children))

    def of_kind(self, kind: str) -> list[Profile]:
        return [profile for profile in self.profiles if profile.kind == kind]

    @property
    def is_blank(self) -> bool:
        """Whether the roster gives nothing but its name."""
        return not (self.profiles or self.children)

    @cached_property
    def stat_lines(self) -> list[Profile]:
        return [profile for profile in self.profiles if profile.is_stat_line]

    @cached_property
    def all_stat_lines(self) -> list[Profile]:
        return [line for selection in self.walk() for line in selection.stat_lines]


@dataclass(frozen=True)
class Force:
    """A detachment."""

    catalogue: str
    rules: tuple[Profile, ...]
    selections: tuple[Selection, ...]

    @property
    def datasheets(self) -> list[Selection]:
        return [each for each in self.selections if each.all_stat_lines]


def tidy(text: str | None, length: int = MAX_NAME_LENGTH) -> str:
    """One line of printable text."""
    spaced = " ".join((text or "")[: 4 * length].split())
    return _UNPRINTABLE.sub("", spaced)[:length].strip()


@lru_cache(maxsize=1024)
def words(name: str) -> frozenset[str]:
    """What two names are compared by: neither case, order nor plurals count."""
    found = re.findall(r"\w+", name.lower().replace("sgt", "sergeant"))
    return frozenset(word.rstrip("sz") or word for word in found)


def forces_of(roster: Element) -> list[Force]:
    """In the file's order."""
    names = CATEGORY_IDS | {
        category.get("entryId", ""): tidy(category.get("name"))
        for category in roster.iterfind(".//forces/*/categories/*")
    }
    found = []
    for force in roster.iterfind(".//forces/*"):
        tops = [_selection(element, names) for element in force.iterfind("selections/*")]
        # Before format 2.01, a unit sits inside the category that is its role.
        for category in force.iterfind("categories/*"):
            role = tidy(category.get("name"))
            tops += [_selection(each, names, role) for each in category.iterfind("selections/*")]
        rules = tuple(map(_rule, force.iterfind("rules/*")))
        found.append(Force(tidy(force.get("catalogueName")), rules, tuple(tops)))
    return found


def _selection(element: Element, names: dict[str, str], primary: str = "") -> Selection:
    name = tidy(element.get("name")) or "?"
    categories = []
    for category in (*element.iterfind("categories/*"), *element.iterfind("categoryLinks/*")):
        key = category.get("targetId") or category.get("entryId") or "?"
        label = names.get(key) or tidy(category.get("name"))
        if category.get("primary", "").lower() == "true":
            primary = primary or label
        if label and label.lower() != "new categorylink":
            categories.append(label)
    return Selection(
        name=name,
        type=element.get("type", ""),
        number=int(_number(element.get("number", "1"), name, least=0)),
        power_level=sum(
            _number(cost.get("value", "0"), name, least=-MAX_NUMBER)
            for cost in element.iterfind("costs/*")
            if tidy(cost.get("name")).lower() in ("pl", "power level", "power")
        ),
        costs_points=any(
            re.match(r"[0.,]*[1-9]", tidy(cost.get("value")))
            for cost in element.iterfind("costs/*")
            if tidy(cost.get("name")).lower() in ("pts", "points")
        ),
        primary_category=primary,
        categories=tuple(categories),
        profiles=(
            *map(_profile, element.iterfind("profiles/*")),
            *map(_rule, element.iterfind("rules/*")),
        ),
        children=tuple(
            child
            for child in (_selection(each, names) for each in element.iterfind("selections/*"))
            if child.number
        ),
    )


def _number(text: str, name: str, least: int) -> float:
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        number = math.nan
    if not least <= number <= MAX_NUMBER:
        raise UnreadableRosterError(
            _("“%(name)s” has an impossible number or cost: %(value)s.")
            % {"name": name, "value": tidy(text, 20) or "?"}
        )
    return number


def _profile(element: Element) -> Profile:
    return Profile(
        name=tidy(element.get("name")) or "?",
        kind=tidy(element.get("typeName") or element.get("profileTypeName")).lower(),
        values={
            tidy(each.get("name")).lower(): _prose(
                each.get("value") or each.get("$text") or each.text
            )
            for each in element.iterfind("characteristics/*")
        },
    )


def _prose(text: str | None) -> str:
    whole = tidy(text, errors.MAX_ROSTER_BYTES)
    if len(whole) <= MAX_PROSE_LENGTH:
        return whole
    return whole[: MAX_PROSE_LENGTH - len(CUT)] + CUT


def _rule(element: Element) -> Profile:
    text = _prose(element.get("description") or element.findtext("description"))
    return Profile(tidy(element.get("name")) or "?", "abilities", {"description": text})
