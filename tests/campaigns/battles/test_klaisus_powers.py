"""Command points, powers and reminders on the Klaisus screen."""

import pytest
from django.urls import reverse
from msgspec.structs import replace

from campaigns.battles import history, log, repairs
from campaigns.battles.templatetags.battle_log import digest
from rules.engine.game import Line
from rules.engine.questions import counted
from rules.engine.responders import likely_answer
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle.events.powers import Core
from rules.klaisus.battle.state import CarryOver
from rules.klaisus.effects.rules import Power, Reminder, Rule, Stratagem
from rules.klaisus.phases import Phase
from tests.campaigns.battles.moon import every_die, play
from tests.campaigns.battles.offers import refusals
from tests.campaigns.battles.table import tap
from tests.campaigns.battles.test_klaisus_screen import HASTE
from tests.campaigns.battles.test_presence import attend
from tests.rules.klaisus.battle.table import A, D, skirmish, squad
from tests.rules.klaisus.battle.test_powers import VEIL, on_a_map, seer
from tests.rules.klaisus.battle.test_stratagems import CHARGE, STEADY, UNARMED, knowing

OFFER = "Re-roll a die of the last roll"
DREAD = Power(name="Dread <i>", warp_charge=7, reminders=(Reminder("The foe <b>quails."),))


@pytest.fixture
def client(signed_in, player):
    return signed_in(player)


@pytest.fixture
def begun(group, player):
    def start(table, **settings):
        return log.start_battle(group, "klaisus", "Raid", table.state, {A: player}, **settings)

    return start


@pytest.fixture
def failed_charge(begun):
    battle = begun(skirmish(Phase.CHARGE, defenders=UNARMED))
    play(battle, CHARGE, face=3)
    return battle


def page(client, battle, **chosen):
    return client.get(battle.get_absolute_url(), chosen).text


def test_a_die_of_a_finished_charge_is_rerolled_and_the_other_stands(
    client, failed_charge, monkeypatch
):
    battle = failed_charge
    monkeypatch.setattr(log, "roll_dice", every_die(5))
    assert OFFER in page(client, battle)
    assert "Spend 1 CP" in tap(client, battle, interrupt="").text
    shown = tap(client, battle, option="3").text

    state = history.state_of(battle)
    assert (state.players[A].command_points, state.units["a1"].activity.charged) == (2, ("d1",))
    assert "Red spends 1 CP: Re-roll one die." in shown
    assert OFFER not in shown
    assert not repairs.repair(battle)


def test_declining_the_reroll_leaves_the_dice_as_they_were(client, failed_charge):
    before = history.state_of(failed_charge)
    tap(client, failed_charge, interrupt="")
    tap(client, failed_charge, option="keep")
    assert history.pending_of(failed_charge) is None
    assert history.state_of(failed_charge) == before


def test_the_question_of_a_reroll_cannot_drop_the_action_by_a_slip(client, failed_charge):
    asking = tap(client, failed_charge, interrupt="").text
    assert ("Keep the dice" in asking, "Cancel this action" in asking) == (True, False)


@pytest.mark.parametrize("answer", ["keep", "3"])
def test_a_roll_is_stopped_only_once(client, failed_charge, monkeypatch, answer):
    monkeypatch.setattr(log, "roll_dice", every_die(1))
    tap(client, failed_charge, interrupt="")
    assert "too late" in tap(client, failed_charge, interrupt="").text
    tap(client, failed_charge, option=answer)
    assert "too late" in tap(client, failed_charge, interrupt="").text


def test_the_log_tells_a_reroll_from_an_undo(client, failed_charge):
    tap(client, failed_charge, interrupt="")
    tap(client, failed_charge, option="keep")
    told = client.get(reverse("battles:log", args=[failed_charge.pk])).text
    assert all(words in told for words in ("Before the re-roll", "Stopped to re-roll a die"))
    assert not any(words in told for words in ("Undone", "Went back"))


def test_an_attack_that_the_app_rolled_points_to_being_asked(client, begun):
    battle, pointer = begun(skirmish(Phase.SHOOTING)), "Re-roll during an attack"
    assert pointer not in page(client, battle)
    play(battle, cmd.Shoot("a1", "d1"))
    assert pointer in page(client, battle)
    play(battle, *(cmd.OfferCommandReroll(side, CarryOver.KEY_ROLLS) for side in (A, D)))
    play(battle, cmd.EndPhase(), cmd.Charge("a1", ("d1",)))
    assert pointer not in page(client, battle)


