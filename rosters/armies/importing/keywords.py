"""A unit's role and keywords, from its categories."""

import re
from collections.abc import Iterable

from rosters.armies.importing.figures import Figure
from rosters.armies.importing.tree import Selection
from rules.klaisus.armies import Keyword, Role

MAX_KEYWORDS = 20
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
_FACTION = re.compile(r"FACTION\b[: ]*")


def role_of(unit: Selection) -> Role:
    names = (name.upper() for name in (unit.primary_category, *unit.categories))
    return next((_ROLES[name] for name in names if name in _ROLES), Role.OTHER)


def categories_of(unit: Selection) -> list[str]:
    """At any depth, in capitals."""
    return _categories(unit.walk())


def faction_keywords(unit: Selection) -> list[str]:
    found = (_FACTION.sub("", name) for name in categories_of(unit) if _FACTION.match(name))
    return [name for name in dict.fromkeys(found) if name]


def keywords_of(unit: Selection, figures: list[Figure]) -> tuple[str, ...]:
    """Those that a core rule reads come first. Another that only some models have is left out."""
    names = categories_of(unit)
    known = [keyword.value for keyword in Keyword if keyword in names]
    of_models = {part for figure in figures for part in figure.parts}
    squads_own = [part for part in unit.walk() if part not in of_models]
    groups = {figure.selection for figure in figures}
    squads_own += [unit, *(part for part in unit.children if part not in groups)]
    leaders = figures[:1] if figures[0].selection is unit else figures
    shared = set.intersection(*(set(figure_keywords(figure)) for figure in leaders))
    shared.update(_categories(squads_own))
    others = [name for name in _plain(names) if name in shared and name not in known]
    return tuple([*known, *others][:MAX_KEYWORDS])


def figure_keywords(figure: Figure) -> list[str]:
    """Those written on the model or its wargear."""
    return _plain(_categories(figure.parts))


def _plain(categories: list[str]) -> list[str]:
    return [name for name in categories if name not in _ROLES and not _FACTION.match(name)]


def _categories(parts: Iterable[Selection]) -> list[str]:
    return list(dict.fromkeys(name.upper() for part in parts for name in part.categories))
