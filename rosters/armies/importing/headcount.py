"""Tells which of a unit's selections are models, and how many each stands for.

A selection's ``type`` is unreliable, so stat lines and names count as evidence too.
"""

import re
from dataclasses import replace

from rosters.armies.importing.notices import Code, Notice
from rosters.armies.importing.stat_lines import bare_name, closest, wounds_of
from rosters.armies.importing.tree import Selection, words
from rosters.armies.importing.weapons import weapon_profiles

Group = tuple[Selection, int]
"""A selection, and the number of models that it stands for."""

_NUMERALS = {"two": 2, "three": 3, "four": 4}
_COUNTED_NAMES = (
    re.compile(r"(?i)(?P<count>[1-9][0-9]?) ?[x×] (?P<name>.+)"),
    re.compile(r"(?i)(?P<name>.+) \(?[x×] ?(?P<count>[1-9][0-9]?)\)?"),
    re.compile(r"(?ai)(?P<count>[1-9][0-9]?|two|three|four) (?P<name>.+)"),
)


def count_in(name: str) -> tuple[int, str]:
    """2 and ``Drone`` for ``2x Drone``, ``Drone x2`` or ``Two Drone``."""
    for pattern in _COUNTED_NAMES:
        if found := pattern.fullmatch(name):
            return int(_NUMERALS.get(found["count"].lower(), found["count"])), found["name"]
    return 1, name


def split(
    parent: Selection, unit: Selection, notices: list[Notice]
) -> tuple[list[Group], list[Selection]]:
    """The groups of models below ``parent``, and the wargear beside them."""
    groups, loose = [], []
    in_squad = not _is_character(unit) and any(map(_is_plainly_a_model, parent.children))
    for child in parent.children:
        counted = _counted(child)
        if _is_variant(child, unit):
            loose.append(child)
        elif _wraps_models(child):
            inner, wargear = split(child, unit, notices)
            times = counted.number if len(inner) == 1 else child.number
            groups += [(group, n if n >= times else n * times) for group, n in inner]
            loose += wargear
        elif _is_plainly_a_model(child) or _is_named_after_a_stat_line(counted, unit):
            groups.append((counted, counted.number))
        elif _looks_like_a_model(counted, unit, in_squad):
            notices.append(Notice(code=Code.COUNTED_AS_MODEL, model=counted.name, field="count"))
            groups.append((counted, counted.number))
        else:
            loose.append(child)
    return groups, loose


def leads(unit: Selection, groups: list[Group], is_character: bool, notices: list[Notice]) -> bool:
    """Whether the unit's own selection is a model too, and the others its attendants."""
    if not unit.stat_lines or not (is_character or unit.type == "model"):
        return False
    own = closest(unit.name, unit.stat_lines)
    taken = [closest(group.name, group.all_stat_lines or unit.stat_lines) for group, _n in groups]
    if any(line.name == own.name for line in taken):
        return False
    if is_character or all(wounds_of(line) < wounds_of(own) for line in taken):
        return True
    if any(words(bare_name(group.name)) <= words(unit.name) for group, _n in groups):
        return False
    notices.append(Notice(code=Code.COUNTED_AS_MODEL, model=unit.name, field="count"))
    return True


def _counted(selection: Selection) -> Selection:
    """With the count that its name holds moved to its number."""
    count, name = count_in(selection.name)
    if name == selection.name or any(
        words(selection.name) == words(line.name) for line in selection.stat_lines
    ):
        return selection
    return replace(selection, name=name, number=selection.number * count)


def _is_character(unit: Selection) -> bool:
    return "character" in map(str.lower, unit.categories)


def _is_plainly_a_model(selection: Selection) -> bool:
    return selection.type == "model" or bool(selection.stat_lines)


def _is_variant(child: Selection, unit: Selection) -> bool:
    """Wargear that changes a lone model's stat line, such as a jump pack."""
    return (
        (unit.type == "model" or _is_character(unit))
        and child.type != "model"
        and any(
            words(own.name) <= words(line.name)
            for own in unit.stat_lines[:1]
            for line in child.stat_lines
        )
    )


def _wraps_models(selection: Selection) -> bool:
    below = list(selection.walk())[1:]
    holds_models = any(each.type == "model" for each in below)
    if selection.stat_lines:
        return holds_models and selection.type == "unit"
    if holds_models:
        return True
    with_lines = [each for each in below if each.stat_lines]
    if selection.type == "model":
        return any(each.number > selection.number for each in with_lines)
    return bool(with_lines)


def _is_named_after_a_stat_line(child: Selection, unit: Selection) -> bool:
    if any(words(child.name) == words(line.name) for line in unit.stat_lines) and (
        len({bare_name(line.name) for line in unit.stat_lines}) > 1
        or (child.number > 1 and not weapon_profiles(child))
    ):
        return True
    name = _bearer(child, unit)
    return bool(name) and any(name == words(bare_name(line.name)) for line in unit.all_stat_lines)


def _looks_like_a_model(child: Selection, unit: Selection, in_squad: bool) -> bool:
    """Its name is part of a stat line's. In a squad, the unit's name or a "with" will do."""
    name = _bearer(child, unit)
    if not name:
        return False
    if any(name <= words(line.name) for line in unit.all_stat_lines):
        return True
    return in_squad and (name <= words(unit.name) or bool(re.search(r"(?i) w/| with ", child.name)))


def _bearer(child: Selection, unit: Selection) -> frozenset[str]:
    """The words that name who holds its weapons. None if it is unarmed, or named after one."""
    weapons = [profile for part in child.walk() for profile in weapon_profiles(part)]
    name = words(bare_name(child.name))
    if not weapons or (unit.type == "model" and child.number == 1):
        return frozenset()
    if bare_name(child.name) == child.name and weapon_profiles(child):
        return frozenset()
    if any(name == words(bare_name(line.name)) for line in unit.all_stat_lines):
        is_weapon = any(name == words(bare_name(each.name)) for each in weapon_profiles(child))
    else:
        parts = [each.name for each in weapons] + [each.name for each in child.children]
        is_weapon = any(words(bare_name(part)) <= name for part in parts) or any(
            name <= words(each.name) for each in weapon_profiles(child)
        )
    return frozenset() if is_weapon else name
