"""The Klaisus reference, the 40k calculator, and the command that shares its form."""

import json
import re
from fractions import Fraction

import pytest
from django.core.management import CommandError

from rules.klaisus.attacks import wound_target
from rules.reference.klaisus import tables
from tests.rules.test_odds_command import run

ANCHORS = """dice round movement psychic shooting attack cover ryza-ruins charge fight morale
abilities effects weapon-rules glossary stratagems
armies battle-length reserves sentries alarm carrying-the-cache the-cache death-run
hold-fast campaign own-missions measuring sight overruling
moving-on-the-map"""
SHOT = "odds attack --attacks=1 --skill=4 --strength=4 --toughness=4"


@pytest.mark.django_db
class TestReference:
    def test_it_has_the_anchors_that_logs_link_to(self, client):
        anchors = re.findall(r'<article id="(.+?)"', client.get("/rules/klaisus/").text)
        assert sorted(anchors) == sorted(ANCHORS.split())

    def test_french_uses_the_booklets_terms(self, client):
        page = client.get("/rules/klaisus/", headers={"accept-language": "fr"}).text
        terms = ["Le Couloir de la Mort", "Tenir Bon", "Durée de Partie Aléatoire", "tir En Alerte"]
        assert [term for term in terms if term not in page] == []

    def test_its_wound_table_is_the_one_that_battles_use(self):
        rolls = [f"{wound_target(strength, 4)}+" for strength in (8, 5, 4, 3, 2)]
        assert [roll for _, roll in tables.wound_rolls().rows] == rolls


@pytest.mark.django_db
class TestCalculator:
    def test_the_address_holds_the_attack_and_the_page_says_why(self, client):
        page = client.get("/rules/odds/40k/?weapons=1&attacks=1&save=4&cover=on")
        assert [bar.exact for bar in page.context["bars"]] == [Fraction(1, 9)]
        assert '/rules/klaisus/#cover">Saves on 3+, cover included.' in page.text

    def test_a_hopeless_attack_still_has_an_answer(self, client):
        page = client.get("/rules/odds/40k/?skill=6&hit_modifier=-1")
        assert (page.context["average"], page.context["has_extras"]) == (0, True)
        assert "No roll can hit." in page.text

    def test_a_bad_answer_is_named_and_kept(self, client):
        page = client.get("/rules/odds/40k/", {"damage": "<D7>"}).text
        assert "<b>Damage</b> Give a number" in page
        assert 'value="&lt;D7&gt;"' in page

    def test_a_rule_is_shown_as_understood_or_not_and_the_reasons_name_what_acted(self, client):
        text = "Against a VEHICLE, this weapon has Damage 3. This weapon hums <loudly>."
        address = "/rules/odds/40k/", {"rules": f"Poisoned Weapon. {text}", "wounds": 3}
        page = client.get(*address)
        assert [effect.acted for effect in page.context["understood"]].count(True) == 1
        assert "<li>This weapon hums &lt;loudly&gt;.</li>" in page.text
        assert "Damage 3" not in str(page.context["reasons"])
        page = client.get(address[0], address[1] | {"target_keyword": "fly ,  vehicle"})
        assert "Weapon's rule: Damage 3, against VEHICLE." in dict(page.context["reasons"])
        assert "Wounds on 6+." in page.text


@pytest.mark.parametrize(
    ("flags", "chance"),
    [
        ("", "1/4"),
        ("--skill=auto", "1/2"),
        ("--skill=3+ --overwatch", "1/12"),
        ("--reroll-hits=ones", "7/24"),
        ("--reroll-hits=failed --hit-modifier=-1", "1/4"),
        ("--reroll-hits=any --hit-modifier=-1", "5/18"),
        ("--save=4 --cover --melee", "1/8"),
        ("--half-range --charged", "1/4"),
        ("--melee --strength=3 '--rules=This weapon has Strength x2.'", "1/3"),
        ("--reroll-wounds=failed", "3/8"),
        ("--wound-modifier=1", "1/3"),
        ("--save=4 --reroll-saves=failed", "1/16"),
        ("--invulnerable=4 --save-modifier=1", "1/12"),
        ("--save=7 --cover", "5/24"),
        ("--ignore-wounds=5", "1/6"),
        ("--wounds=3 --wounded=2 --models=2", "1/4"),
        ("--weapons=2", "7/16"),
        ("--strength=d6", "5/24"),
    ],
)
def test_each_flag_reaches_the_odds(flags, chance):
    assert json.loads(run(f"{SHOT} {flags} --json"))["slain"]["1"] == chance


def test_without_json_the_command_explains_itself():
    assert run(f"{SHOT} --save=4").splitlines() == [
        "Hits on 4+.",
        "Wounds on 4+.",
        "Saves on 4+.",
        "  0 slain: 87.5%",
        "  1 slain: 12.5%",
        "Slain on average: 0.12",
    ]


def test_the_command_says_what_a_rule_did_and_what_it_left():
    text = "On a hit roll of 1, the bearer is slain. This weapon hums."
    line = f"{SHOT} --attacks=2 --wounds=2 --hit-modifier=-1 '--rules={text}'"
    assert json.loads(run(f"{line} --json"))["unapplied"] == ["This weapon hums."]
    assert run(line).splitlines()[4:] == [
        "Chance that the weapon slays a bearer who has one wound: 55.6%.",
        "Not understood, so not counted: This weapon hums.",
        "  0 slain: 97.2%",
        "  1 slain: 2.8%",
        "Slain on average: 0.03",
        "Wounds lost on average: 0.33",
    ]


def test_a_fraction_of_thousands_of_digits_is_printed_whole():
    odds = json.loads(run(f"{SHOT} --attacks=300 --damage=4D6 --wounds=2 --ignore-wounds=6 --json"))
    assert len(odds["slain"]["0"].partition("/")[2]) > 4300


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--attacks=999999999", "between 1 and 300"),
        ("--attacks=²", "--attacks"),
        ("--attacks=D6 --weapons=51", "306 attacks"),
        ("--damage=D7", "--damage"),
        ("--damage=0", "--damage"),
        ("--models=61", "--models"),
        ("--toughness=0", "--toughness"),
        ("--skill=9", "1 to 6, or auto"),
        ("--ap=2", "0 to -6"),
        ("--wounded=1", "already slain"),
        ("--attacks=300 --models=60 --wounds=99", "100000"),
        ("--melee --overwatch", "--overwatch"),
        ("--attacks=100 '--rules=Plague Weapon.'", "99 attacks at most"),
        ("--strength=D6 '--rules=This weapon has Strength x2.'", "give a number"),
        pytest.param(f"--rules={'a' * 1001}", "at most 1000", id="long rule"),
        (
            "--weapons=300 --models=20 --wounds=3 --damage=D3 --ignore-wounds=5 "
            "'--rules=A wound roll of 6+ inflicts D3 mortal wounds in addition to its damage.'",
            "Too large to work out exactly",
        ),
    ],
)
def test_a_bad_attack_is_refused_with_its_cause(flags, cause):
    with pytest.raises(CommandError, match=cause):
        run(f"{SHOT} {flags}")
