"""Effects on an attack: who uses what, what is asked, who is harmed, and what the log says."""

import pytest
from msgspec.structs import replace

from rules.engine.questions import counted
from rules.engine.responders import likely_answer
from rules.klaisus.armies import WeaponType
from rules.klaisus.attacks import Reroll
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle import events as ev
from rules.klaisus.battle import overview
from rules.klaisus.battle.attack_reminders import concerning
from rules.klaisus.battle.commands import Attack, Fight, Shoot, Volley
from rules.klaisus.battle.endings import offered_winner
from rules.klaisus.battle.game import KLAISUS
from rules.klaisus.battle.state import AttackKind, MoveKind
from rules.klaisus.battle.table.overview import expected
from rules.klaisus.effects.effect import Contact, Effect
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.rules import Reminder, Rule
from rules.klaisus.muster import Scenario
from rules.klaisus.phases import Phase
from tests.rules.klaisus.battle.armed import (
    ONE_TO_HIT,
    OVERHEATS,
    SIX_TO_HIT,
    SIX_TO_WOUND,
    blade,
    happened,
    only,
    ruled,
)
from tests.rules.klaisus.battle.gifted import aura, gifted, leader, told
from tests.rules.klaisus.battle.ruler import HERE, alter, around_the_limit, battle, east, stand
from tests.rules.klaisus.battle.table import RIFLE, TROOPER, D, squad
from tests.rules.klaisus.battle.test_light import light

FIRE, STRIKE = Shoot("a1", "d1"), Fight("a1", "d1")
WALL = squad(1, wounds=20, save=None)
SAW = blade(Effect(Kind.EXTRA_ATTACKS, "1"), name="Saw")
FIST = blade(name="Fist", strength="8")
HOT = ruled(OVERHEATS, name="Hot", shots="2")
MELTA = ruled(only(Kind.DAMAGE, "3", half_range=True), range=12)
RENDING = ruled(Effect(Kind.AP, "3", SIX_TO_WOUND), shots="4")


def shooting(*weapons, count=1, target=WALL, **profile):
    return battle(Phase.SHOOTING, [squad(count, weapons=weapons, **profile)], [target])


def fighting(unit, *targets):
    table = battle(Phase.FIGHT, [unit], list(targets or [WALL]))
    return alter(table, engaged=tuple(("a1", foe.id) for foe in table.state.units_of(D)))


def attacks(table):
    return [(event.weapon, event.attacks) for event in happened(table, ev.Attacked)]


@pytest.mark.parametrize(
    ("weapons", "made"),
    [
        ((SAW,), [("Saw", 4)]),
        ((SAW, FIST), [("Fist", 3), ("Saw", 1)]),
        ((replace(SAW, count=2), FIST), [("Fist", 3), ("Saw", 2)]),
        ((SAW, replace(SAW, name="Knife")), [("Saw", 4), ("Knife", 1)]),
        ((blade(Effect(Kind.MOST_ATTACKS, "1"), strength="8"),), [("Blade", 1), ("", 2)]),
        ((blade(*SAW.rule.effects, Effect(Kind.MOST_ATTACKS, "1")),), [("Blade", 1), ("", 3)]),
        ((blade(*SAW.rule.effects, strength="2"),), [("", 3), ("Blade", 1)]),
    ],
)
def test_extra_attacks_come_on_top_and_the_models_own_go_to_its_best_other_weapon(weapons, made):
    table = fighting(squad(1, attacks="3", weapons=weapons)).play(STRIKE, rest=1)
    assert attacks(table) == made
    assert set(table.asked) == {"hit", "engaged"}


def test_each_kind_of_model_shares_its_own_attacks():
    sergeant = replace(TROOPER, name="Sergeant", attacks="2", weapons=(SAW, FIST))
    table = fighting(squad(4, sergeant, weapons=(SAW,))).play(STRIKE, rest=1)
    assert attacks(table) == [("Fist", 2), ("Saw", 9)]


def test_a_weapon_no_better_than_bare_hands_makes_no_pool_of_its_own():
    sergeant = replace(TROOPER, name="Sergeant", weapons=(blade(),))
    assert attacks(fighting(squad(4, sergeant)).play(STRIKE, rest=1)) == [("", 5)]


