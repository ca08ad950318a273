from msgspec.structs import replace

from rules.klaisus.effects.effect import Effect, Until
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.rules import Power, Reminder, Rule, Stratagem
from rules.klaisus.effects.showing import shown, unit_sections, weapon_rule
from rules.klaisus.phases import Phase
from tests.rules.sheets.armies import GUARD, HALF_READ, RIFLE, unit


def test_a_rule_read_in_part_names_what_is_applied_and_what_is_left():
    rule = shown(HALF_READ)
    assert (rule.text, rule.applied) == (HALF_READ.text, ("Fights first",))
    assert (rule.left, rule.all_left) == (("It <howls> at dawn.",), False)


def test_a_rule_that_is_all_left_is_not_repeated():
    rule = shown(Rule(text="One.\nTwo.", reminders=(Reminder("One."), Reminder("Two."))))
    assert (rule.text, rule.left, rule.all_left) == ("One.\nTwo.", (), True)


def test_terms_say_what_using_a_rule_takes():
    given = Effect(Kind.FIGHTS_FIRST, until=Until.END_OF_TURN)
    assert shown(Power(warp_charge=7, range=12)).terms == "Warp charge 7 · 12″"
    assert shown(Stratagem(cost=2, phase=Phase.FIGHT)).terms == "2 CP · Fight phase"
    assert shown(Rule(effects=(given,), phase=Phase.CHARGE)).terms == "Charge phase"


def test_a_weapon_of_an_earlier_battle_shows_its_fields_and_notes():
    rule = weapon_rule(replace(RIFLE, hit_modifier=-1, notes="Loud."))
    assert (rule.applied, rule.left) == (("-1 to hit",), ("Loud.",))


def test_a_weapons_rule_is_listed_once_and_a_plain_unit_has_none():
    gun = replace(RIFLE, rule=HALF_READ)
    models = replace(GUARD, weapons=(gun,)), replace(GUARD, weapons=(replace(gun, count=2),))
    [section] = unit_sections(unit("Scouts", *models))
    assert [rule.title for rule in section.rules] == ["Rifle"]
    assert unit_sections(unit("Scouts", GUARD)) == []
