import pytest
from msgspec.structs import replace

from rules.klaisus.effects.conditions import Facts, Party, holds
from rules.klaisus.effects.effect import Contact, When
from tests.rules.klaisus.test_effect_odds import GUN, SOLDIER

RIFLE = replace(GUN, name="Burst", profile_of="Rifle", damage="2")
FACTS = Facts(
    own=Party(
        keywords=frozenset({"INFANTRY", "RANGERS"}),
        size=5,
        model=replace(SOLDIER, weapons=(RIFLE,), wargear=("Visor",)),
        moved=True,
        contact=frozenset({Contact.CHARGED}),
    ),
    enemy=Party(keywords=frozenset({"BEAST", "FLY"}), size=10, model=SOLDIER),
    weapon=RIFLE,
    cover=True,
    distance=12,
    round=2,
)
CASES = [
    ("melee", False, True),
    ("overwatch", False, True),
    ("weapons", ("rifle",), ("Pistol",)),
    ("weapon_types", ("heavy", "assault"), ("heavy",)),
    ("paired", False, True),
    ("most_damage", 2, 1),
    ("enemy_has", (("VEHICLE", "BEAST"), ("FLY",)), (("BEAST",), ("VEHICLE",))),
    ("enemy_lacks", ("VEHICLE",), ("VEHICLE", "FLY")),
    ("enemy_least_models", 10, 11),
    ("enemy_most_models", 10, 9),
    ("enemy_worst_save", 4, 3),
    ("cover", True, False),
    ("half_range", False, True),
    ("within", 12, 11),
    ("beyond", 11, 12),
    ("has", (("RANGERS",),), (("BEAST",),)),
    ("models", ("Soldier",), ("Sergeant",)),
    ("models", ("visor",), ("",)),
    ("models", ("Rifle",), ("Pistol",)),
    ("least_models", 5, 6),
    ("moved", True, False),
    ("unit_moved", True, False),
    ("advanced", False, True),
    ("contact", (Contact.CHARGED, Contact.INTERVENED), (Contact.WAS_CHARGED,)),
    ("first_round", 2, 3),
    ("last_round", 2, 1),
]


@pytest.mark.parametrize(("field", "met", "unmet"), CASES)
def test_each_condition_is_judged(field, met, unmet):
    assert holds(When(**{field: met}), FACTS)
    assert not holds(When(**{field: unmet}), FACTS)


def test_every_condition_is_tried():
    assert {field for field, *_values in CASES} == set(When.__struct_fields__)


def test_outside_an_attack_conditions_on_its_weapon_enemy_or_range_fail():
    outside = replace(FACTS, weapon=None, enemy=None, distance=None)
    failing = {field for field, met, _unmet in CASES if not holds(When(**{field: met}), outside)}
    of_enemy = {field for field in When.__struct_fields__ if field.startswith("enemy_")}
    of_weapon = {"melee", "weapons", "weapon_types", "paired", "most_damage"}
    assert failing == of_enemy | of_weapon | {"within", "beyond"}


def test_for_a_defence_the_enemy_is_the_attacker():
    assert holds(When(has=(("BEAST",),), enemy_has=(("RANGERS",),)), FACTS.for_target())


def test_a_model_that_stayed_is_still_in_a_unit_that_moved():
    facts = Facts(own=Party(mates_moved=True))
    assert holds(When(moved=False, unit_moved=True), facts)
