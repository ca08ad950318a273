import pytest

from rules.klaisus.missions import mission_for
from rules.klaisus.muster import OwnRules, Scenario, Side


@pytest.mark.parametrize(
    ("scenario", "stronger", "first", "special"),
    [
        (Scenario.THE_CACHE, "attacks", "Attacker", "Sentries"),
        (Scenario.DEATH_RUN, "defends", "Attacker", "Carrying the Cache"),
        (Scenario.HOLD_FAST, "defends", "Defender", "Controlling the Cache"),
    ],
)
def test_each_mission_has_its_own_roles_first_turn_and_rules(scenario, stronger, first, special):
    orders = mission_for(scenario).briefing()
    assert f"The higher PL {stronger}" in orders.roles
    assert orders.first_turn == f"The {first} goes first."
    assert orders.special_rules[0].title == special


def test_a_groups_own_mission_is_briefed_from_the_parts_that_it_chose():
    own = OwnRules(
        objective="Hold the gate.\n\n100% of it.",
        first_turn=Side.DEFENDER,
        reserves=(Side.DEFENDER,),
        sentries=True,
        rounds=4,
    )
    orders = mission_for(Scenario.OWN, own).briefing()
    assert orders.victory[:2] == ("Hold the gate.", "100% of it.")
    assert orders.first_turn == "The Defender goes first."
    assert orders.reserves[0] == "The Defender may hold units in Reserve."
    assert orders.length == "The battle lasts 4 rounds."
    assert "Sentries" in [section.title for section in orders.sections]


def test_parts_that_a_mission_leaves_out_are_not_mentioned():
    orders = mission_for(Scenario.OWN, OwnRules()).briefing()
    assert not {"Reserves", "Sentries"} & {section.title for section in orders.sections}
    assert "Round 7 is the last." in orders.length
