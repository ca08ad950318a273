from random import Random

import pytest
from msgspec.structs import replace

from rules.engine.questions import INTERRUPTION, Answer, Roll, counted
from rules.engine.responders import app_dice, likely_answer
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.events.powers import Core, CoreStratagemUsed, StratagemUsed
from rules.klaisus.battle.fights import next_to_fight
from rules.klaisus.battle.game import KLAISUS
from rules.klaisus.battle.state import CarryOver
from rules.klaisus.battle.stratagems import may_fight_next
from rules.klaisus.effects.effect import Effect, Reach, Until, When, Whom
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.rules import Reminder, Stratagem
from rules.klaisus.phases import Phase
from tests.rules.klaisus.battle.table import A, D, skirmish, squad

CHARGE = cmd.Charge("a1", ("d1",), needed=8)
UNARMED = [squad(weapons=())]
STEADY = Effect(Kind.HIT_MODIFIER, "1", until=Until.END_OF_PHASE)


def points(table, side=A):
    return table.state.players[side].command_points


def opening(outcome):
    """Who may interrupt, and the answers that do so."""
    found = [(n, a.open_to) for n, a in enumerate(outcome.answers, 1) if isinstance(a.open_to, str)]
    assert len(found) <= 1
    return (found[0][1], (*outcome.answers[: found[0][0]], INTERRUPTION)) if found else (None, ())


def knowing(table, *stratagems, side=A):
    players = table.state.players
    player = replace(players[side], stratagems=stratagems)
    table.state = replace(table.state, players={**players, side: player})
    return table


def test_a_failed_charge_asks_nothing_and_may_be_interrupted_to_reroll_one_die():
    table = skirmish(Phase.CHARGE, defenders=UNARMED)
    failed = table.run(CHARGE, "15")
    side, answers = opening(failed)
    assert (failed.done, side, list(table.asked)) == (True, A, ["charge"])

    offer = KLAISUS.run(table.state, CHARGE, answers).question
    assert [option.value for option in offer.options] == ["keep", "1", "5"]
    answers += (Answer(offer.key, ("1",)), Answer("charge:bought", (4,)))
    outcome = KLAISUS.run(table.state, CHARGE, answers, [likely_answer])

    assert CoreStratagemUsed(A, Core.REROLL, 2, was=1, now=4) in outcome.events
    assert outcome.state.units["a1"].activity.charged == ("d1",)
    assert opening(outcome) == (None, ())


def test_a_roll_can_be_interrupted_only_until_other_dice_are_rolled():
    table, shot = skirmish(Phase.SHOOTING), cmd.Shoot("a1", "d1")

    def after(*figures):
        left = list(figures)

        def respond(question):
            if isinstance(question, Roll):
                return counted(left.pop(0)) if left else None
            return likely_answer(question)

        return opening(KLAISUS.run(table.state, shot, (), [respond]))[0]

    assert [after(2), after(2, 2), after(2, 2, 1)] == [A, None, D]


def test_a_die_is_not_rerolled_twice_nor_without_a_command_point():
    won = skirmish(Phase.CHARGE, defenders=UNARMED, reroll=True)
    assert opening(won.run(CHARGE, "15 1", spend="1"))[0] is None
    assert opening(won.run(CHARGE, "15"))[0] == A
    won.play(cmd.ChangeCommandPoints(A, -3))
    assert opening(won.run(CHARGE, "15"))[0] is None


def test_a_player_may_ask_to_be_offered_the_reroll_within_an_attack():
    table = skirmish(Phase.SHOOTING).play(cmd.OfferCommandReroll(A, CarryOver.KEY_ROLLS))
    assert table.run(cmd.Shoot("a1", "d1"), "111").done
    table.play(cmd.OfferCommandReroll(A, CarryOver.EVERY_ROLL))
    table.play(cmd.Shoot("a1", "d1"), "111 6 6 1", buy="spend")
    assert (points(table), table.wounds("d1").count(0)) == (2, 1)


@pytest.mark.parametrize("seed", range(20))
def test_command_points_never_change_the_questions_and_an_interruption_keeps_every_die(seed):
    table, shot = skirmish(Phase.SHOOTING), cmd.Shoot("a1", "d1")
    rich = KLAISUS.run(table.state, shot, (), [app_dice(Random(seed)), likely_answer])
    assert KLAISUS.run(table.state, shot, rich.answers) == rich
    if answers := opening(rich)[1]:
        assert KLAISUS.run(table.state, shot, answers).question.key.endswith(":buy")
        assert len(answers) == len(rich.answers) + 1
    table.play(cmd.ChangeCommandPoints(A, -3)).play(cmd.ChangeCommandPoints(D, -3))
    assert KLAISUS.run(table.state, shot, rich.answers).events == rich.events


