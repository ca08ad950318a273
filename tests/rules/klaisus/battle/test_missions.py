import pytest
from msgspec.structs import replace

from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.endings import offered_winner
from rules.klaisus.battle.game import KLAISUS
from rules.klaisus.battle.sentries import spotting_range
from rules.klaisus.battle.state import MoveKind
from rules.klaisus.layout import Edge
from rules.klaisus.muster import Scenario
from rules.klaisus.phases import Phase
from tests.rules.klaisus.battle.table import A, D, Table, psyker, squad

END = cmd.EndPhase()


def raid(phase, *args, **more):
    return Table(Scenario.THE_CACHE, *args, **more).until(phase)


def test_ten_sentries_roll_off_in_one_question_and_only_wander():
    table = raid(Phase.CHARGE, sentries=10).play(END, "52 16" + "33" * 8)
    assert [(p.mover, p.inches) for p in table.state.patrols[:3]] == [(A, 5), (D, 6), (None, 0)]
    assert table.refusal(cmd.Move("s1")) == "dozing"


@pytest.mark.parametrize(("level", "inches"), [(5, 3), (6, 6), (10, 6), (11, 9), (19, 9), (20, 12)])
def test_spotting_range_follows_power_level(level, inches):
    table = Table(Scenario.THE_CACHE, [squad(level=level)])
    assert spotting_range(table.state.units["a1"]) == inches


def test_arrivals_can_be_spotted_which_ends_the_attackers_turn():
    table = raid(Phase.MOVEMENT).play(END, spotted="a1")
    assert (table.moment, table.state.quiet) == ((1, D, Phase.MOVEMENT), False)


def test_a_shot_raises_the_alarm_once_the_unit_has_finished():
    table = raid(Phase.SHOOTING).play(cmd.Shoot("a1", "s1"), "611 6 1")
    assert (table.wounds("s1"), table.moment) == ([0], (1, D, Phase.MOVEMENT))


@pytest.mark.parametrize(("dice", "quiet"), [("12", True), ("33 1", False)])
def test_only_a_passed_psychic_test_raises_the_alarm(dice, quiet):
    assert raid(Phase.PSYCHIC, [psyker()]).play(cmd.Cast("a1"), dice).state.quiet is quiet


@pytest.mark.parametrize(("dice", "quiet"), [("611 6 1", True), ("111", False)])
def test_a_sentry_fires_no_overwatch_and_must_be_killed_outright(dice, quiet):
    table = raid(Phase.CHARGE).play(cmd.Charge("a1", ("s1",), 4), "22").until(Phase.FIGHT)
    assert table.play(cmd.Fight("a1"), dice).state.quiet is quiet


def test_a_restarted_turn_is_the_first_after_the_alarm_so_reserves_need_threes():
    table = raid(Phase.CHARGE, None, [squad(), squad()]).until(Phase.MOVEMENT, D)
    assert table.play(END, spotted="a1").moment == (1, D, Phase.MOVEMENT)
    assert [unit.id for unit in table.play(END, "23").state.reserves(D)] == ["d1"]
    assert not table.until(Phase.MOVEMENT, D, 2).play(END).state.reserves(D)


def test_the_defender_may_go_on_with_the_turn_instead():
    table = raid(Phase.CHARGE).until(Phase.MOVEMENT, D).play(END, spotted="a1", restart="no")
    assert table.moment == (1, D, Phase.SHOOTING)


def test_taking_the_cache_raises_the_alarm_at_the_end_of_the_turn_with_no_sentry_left():
    table = raid(Phase.CHARGE, sentries=1).play(cmd.MortalWounds("s1")).until(Phase.MOVEMENT, A, 2)
    assert table.play(cmd.Move("a1"), cache="a1.1").state.quiet
    assert table.play(END).last(ev.AlarmRaised).cause is ev.AlarmCause.CACHE


