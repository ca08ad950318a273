"""Lines up a unit's models, and works out who carries what."""

import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from rosters.armies.importing import errors, headcount
from rosters.armies.importing.errors import UnreadableRosterError
from rosters.armies.importing.notices import Code, Notice
from rosters.armies.importing.stat_lines import highest
from rosters.armies.importing.tree import Profile, Selection
from rosters.armies.importing.weapons import type_of, weapon_profiles
from rules.klaisus.armies import MAX_MODELS_IN_UNIT, WeaponType

MAX_THROW = 12
"""In inches. A Grenade weapon that reaches further is a launcher."""
MAX_COUNT_IN_NAME = 4
_PAIR = re.compile(r"(?i)^(?:a )?pair of |[(\[]pair(?:ed)?[)\]]|[,-] pair$")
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

    def take(self, item: Selection, shared_by: int, times: int = 1) -> None:
        """Add wargear. Its number is divided among ``shared_by`` models, if it divides evenly."""
        for part in item.walk():
            each = part.number // shared_by if part.number % shared_by == 0 else part.number
            self.wargear[part] += times * (_count_named(part) if each == 1 else each)
            self.slots.update(_slots(part))

    @property
    def parts(self) -> list[Selection]:
        return [self.selection, *self.wargear]

    @property
    def outfit(self) -> Hashable:
        """The same for all figures that make the same model."""
        return self.selection, tuple(self.wargear.items())


def _count_named(item: Selection) -> int:
    """A pair is two weapons, unless its profile is that of both together."""
    if _PAIR.search(item.name):
        together = any(
            _PAIR.search(each.name) and not re.search(r"(?i)\b(?:with|has) two\b", each.text)
            for each in weapon_profiles(item)
        )
        return 1 if together else 2
    count = headcount.count_in(item.name)[0]
    return count if count <= MAX_COUNT_IN_NAME else 1


def figures_of(unit: Selection, is_character: bool, notices: list[Notice]) -> list[Figure]:
    groups, loose = headcount.split(unit, unit, notices)
    if len(loose) > errors.MAX_WARGEAR_TO_SHARE:
        raise errors.too_many_entries()
    if not groups or headcount.leads(unit, groups, is_character, notices):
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


def _equipped(
    group: Selection, count: int, wargear: list[Selection], notices: list[Notice]
) -> list[Figure]:
    """Wargear that is listed under a group of models: its numbers are totals, or for each model."""
    figures = [Figure(group) for _each in range(count)]
    uneven = [item for item in wargear if item.number % count and not _is_hand_grenade(item)]
    exact = _exact_slots(uneven, figures)
    are_totals = any(item.number >= count for item in wargear)
    # One rifle and one lance for two models may as well be a rifle and a lance each.
    is_plain = are_totals or any(item.number > 1 for item in uneven)
    are_totals = are_totals or bool(exact) or any(item.number > 2 for item in uneven)
    partial = [item for item in uneven if are_totals or _slot(item) == "launcher"]
    if len(partial) > errors.MAX_WARGEAR_TO_SHARE:
        raise errors.too_many_entries()
    for item in wargear:
        if item not in partial:
            for figure in figures:
                figure.take(item, count)
    for item in partial:
        guesses = _deal(item, figures)
        if not (is_plain and _slot(item) in exact):
            notices += guesses
    if is_plain and not are_totals:
        notices += [
            Notice(code=Code.GIVEN_TO_SOME, model=group.name, weapon=item.name, used=str(count))
            for item in uneven
            if item.number > 1 and _slot(item) and item not in partial
        ]
    return figures


def _share_out(loose: list[Selection], figures: list[Figure], notices: list[Notice]) -> None:
    """Wargear that is listed beside the models: a choice for the whole squad, or for a few."""
    arms = [item for item in loose if _slot(item) and not _is_hand_grenade(item)]
    choices = Counter(map(_slot, arms))
    exact = _exact_slots(arms, figures)
    # Of several guns, the plainest is the squad's own, and goes to whoever is left without one.
    standard = min(
        (item for item in loose if _slot(item) == "gun" and item.number == 1),
        key=_rarity,
        default=None,
    )
    for item in sorted(loose, key=lambda each: each is standard):
        slot = _slot(item)
        lacking = [figure for figure in figures if slot not in figure.slots]
        is_squads_choice = slot != "launcher" and (choices[slot] == 1 or item is standard)
        if _is_hand_grenade(item) or item.number % len(figures) == 0:
            bearers = figures
        elif is_squads_choice and item.number == 1 and lacking:
            bearers = lacking
            is_only_weapon = len(arms) == 1 and all(
                figure.slots <= {WeaponType.GRENADE} for figure in lacking
            )
            if not (is_only_weapon or slot in exact):
                notices.append(Notice(code=Code.GIVEN_TO_ALL, weapon=item.name))
        else:
            guesses = _deal(item, figures)
            if slot not in exact:
                notices += guesses
            continue
        for figure in bearers:
            figure.take(item, len(bearers))


def _exact_slots(items: list[Selection], figures: list[Figure]) -> set[str]:
    """The sorts of weapon of which there is just one for each like model that lacks it."""
    totals: Counter[str] = Counter()
    for item in items:
        totals[_slot(item)] += item.number
    exact = set()
    for slot, total in totals.items():
        lacking = [figure.selection.name for figure in figures if slot not in figure.slots]
        if slot and total == len(lacking) and len(set(lacking)) == 1:
            exact.add(slot)
    return exact


def _rarity(gun: Selection) -> tuple[int, bool, bool]:
    kinds = [type_of(profile) for part in gun.walk() for profile in weapon_profiles(part)]
    return len(kinds), WeaponType.RAPID_FIRE not in kinds, WeaponType.HEAVY in kinds


def _deal(item: Selection, figures: list[Figure]) -> list[Notice]:
    """One each: first to those with no such weapon, to the rank and file, to the least laden.

    Returns the notices that say who got a weapon.
    """
    slot = _slot(item)
    ranks = Counter(figure.selection.name for figure in figures)
    queue = sorted(
        figures,
        key=lambda each: (slot in each.slots, -ranks[each.selection.name], len(each.wargear)),
    )
    each, left = divmod(item.number, len(queue))
    for place, figure in enumerate(queue[: item.number]):
        figure.take(item, item.number, times=each + (place < left))
    bearers = Counter(figure.selection.name for figure in queue[: item.number])
    return [
        Notice(code=Code.GIVEN_TO_SOME, model=name, weapon=item.name, used=str(count))
        for name, count in bearers.most_common()
        if slot
    ]


def _is_hand_grenade(item: Selection) -> bool:
    """Every model has those, however few the roster lists."""
    return _slot(item) == WeaponType.GRENADE and bool(re.search("(?i)grenade|bomb", item.name))


def _sort_of(weapon: Profile) -> str:
    kind = type_of(weapon)
    if kind is WeaponType.GRENADE and highest(weapon.values.get("range", "")) > MAX_THROW:
        return "launcher"
    return "gun" if kind in _GUNS else kind


def _slots(item: Selection) -> list[str]:
    """The sorts of weapon that it is: a gun, a pistol, a grenade, a launcher or a melee weapon."""
    return list(map(_sort_of, weapon_profiles(item)))


def _slot(item: Selection) -> str:
    return next((slot for part in item.walk() for slot in _slots(part)), "")
