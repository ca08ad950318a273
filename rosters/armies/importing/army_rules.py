"""The rules that a detachment gives to its units, and those that the whole army shares."""

from collections.abc import Sequence

from msgspec.structs import replace

from rosters.armies.importing import errors
from rosters.armies.importing.library import squeezed
from rosters.armies.importing.tree import Force, Profile, Selection
from rosters.armies.importing.units import ReadUnit
from rosters.armies.importing.weapons import is_for_weapons
from rules.klaisus.armies import Army
from rules.klaisus.effects.limits import MAX_RULES


def detachment_rules(force: Force, settings: Sequence[Selection]) -> list[Profile]:
    """Those of its settings, and its own but for any that its weapons or datasheets list."""
    listed = [each for unit in force.datasheets for part in unit.walk() for each in part.profiles]
    names = {each.name.lower() for each in listed if each.is_ability}
    names |= {each.text.lower().rstrip(".") for each in listed if each.kind == "weapon"}
    chosen = [each for setting in settings for part in setting.walk() for each in part.profiles]
    general = [each for each in force.rules if each.name.lower() not in names]
    rules = [each for each in (*general, *chosen) if each.is_ability and not is_for_weapons(each)]
    if len(rules) > MAX_RULES:
        raise errors.too_much_text()
    return list({squeezed(each.name): each for each in rules}.values())


def army_of(name: str, units: Sequence[ReadUnit]) -> Army:
    """A granted ability is the army's if every unit has it, and otherwise those units' own."""
    common = [rule for rule in units[0].granted if all(rule in each.granted for each in units)]
    return Army(
        name=name,
        units=tuple(
            replace(unit, abilities=(*unit.abilities, *(r for r in granted if r not in common)))
            for unit, granted, _notices in units
        ),
        abilities=tuple(common),
    )