def test_extra_attacks_are_made_once_however_the_attacks_are_split():
    table = fighting(squad(1, attacks="2", weapons=(SAW,)), WALL, WALL)
    split = (Volley("Saw", "d1", attacks=1), Volley("Saw", "d2"))
    assert attacks(table.play(Fight("a1", volleys=split), rest=1)) == [("Saw", 2), ("Saw", 1)]
    keen = gifted(squad(1, weapons=(FIST, blade())), Effect(Kind.EXTRA_ATTACKS, "1"))
    assert attacks(fighting(keen).play(STRIKE, rest=1)) == [("Fist", 2)]


def test_a_weapon_may_make_only_its_extra_attacks():
    table = fighting(squad(1, attacks="2", weapons=(SAW, FIST)))
    assert table.refusal(Fight("a1", volleys=(Volley("Fist", "d1", attacks=0),))) == "attacks"
    volleys = (Volley("Saw", "d1", attacks=0), Volley("Fist", "d1"))
    assert attacks(table.play(Fight("a1", volleys=volleys), rest=1)) == [("Saw", 1), ("Fist", 2)]


@pytest.mark.parametrize("how", Contact)
def test_a_unit_fights_harder_after_the_contact_that_its_ability_names(how):
    fierce = gifted(squad(1), only(Kind.ATTACKS_MODIFIER, "1", contact=(how,)))
    assert attacks(fighting(fierce).play(STRIKE, rest=1)) == [("", 1)]
    table = fighting(fierce)
    event = {
        Contact.CHARGED: ev.ChargeRolled("a1", ("d1",), (6, 6), 2, True),
        Contact.WAS_CHARGED: ev.ChargeRolled("d1", ("a1",), (6, 6), 2, True),
        Contact.INTERVENED: ev.Moved("a1", MoveKind.INTERVENTION, intervenes=True),
    }[how]
    table.state = KLAISUS.apply(table.state, event)
    assert attacks(table.play(STRIKE, rest=1, allow=["fight-order"])) == [("", 2)]
    said = Attack("a1", "d1", AttackKind.FIGHT, contact={"a1": (how,)})
    assert attacks(light(Scenario.OWN, [fierce]).play(said, rest=1)) == [("", 2)]


def test_a_weapon_for_once_a_battle_is_fired_on_purpose_and_by_each_model_once():
    rocket = ruled(Effect(Kind.ONCE_A_BATTLE), name="Rocket")
    assert attacks(shooting(rocket, RIFLE).play(FIRE, rest=1)) == [("Rifle", 1)]
    table = shooting(rocket, count=3).play(Shoot("a1", volleys=(Volley("Rocket", "d1", 1),)), "1")
    assert "Squad, Rocket: used up for this battle." in told(table)
    assert attacks(table.play(FIRE, rest=1, allow=["shot"])) == [("Rocket", 2)]
    assert overview.weapons(table.state, table.state.units["a1"]) == []
    assert table.run(FIRE, allow=["shot"]).refusal.code == "no-weapon"


def combi(*effects):
    bolt = ruled(*effects, name="Bolt", profile_of="Combi")
    cool = ruled(name="Cool", profile_of="Combi", ap=-3)
    return ruled(OVERHEATS, name="Hot", profile_of="Combi", ap=-3, strength="8"), bolt, cool


def profiles(*names, models=None):
    return Shoot("a1", volleys=tuple(Volley(f"Combi/{name}", "d1", models) for name in names))


def test_both_guns_of_a_combi_weapon_fire_at_minus_one_but_never_two_settings_of_one():
    weapons = combi(Effect(Kind.BOTH_PROFILES))
    assert attacks(shooting(*weapons).play(FIRE, "1")) == [("Bolt", 1)]
    table = shooting(*weapons).play(profiles("Bolt", "Hot"), "1 2")
    assert (table.pool("hit"), table.wounds("a1")) == ((1, 4), [0])
    assert "both profiles -1" in table.asked["hit"].hint
    assert attacks(shooting(*weapons).play(profiles("Cool", "Hot"), "1")) == [("Cool", 1)]
    assert attacks(shooting(*combi()).play(profiles("Bolt", "Cool"), "1")) == [("Bolt", 1)]
    shared = shooting(*weapons, count=2).play(profiles("Bolt", "Cool", models=1), "1 1")
    assert shared.pool("hit") == (1, 3)


