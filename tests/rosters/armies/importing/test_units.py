import pytest
from django.utils import translation

from rosters.armies.importing import Code, Notice, read_roster
from tests.rosters.armies.rosters import (
    ability,
    as_xml,
    gear,
    hero,
    model,
    profile,
    psyker,
    roster,
    selection,
    stats,
    unit,
    weapon,
)


def read(tree):
    imported = read_roster(as_xml(roster(tree)))
    return imported.army.units[0], imported.unit_notices[0]


def read_hero(*parts, **changes):
    found, notices = read(hero("Lord", stats("Lord", **changes), *parts))
    return found.models[0], notices


def kit(found):
    return [(each.count, each.name, [arm.name for arm in each.weapons]) for each in found.models]


def codes(notices):
    return [notice.code for notice in notices]


def guards(*parts, number=5):
    return model("Guard", stats("Guard"), *parts, number=number)


def test_power_level_is_summed_over_the_unit_and_never_multiplied():
    found, _ = read(unit("Guards", guards(selection("Banner", number=5, pl=2)), pl=3))
    assert found.power_level == 5


def test_models_take_the_units_stat_line_nearest_their_name():
    tree = unit(
        "Guards",
        stats("Guard Sergeant", A="2"),
        stats("Guard"),
        model("Guard w/ rifle", number=4),
        model("Guard Sgt"),
    )
    assert [(each.count, each.attacks) for each in read(tree)[0].models] == [(4, "1"), (1, "2")]


def test_a_stat_line_under_an_unrelated_name_is_flagged():
    _, notices = read(unit("Guards", stats("Guard"), model("Bugler", gear("Rifle"))))
    assert notices == (Notice(code=Code.STAT_LINE_GUESSED, model="Bugler", used="Guard"),)


def test_a_special_weapon_model_typed_as_an_upgrade_is_counted():
    found, notices = read(
        unit("Guards", guards(gear("Rifle", number=5)), selection("Guard w/ lance", gear("Lance")))
    )
    assert kit(found) == [(5, "Guard", ["Rifle"]), (1, "Guard w/ lance", ["Lance"])]
    assert notices == ()


def test_a_gun_and_its_crew_are_two_models():
    tree = unit(
        "Mortar",
        stats("Mortar"),
        stats("Loader"),
        gear("Mortar"),
        selection("Loader", gear("Knife", "Melee")),
    )
    assert kit(read(tree)[0]) == [(1, "Mortar", ["Mortar"]), (1, "Loader", ["Knife"])]


def test_a_weapon_named_after_its_bearer_is_not_a_model():
    assert kit(read(hero("Lord", stats("Lord"), gear("Lord staff")))[0]) == [
        (1, "Lord", ["Lord staff"])
    ]


def test_a_wrapper_is_not_a_model():
    assert read(unit("Guards", model("Detail", guards())))[0].size == 5


def test_a_characters_attendant_has_neither_his_weapons_nor_his_save():
    ward = ability("Ward", "This model has a 4+ invulnerable save.")
    found, _ = read(hero("Lord", stats("Lord"), ward, gear("Rifle"), model("Page", stats("Page"))))
    assert kit(found) == [(1, "Lord", ["Rifle"]), (1, "Page", [])]
    assert [each.invulnerable for each in found.models] == [4, None]


def test_wargear_may_replace_a_characters_stat_line():
    found, _ = read(hero("Lord", stats("Lord"), selection("Wings", stats("Lord (wings)", M="12"))))
    assert [(each.count, each.move) for each in found.models] == [(1, 12)]


@pytest.mark.parametrize(("number", "each"), [(1, 1), (5, 1), (10, 2)])
def test_a_number_is_the_groups_total_unless_it_is_too_small(number, each):
    (found,) = read(unit("Guards", guards(gear("Rifle", number=number))))[0].models
    assert (found.count, found.weapons[0].count) == (5, each)


def test_special_weapons_go_to_as_many_models_as_there_are_weapons():
    group = guards(gear("Knife", "Melee", 5), gear("Rifle", number=3), gear("Lance", number=2))
    assert kit(read(unit("Guards", group))[0]) == [
        (3, "Guard", ["Knife", "Rifle"]),
        (2, "Guard", ["Knife", "Lance"]),
    ]


def test_a_squads_only_choice_of_gun_and_its_grenades_go_to_everyone():
    bomb = gear("Bomb", "Grenade D6", Range='6"')
    found, notices = read(unit("Guards", guards(), gear("Rifle"), bomb))
    assert (kit(found), notices) == ([(5, "Guard", ["Bomb", "Rifle"])], ())


