"""The referee's word outranks the map, and the same facts play alike with or without one."""

import pytest
from msgspec.structs import replace

from rules.engine.questions import Topic
from rules.klaisus.battle import events as ev
from rules.klaisus.battle import overview
from rules.klaisus.battle.commands import (
    Cast,
    Charge,
    EndPhase,
    Fight,
    MeasureByHand,
    Move,
    Shoot,
    Volley,
)
from rules.klaisus.layout import INCH, Point
from rules.klaisus.muster import Scenario
from rules.klaisus.phases import Phase
from tests.rules.klaisus.battle.ruler import HERE, alter, battle, east, ruin, south_of, stand, west
from tests.rules.klaisus.battle.table import A, D, psyker, squad
from tests.rules.klaisus.battle.test_measured import FAR, ONE, TOUGH, carrying, duel, shots

WALL = ruin(25 * INCH, blocks_sight=True)


def test_the_referee_lets_a_model_on_high_ground_see_over_a_wall():
    table = duel(east(20), [WALL]).play(MeasureByHand())
    assert overview.can_act(table.state)
    assert not shots(table)
    assert table.asked["range"].likely == "none"
    assert table.play(Shoot("a1", "d1"), "1", range="all").last(ev.Attacked).attacks == 1


def test_the_app_measures_again_when_the_referee_hands_back():
    table = duel(east(20)).play(MeasureByHand()).play(MeasureByHand(by_hand=False))
    assert shots(table) == [(1, False)]
    assert "range" not in table.asked


def test_a_divided_unit_is_offered_as_measured():
    table = battle(Phase.SHOOTING, [squad(3)], [ONE])
    stand(table, a1=[east(25), east(24), east(12)], d1=HERE).play(MeasureByHand())
    assert shots(table) == [(3, False)]
    first = table.asked["range"].options[0]
    assert first.value == table.asked["range"].likely
    assert first.hint == "1 × Rifle, at half range; 1 × Rifle"


def test_the_referee_rules_that_a_sentry_spots_nobody():
    table = battle(Phase.MOVEMENT, [ONE], [ONE], Scenario.THE_CACHE, sentries=1)
    stand(table, a1=HERE, s1=east(2)).play(MeasureByHand())
    assert table.play(EndPhase(), spotted="none").state.quiet
    assert table.asked["spotted"].likely == "a1"


def test_what_a_command_states_wins_over_the_map():
    volley = Volley("Rifle", "d1", models=1, half_range=1)
    assert shots(duel(east(30), [WALL]), Shoot("a1", volleys=(volley,), cover=True)) == [(2, True)]
    table = duel(east(4), phase=Phase.CHARGE).play(Charge("a1", ("d1",), needed=9), "11 44")
    assert not table.last(ev.ChargeRolled).reached


def firefight():
    table = battle(Phase.SHOOTING, [squad(3)], [psyker(), ONE])
    places = {"a1": [west(13), east(11), east(25)], "d1": HERE, "d2": Point(100, 100)}
    return stand(table, [ruin(HERE.x + INCH)], **places), Shoot("a1", "d1")


def smite():
    table = battle(Phase.PSYCHIC, [psyker()], [psyker(), TOUGH, psyker()])
    return stand(table, a1=HERE, d1=east(25), d2=west(10), d3=east(20)), Cast("a1")


def charge():
    return duel(east(6), attacker=TOUGH, phase=Phase.CHARGE), Charge("a1", ("d1",))


def melee():
    table = stand(battle(Phase.FIGHT, [squad(2)], [TOUGH]), a1=[east(0), east(9)], d1=HERE)
    return alter(table, engaged=(("a1", "d1"),)), Fight("a1")


def intervention():
    return duel(east(2), defender=psyker(), phase=Phase.CHARGE), EndPhase()


def homecoming():
    table = stand(carrying(Scenario.THE_CACHE, "entry", 6, 0), s1=FAR)
    return table, Move("a1", places={"a1.1": south_of(table.state.layout.entry, 2)})


def breakout():
    return carrying(Scenario.DEATH_RUN, "exit", 5, 0), Move("a1")


def capture():
    table = battle(Phase.MORALE, [ONE], [ONE], Scenario.HOLD_FAST, side=D)
    return stand(table, a1=FAR, d1=table.state.layout.cache), EndPhase()


@pytest.mark.parametrize(
    "scene", [firefight, smite, charge, melee, intervention, homecoming, breakout, capture]
)
def test_a_referee_who_accepts_every_preselected_answer_agrees_with_the_app(scene):
    table, command = scene()
    measured = table.run(command, rest=3)
    assert not any(getattr(q, "topic", None) is Topic.GEOMETRY for q in table.asked.values())
    by_hand = table.play(MeasureByHand()).run(command, rest=3)
    assert any(getattr(q, "topic", None) is Topic.GEOMETRY for q in table.asked.values())
    assert measured.done
    assert by_hand.events == measured.events


def test_a_battle_on_a_map_and_one_without_agree_on_the_same_facts_and_dice():
    armies = [squad(2), psyker()], [squad(1, wounds=20)]
    plain, mapped = battle(Phase.PSYCHIC, *armies), battle(Phase.PSYCHIC, *armies)
    beside = Point(east(6).x, HERE.y + 150)
    stand(mapped, [ruin(HERE.x - 2 * INCH)], a1=[east(6), beside], a2=east(16), d1=HERE)
    turn = [
        (Cast("a2"), {"closest": "d1"}),
        (EndPhase(), {}),
        (Shoot("a1", "d1"), {"range": "half", "cover": "all"}),
        (Shoot("a2", "d1"), {"range": "all", "cover": "all"}),
        (EndPhase(), {}),
        (Charge("a1", ("d1",)), {"stand": "usual", "charge_distance": 5}),
        (EndPhase(), {}),
        (Fight("a1"), {"fighters": "all", "engaged": ("d1",)}),
    ]
    for command, facts in turn:
        face = 3 if isinstance(command, Cast) else 4
        plain.play(command, rest=face, **facts)
        mapped.play(command, rest=face)
        story = [
            replace(event, covered=None) if isinstance(event, ev.Moved) else event
            for event in mapped.log[-1][2]
            if not isinstance(event, ev.Placed)
        ]
        assert story == list(plain.log[-1][2])
    assert mapped.moment == plain.moment == (1, A, Phase.FIGHT)
    assert mapped.wounds("d1") == plain.wounds("d1") != [20]
