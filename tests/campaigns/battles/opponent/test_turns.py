"""The app's turn, step by step."""

import pytest
from msgspec.structs import replace

from campaigns.battles import history, log
from campaigns.battles.records import decode
from rules.crusade.battle import commands as cmd
from rules.crusade.battle.board.commands import StandDown, Turn
from rules.crusade.board.plan import Facing
from rules.crusade.lineup import ALIEN
from rules.engine.questions import Answer, Source
from rules.engine.responders import likely_answer
from rules.klaisus.battle import commands as klaisus
from rules.klaisus.muster import Scenario
from tests.campaigns.battles import moon
from tests.campaigns.battles.hidden import seated
from tests.campaigns.battles.opponent import hall
from tests.campaigns.battles.opponent.hall import ORK, SHOOT, WALK, head, played
from tests.campaigns.battles.table import REX, tap
from tests.campaigns.battles.test_secrets import ambush
from tests.rebuilding import rebuilt


@pytest.fixture
def battle(group, player):
    return hall.start(group, player)


@pytest.fixture
def client(player, signed_in):
    return signed_in(player)


def test_a_step_is_one_entry_and_is_drawn_on_the_board(battle, client, script):
    script(WALK, SHOOT)
    page = tap(client, battle, app="step").text
    assert [(entry.played_for, entry.author) for entry in played(battle)] == [(ALIEN, None)]
    assert "The app · Aliens" in page
    assert "Ork 1 moves." in page
    assert 'd="M2.5 1.5L3.5 1.5L4 1.5"' in page
    assert 'class="hulk-shot" d="M4.5 1.5L6.5 1.5"' in tap(client, battle, app="step").text


def test_the_rest_of_a_move_is_worded_too(battle, client, script):
    script(WALK, cmd.Move(ORK, path=((4, 2),)))
    tap(client, battle, app="step")
    assert "Ork 1 moves 1 square." in tap(client, battle, app="step").text


def test_dull_commands_take_no_tap_of_their_own(battle, client, script):
    script(Turn(ORK, Facing.NORTH), WALK, SHOOT)
    tap(client, battle, app="step")
    assert len(played(battle)) == 2


def test_reading_the_battle_never_makes_the_app_play(battle, client, script):
    script(WALK)
    address = battle.get_absolute_url()
    for suffix in ("", "?app=step", "since/0/", "big-screen/", "log/"):
        assert client.get(address + suffix).status_code == 200
    assert played(battle) == []


def test_two_phones_that_ask_for_the_same_step_get_one(battle, client, referee, signed_in, script):
    script(WALK, SHOOT)
    version = battle.version
    tap(client, battle, app="step", version=version)
    late = tap(signed_in(referee), battle, app="step", version=version)
    assert "not applied" not in late.text
    assert len(played(battle)) == 1


def test_a_double_tap_finishes_one_turn_even_if_a_step_overtook_it(group, player, client, script):
    battle = hall.start(group, player, automatic=[ALIEN, "red"])
    script(WALK, cmd.EndTurn(), cmd.EndTurn())
    version = battle.version
    tap(client, battle, app="step", version=version)
    tap(client, battle, app="turn", version=version)
    assert "not applied" in tap(client, battle, app="turn", version=version).text
    assert [entry.played_for for entry in played(battle)] == [ALIEN, ALIEN]


def test_once_the_app_has_finished_its_whole_turn_is_told(battle, client, script):
    script(WALK, SHOOT, cmd.EndTurn())
    page = tap(client, battle, app="turn").text
    assert "Every step" in page
    assert 'class="hulk-route"' in page
    assert "data-timer" not in page
    assert f"&quot;{ORK}&quot;" not in client.get(battle.get_absolute_url(), {"figure": ORK}).text


def test_a_step_worked_out_on_an_old_state_is_not_stored(battle, script):
    script(WALK, WALK)
    twin = type(battle).objects.get(pk=battle.pk)
    log.play_next(battle)
    with pytest.raises(log.StaleError):
        log.play_next(twin)
    assert len(played(battle)) == 1


def test_a_pause_holds_on_every_device_even_if_a_step_overtook_it(
    battle, client, referee, signed_in, script
):
    script(WALK)
    version = battle.version
    assert "data-timer" in tap(client, battle, app="step").text
    tap(client, battle, app="pause", version=version)
    assert "data-timer" not in signed_in(referee).get(battle.get_absolute_url()).text
    assert "data-timer" in tap(client, battle, app="resume").text


def test_an_undo_takes_back_one_step_and_pauses_the_app(battle, client, script):
    script(WALK, SHOOT)
    tap(client, battle, app="step")
    tap(client, battle, app="step")
    page = tap(client, battle, undo="").text
    assert head(battle).position == played(battle)[0].version
    assert "Paused" in page
    assert "data-timer" not in page