def test_a_shield_protects_only_those_who_carry_it():
    shield = ability("Shield", "The bearer has a 3+ invulnerable save.")
    maul = selection("Maul and shield", shield, gear("Maul", "Melee", 2), number=2)
    found, _ = read(unit("Guards", guards(), maul, gear("Axe", "Melee", 3)))
    assert [(each.count, each.invulnerable) for each in found.models] == [(2, 3), (3, None)]


def test_a_weapons_profiles_are_alternatives_but_not_across_phases():
    staff = selection(
        "Staff", weapon("Staff (low)"), weapon("Staff (high)"), weapon("Staff (swung)", "Melee")
    )
    assert [arm.profile_of for arm in read_hero(staff)[0].weapons] == ["Staff", "Staff", ""]


def test_a_pair_of_weapons_may_be_counted_only_in_its_name():
    assert read_hero(selection("Two lances", weapon("Lance")))[0].weapons[0].count == 2


@pytest.mark.parametrize(
    ("changes", "field", "value"),
    [
        ({"Range": "18"}, "range", 18),
        ({"Range": '12"-48"'}, "range", 48),
        ({"Type": "Heavy 4d3"}, "shots", "4D3"),
        ({"S": "user"}, "strength", "User"),
        ({"S": "×2"}, "strength", "x2"),
        ({"S": "User+1"}, "strength", "+1"),
        ({"AP": "–2"}, "ap", -2),
        ({"AP": "-"}, "ap", 0),
        ({"AP": ""}, "ap", 0),
        ({"D": "3+D3"}, "damage", "D3+3"),
    ],
)
def test_a_weapons_free_text_is_read(changes, field, value):
    lord, notices = read_hero(gear("Rifle", **changes))
    assert (getattr(lord.weapons[0], field), notices) == (value, ())


def test_an_unreadable_value_is_replaced_and_named():
    lord, notices = read_hero(gear("Needler", S="*"), T="9000")
    assert (lord.toughness, lord.weapons[0].strength) == (3, "User")
    assert [notice.text for notice in notices] == [
        "Lord: the roster gives “9000” for Toughness, so 3 is used.",
        "Needler of Lord: the roster gives “*” for Strength, so User is used.",
    ]


def test_a_dash_is_no_skill_and_a_save_may_hold_the_invulnerable_one():
    lord, _ = read_hero(BS="-", Save="2+/4++")
    assert (lord.ballistic_skill, lord.save, lord.invulnerable) == (None, 2, 4)


@pytest.mark.parametrize(
    ("text", "rolls", "flagged"),
    [
        ("The lord has a 5+ invulnerable save.", (5, None), False),
        ("When he loses a wound, roll a die. On a 5+ it is not lost.", (None, 5), False),
        ("He has a 4+ invulnerable save against arrows.", (None, None), True),
        ('Allies within 6" have a 5+ invulnerable save.', (None, None), True),
    ],
)
def test_only_unconditional_saves_are_taken_from_prose(text, rolls, flagged):
    lord, notices = read_hero(gear("Rifle"), ability("Ward", text))
    assert (lord.invulnerable, lord.ignore_wounds) == rolls
    assert codes(notices) == [Code.CONDITIONAL_SAVE] * flagged


def test_a_degrading_model_starts_undamaged():
    rows = [
        profile("Row", "Wound Track", {"Remaining W": left, "Characteristic 1": move, "BS": skill})
        for left, move, skill in [("1-5", '4"', "5+"), ("6-10+", '12"', "2+")]
    ]
    lord, notices = read_hero(gear("Rifle"), *rows, M="*", BS="*", W="10")
    assert (lord.move, lord.ballistic_skill, codes(notices)) == (12, 2, [Code.DEGRADES])


def test_ninth_edition_damage_rows_are_one_model():
    rows = stats("Tank [2] (1-5 wounds)", M="4", W="N/A"), stats("Tank [1] (6+ wounds)", W="10")
    found, notices = read(unit("Tank", *rows, gear("Cannon"), kind="model"))
    assert [(each.count, each.move, each.wounds) for each in found.models] == [(1, 6, 10)]
    assert codes(notices) == [Code.DEGRADES]


def test_only_the_squads_psyker_casts():
    found, _ = read(unit("Coven", model("Seer", stats("Seer"), psyker("2")), guards()))
    assert [(each.casts, each.denials) for each in found.models] == [(2, 1), (0, 0)]


def test_a_psyker_with_no_profile_casts_once_and_is_flagged():
    found, notices = read(hero("Seer", stats("Seer"), gear("Rifle"), keywords=["Psyker"]))
    assert (found.models[0].casts, codes(notices)) == (1, [Code.PSYKER_GUESSED])


def test_a_missing_cost_role_and_type_are_flagged():
    _, notices = read(unit("Guards", guards(gear("Rifle")), pl=0, role="Odd", keywords=()))
    assert codes(notices) == [Code.NO_POWER_LEVEL, Code.NO_ROLE, Code.NO_KEYWORDS]


