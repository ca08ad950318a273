"""Finds the models in a unit's selections, and works out who carries what.

A selection's ``type`` is unreliable, so stat lines and names count as evidence too.
"""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from rosters.armies.importing import errors
from rosters.armies.importing.errors import UnreadableRosterError
from rosters.armies.importing.notices import Code, Notice
from rosters.armies.importing.stat_lines import bare_name, closest
from rosters.armies.importing.tree import Selection, words
from rosters.armies.importing.weapons import type_of, weapon_profiles
from rules.klaisus.armies import MAX_MODELS_IN_UNIT, WeaponType

_MULTIPLES = {"two": 2, "three": 3, "four": 4, "2": 2, "3": 3, "4": 4, "2x": 2, "3x": 3, "4x": 4}
_GUNS = {WeaponType.ASSAULT, WeaponType.HEAVY, WeaponType.RAPID_FIRE}


@dataclass(eq=False)
class Figure:
    """One model, and how many it carries of each piece of wargear."""

    selection: Selection
    wargear: Counter[Selection] = field(default_factory=Counter)
    slots: set[str] = field(init=False)
    """The sorts of weapon that it has so far."""

    def __post_init__(self) -> None:
        self.slots = set(_slots(self.selection))

    def take(self, item: Selection, shared_by: int) -> None:
        """Add wargear. Its number is divided among ``shared_by`` models, if it divides evenly."""
        for part in item.walk():
            each = part.number // shared_by if part.number % shared_by == 0 else part.number
            if each == 1:
                each = _MULTIPLES.get(part.name.split()[0].lower(), 1)
            self.wargear[part] += each
            self.slots.update(_slots(part))

    @property
    def outfit(self) -> Hashable:
        """The same for all figures that make the same model."""
        return self.selection, tuple(self.wargear.items())


def figures_of(unit: Selection, is_character: bool, notices: list[Notice]) -> list[Figure]:
    groups, loose = _split(unit, unit, notices)
    if len(loose) > errors.MAX_WARGEAR_TO_SHARE:
        raise errors.too_many_entries()
    if not groups or _leads(unit, [group for group, _count in groups], is_character):
        if groups and not is_character:
            notices.append(Notice(code=Code.COUNTED_AS_MODEL, model=unit.name, field="count"))
        _check_size(unit, unit.number + sum(count for _group, count in groups))
        figures = _equipped(unit, max(unit.number, 1), loose, notices)
        loose = []
    else:
        _check_size(unit, sum(count for _group, count in groups))
        figures = []
    for group, count in groups:
        figures += _equipped(group, count, list(group.children), notices)
    _share_out(loose, figures, notices)
    return figures


def _check_size(unit: Selection, size: int) -> None:
    if size > MAX_MODELS_IN_UNIT:
        raise UnreadableRosterError(
            _("“%(name)s” has %(size)d models, and a unit may have up to %(limit)d.")
            % {"name": unit.name, "size": size, "limit": MAX_MODELS_IN_UNIT}
        )


def _split(
    parent: Selection, unit: Selection, notices: list[Notice]
) -> tuple[list[tuple[Selection, int]], list[Selection]]:
    """The groups of models below ``parent`` with their sizes, and the wargear beside them."""
    groups, loose = [], []
    for child in parent.children:
        if _is_variant(child, unit):
            loose.append(child)
        elif _wraps_models(child):
            inner, wargear = _split(child, unit, notices)
            groups += [(group, n if n >= child.number else n * child.number) for group, n in inner]
            loose += wargear
        elif child.type == "model" or child.stat_lines:
            groups.append((child, child.number))
        elif _is_named_as_model(child, unit):
            notices.append(Notice(code=Code.COUNTED_AS_MODEL, model=child.name, field="count"))
            groups.append((child, child.number))
        else:
            loose.append(child)
    return groups, loose


