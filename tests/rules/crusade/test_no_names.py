"""Rules ask what a thing does, never which thing it is."""

import ast
import re
from pathlib import Path

import pytest

from rules.crusade.content import (
    BUILT_IN,
    chapters,
    equipment,
    orders,
    profiles,
    races,
    skills,
    weapons,
)

ROOT = Path(__file__).parents[3]
PACKAGE = "rules.crusade.content"
NAMES = {
    f"{module.__name__}.{name}"
    for module in (chapters, equipment, orders, profiles, races, skills, weapons)
    for name, value in vars(module).items()
    if any(value is each for each in BUILT_IN)
}
CODES = {each.code for each in BUILT_IN}

FREE = (
    "rules/crusade/content/",
    "rules/crusade/board/missions/",
    "rules/reference/",
    "campaigns/demo/",
    "campaigns/library/example.py",
    "rules/crusade/simulation/starts.py",
)
"""The declarations, the ready missions, the reference's prose and the samples."""

ALLOWED = {
    # What a new mission or a form starts with.
    "campaigns/boards/blank.py": "CHAOS_MARINE GRETCHIN ORK",
    "campaigns/boards/editor.py": "GENESTEALER",
    "rules/views/odds_form.py": "MARINE ORK",
    # A figure of no race, to plan an attack against.
    "rules/crusade/battle/plans.py": "MARINE",
    "rules/sheets/crusade/profiles.py": "MARINE",
    # The samples of a legend, and the printed reference's prose.
    "rules/drawing/legend.py": "MARINE SERGEANT_HEAVY_BOLTER",
    "rules/sheets/crusade/reference.py": "DREADNOUGHT",
}
LOOKUPS = (".race", ".weapon", ".profile", ".skill", ".card", ".order", ".chapter", ".held_skill")


def named_in(source):
    """The built-in declarations that Python source imports, looks up or compares a code with."""
    nodes = list(ast.walk(ast.parse(source)))
    imported = {
        alias.asname or alias.name: f"{node.module}.{alias.name}"
        for node in nodes
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    }
    paths = set(imported.values()) | {
        f"{imported.get(node.value.id)}.{node.attr}"
        for node in nodes
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name)
    }
    uses = (
        node
        for node in nodes
        if (isinstance(node, ast.Compare) and ".code" in ast.unparse(node))
        or (isinstance(node, ast.Call) and ast.unparse(node.func).endswith(LOOKUPS))
    )
    strings = {
        each.value for use in uses for each in ast.walk(use) if isinstance(each, ast.Constant)
    }
    return {path.rpartition(".")[2] for path in paths & NAMES} | (strings & CODES)


@pytest.mark.parametrize(
    ("source", "name"),
    [
        (f"from {PACKAGE}.skills import CALM as C", "CALM"),
        (f"from {PACKAGE} import equipment as cards\ncards.TARGETER", "TARGETER"),
        ("figure.kind.code in ('ork', 'other')", "ork"),
        ("BUILT_IN.weapon('bolter')", "bolter"),
    ],
)
def test_each_way_to_name_a_built_in_is_found(source, name):
    assert named_in(source) == {name}


def test_no_source_names_a_built_in_outside_the_allowed_places():
    found = {}
    for app in ("campaigns", "rosters", "rules"):
        for path in (ROOT / app).rglob("*.py"):
            place = path.relative_to(ROOT).as_posix()
            if not place.startswith(FREE) and (names := named_in(path.read_text("utf-8"))):
                found[place] = names
    unexpected = {
        place: names - set(ALLOWED.get(place, "").split()) for place, names in found.items()
    }
    assert not {place: names for place, names in unexpected.items() if names}


def test_no_template_tests_for_a_built_in():
    compared = re.compile(r"""\.code [!=]= ["']([\w-]+)""")
    found = {
        (path.name, code)
        for path in (ROOT / "templates").rglob("*.html")
        for code in compared.findall(path.read_text("utf-8"))
        if code in CODES
    }
    assert not found