def test_an_undo_does_not_reopen_an_earlier_roll(client, failed_charge):
    play(failed_charge, cmd.MortalWounds("d1", "D3"))
    assert OFFER not in tap(client, failed_charge, undo="").text
    assert "too late" in tap(client, failed_charge, interrupt="").text


def test_real_dice_are_rerolled_between_two_questions(client, begun):
    battle = begun(skirmish(Phase.SHOOTING), app_dice=False)
    log.submit(battle, cmd.Shoot("a1", "d1"), responders=[likely_answer])
    log.answer(battle, counted(1))
    assert OFFER in page(client, battle).partition("Read the rule")[0]
    assert "Successes on 3+: 1 of 3." in tap(client, battle, interrupt="").text
    tap(client, battle, option="spend")
    tap(client, battle, count="1")
    asked = history.pending_of(battle).outcome.question
    assert (asked.key.partition(":")[0], len(asked.dice)) == ("wound", 2)


def test_only_its_player_spends_a_sides_command_points(signed_in, client, begun, group, add_member):
    table = knowing(skirmish(Phase.CHARGE, defenders=UNARMED), Stratagem(effects=(STEADY,)))
    battle, rival = begun(table), add_member(group, "Rival")
    battle.seats.create(side=D, player=rival)
    play(battle, CHARGE, face=3)
    attend(client, battle)
    other, version = signed_in(rival), battle.version
    assert "That is for Player" in tap(other, battle, interrupt="").text
    for command in (cmd.UseStratagem(A, 0), cmd.UseCoreStratagem(A, Core.REROLL)):
        assert "That is for Player" in tap(other, battle, command).text
    assert (battle.version, refusals(other, battle)) == (version, [])


@pytest.mark.parametrize("light", [False, True])
def test_a_psyker_lists_its_powers_and_an_unread_one_shows_its_text(client, begun, light):
    table = skirmish(Phase.PSYCHIC, [seer(powers=(VEIL, DREAD))])
    battle = begun(table.play(cmd.SetMode(light)) if light else table)
    offered = page(client, battle, **({"panel": "unit", "unit": "a1"} if light else {}))
    assert all(part in offered for part in ("Veil", "6+ · 12″", "Dread &lt;i&gt;", "Other power"))

    play(battle, cmd.Cast("a1", DREAD.name))
    assert "The foe &lt;b&gt;quails." in page(client, battle)
    tap(client, battle, panel="inflict", unit="d1", amount="2", reason=DREAD.name)
    assert len(history.state_of(battle).units["d1"].living) == 1


def test_a_rule_that_many_units_have_is_one_reminder(client, begun):
    drill = Rule(name="Drill", reminders=(Reminder("Lay smoke.", Phase.SHOOTING),))
    battle = begun(skirmish(Phase.SHOOTING, [replace(squad(), abilities=(drill,))] * 5))
    shown = page(client, battle)
    assert (shown.count("Lay smoke."), "5 units" in shown) == (1, True)
    form = page(client, battle, panel="apply", unit="a1", name="Drill", side=A)
    assert 'value="Drill"' in form
    tap(client, battle, panel="apply", unit="d1", **HASTE | {"name": "Drill", "side": A})
    assert [given.name for given in history.state_of(battle).units["d1"].given] == ["Drill"]
    play(battle, cmd.EndPhase())
    assert "Lay smoke." not in page(client, battle)


def test_a_save_against_the_app_is_rerolled_and_the_app_plays_on(client, begun, monkeypatch):
    table = on_a_map(skirmish(Phase.MOVEMENT).until(Phase.SHOOTING, D), d1=14)
    battle = begun(table, automatic=[D])
    monkeypatch.setattr(log, "roll_dice", lambda q: every_die(1 if q.player == A else 4)(q))
    assert OFFER in tap(client, battle, app="step").text
    assert history.state_of(battle).units["a1"].living == ()

    monkeypatch.setattr(log, "roll_dice", every_die(6))
    tap(client, battle, interrupt="")
    tap(client, battle, option="spend")
    assert len(history.state_of(battle).units["a1"].living) == 1
    assert (history.recent(battle, 1)[0].played_for, history.head_of(battle).paused) == (D, False)


def test_a_few_long_lines_are_folded_like_many_short_ones():
    told = [Line("Fires.", telling=True), Line("A long rule. " * 30), Line("Hits.")]
    assert digest(told, "")["gist"] == [told[0], told[2]]
    assert digest(told[::2], "")["gist"] == []
