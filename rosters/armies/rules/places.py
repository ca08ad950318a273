"""Where each rule is in an army, and the army with one of them changed."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import Any, Final, Literal, NamedTuple, TypeAlias, TypeVar

from django.utils.translation import gettext as _
from msgspec.structs import replace

from rules.klaisus.armies import Army, Unit, Weapon
from rules.klaisus.effects.rules import Power, Rule, Stratagem

ARMY: Final = "army"
Holder: TypeAlias = int | Literal["army", "sentries"]
"""A unit by its place, the sentries, or the whole army."""
Item = TypeVar("Item")


class Sort(StrEnum):
    """The codes are stored."""

    WEAPON = "weapon"
    POWER = "power"
    ABILITY = "ability"
    STRATAGEM = "stratagem"

    @property
    def label(self) -> str:
        return {
            Sort.WEAPON: _("Weapon rule"),
            Sort.POWER: _("Psychic power"),
            Sort.ABILITY: _("Ability"),
            Sort.STRATAGEM: _("Stratagem"),
        }[self]


_LISTS = {Sort.POWER: "powers", Sort.ABILITY: "abilities", Sort.STRATAGEM: "stratagems"}
_BLANKS: dict[Sort, Rule] = {Sort.POWER: Power(), Sort.STRATAGEM: Stratagem()}


class Place(NamedTuple):
    sort: Sort
    holder: Holder
    number: int | None = None
    """In its list, or among its model's weapons. None for one that is to be added to a list."""
    model: int = 0

    def __str__(self) -> str:
        number = "new" if self.number is None else self.number
        return f"{self.sort}-{self.holder}-{self.model}-{number}"


class Entry(NamedTuple):
    """A place with what is there. A weapon with no rule, or the end of a list, has a blank one."""

    place: Place
    rule: Rule
    unit: Unit | None
    weapon: Weapon | None = None

    @property
    def name(self) -> str:
        return self.weapon.name if self.weapon else self.rule.name

    @property
    def blank(self) -> bool:
        return self.place.number is None or (self.weapon is not None and self.weapon.rule is None)


def blank_rule(sort: Sort) -> Rule:
    return _BLANKS.get(sort, Rule())


def units_by_holder(army: Army) -> dict[Holder, Unit]:
    units: dict[Holder, Unit] = dict(enumerate(army.units))
    return units | ({"sentries": army.sentries} if army.sentries else {})


def entries(army: Army) -> Iterator[Entry]:
    """Every place of the army, blank ones included."""
    yield from _lists(ARMY, army, None, Sort.ABILITY, Sort.STRATAGEM)
    for holder, unit in units_by_holder(army).items():
        for kind, model in enumerate(unit.models):
            for number, weapon in enumerate(model.weapons):
                place = Place(Sort.WEAPON, holder, number, kind)
                yield Entry(place, weapon.rule or Rule(), unit, weapon)
        yield from _lists(holder, unit, unit, Sort.ABILITY, Sort.POWER)


def with_rules(army: Army, changes: Mapping[Place, Rule | None]) -> Army:
    """None removes a rule. The places are those of the army before any change."""
    # From the end of each list, so that a removal moves none of those that are still to change.
    for place in sorted(changes, key=lambda place: -(place.number or 0)):
        if place.holder == ARMY:
            army = _with_listed(army, place, changes[place])
            continue
        change = _with_weapon_rule if place.sort is Sort.WEAPON else _with_listed
        unit = change(units_by_holder(army)[place.holder], place, changes[place])
        if isinstance(place.holder, int):
            army = replace(army, units=_put(army.units, place.holder, unit))
        else:
            army = replace(army, sentries=unit)
    return army


def _lists(holder: Holder, owner: Army | Unit, unit: Unit | None, *sorts: Sort) -> Iterator[Entry]:
    for sort in sorts:
        for number, rule in enumerate(getattr(owner, _LISTS[sort])):
            yield Entry(Place(sort, holder, number), rule, unit)
        yield Entry(Place(sort, holder), blank_rule(sort), unit)


def _with_listed(owner: Any, place: Place, rule: Rule | None) -> Any:
    name = _LISTS[place.sort]
    return replace(owner, **{name: _put(getattr(owner, name), place.number, rule)})


def _with_weapon_rule(unit: Unit, place: Place, rule: Rule | None) -> Unit:
    model = unit.models[place.model]
    weapon = replace(model.weapons[place.number or 0], rule=None if rule == Rule() else rule)
    model = replace(model, weapons=_put(model.weapons, place.number, weapon))
    return replace(unit, models=_put(unit.models, place.model, model))


def _put(items: tuple[Item, ...], number: int | None, item: Item | None) -> tuple[Item, ...]:
    at = len(items) if number is None else number
    return (*items[:at], *([] if item is None else [item]), *items[at + 1 :])
