"""Slain models that return, wounds regained, and units that arrive later."""

import pytest
from msgspec.structs import replace

from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.checks import ids
from rules.klaisus.battle.opening import begin
from rules.klaisus.battle.placing import faults
from rules.klaisus.battle.state import Status
from rules.klaisus.effects.effect import Effect, Reach, Until, Whom
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.layout import INCH
from rules.klaisus.muster import Scenario
from rules.klaisus.phases import Phase
from rules.klaisus.table.compass import ring
from rules.klaisus.table.distances import COHERENCY, ENGAGEMENT, any_within
from tests.rules.klaisus.battle.gifted import gifted, leader, told
from tests.rules.klaisus.battle.ruler import HERE, RADIUS, east, stand, west
from tests.rules.klaisus.battle.table import A, D, Table, muster, skirmish, squad

RETURNS = Effect(Kind.MODELS_RETURN, "5")
AMBUSHERS = gifted(squad(), Effect(Kind.ARRIVES_LATER, "9"))


def lose(table, *models, fled=False):
    for model in models:
        table.play(cmd.CorrectModel(model, 0, fled))
    return table


def undying(count=5):
    return gifted(squad(count, leadership=12), RETURNS)


@pytest.mark.parametrize("light", [False, True])
def test_the_slain_return_on_their_roll_but_not_those_that_fled(light):
    table = skirmish(Phase.CHARGE, None, [undying()])
    lose(lose(table, "d1.1", "d1.2", "d1.3"), "d1.4", fled=True)
    if light:
        table.play(cmd.SetMode(light=True))
    table.play(cmd.EndTurn() if light else cmd.EndPhase(), "564")
    unit = table.state.units["d1"]
    assert [model.status for model in unit.models[2:4]] == [Status.SLAIN, Status.FLED]
    assert (len(unit.living), unit.activity.slain) == (3, 0)
    assert told(table)[-3:] == [
        "In force on Squad: Gift.",
        "Slain models return on 5+: 2 of 3.",
        "2 models return to Squad.",
    ]


def test_a_unit_that_is_wiped_out_stays_so():
    table = lose(skirmish(Phase.CHARGE, None, [undying(1), squad()]), "d1.1")
    assert table.play(cmd.EndPhase()).wounds("d1") == [0]


def test_those_lost_in_an_earlier_attempt_do_not_return():
    table = lose(Table(Scenario.HOLD_FAST, [undying()]).until(Phase.MOVEMENT, D), "a1.1", "a1.2")
    table.play(cmd.EndBattle(A)).play(cmd.TryAgain()).until(Phase.MOVEMENT, D)
    lose(table, "a1.5").until(Phase.MOVEMENT, A, rest=6, control="attacker")
    assert table.pool("return") == (1, 5)
    assert table.play(cmd.EndBattle(A)).state.attempts[-1].survivors == ((3,),)


def test_on_a_map_they_stand_in_coherency_and_clear_of_the_enemy():
    table = skirmish(Phase.CHARGE, [squad(1)], [undying(3)])
    stand(table, a1=east(1, 1), d1=[HERE, west(10), west(12)])
    lose(table, "d1.2", "d1.3").play(cmd.EndPhase(), "66")
    kept, *back = table.state.units["d1"].bases.values()
    assert [any_within([base], [kept], COHERENCY) for base in back] == [True, True]
    assert not any_within(back, table.state.units["a1"].bases.values(), ENGAGEMENT)
    astray = {"d1.2": west(2), "d1.3": west(2, of=west(2))}
    assert [fault.models for fault in faults(table.state, table.asked["place"], astray)] == [
        ("d1.3",)
    ]


def test_a_model_with_no_room_stays_slain():
    table = skirmish(Phase.CHARGE, [squad(8)], [undying(2)])
    stand(table, a1=ring(HERE, 2 * RADIUS + INCH + 9, 8), d1=[HERE, west(10)])
    assert lose(table, "d1.2").play(cmd.EndPhase(), "6").wounds("d1") == [1, 0]


def test_a_carrier_that_returns_has_left_the_cache_where_it_fell():
    table = Table(Scenario.DEATH_RUN, [undying(2)]).until(Phase.MOVEMENT)
    lose(table, table.state.carrier).until(Phase.MOVEMENT, round=2, rest=6)
    assert (table.wounds("a1"), table.state.carrier) == ([1, 1], None)