def _is_variant(child: Selection, unit: Selection) -> bool:
    """Wargear that changes a lone model's stat line, such as a jump pack."""
    return (
        (unit.type == "model" or "character" in map(str.lower, unit.categories))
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


def _is_named_as_model(child: Selection, unit: Selection) -> bool:
    """An upgrade that bears the name of one of the unit's stat lines."""
    if not any(map(weapon_profiles, child.walk())):
        return child.number > 1 and any(
            words(child.name) == words(line.name) for line in unit.stat_lines
        )
    name = words(bare_name(child.name))
    if len({bare_name(line.name) for line in unit.stat_lines}) > 1 and any(
        words(child.name) == words(line.name) for line in unit.stat_lines
    ):
        return True
    return (
        unit.type != "model"
        and bool(name)
        and not weapon_profiles(child)
        and any(name <= words(line.name) for line in unit.all_stat_lines)
    )


def _leads(unit: Selection, groups: list[Selection], is_character: bool) -> bool:
    """Whether the unit's own selection is a model too, and the others its attendants."""
    if not unit.stat_lines or not (is_character or unit.type == "model"):
        return False
    own = closest(unit.name, unit.stat_lines)
    taken = [closest(group.name, group.all_stat_lines or unit.stat_lines) for group in groups]
    return all(line.name != own.name for line in taken)


def _equipped(
    group: Selection, count: int, wargear: list[Selection], notices: list[Notice]
) -> list[Figure]:
    figures = [Figure(group) for _each in range(count)]
    numbers_are_totals = any(item.number >= count for item in wargear)
    partial = []
    for item in wargear:
        if item.number % count and numbers_are_totals and _slot(item) != WeaponType.GRENADE:
            partial.append(item)
        else:
            for figure in figures:
                figure.take(item, count)
    if len(partial) > errors.MAX_WARGEAR_TO_SHARE:
        raise errors.too_many_entries()
    for item in partial:
        _deal(item, figures, notices)
    return figures


def _share_out(loose: list[Selection], figures: list[Figure], notices: list[Notice]) -> None:
    """Wargear that is listed beside the models: a choice for the whole squad, or for a few."""
    choices = Counter(map(_slot, loose))
    # Of several guns, the plainest is the squad's own, and goes to whoever is left without one.
    standard = min(
        (item for item in loose if _slot(item) == "gun" and item.number == 1),
        key=_rarity,
        default=None,
    )
    for item in sorted(loose, key=lambda each: each is standard):
        slot = _slot(item)
        lacking = [figure for figure in figures if slot not in figure.slots]
        if slot == WeaponType.GRENADE or item.number % len(figures) == 0:
            bearers = figures
        elif slot and item.number == 1 and (choices[slot] == 1 or item is standard) and lacking:
            notices.append(Notice(code=Code.GIVEN_TO_ALL, weapon=item.name))
            bearers = lacking
        else:
            _deal(item, figures, notices)
            continue
        for figure in bearers:
            figure.take(item, len(bearers))


def _rarity(gun: Selection) -> tuple[int, bool, bool]:
    kinds = [type_of(profile) for part in gun.walk() for profile in weapon_profiles(part)]
    return len(kinds), WeaponType.RAPID_FIRE not in kinds, WeaponType.HEAVY in kinds


def _deal(item: Selection, figures: list[Figure], notices: list[Notice]) -> None:
    """One each: first to those with no such weapon, to the rank and file, to the least laden."""
    slot = _slot(item)
    ranks = Counter(figure.selection.name for figure in figures)
    queue = sorted(
        figures,
        key=lambda each: (slot in each.slots, -ranks[each.selection.name], len(each.wargear)),
    )
    bearers = [queue[index % len(queue)] for index in range(item.number)]
    for figure in bearers:
        figure.take(item, item.number)
    if slot:
        for name, count in Counter(
            figure.selection.name for figure in queue[: item.number]
        ).most_common():
            notices.append(
                Notice(code=Code.GIVEN_TO_SOME, model=name, weapon=item.name, used=str(count))
            )


def _slots(item: Selection) -> list[str]:
    """The sorts of weapon that it is: a gun, a pistol, a grenade or a melee weapon."""
    return ["gun" if kind in _GUNS else kind for kind in map(type_of, weapon_profiles(item))]


def _slot(item: Selection) -> str:
    return next((slot for part in item.walk() for slot in _slots(part)), "")
