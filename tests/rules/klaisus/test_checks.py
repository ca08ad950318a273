import pytest
from msgspec.structs import replace

from rules.klaisus.amounts import amount, strength
from rules.klaisus.armies import Keyword, Role, WeaponType
from rules.klaisus.checks import check_army
from rules.klaisus.samples import sample_armies

ARMY = sample_armies()[0]
TROOPS = ARMY.units[2]


def army_of(**changes):
    return replace(ARMY, units=(replace(TROOPS, **{"power_level": 50, **changes}),))


def with_sentries(size=10, **changes):
    models = (replace(TROOPS.models[0], count=size),)
    return replace(ARMY, sentries=replace(TROOPS, models=models, **changes))


@pytest.mark.parametrize(("level", "faults"), [(49, 1), (50, 0), (100, 0), (101, 1)])
def test_an_army_is_pl_50_to_100_not_counting_its_sentries(level, faults):
    assert len(check_army(army_of(power_level=level))) == faults


@pytest.mark.parametrize("keyword", ["VEHICLE", "MONSTER"])
def test_a_vehicle_or_a_monster_is_named(keyword):
    beast = replace(TROOPS, name="Crawler", keywords=(keyword,))
    [fault] = check_army(replace(ARMY, units=(*ARMY.units, beast)))
    assert fault.unit == len(ARMY.units)
    assert fault.message.startswith(f"“Crawler” has the {keyword} keyword")


def test_only_an_attacker_needs_infantry_to_carry_the_cache():
    riders = army_of(keywords=("BIKER",))
    assert "carry the Cache" in check_army(riders)[0].message
    assert check_army(riders, carrier=False) == []


def test_only_a_defender_needs_sentries():
    unguarded = replace(ARMY, sentries=None)
    assert [fault.sentries for fault in check_army(unguarded)] == [True]
    assert check_army(unguarded, sentries=False) == []


def test_ten_troops_of_pl_10_may_be_sentries():
    assert check_army(with_sentries(size=10, power_level=10)) == []


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"size": 11}, "has 11 models"),
        ({"power_level": 11}, "is PL 11"),
        ({"role": Role.ELITES}, "is not a Troops unit"),
        ({"keywords": ("MONSTER",)}, "has the MONSTER keyword"),
    ],
)
def test_sentries_past_a_limit_are_named(change, cause):
    [fault] = check_army(with_sentries(**change))
    assert fault.message.startswith(f"“{TROOPS.name}” {cause}")


@pytest.mark.parametrize("army", sample_armies(), ids=lambda army: army.name)
def test_a_sample_army_is_legal_and_shows_every_rule(army):
    models = [model for unit in army.units for model in unit.models]
    weapons = [weapon for model in models for weapon in model.weapons]
    assert check_army(army) == []
    assert 30 <= sum(unit.size for unit in army.units) <= 40
    assert {weapon.type for weapon in weapons} == set(WeaponType)
    assert any(model.casts for model in models)
    assert any(Keyword.CHARACTER in unit.keywords for unit in army.units)
    for weapon in weapons:
        assert amount(weapon.shots).mean * amount(weapon.damage).mean
        assert strength(weapon.strength, 3).mean


def test_the_samples_differ_in_pl_so_roles_need_no_roll_off():
    assert [army.power_level for army in sample_armies()] == [52, 54]