def test_a_unit_fights_next_once_after_each_enemy_charger():
    table = skirmish(Phase.CHARGE, [squad(), squad()], UNARMED * 2)
    table.play(CHARGE, "66").play(cmd.Charge("a2", ("d2",), needed=2), "66").until(Phase.FIGHT)
    bought = cmd.UseCoreStratagem(D, Core.FIGHT_NEXT, "d2")
    assert table.refusal(bought) == "not-next"

    table.play(cmd.Fight("a1", "d1"), rest=1).play(bought)
    assert [unit.id for unit in next_to_fight(table.state)] == ["d2"]
    assert (points(table, D), may_fight_next(table.state, D)) == (1, ())
    table.play(cmd.Fight("d2", "a2"), rest=1)
    assert [unit.id for unit in next_to_fight(table.state)] == ["a2"]


def test_two_points_pass_a_morale_test_before_it_is_rolled():
    table = skirmish(Phase.SHOOTING, defenders=[squad(6)]).play(cmd.MortalWounds("d1", "4"))
    bought = cmd.UseCoreStratagem(D, Core.PASS_MORALE, "d1")
    table.until(Phase.MORALE)
    assert table.refusal(replace(bought, side=A)) == "not-own"
    assert table.run(cmd.TakeMorale("d1"), "6").state.units["d1"].living == ()

    table.play(bought)
    assert table.refusal(bought) == "command-points"
    table.play(cmd.EndPhase())
    assert (points(table, D), len(table.state.units["d1"].living)) == (1, 2)

    rolled = skirmish(Phase.SHOOTING, defenders=[squad(9)]).play(cmd.MortalWounds("d1", "4"))
    assert rolled.until(Phase.MORALE).play(cmd.TakeMorale("d1"), "4").refusal(bought) == "no-test"


def test_an_army_stratagem_gives_its_effects_to_a_unit_that_has_its_keywords():
    effect = replace(STEADY, when=When(has=(("SCOUT",),)))
    aim = Stratagem(name="Steady aim", cost=2, phase=Phase.SHOOTING, effects=(effect,))
    scouts = squad(keywords=("INFANTRY", "SCOUT"))
    table = knowing(skirmish(Phase.MOVEMENT, [squad(), scouts, scouts]), aim)
    assert table.refusal(cmd.UseStratagem(A, 0)) == "wrong-phase"
    assert table.refusal(cmd.UseStratagem(A, 1)) == "unknown-stratagem"

    table.until(Phase.SHOOTING).play(cmd.UseStratagem(A, 0), stratagem_user="a3")
    assert [option.value for option in table.asked["stratagem_user"].options] == ["a2", "a3"]
    assert table.last(StratagemUsed) == StratagemUsed(A, "Steady aim", 2, 1, "a3")
    assert [given.name for given in table.state.units["a3"].given] == ["Steady aim"]
    assert table.refusal(cmd.UseStratagem(A, 0)) == "command-points"
    assert not table.until(Phase.CHARGE).state.units["a3"].given


def test_a_stratagem_wounds_in_the_enemys_turn_and_its_owner_rolls():
    blast = Effect(Kind.SUFFERS_MORTAL_WOUNDS, "D3", to=Reach(whom=Whom.CHOSEN, enemy=True))
    mines = Stratagem(name="Mines", effects=(blast,), reminders=(Reminder("It also halts."),))
    table = knowing(skirmish(Phase.MOVEMENT, [squad(), squad()]), mines, side=D)
    table.play(cmd.UseStratagem(D, 0), "2", recipient="a2")
    assert table.last(ev.MortallyWounded) == ev.MortallyWounded("a2", 2, "Mines")
    assert (table.asked["mortal"].player, "stratagem_user" in table.asked) == (D, False)
    assert table.state.announced.text == "It also halts."


def test_a_stratagem_that_nobody_could_receive_costs_nothing():
    tanks = Reach(whom=Whom.CHOSEN, keywords=(("VEHICLE",),))
    table = knowing(skirmish(Phase.MOVEMENT), Stratagem(effects=(replace(STEADY, to=tanks),)))
    assert table.refusal(cmd.UseStratagem(A, 0)) == "no-user"


def test_in_the_light_mode_a_stratagem_lasts_for_the_attack_of_its_phase():
    aim = Stratagem(name="Steady aim", phase=Phase.SHOOTING, effects=(STEADY,))
    table = knowing(skirmish(Phase.MOVEMENT), aim).play(cmd.SetMode(True)).play(cmd.EndPhase())
    table.play(cmd.UseStratagem(A, 0)).play(cmd.Attack("a1", "d1"), rest=1)
    assert table.pool("hit") == (3, 2)
    table.play(cmd.UseCoreStratagem(D, Core.REROLL)).play(cmd.UseCoreStratagem(D, Core.FIGHT_NEXT))
    assert points(table, D) == 0