def test_a_turn_is_finished_at_once_and_undone_as_a_whole_without_javascript(group, player, client):
    battle = moon.on_map(group, player, Scenario.HOLD_FAST, [moon.DAWN], [moon.CINDER])
    moon.play(battle, klaisus.Deploy(automatic=True))
    before = history.state_of(battle)
    log.set_automatic(battle, ["attacker", "defender"])
    assert tap(client, battle, app="turn", htmx=False).status_code == 302
    assert history.state_of(battle).side != before.side
    tap(client, battle, app="undo", htmx=False)
    assert history.state_of(battle) == before
    assert rebuilt(battle) == history.cached(battle)


def test_the_app_rolls_its_own_dice_and_waits_for_the_players(group, player, client, script):
    battle = hall.start(group, player, app_dice=False)
    script(cmd.Move(ORK, path=((3, 1), (4, 1), (5, 1))), cmd.Fight(ORK, REX))
    page = tap(client, battle, app="turn").text
    assert history.pending_of(battle).outcome.question.player == "red"
    assert "data-timer" not in page
    assert "Finish or cancel" in tap(client, battle, app="step").text
    while history.pending_of(battle):
        tap(client, battle, faces=[0] * len(history.pending_of(battle).outcome.question.dice))
    rolls = decode(played(battle)[-1].answers, list[Answer])
    assert [roll.source for roll in rolls[:2]] == [Source.APP, Source.PERSON]


def test_cancelling_the_apps_action_pauses_it(group, player, client, script):
    battle = hall.start(group, player, app_dice=False)
    script(cmd.Move(ORK, path=((3, 1), (4, 1), (5, 1))), cmd.Fight(ORK, REX))
    tap(client, battle, app="turn")
    tap(client, battle, cancel="")
    assert (head(battle).pending, head(battle).paused) == (None, True)


def test_the_app_answers_at_once_during_the_players_command(group, player, client):
    battle = moon.on_map(group, player, Scenario.HOLD_FAST)
    log.set_automatic(battle, ["defender"])
    outcome, asked = log.submit(battle, klaisus.Deploy()), set()
    while outcome.question:
        asked.add(outcome.question.player)
        outcome = log.answer(battle, likely_answer(outcome.question))
    assert asked == {"attacker"}
    assert outcome.done


@pytest.mark.parametrize("command", [WALK, cmd.EndTurn()])
def test_nobody_plays_the_apps_pieces(battle, referee, signed_in, command):
    client, version = signed_in(referee), battle.version
    assert "The app plays that side" in tap(client, battle, command).text
    assert battle.version == version
    page = client.get(battle.get_absolute_url(), {"figure": ORK}).text
    assert 'name="command"' not in page


def test_the_app_does_not_play_in_a_persons_turn(group, player, client):
    battle = hall.start(group, player, automatic=["red"])
    assert "not the app&#x27;s turn" in tap(client, battle, app="step").text


def test_a_marine_with_steps_left_can_call_for_the_scan(group, player, client):
    state = ambush()
    battle = seated(group, replace(state, board=replace(state.board, entered=())), player, None)
    log.set_automatic(battle, [ALIEN])
    tap(client, battle, cmd.Move(REX, path=((7, 1),)))
    assert "He has finished" in client.get(battle.get_absolute_url()).text
    assert "The app is playing" in tap(client, battle, StandDown(REX)).text
    tap(client, battle, app="step")
    assert history.state_of(battle).board.scanned == (0,)


@pytest.mark.parametrize("commands", [(), (cmd.Move("nobody"),), (object(),)])
def test_an_app_with_no_move_leaves_the_battle_whole(battle, client, script, caplog, commands):
    script(*commands)
    before = battle.state
    page = tap(client, battle, app="step").text
    assert "could not find a move" in page
    assert 'name="take" value="alien"' in page
    assert f"could not play alien in battle {battle.pk}" in caplog.text
    assert (battle.state, head(battle).paused) == (before, True)


def test_a_bad_answer_of_the_app_loses_nothing(group, player, client, script):
    battle = moon.on_map(group, player, Scenario.HOLD_FAST)
    log.set_automatic(battle, ["attacker", "defender"])
    script(answer=lambda state, question, random: ("nonsense",))
    version = battle.version
    assert "could not find a move" in tap(client, battle, klaisus.Deploy()).text
    assert battle.version == version


def test_a_step_and_an_undo_take_few_queries(battle, client, script, django_assert_max_num_queries):
    script(WALK, SHOOT)
    for fields in ({"app": "step"}, {"app": "step"}, {"undo": ""}):
        battle.refresh_from_db()
        data = {"version": battle.version, **fields}
        with django_assert_max_num_queries(12):
            client.post(battle.get_absolute_url(), data, headers={"HX-Request": "true"})
    assert head(battle).paused