@pytest.mark.parametrize("code", Code)
def test_every_notice_is_worded_in_both_languages(code):
    notice = Notice(code=code, model="Guard", weapon="Rifle", field="ap", found="*", used="0")
    english = notice.text
    with translation.override("fr"):
        assert notice.text != english


def test_of_two_guns_listed_once_the_plainer_is_the_squads_own():
    found, _ = read(unit("Guards", guards(), gear("Rifle"), gear("Lance", "Heavy 1")))
    assert kit(found) == [(1, "Guard", ["Lance"]), (4, "Guard", ["Rifle"])]


def test_a_squad_is_not_reduced_to_its_champion():
    chief = model("Chief", stats("Chief"))
    assert read(unit("Guards", stats("Guard"), chief, selection("Guards", number=9)))[0].size == 10


def test_a_stat_line_that_nobody_uses_is_flagged():
    _, notices = read(unit("Guards", stats("Guard"), model("Chief", stats("Chief"), gear("Rifle"))))
    assert codes(notices) == [Code.UNUSED_STAT_LINE]


def test_a_psychic_squad_keeps_its_one_cast_whoever_falls():
    found, _ = read(unit("Coven", psyker(), model("Elder", stats("Elder")), guards()))
    assert [(each.casts, each.denials) for each in found.models] == [(1, 1), (1, 1)]


@pytest.mark.parametrize("name", ["2x Page", "2 x Page", "Page x2", "Page (x2)", "Two Page"])
def test_a_models_count_may_be_in_its_name(name):
    found, _ = read(hero("Lord", stats("Lord"), model(name, stats("Page"))))
    assert kit(found) == [(1, "Lord", []), (2, "Page", [])]


def test_a_squads_weapon_with_an_attachment_is_not_a_model():
    rifles = selection("Rifle w/ torch", gear("Rifle"), gear("Torch"))
    assert read(unit("Guards", guards(), rifles))[0].size == 5


def test_an_upgrade_with_an_unknown_bearer_is_counted_and_flagged():
    found, notices = read(unit("Guards", guards(), selection("Gunner w/ lance", gear("Lance"))))
    assert found.size == 6
    assert Code.COUNTED_AS_MODEL in codes(notices)


def test_troopers_who_borrow_their_sergeants_stat_line_are_flagged():
    sergeant = model("Guard Sergeant", stats("Guard Sergeant"))
    _, notices = read(unit("Guards", sergeant, model("Guard", number=4)))
    assert codes(notices) == [Code.STAT_LINE_GUESSED]


def test_a_squad_without_its_optional_sergeant_is_not_flagged():
    assert read(unit("Guards", stats("Guard"), stats("Chief"), model("Guard", number=5)))[1] == ()


def test_a_lone_gun_beside_armed_models_is_a_guess():
    _, notices = read(unit("Guards", guards(gear("Knife", "Melee", 5)), gear("Torch")))
    assert codes(notices) == [Code.GIVEN_TO_ALL]


def test_two_guns_for_two_models_are_a_guess():
    _, notices = read(unit("Guards", guards(gear("Rifle"), gear("Lance"), number=2)))
    assert codes(notices) == [Code.GIVEN_TO_SOME] * 2


def test_a_model_with_no_weapon_is_flagged_only_if_one_seems_to_be_missing():
    assert read_hero(gear("Rifle"), model("Drone", stats("Drone")))[1] == ()
    assert codes(read_hero(selection("Rifle"))[1]) == [Code.UNARMED]
    assert codes(read(unit("Guards", guards(gear("Rifle")), guards()))[1]) == [Code.UNARMED]


def test_a_weapon_with_no_profile_takes_that_of_its_namesake():
    chief = model("Chief", stats("Chief"), selection("Rifle"))
    found, notices = read(unit("Guards", chief, guards(gear("Rifle"))))
    assert (kit(found), notices) == ([(1, "Chief", ["Rifle"]), (5, "Guard", ["Rifle"])], ())


@pytest.mark.parametrize(
    ("changes", "keyword", "base"),
    [
        ({"T": "3"}, "Infantry", 25),
        ({}, "Infantry", 32),
        ({"W": "5"}, "Character", 32),
        ({"W": "2", "M": "5", "Save": "2+"}, "Infantry", 40),
        ({"W": "3"}, "Swarm", 40),
        ({"W": "2"}, "Biker", 50),
        ({"W": "8", "T": "7"}, "Vehicle", 60),
        ({"W": "12"}, "Monster", 90),
        ({"W": "24"}, "Vehicle", 130),
    ],
)
def test_a_base_is_estimated_from_the_models_build(changes, keyword, base):
    found, _ = read(unit("Thing", stats("Thing", **changes), keywords=[keyword]))
    assert found.models[0].base == base
