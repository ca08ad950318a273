"""Reads a whole roster: checks its game and edition, then takes its units one by one."""

import re
from itertools import chain
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from rosters.armies.importing import errors, files
from rosters.armies.importing.army_rules import army_of, detachment_rules
from rosters.armies.importing.errors import UnreadableRosterError
from rosters.armies.importing.factions import factions_of
from rosters.armies.importing.library import Library
from rosters.armies.importing.notices import Code, Imported, Notice
from rosters.armies.importing.tree import Force, Selection, forces_of, tidy
from rosters.armies.importing.units import ReadUnit, power_level_of, read_unit
from rosters.armies.importing.weapons import with_blank_weapons_filled
from rules.klaisus.armies import MAX_UNITS

EIGHTH_AND_NINTH_EDITION_ID = "28ec-711c-d87f-3aeb"


def read_roster(data: bytes) -> Imported:
    """Raises ``UnreadableRosterError`` for a file that gives no army."""
    roster = files.parse(data)
    warnings = _check_game(roster)
    forces = with_blank_weapons_filled(forces_of(roster))
    selections = [selection for force in forces for selection in force.selections]
    datasheets = [selection for selection in selections if selection.all_stat_lines]
    left_out = [each for each in selections if _looks_like_a_unit(each) and not each.all_stat_lines]
    if left_out and not datasheets:
        raise UnreadableRosterError(
            _(
                "This roster's units have no profiles. Turn off BattleScribe's low-memory "
                "mode, save the roster again, and send the new file."
            )
        )
    _check_size(datasheets)
    units = _units(forces, warnings)
    army = army_of(tidy(roster.get("name")) or units[0].unit.name, units)
    notices = tuple(each.notices for each in units)
    warnings += [Notice(code=Code.NOT_A_UNIT, found=each.name) for each in left_out[:MAX_UNITS]]
    stated = _stated_power_level(roster)
    if stated and stated != str(army.power_level):
        warnings.append(
            Notice(code=Code.POWER_LEVEL_DIFFERS, found=stated, used=str(army.power_level))
        )
    return Imported(army=army, warnings=tuple(warnings), unit_notices=notices)


def _units(forces: list[Force], warnings: list[Notice]) -> list[ReadUnit]:
    forces = [force for force in forces if force.datasheets]
    factions = [factions_of(force) for force in forces]
    library = Library(forces, chain.from_iterable(each.keywords for each in factions))
    units, work = [], 0
    for force, faction in zip(forces, factions, strict=True):
        settings = [each for each in force.selections if _is_a_setting(each)]
        shared = detachment_rules(force, settings)
        for datasheet in force.datasheets:
            units.append(read_unit(datasheet, faction, shared, library))
            work += units[-1].unit.size * _entries_in(datasheet)
            if work > errors.MAX_ENTRIES_BY_MODELS:
                raise errors.too_many_entries()
    if library.is_exhausted:
        warnings.append(Notice(code=Code.RULES_UNREAD))
    return units


def _is_a_setting(selection: Selection) -> bool:
    return not (selection.all_stat_lines or _looks_like_a_unit(selection))


def _looks_like_a_unit(selection: Selection) -> bool:
    """As opposed to a setting of the army, such as its detachment or its doctrine."""
    return bool(power_level_of(selection)) or any(
        part.type in ("unit", "model") or part.costs_points for part in selection.walk()
    )


def _check_game(roster: Element) -> list[Notice]:
    system = tidy(roster.get("gameSystemName"))
    found = re.fullmatch(
        r"(?i)(?:warhammer|wh) ?40(?:[,. ]?000|k)\W*(?:([0-9]+)(?:th|nd|rd|st|e)\b.*)?", system
    )
    if not found and system and roster.get("gameSystemId") != EIGHTH_AND_NINTH_EDITION_ID:
        raise UnreadableRosterError(
            _(
                "This roster is for another game, %(game)s. Only Warhammer 40,000 8th "
                "and 9th edition rosters can be imported."
            )
            % {"game": system}
        )
    edition = int(found[1]) if found and found[1] else 8
    if roster.find(".//characteristics/*[@name='OC']") is not None:
        edition = max(edition, 10)
    if edition not in (8, 9):
        raise UnreadableRosterError(
            _(
                "This is a %(edition)dth edition roster, whose profiles do not fit these "
                "rules. Only 8th and 9th edition rosters can be imported."
            )
            % {"edition": edition}
        )
    return [Notice(code=Code.NINTH_EDITION)] if edition == 9 else []


def _check_size(datasheets: list[Selection]) -> None:
    if not datasheets:
        raise UnreadableRosterError(_("This roster is empty: it has no units."))
    if len(datasheets) > MAX_UNITS:
        raise UnreadableRosterError(
            _("This roster has %(size)d units, and an army may have up to %(limit)d.")
            % {"size": len(datasheets), "limit": MAX_UNITS}
        )
    for unit in datasheets:
        if (
            _entries_in(unit) > errors.MAX_ENTRIES_IN_UNIT
            or len(unit.all_stat_lines) > errors.MAX_STAT_LINES_IN_UNIT
        ):
            raise errors.too_many_entries()


def _entries_in(unit: Selection) -> int:
    return sum(1 + len(part.profiles) for part in unit.walk())


def _stated_power_level(roster: Element) -> str:
    for cost in roster.iterfind("costs/*"):
        if tidy(cost.get("name")) == "PL":
            return tidy(cost.get("value"), 10).partition(".")[0]
    return ""
