"""Turns one top-level selection into a unit."""

import re
from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from rosters.armies.importing.abilities import UnitReader
from rosters.armies.importing.bases import base_of
from rosters.armies.importing.crew import Crew
from rosters.armies.importing.factions import Factions
from rosters.armies.importing.figures import Figure, figures_of
from rosters.armies.importing.keywords import categories_of, keywords_of, role_of
from rosters.armies.importing.kit import model_of, stat_line_of
from rosters.armies.importing.library import Library
from rosters.armies.importing.notices import Code, Notice
from rosters.armies.importing.saves import doubtful_saves, protected
from rosters.armies.importing.stat_lines import bare_name
from rosters.armies.importing.tree import MAX_NUMBER, Profile, Selection, words
from rosters.armies.importing.values import NOTHING, Reading, plain
from rules.klaisus.armies import Keyword, Model, Role, Unit
from rules.klaisus.effects.rules import Rule

_UNIT_TYPES = {
    "INFANTRY",
    "VEHICLE",
    "MONSTER",
    "BIKER",
    "CAVALRY",
    "BEAST",
    "SWARM",
    "BUILDING",
    "BATTLESUIT",
    "DRONE",
}
_WEAPON_NAME = re.compile(
    r"(?i)(?:gun|rifle|pistol|carbine|cannon|launcher|bolter|blaster|flamer|melta|grenade|bomb"
    r"|sword|blade|axe|knife|knive|spear|lance|stave|staff|maul|mace|hammer|fist|[ck]law|talon"
    r"|weapon)[sz]?$"
)


class ReadUnit(NamedTuple):
    unit: Unit
    granted: tuple[Rule, ...]
    """The abilities that its detachment gives it, which ``unit`` does not list yet."""
    notices: tuple[Notice, ...]


def power_level_of(selection: Selection) -> int:
    """The sum of its Power Level costs, each of which already counts its ``number``."""
    return max(0, min(round(sum(part.power_level for part in selection.walk())), MAX_NUMBER))


def read_unit(
    selection: Selection, factions: Factions, shared: list[Profile], library: Library
) -> ReadUnit:
    """``shared`` are the rules of its detachment."""
    notices: list[Notice] = []
    everyone = figures_of(selection, Keyword.CHARACTER in categories_of(selection), notices)
    figures = list({figure.outfit: figure for figure in everyone}.values())
    keywords, role = keywords_of(selection, figures), role_of(selection)
    crew = Crew(selection, figures, (*keywords, *factions.of_unit[selection]), role)
    reader = UnitReader(crew, factions, library)
    abilities = reader.abilities()
    granted = reader.granted(shared, abilities)
    rules = (*abilities, *granted)
    models = [
        protected(crew.labelled(reader.armed(model, figure), figure, rules), rules, crew.keywords)
        for figure, model in zip(
            figures, _models(selection, figures, len(everyone), keywords, notices), strict=True
        )
    ]
    notices += doubtful_saves(models, abilities)
    by_outfit = {figure.outfit: model for figure, model in zip(figures, models, strict=True)}
    counts = Counter(by_outfit[figure.outfit] for figure in everyone)
    unit = Unit(
        name=selection.name,
        power_level=power_level_of(selection),
        role=role,
        keywords=keywords,
        factions=factions.of_unit[selection],
        models=tuple(
            replace(model, count=count, base=base_of(model, keywords))
            for model, count in counts.items()
        ),
        abilities=abilities,
        powers=reader.powers(notices),
    )
    if not unit.power_level:
        notices.append(Notice(code=Code.NO_POWER_LEVEL, field="power_level"))
    if unit.role is Role.OTHER:
        notices.append(Notice(code=Code.NO_ROLE, field="role"))
    if _UNIT_TYPES.isdisjoint(word.removesuffix("S") for word in keywords):
        notices.append(Notice(code=Code.NO_KEYWORDS, field="keywords"))
    return ReadUnit(unit, granted, tuple(dict.fromkeys(notices)))


def _models(
    unit: Selection,
    figures: list[Figure],
    size: int,
    keywords: tuple[str, ...],
    notices: list[Notice],
) -> list[Model]:
    """One for each of the figures, which all differ."""
    has_master = figures[0].selection is unit
    lines = [stat_line_of(figure, unit, notices) for figure in figures]
    models = [
        model_of(figure, line, unit, not has_master, notices)
        for figure, line in zip(figures, lines, strict=True)
    ]
    if len({figure.selection for figure in figures}) == 1:
        notices += _unused_stat_lines(unit, lines, size)
    notices += _missing_weapons(models, figures, lines)
    notices += _blank_weapons(models, figures, unit)
    _add_psychic_powers(models, figures, unit, Keyword.PSYKER in keywords, notices)
    return models


def _unused_stat_lines(unit: Selection, lines: list[Profile], size: int) -> list[Notice]:
    """Signs of a squad reduced to its champion. A squad with no champion is no such sign."""
    used = {bare_name(line.name) for line in lines}
    return [
        Notice(code=Code.UNUSED_STAT_LINE, field="count", found=line.name)
        for line in unit.stat_lines
        if bare_name(line.name) not in used and (size == 1 or words(line.name) <= words(unit.name))
    ]


def _missing_weapons(
    models: list[Model], figures: list[Figure], lines: list[Profile]
) -> list[Notice]:
    """Many models have no weapon. It is odd if their like have, or if some wargear is blank."""
    armed = {line.name for model, line in zip(models, lines, strict=True) if model.weapons}
    return [
        Notice(code=Code.UNARMED, model=model.name, field="weapons")
        for model, figure, line in zip(models, figures, lines, strict=True)
        if not model.weapons
        and (line.name in armed or any(item.is_blank for item in figure.wargear))
    ]


def _blank_weapons(models: list[Model], figures: list[Figure], unit: Selection) -> list[Notice]:
    """Armed models' wargear that is named like a weapon, and that no profile of the unit is for."""
    described = {words(bare_name(each.name)) for part in unit.walk() for each in part.profiles}
    return [
        Notice(code=Code.NO_WEAPON_PROFILE, model=model.name, field="weapons", found=item.name)
        for model, figure in zip(models, figures, strict=True)
        for item in figure.wargear
        if model.weapons
        and item.is_blank
        and _WEAPON_NAME.search(bare_name(item.name))
        and words(bare_name(item.name)) not in described
    ]


def _add_psychic_powers(
    models: list[Model],
    figures: list[Figure],
    unit: Selection,
    is_psyker: bool,
    notices: list[Notice],
) -> None:
    """Gives the psykers their casts and denials, which count once for the whole unit."""
    own = [
        [
            profile
            for item in (figure.selection, *figure.wargear)
            for profile in item.of_kind("psyker")
        ]
        for figure in figures
    ]
    if not any(own):
        shared = unit.of_kind("psyker")
        if is_psyker and not shared:
            notices.append(Notice(code=Code.PSYKER_GUESSED, field="casts"))
            shared = [Profile("", "psyker", {"cast": "1", "deny": "1"})]
        own = [shared] * len(figures)
    for index, profiles in enumerate(own):
        if profiles:
            read = Reading(notices, models[index].name)
            models[index] = replace(
                models[index],
                casts=max(
                    _attempts(read, "casts", each.values.get("cast", "")) for each in profiles
                ),
                denials=max(
                    _attempts(read, "denials", each.values.get("deny", "")) for each in profiles
                ),
            )


def _attempts(read: Reading, field: str, text: str) -> int:
    return 0 if plain(text) in NOTHING else read.number(field, text, 1, least=0, most=9)
