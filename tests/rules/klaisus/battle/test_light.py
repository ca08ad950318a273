"""The light mode: marks, and attacks on request."""

import pytest
from msgspec.structs import replace

from rules.engine.action import Action
from rules.klaisus.armies import WeaponType
from rules.klaisus.attacks import Need
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.apply import apply
from rules.klaisus.battle.commands import Attack, EndPhase, EndTurn, Losses, MarkLosses, SetMode
from rules.klaisus.battle.endings import offered_winner
from rules.klaisus.battle.game import KLAISUS
from rules.klaisus.battle.light.attacks import plan
from rules.klaisus.battle.state import AttackKind, CarryOver, MoveKind, Status
from rules.klaisus.muster import Scenario
from rules.klaisus.phases import Phase
from rules.klaisus.volleys import save_against
from tests.rules.klaisus.battle.table import TROOPER, A, D, Table, gun, psyker, skirmish, squad

LEADER = replace(TROOPER, name="Leader", leadership=8, save=3)
CANNON = gun("Cannon", WeaponType.HEAVY, shots="2")
FIGHT, OVERWATCH = AttackKind.FIGHT, AttackKind.OVERWATCH


def light(scenario=Scenario.OWN, *armies, **more):
    return Table(scenario, *armies, **more).play(SetMode(True)).play(cmd.Deploy())


def raid(**more):
    """The Cache, once the Attacker has come on unseen."""
    return light(Scenario.THE_CACHE, **more).play(EndPhase())


def events(table, kind):
    return [event for event in table.log[-1][2] if isinstance(event, kind)]


def test_a_turn_with_nothing_to_record_ends_without_a_question():
    table = light(Scenario.OWN, [squad(), psyker()], [squad(), psyker()]).play(EndTurn())
    assert (table.moment, table.asked) == ((1, D, Phase.MOVEMENT), {})


@pytest.mark.parametrize("kind", [MoveKind.ADVANCE, MoveKind.FALL_BACK])
def test_a_carrier_advances_or_falls_back_without_a_question(kind):
    table = light(Scenario.DEATH_RUN).play(cmd.Move("a1", kind, rolled_at_table=True))
    assert (table.state.units["a1"].activity.move, table.asked) == (kind, {})


def test_the_app_rolls_an_advance_that_the_table_did_not():
    assert light().play(cmd.Move("a1", MoveKind.ADVANCE), "5").last(ev.Moved).inches == 11


def test_losses_take_the_rank_and_file_then_wound_the_next_model():
    table = light(Scenario.OWN, None, [squad(3, LEADER, wounds=2)])
    assert table.play(MarkLosses("d1", Losses(3))).wounds("d1") == [2, 1, 0, 1]
    assert table.play(MarkLosses("d1", Losses(2, ("d1.4",)))).wounds("d1") == [2, 0, 0, 0]


@pytest.mark.parametrize(
    ("losses", "code"),
    [
        (Losses(0), "losses"),
        (Losses(-1), "losses"),
        (Losses(4), "losses"),
        (Losses(1, ("a1.1",)), "unknown-model"),
    ],
)
def test_impossible_losses_are_refused(losses, code):
    assert light().refusal(MarkLosses("d1", losses)) == code


def test_marked_losses_bring_a_morale_test_as_the_turn_ends():
    table = light(Scenario.OWN, None, [squad(9, LEADER)]).play(MarkLosses("d1", Losses(4)))
    table.play(EndTurn(), "6")
    assert (table.last(ev.MoraleTaken).slain, list(table.asked)) == (4, ["morale"])
    assert [m.status for m in table.state.units["d1"].models].count(Status.FLED) == 2


def test_the_result_is_offered_once_a_side_is_marked_off():
    assert offered_winner(light().play(MarkLosses("d1", Losses(3))).state) is A


def test_the_cache_is_taken_dropped_and_carried_home_on_the_referees_word():
    table = raid()
    assert table.refusal(cmd.Escape()) == "no-carrier"
    assert table.refusal(cmd.TakeCache("s1.1")) == "carrier"
    table.play(cmd.TakeCache("a1.3")).play(MarkLosses("a1", Losses(1)))
    assert table.state.carrier == "a1.3"
    assert table.play(MarkLosses("a1", Losses(1, ("a1.3",)))).state.carrier is None
    assert table.play(EndTurn(), "1").last(ev.AlarmRaised).cause is ev.AlarmCause.CACHE
    ended = table.play(cmd.TakeCache("a1.1")).play(cmd.Escape()).last(ev.AttemptEnded)
    assert (ended.attempt.winner, ended.ending) == (A, ev.Ending.ESCAPED)


