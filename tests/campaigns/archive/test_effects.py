"""A group's rules travel with it, and a file brings no effect that a form would refuse."""

import pytest

from campaigns.archive.errors import DamagedError
from rules.engine.storing import to_builtins
from rules.klaisus.effects.limits import MAX_RULES, MAX_TEXT_LENGTH
from tests.archives import editable, imported
from tests.rules.crusade.homemade import WARDENS

BROKEN = [
    {"kind": "hit-modifier", "value": "lots"},
    {"kind": "extra-hits", "value": "1"},
    {"kind": "auto-hit", "on": {"step": "wound", "face": 6}},
    {"kind": "auto-hit", "when": {"weapon_types": ["spoon"]}},
    {"kind": "auto-hit", "when": {"enemy_has": [[]]}},
]


def test_mappings_and_the_longest_text_are_imported(club):
    content = editable(club)
    text = "a" * MAX_TEXT_LENGTH
    content["armies"][0]["army"]["abilities"] = [{"text": text, "reminders": [{"text": text}]}]
    copy = imported(content)
    assert copy.rule_mappings.get().rule == club.rule_mappings.get().rule
    assert editable(copy)["armies"][0]["army"] == content["armies"][0]["army"]


@pytest.mark.parametrize("effect", BROKEN)
def test_an_army_with_a_broken_effect_is_refused(club, effect):
    content = editable(club)
    content["armies"][0]["army"]["units"][0]["abilities"] = [{"effects": [effect]}]
    with pytest.raises(DamagedError, match="armies"):
        imported(content)


@pytest.mark.parametrize("table", ["rule_mappings", "klaisus_missions", "battles"])
def test_a_broken_effect_is_refused_wherever_it_is(club, table):
    content, rule = editable(club), {"effects": BROKEN[:1]}
    if table == "rule_mappings":
        content[table][0]["rule"] |= rule
    elif table == "klaisus_missions":
        content[table][0]["muster"]["attacker"]["army"]["abilities"] = [rule]
    else:
        start = next(row for row in content[table] if row["game"] == "klaisus")["start"]
        next(iter(start["units"].values()))["sheet"]["abilities"] = [rule]
    with pytest.raises(DamagedError, match="whole number"):
        imported(content)


def test_too_long_a_list_of_rules_is_refused(club):
    content = editable(club)
    content["armies"][0]["army"]["stratagems"] = [{}] * (MAX_RULES + 1)
    with pytest.raises(DamagedError, match=f"{MAX_RULES} rules"):
        imported(content)


@pytest.mark.parametrize("table", ["crusade_missions", "battles"])
def test_a_home_made_card_is_refused_wherever_it_is(club, table):
    content = editable(club)
    holders = (row.get("start", row) for row in content[table] if row.get("game") != "klaisus")
    next(holders)["muster"]["content"] = {"chapters": [to_builtins(WARDENS)]}
    with pytest.raises(DamagedError, match="not something that a group can create"):
        imported(content)