def test_the_model_whose_die_shows_a_one_is_slain_after_its_shots():
    table = shooting(HOT, count=3).play(FIRE, "33 16 33  44444")
    assert (table.wounds("a1"), table.wounds("d1")) == ([1, 0, 1], [15])
    assert told(table)[-2:] == ["Hot harms its bearer, Trooper 2.", "Squad loses 1 model."]
    assert table.state.units["a1"].activity.slain == 1


def test_a_reroll_and_rolled_shots_stay_with_their_model():
    again = Shoot("a1", "d1", effects=(Effect(Kind.HIT_REROLL, Reroll.ONES),))
    assert shooting(HOT, count=2).play(again, "12 21  21").wounds("a1") == [1, 0]
    cannon = replace(HOT, shots="D3")
    assert shooting(cannon, count=2).play(FIRE, "31  221 2").wounds("a1") == [0, 1]


def test_whoever_counts_says_how_many_models_rolled_a_one_only_if_any_may_have():
    table = shooting(HOT, count=3).play(FIRE, hit=counted(3), wound=counted(0), backfire=2)
    assert table.wounds("a1").count(0) == 2
    assert "Keep each model's dice apart." in table.asked["hit"].hint
    safe = shooting(HOT, count=3).play(FIRE, hit=counted(6), wound=counted(0))
    sure = shooting(HOT, ballistic_skill=2).play(FIRE, hit=counted(1), wound=counted(0))
    assert ("backfire" in safe.asked | sure.asked, sure.wounds("a1")) == (False, [0])


def test_mortal_wounds_from_a_weapon_stay_on_its_bearer():
    weapon = ruled(Effect(Kind.BEARER_WOUNDED, "3", ONE_TO_HIT))
    assert shooting(weapon, count=2, wounds=2).play(FIRE, "12").wounds("a1") == [0, 2]


def test_an_overheating_carrier_drops_the_cache_and_may_lose_the_battle():
    table = shooting(HOT)
    alter(table, carrier="a1.1").play(FIRE, "11")
    assert (table.state.carrier, offered_winner(table.state)) == (None, D)


def test_a_charge_ends_if_its_target_destroys_itself_in_overwatch():
    table = battle(Phase.CHARGE, [squad()], [squad(1, weapons=(HOT,)), squad()])
    table.play(cmd.Charge("a1", ("d1",), needed=3), "11")
    assert (table.wounds("d1"), happened(table, ev.ChargeRolled)) == ([0], [])


def test_a_unit_that_its_weapons_destroy_in_a_fight_does_not_consolidate():
    table = fighting(squad(1, weapons=(blade(OVERHEATS, strength="8"),))).play(STRIKE, "1")
    assert [event.kind for event in happened(table, ev.Moved)] == [MoveKind.PILE_IN]


def test_an_attack_rolled_at_the_table_still_overheats_and_uses_its_weapon_up():
    weapon = ruled(OVERHEATS, Effect(Kind.ONCE_A_BATTLE))
    table = light(Scenario.OWN, [squad(weapons=(weapon,))])
    table.play(Attack("a1", "d1", lost=1), backfire=1)
    assert (table.wounds("a1").count(0), len(table.state.units["a1"].spent)) == (1, 3)


def test_ordinary_wounds_come_first_then_triggered_ones_then_mortal_wounds():
    rules = Effect(Kind.DAMAGE, "3", SIX_TO_WOUND), Effect(Kind.MORTAL_WOUNDS, "1", SIX_TO_WOUND)
    table = shooting(ruled(*rules, shots="2"), target=squad(2, wounds=3, save=None))
    table.play(FIRE, "33 64")
    assert [list(event.wounds.values()) for event in happened(table, ev.Damaged)] == [[2], [0], [2]]