def test_ending_a_turn_still_asks_for_reserves_and_spotting():
    table = light(Scenario.THE_CACHE).play(EndTurn(), spotted="a1")
    assert list(table.asked) == ["arrivals", "spotted"]
    assert (table.state.quiet, table.moment) == (False, (1, D, Phase.MOVEMENT))


def test_a_defender_who_goes_on_after_the_alarm_keeps_the_rest_of_the_turn():
    table = raid().play(EndTurn()).play(EndTurn(), spotted="a1", restart="no")
    assert table.moment == (1, D, Phase.PSYCHIC)


def test_roll_offs_are_made_once_and_on_request():
    table = raid().play(EndTurn())
    assert (table.moment, table.state.patrols) == ((1, D, Phase.MOVEMENT), ())
    assert [one.mover for one in table.play(cmd.RollOff(), "52 13").state.patrols] == [A, D]
    assert table.refusal(cmd.RollOff()) == "no-roll-off"


def test_the_length_of_the_battle_is_rolled():
    table = light()
    for _turn in range(9):
        table.play(EndTurn())
    assert table.play(EndTurn(), "2").last(ev.AttemptEnded).ending is ev.Ending.TIME


def test_hold_fast_gives_back_the_fled_but_not_the_marked():
    table = light(Scenario.HOLD_FAST, [squad(10)]).play(MarkLosses("a1", Losses(3)))
    table.play(EndTurn(), "6")
    assert len(table.state.units["a1"].living) == 5
    for _turn in range(4):
        table.play(EndTurn())
    table.play(cmd.TryAgain()).play(cmd.Deploy())
    assert (len(table.state.units["a1"].living), table.state.light) == (7, True)


@pytest.mark.parametrize(
    ("command", "quiet"),
    [
        (MarkLosses("s1", Losses(2), loud=False), True),
        (MarkLosses("s1", Losses(1), loud=True), False),
        (MarkLosses("s1", Losses(1)), False),
        (MarkLosses("a1", Losses(1)), True),
        (Attack("a1", "s1", lost=0), False),
        (Attack("a1", "s1", FIGHT, lost=1), True),
        (Attack("a1", "s1", FIGHT, lost=0), False),
        (cmd.RaiseAlarm(), False),
    ],
)
def test_noise_raises_the_alarm_and_ends_the_attackers_turn(command, quiet):
    state = raid().play(command).state
    assert (state.quiet, state.side) == (quiet, A if quiet else D)


@pytest.mark.parametrize("command", [cmd.RaiseAlarm(), Attack("a1", "s1", lost=1)])
def test_reserves_come_on_before_a_shot_recorded_in_the_movement_phase(command):
    table = light(Scenario.THE_CACHE).play(command)
    assert (table.state.units["a1"].on_table, table.state.side) == (True, D)


def test_all_the_sentries_fire_as_one_unit():
    table = raid(sentries=5).play(MarkLosses("s1", Losses(1), loud=True))
    table.play(EndPhase(), arrivals=()).play(Attack("s2", "a1"), "3331 441 11")
    (fired,) = events(table, ev.Attacked)
    assert KLAISUS.narrate(table.state, fired).text.startswith("Sentries, Rifle: 4 attacks")
    assert table.wounds("a1") == [1, 0, 0]
    assert all(unit.activity.shot for unit in table.state.on_table(D))


@pytest.mark.parametrize(("kind", "dice"), [(OVERWATCH, 2), (FIGHT, 1)])
def test_one_sentry_meets_a_charge_unless_more_are_named(kind, dice):
    table = raid(sentries=5).play(cmd.RaiseAlarm()).play(EndPhase(), arrivals=())
    assert table.play(Attack("s5", "a1", kind), rest=1).pool("hit")[0] == dice


def test_an_attack_is_shared_among_the_sentries_aimed_at():
    table = raid(sentries=5).play(Attack("a1", "s5", sentries=2), "66 66 11  6 6 1")
    assert [(one.target, one.attacks) for one in events(table, ev.Attacked)] == [
        ("s5", 2),
        ("s4", 1),
    ]
    assert len(table.state.on_table(D)) == 3


def test_one_model_divides_its_blows_but_not_its_shots():
    table = light(Scenario.THE_CACHE, [squad(1, attacks="3")]).play(EndPhase())
    assert table.refusal(Attack("a1", "s1", sentries=2)) == "spread"
    assert table.refusal(Attack("a1", "s1", sentries=3)) == "sentries"
    table.play(Attack("a1", "s1", FIGHT, sentries=2), "11 1")
    assert [one.attacks for one in events(table, ev.Attacked)] == [2, 1]