def test_the_carrier_moves_nine_at_most_falls_last_and_drops_the_cache():
    table = Table(Scenario.DEATH_RUN, [squad(), squad(), squad(keywords=())])
    table.play(cmd.Deploy(carrier="a1.3")).play(cmd.Move("a1", MoveKind.ADVANCE), "6")
    assert (table.last(ev.Moved).inches, table.last(ev.Moved).carrier_inches) == (12, 9)
    assert table.play(cmd.MortalWounds("a1", "2")).state.carrier == "a1.3"
    assert table.play(cmd.MortalWounds("a1")).state.carrier is None
    assert "cache" not in table.play(cmd.Move("a3")).asked
    assert table.play(cmd.Move("a2"), cache="a2.1").state.carrier == "a2.1"


@pytest.mark.parametrize(("face", "edge"), [(3, Edge.NORTH), (4, Edge.SOUTH)])
def test_death_run_rolls_the_defenders_edge(face, edge):
    assert Table(Scenario.DEATH_RUN).until(Phase.MOVEMENT, D, rest=face).state.edge is edge


@pytest.mark.parametrize(("face", "rounds"), [(2, 5), (3, 6), (4, 7)])
def test_random_battle_length(face, rounds):
    table = Table(Scenario.DEATH_RUN).until(Phase.OVER, rest=face)
    assert table.state.attempts[0].rounds == rounds
    assert table.last(ev.LengthRolled).side is (A if rounds == 5 else D)


def test_hold_fast_gives_back_the_fled_and_the_defender_but_not_the_slain_or_the_edge():
    table = Table(Scenario.HOLD_FAST, [squad(wounds=2)]).play(cmd.Deploy(Edge.WEST))
    table.play(cmd.MortalWounds("a1", "3")).play(cmd.CorrectModel("a1.1", 0, fled=True))
    table.play(cmd.MortalWounds("d1")).until(Phase.OVER).play(cmd.TryAgain())
    assert (table.wounds("a1"), table.wounds("d1")) == ([2, 2, 0], [1, 1, 1])
    assert table.state.attempts[0].survivors == ((2,),)
    assert table.refusal(cmd.Deploy(Edge.WEST)) == "edge"


def test_default_reserves_roll_from_round_two_and_passengers_share_the_roll():
    table = Table(Scenario.OWN, [squad(), squad(keywords=("TRANSPORT",))], reserves=(A,))
    table.play(cmd.Deploy(), held=("a1", "a2")).until(Phase.MOVEMENT, A, 2)
    assert len(table.state.reserves(A)) == 2
    assert not table.play(END, "3", passengers="a1").state.reserves(A)


def test_a_side_with_nothing_left_does_not_lose_by_that_alone():
    table = Table(Scenario.HOLD_FAST).play(cmd.Deploy()).play(cmd.MortalWounds("a1", "3"))
    assert (table.state.over, offered_winner(table.state)) == (False, D)


def test_a_carrier_who_flees_drops_the_cache():
    table = Table(Scenario.DEATH_RUN, [squad(4)]).play(cmd.Deploy(carrier="a1.1"))
    table.play(cmd.MortalWounds("a1", "2")).until(Phase.MORALE)
    assert table.run(cmd.TakeMorale("a1"), "6").state.carrier == "a1.1"
    assert table.play(cmd.TakeMorale("a1"), "6", flee="a1.1").state.carrier is None


def test_a_power_that_is_denied_still_raises_the_alarm():
    table = Table(Scenario.OWN, [psyker()], [psyker()])
    table.state = replace(table.state, quiet=True)
    table.until(Phase.PSYCHIC).play(cmd.Cast("a1"), "33 56")
    assert table.last(ev.DenialTried).denied
    assert table.last(ev.AlarmRaised).cause is ev.AlarmCause.POWER


def test_consolidating_is_a_move_that_can_bring_the_cache_home():
    table = raid(Phase.CHARGE).play(cmd.Charge("a1", ("s1",), 4), "22", cache="a1.1")
    table.until(Phase.FIGHT)
    given = table.run(cmd.Fight("a1"), "611 6 1").answers
    assert [answer.key for answer in given].count("near-entry") == 2
    home = (*given[:-1], replace(given[-1], value=("yes",)))
    assert KLAISUS.run(table.state, cmd.Fight("a1"), home).state.attempts[0].winner is A