@pytest.mark.parametrize(("save", "asked"), [(3, True), (None, False)])
def test_a_second_count_is_asked_only_if_it_changes_a_roll(save, asked):
    table = shooting(RENDING, target=squad(1, wounds=9, save=save))
    answers = iter([counted(4), counted(3), (1,), counted(2), counted(0)])
    keys = []

    def respond(question):
        keys.append(question.key)
        return likely_answer(question) if question.player == "referee" else next(answers)

    outcome = KLAISUS.run(table.state, FIRE, (), [respond])
    assert ("wound:6" in keys, outcome.state.model("d1.1").wounds) == (asked, 8 if asked else 6)


def test_a_distance_is_asked_only_if_it_changes_a_roll():
    table = shooting(MELTA).play(FIRE, "66", distance="all")
    assert (table.asked["distance"].prompt, table.wounds("d1")) == (
        "Gun: is Squad within 6″?",
        [17],
    )
    assert shooting(MELTA).play(FIRE, "66").wounds("d1") == [19]
    assert "distance" not in shooting(MELTA, target=squad()).play(FIRE, "1").asked
    near = replace(RIFLE, rule=Rule(effects=(only(Kind.HIT_MODIFIER, "1", within=12),)))
    table = shooting(near).play(FIRE, "11", range="half")
    assert (table.pool("hit"), "distance" in table.asked) == ((2, 2), False)


def test_half_range_is_not_asked_of_a_weapon_that_doubles_anyway():
    steady = replace(RIFLE, rule=Rule(effects=(only(Kind.RAPID_FIRE_AT_FULL_RANGE),)))
    table = shooting(steady).play(FIRE, "11")
    assert [option.value for option in table.asked["range"].options] == ["all", "none"]


def test_cover_and_a_move_are_asked_only_if_they_change_a_roll():
    seeking, prying = ruled(only(Kind.IGNORES_COVER)), ruled(only(Kind.AUTO_HIT, cover=True))
    assert "cover" not in shooting(seeking, target=squad()).play(FIRE, "1").asked
    assert "cover" in shooting(prying).play(FIRE, "1").asked
    for weapon, asked in (
        (ruled(only(Kind.NO_MOVE_PENALTY), kind=WeaponType.HEAVY), False),
        (ruled(only(Kind.SHOTS, "2", moved=False)), True),
    ):
        table = shooting(weapon, count=2)
        table.state = KLAISUS.apply(table.state, ev.Moved("a1", MoveKind.NORMAL))
        assert ("heavy_moved" in table.play(FIRE, rest=1).asked) is asked


@around_the_limit
def test_the_map_measures_half_range_for_each_model(off, inside):
    table = stand(shooting(MELTA), a1=HERE, d1=east(6, off))
    forecast = expected(table.state, FIRE)["d1"].wounds
    assert table.play(FIRE, "66").wounds("d1") == [17 if inside else 19]
    assert forecast == pytest.approx(1 if inside else 1 / 3)


def test_overwatch_asks_for_a_distance_that_matters_and_takes_a_charger_as_within_12():
    table = battle(Phase.CHARGE, [WALL], [squad(1, weapons=(MELTA,))])
    table.play(cmd.Charge("a1", ("d1",), needed=11), "66 11", distance="all")
    assert table.wounds("a1") == [17]
    table = battle(Phase.CHARGE, [WALL], [squad(1, weapons=(replace(MELTA, range=24),))])
    table.play(cmd.Charge("a1", ("d1",), needed=11), "66 11")
    assert (table.wounds("a1"), "distance" in table.asked) == ([17], False)


def test_only_the_weapons_that_may_fire_into_a_combat_or_at_a_character_do():
    weapons = RIFLE, ruled(only(Kind.FIRES_INTO_COMBAT), only(Kind.PICKS_CHARACTERS))
    hero = squad(1, keywords=("CHARACTER",))
    table = battle(Phase.SHOOTING, [squad(1, weapons=weapons), squad()], [hero, squad()])
    assert attacks(table.play(FIRE, rest=1, is_closest="no")) == [("Gun", 1)]
    alter(table, engaged=(("a2", "d2"),))
    assert attacks(table.play(Shoot("a1", "d2"), rest=1, allow=["shot"])) == [("Gun", 1)]
    rifle = Shoot("a1", volleys=(Volley("Rifle", "d2"),))
    assert table.run(rifle, allow=["shot"]).refusal.code == "target-engaged"


