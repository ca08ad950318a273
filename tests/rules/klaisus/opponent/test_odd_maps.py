"""The opponent on a group's own mission, on a narrow table full of blocking ruins."""

from random import Random

import pytest

from rules.klaisus.battle.opening import begin
from rules.klaisus.layout import INCH, Circle, Layout, Point, Rectangle, Ruin
from rules.klaisus.map_checks import map_faults
from rules.klaisus.muster import Force, Muster, OwnRules, Scenario, Side
from rules.klaisus.samples import sample_armies
from rules.klaisus.simulation import SIMULATOR

GORGE = Layout(
    width=24 * INCH,
    height=72 * INCH,
    attacker_zone=Rectangle(0, 0, 24 * INCH, 18 * INCH),
    defender_zone=Circle(Point(12 * INCH, 60 * INCH), 14 * INCH),
    ruins=tuple(
        Ruin(Rectangle(x * INCH, y * INCH, 5 * INCH, 2 * INCH), blocks_sight=True)
        for x in (1, 9, 17)
        for y in (22, 32, 42)
    ),
)

pytestmark = pytest.mark.slow


def test_it_plays_a_groups_own_mission_to_its_last_round():
    assert not map_faults(Scenario.OWN, GORGE)
    defender, attacker = (Force(player=army.name, army=army) for army in sample_armies())
    own = OwnRules(first_turn=Side.DEFENDER, reserves=tuple(Side), rounds=2)
    state = begin(
        Muster(
            scenario=Scenario.OWN,
            own=own,
            layout=GORGE,
            attacker=attacker,
            defender=defender,
            on_map=True,
        )
    )
    verdict = SIMULATOR.verdict(state, SIMULATOR.strategies(state), Random(0))
    assert (verdict.failure, verdict.rounds) == (None, 2)
