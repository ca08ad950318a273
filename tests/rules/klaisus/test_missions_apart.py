"""Each mission is declared in one module, and no other source asks which mission it has."""

import re
from pathlib import Path

import pytest

from rules.klaisus.missions import CAMPAIGN, DECIDER, mission_for
from rules.klaisus.muster import Scenario

ROOT = Path(__file__).parents[3]
FOLDERS = ("campaigns", "rosters", "rules", "static", "templates")
SUFFIXES = (".py", ".html", ".css", ".js")

# Not "carrying-the-cache" or "the Cache", which are about the thing and not the mission.
IDENTITY = re.compile(
    r"(?i:(?<![a-z][-_])the[-_]?cache|death[-_]?run|hold[-_]?fast)"
    r"|(is|is not|==|!=|case) Scenario\.OWN|scenario (==|!=) .own"
)
NAME = re.compile(r"Death Run|Hold Fast|[a-z] The Cache")
STORED_CODE = re.compile(r'    [A-Z_]+ = "[a-z-]+"')


def names_a_mission(path, line):
    """The reference's prose and the schema's notes may cite a mission by name."""
    if path == "rules/klaisus/muster.py" and STORED_CODE.fullmatch(line):
        return False
    prose = path.startswith("rules/reference/") or 'help_text="' in line
    return bool(IDENTITY.search(line) or (NAME.search(line) and not prose))


def test_no_source_outside_the_missions_names_one():
    sources = [
        path.relative_to(ROOT).as_posix()
        for folder in FOLDERS
        for path in (ROOT / folder).rglob("*")
        if path.suffix in SUFFIXES and not path.is_relative_to(ROOT / "rules/klaisus/missions")
    ]
    assert "rules/klaisus/campaign.py" in sources
    assert not [
        f"{path}:{number}"
        for path in sources
        for number, line in enumerate((ROOT / path).read_text("utf-8").splitlines(), 1)
        if names_a_mission(path, line)
    ]


@pytest.mark.parametrize(
    "line",
    [
        "if state.scenario is Scenario.THE_CACHE:",
        "printed = state.scenario is not Scenario.OWN",
        "from rules.klaisus.missions.death_run import AWAY_WITHIN",
        "isinstance(rules, HoldFast)",
        '{% if scenario == "the-cache" %}',
        '_("Hold Fast has already been won.")',
    ],
)
def test_each_way_of_naming_a_mission_is_caught(line):
    assert names_a_mission("campaigns/klaisus/standings.py", line)


def test_every_stored_code_has_its_own_declaration():
    assert [mission_for(code).scenario for code in Scenario] == list(Scenario)


def test_the_campaign_is_in_the_order_declared_and_its_last_mission_alone_decides():
    assert [one.number for one in CAMPAIGN] == [1, 2, 3]
    assert [one for one in CAMPAIGN if one.decides] == [DECIDER]
