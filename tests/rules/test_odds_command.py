import json
import shlex
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

from rules.management.commands.odds import Command

CASES = json.loads(Path(__file__).with_name("odds_cases.json").read_text())
CASES += json.loads(Path(__file__).with_name("effect_cases.json").read_text())


def run(line):
    """No test here asks for the database, so any query would fail."""
    out = StringIO()
    call_command(*shlex.split(line), stdout=out)
    return out.getvalue()


def wounded(line):
    return json.loads(run(f"{line} --json"))["target_wounded"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["command"])
def test_known_odds(case):
    assert json.loads(run(case["command"])).items() >= case["result"].items()


def test_without_json_it_explains_itself():
    assert run("odds fire --attacker=marine --target=ork --arc=rear").splitlines() == [
        "Marine (2 white) fires at Ork",
        "  From the rear, armour is 1 lower.",
        "  Armour 0: a total of 1 or more wounds.",
        "Target wounded: 55.6% (5/9)",
    ]


def test_a_fight_gives_both_chances():
    text = run("odds melee --attacker=genestealer --target=marine")
    assert "Target wounded: 57.2% (247/432)\nAttacker wounded: 21.7% (281/1296)" in text


def test_the_dreadnought_fires_its_bolters_unless_told_otherwise():
    shot = "odds fire --attacker=dreadnought --target=marine --arc=side"
    assert wounded(shot) == wounded(f"{shot} --weapon=bolter") == "1/12"
    assert wounded(f"{shot} --weapon=plasma-gun") == "7/18"


def test_cards_reach_the_figure_that_holds_them():
    shot = "odds fire --attacker=ork --target=sergeant-pistol-axe --arc=side"
    assert wounded(f"{shot} --target-card=force-field") == "1/36"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "required"),
        ("charge", "invalid choice: 'charge'"),
        ("fire --attacker=marine", "--target"),
        ("fire --attacker=tau --target=ork", "'tau'"),
        ("fire --attacker=genestealer --target=marine", "no ranged weapon"),
        ("fire --attacker=marine --target=ork --weapon=plasma-gun", "cannot carry"),
        ("fire --attacker=marine --target=ork --group=0", "from 1 to 4"),
        ("fire --attacker=marine --target=ork --group=99999999999", "from 1 to 4"),
        ("fire --attacker=terminator --target=ork --group=2", "a weapon that allows it"),
        ("fire --attacker=marine --target=ork --group=2 --snap", "never a snap shot"),
        ("fire --attacker=marine --target=ork --attacker-skill=xenos-hunter", "xenos-hunter:ork"),
        ("melee --attacker=marine --target=ork --target-skill=calm", "Only space marines"),
        ("melee --attacker=marine --target=ork --aimed", "--aimed"),
    ],
)
def test_an_error_is_one_line_that_names_the_cause(line, cause, capsys, monkeypatch):
    monkeypatch.setattr("django.db.connections.close_all", lambda: None)
    with pytest.raises(SystemExit) as stopped:
        Command().run_from_argv(["honour-roll", "odds", *shlex.split(line)])
    out, err = capsys.readouterr()
    assert stopped.value.code != 0
    assert (out, len(err.splitlines())) == ("", 1)
    assert cause in err