def test_an_aura_is_asked_about_once_and_only_for_an_attack_that_it_changes():
    banner = leader(aura(Kind.HIT_MODIFIER, "1"))
    table = battle(Phase.SHOOTING, [squad(1), banner], [WALL])
    assert table.play(FIRE, "1", auras=("a2:6",)).pool("hit") == (1, 2)
    assert "+1 to hit (Banner)" in table.asked["hit"].hint
    table.play(FIRE, "1", allow=["shot"])
    assert (table.pool("hit"), "auras" in table.asked) == ((1, 2), False)
    torch = squad(1, weapons=(ruled(only(Kind.AUTO_HIT)),))
    assert "auras" not in battle(Phase.SHOOTING, [torch, banner], [WALL]).play(FIRE, "1").asked


def test_a_ticked_aura_holds_through_the_pile_in_and_shields_a_target():
    banner, shield = leader(aura(Kind.ATTACKS_MODIFIER, "1")), leader(aura(Kind.INVULNERABLE, "5"))
    table = alter(battle(Phase.FIGHT, [squad(1), banner], [WALL, shield]), engaged=(("a1", "d1"),))
    ticks = {"a1": {"a2:6": True}, "d1": {"d2:6": True}}
    table.play(Fight("a1", "d1", auras=ticks), "66 66 11")
    assert (table.pool("save"), "auras" in table.asked) == ((2, 5), False)


def test_a_roll_to_ignore_mortal_wounds_serves_against_any():
    warded = gifted(WALL, Effect(Kind.IGNORES_MORTAL_WOUNDS, "4"))
    table = shooting(RIFLE, target=warded).play(cmd.MortalWounds("d1", "2"), "41")
    assert table.wounds("d1") == [19]
    assert table.play(FIRE, "66").wounds("d1") == [18]


def test_the_log_names_each_effect_that_acted_and_no_other():
    weapon = ruled(Effect(Kind.EXTRA_HITS, "1", SIX_TO_HIT), only(Kind.DAMAGE, "2", melee=True))
    shy = gifted(WALL, Effect(Kind.TO_BE_WOUNDED, "-1"), name="Hide")
    lines = told(shooting(weapon, target=shy).play(FIRE, "6 11"))
    assert [line.partition(":")[0] for line in lines[1:4]] == ["Hide", "Hits on 3+", "Gun"]
    assert lines[3] == "Gun: triggered by 1 hit roll."


def test_an_effect_for_one_attack_is_checked_and_ends_with_it_unless_it_is_kept():
    keen, bad = Effect(Kind.HIT_MODIFIER, "1"), Effect(Kind.HIT_MODIFIER, "lots")
    table = shooting(RIFLE)
    assert table.refusal(Shoot("a1", "d1", effects=(bad,))) == "effect"
    for remember in (False, True):
        table.play(Shoot("a1", "d1", effects=(keen,), remember=remember), "1", allow=["shot"])
        assert table.pool("hit") == (1, 2)
        assert table.play(FIRE, "1", allow=["shot"]).pool("hit") == (1, 2 if remember else 3)


def test_reminders_are_those_of_the_attacker_or_the_target_that_concern_this_attack():
    sentences = {
        "Aim": Reminder("Its weapons hit better at dawn."),
        "Brawl": Reminder("It strikes twice with each attack.", Phase.FIGHT),
        "Haze": Reminder("Attacks that target this unit go astray."),
        "March": Reminder("It walks through walls."),
        "Peau": Reminder("Relancez ses sauvegardes la nuit."),
    }
    rules = tuple(Rule(name=name, reminders=(one,)) for name, one in sentences.items())
    state = battle(Phase.SHOOTING, [replace(squad(), abilities=rules)], [WALL]).state

    def named(kind, **role):
        return [one.name for one in concerning(state, state.units["a1"], kind, **role)]

    assert (named(AttackKind.SHOOTING), named(AttackKind.FIGHT)) == (["Aim"], ["Aim", "Brawl"])
    assert named(AttackKind.SHOOTING, attacked=True) == ["Haze", "Peau"]
