"""Builds a ``Model`` from an imported figure: its stat line and its weapons."""

from collections import Counter

from msgspec.structs import replace

from rosters.armies.importing import errors
from rosters.armies.importing.figures import Figure
from rosters.armies.importing.notices import Code, Notice
from rosters.armies.importing.stat_lines import bare_name, closest, read_stat_line
from rosters.armies.importing.tree import Profile, Selection, words
from rosters.armies.importing.weapons import weapons_of
from rules.klaisus.armies import Model, Weapon

MAX_WEAPON_COUNT = 20


def stat_line_of(figure: Figure, unit: Selection, notices: list[Notice]) -> Profile:
    """One that its wargear gives it, or else its own, or else the unit's nearest by name."""
    name = figure.selection.name
    own = figure.selection.stat_lines
    given = [
        line
        for item in figure.wargear
        for line in item.stat_lines
        if not own or words(own[0].name) <= words(line.name)
    ]
    if given or own:
        return closest(name, given or own)
    line = closest(name, unit.all_stat_lines)
    if not _is_meant_for(name, line, unit):
        notices.append(Notice(code=Code.STAT_LINE_GUESSED, model=name, used=line.name))
    return line


def _is_meant_for(name: str, line: Profile, unit: Selection) -> bool:
    ours, theirs = words(bare_name(name)), words(bare_name(line.name))
    if theirs <= ours:
        return True
    # "Guard" may be short for the unit's "Palace Guard", but not for a comrade's "Guard Sergeant".
    return ours <= words(line.name) and any(
        line in part.stat_lines
        and (part is unit or words(bare_name(part.name)) == ours or theirs <= words(unit.name))
        for part in unit.walk()
    )


def model_of(
    figure: Figure, line: Profile, unit: Selection, inherits: bool, notices: list[Notice]
) -> Model:
    """A model ``inherits`` what is written on the unit, unless that describes its master."""
    name = figure.selection.name
    holders = [figure.selection, *figure.wargear]
    if inherits and unit is not figure.selection:
        holders.append(unit)
    nearby = [profile for holder in holders for profile in holder.profiles]
    model = read_stat_line(name, line, nearby, notices)
    return replace(model, weapons=_weapons(figure, holders, notices))


def _weapons(figure: Figure, holders: list[Selection], notices: list[Notice]) -> tuple[Weapon, ...]:
    counts: Counter[Weapon] = Counter()
    for holder in holders:
        is_wargear = holder in figure.wargear
        for weapon in weapons_of(
            holder, is_wargear=is_wargear, model=figure.selection.name, notices=notices
        ):
            # A unit may repeat the profile of a weapon that its models already list.
            if is_wargear or weapon not in counts:
                counts[weapon] += figure.wargear.get(holder, 1)
    if len(counts) > errors.MAX_WEAPONS_ON_MODEL:
        raise errors.too_many_entries()
    return tuple(
        replace(weapon, count=min(count, MAX_WEAPON_COUNT)) for weapon, count in counts.items()
    )
