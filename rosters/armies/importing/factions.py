"""The faction keywords of a detachment's units, and what placeholders like <CHAPTER> stand for."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rosters.armies.importing.keywords import MAX_KEYWORDS, categories_of, faction_keywords
from rosters.armies.importing.tree import Force, Selection
from rules.klaisus.armies import MAX_NAME_LENGTH

_PLACEHOLDER = re.compile(r"<[A-Z][A-Z' ]{1,30}>")
_USUAL = ("<CHAPTER>", "<LEGION>", "<REGIMENT>", "<HIVE FLEET>")
"""Rosters often leave these off their units, and only offer the choice."""


class Factions(NamedTuple):
    of_unit: dict[Selection, tuple[str, ...]]
    chosen: dict[str, str]
    """The name that the player gave to each placeholder, where the roster says."""

    @property
    def keywords(self) -> list[str]:
        return [keyword for keywords in self.of_unit.values() for keyword in keywords]


def factions_of(force: Force) -> Factions:
    """A placeholder that no unit lists is on them all. Its chosen name goes with it, both ways."""
    listed = {unit: faction_keywords(unit) for unit in force.datasheets}
    given = [set(keywords) for keywords in listed.values() if keywords]
    common = sorted(set.intersection(*given)) if given else []
    catalogue = force.catalogue.upper().rpartition(" - ")[2]
    has = {unit: {*categories_of(unit), *keywords} for unit, keywords in listed.items()}
    on_units = {name for names in has.values() for name in names if _PLACEHOLDER.fullmatch(name)}
    in_texts = sorted(set(_placeholders(force)))[:MAX_KEYWORDS]
    chosen = {
        placeholder: name
        for placeholder in (*sorted(on_units)[:MAX_KEYWORDS], *in_texts, *_USUAL)
        if (name := _choice(placeholder, force))
    }
    unlisted = [name for name in (*in_texts, *chosen) if name not in on_units]
    of_unit = {}
    for unit, keywords in listed.items():
        found = [*(keywords or common or filter(None, [catalogue])), *unlisted]
        for placeholder, name in chosen.items():
            if not {placeholder, name}.isdisjoint((*found, *has[unit])):
                found += [placeholder, name]
        of_unit[unit] = tuple(dict.fromkeys(found))[:MAX_KEYWORDS]
    return Factions(of_unit, chosen)


def _placeholders(force: Force) -> Iterator[str]:
    for selection in force.selections:
        for part in selection.walk():
            for profile in part.profiles:
                yield from _PLACEHOLDER.findall(profile.text.upper())


def _choice(placeholder: str, force: Force) -> str:
    """``ASH`` for a setting "Clan Choice" that holds "Ash", "Clan: Ash" or "Ash: Its Trait"."""
    word = placeholder.strip("<>")
    for setting in force.selections:
        if word in setting.name.upper() and setting.children and not setting.all_stat_lines:
            parts = (part.strip(" *") for part in setting.children[0].name.upper().split(":"))
            name = next((part for part in parts if part and not part.startswith(word)), "")
            return name[:MAX_NAME_LENGTH]
    return ""