@pytest.mark.parametrize(
    ("amount", "left", "dice", "wounds"), [("1", 2, "", 3), ("D6", 2, "6", 5), ("D6", 4, "", 5)]
)
def test_wounds_are_regained_up_to_the_models_own(amount, left, dice, wounds):
    table = skirmish(Phase.CHARGE, None, [leader(Effect(Kind.REGAINS_WOUNDS, amount), wounds=5)])
    table.play(cmd.CorrectModel("d1.1", left)).play(cmd.EndPhase(), dice)
    assert table.wounds("d1") == [wounds]
    assert told(table)[-1].startswith(f"Squad regains {wounds - left} wound")


def test_the_referee_is_told_when_there_is_nobody_to_bring_back():
    assert skirmish(Phase.MOVEMENT).refusal(cmd.GiveEffects("a1", "", (RETURNS,))) == "idle-effect"


def test_a_healer_acts_at_once():
    heal = Effect(Kind.REGAINS_WOUNDS, "2", to=Reach(whom=Whom.CHOSEN), until=Until.END_OF_PHASE)
    table = skirmish(Phase.MOVEMENT, [squad(1, wounds=5), leader(heal)])
    table.play(cmd.CorrectModel("a1.1", 1)).play(cmd.UseAbility("a2", 0), recipient="a1")
    assert (table.wounds("a1"), table.state.units["a1"].given) == ([3], ())


def with_the_option(scenario, attackers, defenders=None):
    table = Table()
    table.state = begin(replace(muster(scenario, attackers, defenders), late_arrivals=True))
    return table


@pytest.mark.parametrize("scenario", [Scenario.THE_CACHE, Scenario.DEATH_RUN, Scenario.HOLD_FAST])
def test_nobody_arrives_by_an_ability_in_the_three_missions(scenario):
    table = Table(scenario, [squad(), AMBUSHERS], [AMBUSHERS]).until(Phase.MOVEMENT, round=2)
    keys = {answer.key for _command, answers, _events in table.log for answer in answers}
    assert not {key for key in keys if key.startswith(("held-back", "late-arrivals"))}


def test_in_an_own_mission_a_unit_held_back_arrives_when_its_player_likes():
    table = Table(Scenario.OWN, [squad(), AMBUSHERS]).play(cmd.Deploy(), held_back="a2")
    table.until(Phase.MOVEMENT, round=3, late_arrivals=())
    assert ids(table.state.reserves(A)) == ("a2",)
    table.play(cmd.EndPhase())
    assert table.state.units["a2"].on_table
    assert told(table)[0] == "In force on Squad 2: Gift."


def test_on_a_map_it_is_set_up_beyond_its_distance():
    table = Table(Scenario.OWN, [AMBUSHERS], [squad(1)]).play(cmd.Deploy(), held_back="a1")
    state = stand(table, d1=HERE).play(cmd.EndPhase()).state
    assert table.asked["place"].terms.area.clear == 9 * INCH
    assert not any_within(state.units["a1"].bases.values(), state.units["d1"].bases.values(), 900)


def test_the_option_allows_it_but_not_to_a_defender_before_the_alarm():
    table = with_the_option(Scenario.THE_CACHE, [AMBUSHERS], [AMBUSHERS])
    table.until(Phase.MOVEMENT, round=2)
    assert (table.state.reserves(A), ids(table.state.reserves(D))) == ((), ("d1",))
    table.play(cmd.CorrectAlarm(raised=True)).until(Phase.MOVEMENT, D).play(cmd.EndPhase())
    assert table.last(ev.Moved).unit == "d1"


def test_in_death_run_a_unit_stays_on_the_table_to_carry_the_cache():
    table = with_the_option(Scenario.DEATH_RUN, [AMBUSHERS, AMBUSHERS])
    table.play(cmd.Deploy(), held_back="a2")
    assert [option.value for option in table.asked["held_back"].options] == ["a2"]
    assert table.state.carries(table.state.units["a1"])


def test_giving_wounds_back_to_a_unit_that_has_lost_none_is_refused():
    command = cmd.GiveEffects("a1", "Balm", (Effect(Kind.REGAINS_WOUNDS, "1"),))
    assert skirmish(Phase.SHOOTING).refusal(command) == "idle-effect"
