"""Turns one top-level selection into a unit."""

import textwrap
from collections import Counter

from msgspec.structs import replace

from rosters.armies.importing.bases import base_of
from rosters.armies.importing.figures import Figure, figures_of
from rosters.armies.importing.kit import model_of, stat_line_of
from rosters.armies.importing.notices import Code, Notice
from rosters.armies.importing.saves import protect
from rosters.armies.importing.stat_lines import bare_name
from rosters.armies.importing.tree import MAX_NUMBER, Profile, Selection, words
from rosters.armies.importing.values import NOTHING, Reading, plain
from rules.klaisus.armies import Keyword, Model, Role, Unit

MAX_KEYWORDS = 20
MAX_NOTES_LENGTH = 300
ROLE_NAMES = {
    Role.HQ: "HQ",
    Role.TROOPS: "Troops",
    Role.ELITES: "Elites",
    Role.FAST_ATTACK: "Fast Attack",
    Role.HEAVY_SUPPORT: "Heavy Support",
    Role.DEDICATED_TRANSPORT: "Dedicated Transport",
    Role.FLYER: "Flyer",
    Role.FORTIFICATION: "Fortification",
    Role.LORD_OF_WAR: "Lord of War",
    Role.OTHER: "Other",
}
"""As rosters spell them."""
_ROLES = {name.upper(): role for role, name in ROLE_NAMES.items()}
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


def power_level_of(selection: Selection) -> int:
    """The sum of its Power Level costs, each of which already counts its ``number``."""
    return max(0, min(round(sum(part.power_level for part in selection.walk())), MAX_NUMBER))


def read_unit(selection: Selection) -> tuple[Unit, tuple[Notice, ...]]:
    notices: list[Notice] = []
    keywords = _keywords(selection)
    unit = Unit(
        name=selection.name,
        power_level=power_level_of(selection),
        role=_role(selection),
        keywords=keywords,
        models=_models(selection, keywords, notices),
        notes=_ability_names(selection),
    )
    if not unit.power_level:
        notices.append(Notice(code=Code.NO_POWER_LEVEL, field="power_level"))
    if unit.role is Role.OTHER:
        notices.append(Notice(code=Code.NO_ROLE, field="role"))
    if _UNIT_TYPES.isdisjoint(word.removesuffix("S") for word in keywords):
        notices.append(Notice(code=Code.NO_KEYWORDS, field="keywords"))
    return unit, tuple(dict.fromkeys(notices))


def _role(selection: Selection) -> Role:
    names = (name.upper() for name in (selection.primary_category, *selection.categories))
    return next((_ROLES[name] for name in names if name in _ROLES), Role.OTHER)


def _keywords(selection: Selection) -> tuple[str, ...]:
    """Those that a rule reads come first. No rule reads a faction's."""
    names = dict.fromkeys(name.upper() for part in selection.walk() for name in part.categories)
    known = [keyword.value for keyword in Keyword if keyword in names]
    others = [
        name
        for name in names
        if name not in known and name not in _ROLES and not name.startswith("FACTION")
    ]
    return tuple([*known, *others][:MAX_KEYWORDS])


def _ability_names(selection: Selection) -> str:
    """A reminder for the referee. Their wording stays in the player's own book."""
    names = dict.fromkeys(
        ability.name for part in selection.walk() for ability in part.of_kind("abilities")
    )
    return textwrap.shorten(", ".join(names), MAX_NOTES_LENGTH, placeholder="…")


def _models(unit: Selection, keywords: tuple[str, ...], notices: list[Notice]) -> tuple[Model, ...]:
    everyone = figures_of(unit, Keyword.CHARACTER in keywords, notices)
    figures = list({figure.outfit: figure for figure in everyone}.values())
    has_master = figures[0].selection is unit
    lines = [stat_line_of(figure, unit, notices) for figure in figures]
    models = [
        model_of(figure, line, unit, not has_master, notices)
        for figure, line in zip(figures, lines, strict=True)
    ]
    if len({figure.selection for figure in figures}) == 1:
        notices += _unused_stat_lines(unit, lines, len(everyone))
    notices += _missing_weapons(models, figures, lines)
    protect(models, figures, unit, notices)
    _add_psychic_powers(models, figures, unit, Keyword.PSYKER in keywords, notices)
    by_outfit = {figure.outfit: model for figure, model in zip(figures, models, strict=True)}
    counts = Counter(by_outfit[figure.outfit] for figure in everyone)
    return tuple(
        replace(model, count=count, base=base_of(model, keywords))
        for model, count in counts.items()
    )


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