@pytest.mark.parametrize(("slain", "quiet"), [(1, False), (2, True), (3, True)])
def test_any_sentry_that_was_fought_and_lives_raises_the_alarm(slain, quiet):
    fought = Attack("a1", "s5", FIGHT, lost=slain, sentries=2)
    assert raid(sentries=5).play(fought).state.quiet is quiet


@pytest.mark.parametrize(
    ("correction", "this_turn", "slain"),
    [
        (cmd.CorrectModel("d1.10", 1), "no", 3),
        (cmd.CorrectModel("d1.10", 1), "yes", 2),
        (cmd.CorrectModel("d1.1", 0), "no", 3),
        (cmd.CorrectModel("d1.1", 0), "yes", 4),
    ],
)
def test_morale_does_not_count_a_correction_to_an_earlier_turn(correction, this_turn, slain):
    table = light(Scenario.OWN, None, [squad(10)]).play(MarkLosses("d1", Losses(1)))
    table.play(EndTurn()).play(MarkLosses("d1", Losses(3))).play(correction, this_turn=this_turn)
    assert table.play(EndTurn(), "1").last(ev.MoraleTaken).slain == slain


def test_an_attack_gives_what_full_refereeing_gives_with_the_same_dice():
    armies = [squad(2, replace(TROOPER, weapons=(CANNON,)))], [squad(4, LEADER)]
    volleys = (cmd.Volley("Rifle", "d1", half_range=2), cmd.Volley("Cannon", "d1", half_range=0))
    dice = "3312 44 32  43 5 1"
    full = skirmish(Phase.MOVEMENT, *armies).play(cmd.Move("a1")).until(Phase.SHOOTING)
    full.play(cmd.Shoot("a1", volleys=volleys, cover=True), dice)
    told = light(Scenario.OWN, *armies)
    told.play(Attack("a1", "d1", volleys=volleys, cover=True, move=MoveKind.NORMAL), dice)
    steps = ev.Attacked | ev.PoolRolled | ev.Damaged
    assert events(told, steps) == events(full, steps)
    assert told.wounds("d1") == [1, 1, 0, 0, 1]


def test_the_model_named_first_falls_to_rolled_dice_too():
    table = light(Scenario.OWN, [squad(1)], [squad(2, LEADER)])
    assert table.play(Attack("a1", "d1", first=("d1.3",)), "6 6 1").wounds("d1") == [1, 1, 0]


def test_a_plan_gives_each_roll_needed():
    state = light(Scenario.OWN, [squad(2, weapons=(CANNON,))], [squad(4, LEADER)]).state
    planned = plan(Action(state, apply), Attack("a1", "d1", cover=True, move=MoveKind.NORMAL))
    (rolls,) = planned.strike.pools(planned.everyone)
    assert (rolls.volley.weapons, rolls.volley.hit, rolls.wound_needs) == (4, Need(4), (Need(4),))
    saves = [save_against(rolls.volley, target, -CANNON.ap) for target in rolls.targets.values()]
    assert [save.need for save in saves] == [Need(3), Need(2)]


def test_overwatch_and_fights_need_no_charge_on_record():
    table = light().play(Attack("d1", "a1", OVERWATCH), "555555")
    assert table.pool("hit") == (6, 6)
    table.play(Attack("d1", "a1", FIGHT, lost=1))
    assert (table.state.engaged, table.state.phase) == ((("d1", "a1"),), Phase.FIGHT)
    assert table.play(EndTurn()).state.side is D


def test_full_refereeing_asks_who_is_in_combat_and_plays_on():
    table = light(Scenario.OWN, [squad(), squad()], [squad(), squad()]).play(EndPhase())
    table.play(SetMode(False), in_combat=("a2",), engaged=("d2",))
    assert table.state.engaged == (("a2", "d2"),)
    table.until(Phase.FIGHT).play(cmd.Fight("a2"), "111")
    assert table.refusal(EndTurn()) == "not-light"
    assert table.play(SetMode(True)).play(EndTurn()).state.side is D


def test_full_refereeing_asks_whether_a_heavy_weapon_moved():
    table = light(Scenario.OWN, [squad(1, weapons=(CANNON,))]).play(EndPhase())
    table.play(SetMode(False), moved=("a1",)).until(Phase.SHOOTING).play(cmd.Shoot("a1"), "11")
    assert table.pool("hit") == (2, 4)


def test_a_battle_on_the_map_has_no_light_mode():
    table = Table()
    table.state = replace(table.state, on_map=True)
    assert table.refusal(SetMode(True)) == "on-map"


def test_the_won_reroll_can_be_spent_at_the_table_once():
    table = light(reroll=True).play(cmd.SpendReroll(A))
    assert table.state.players[A].reroll is CarryOver.NONE
    assert table.refusal(cmd.SpendReroll(A)) == "no-reroll"
