from uuid import uuid4

import pytest
from msgspec.structs import replace

from campaigns.battles import log
from campaigns.battles.models import Battle, Status
from campaigns.klaisus import missions
from campaigns.klaisus.standings import standing_of
from rules.engine.responders import likely_answer
from rules.klaisus.battle.commands import Concede, Deploy, EndBattle
from rules.klaisus.battle.opening import begin
from rules.klaisus.layout import Edge
from rules.klaisus.muster import Attempt, Result, Scenario, Side, full_strength
from tests.campaigns.klaisus.table import play, set_up, typed, url
from tests.campaigns.writes.pages import post_fresh

HELD, TAKEN = {"winner": "attacker"}, {"winner": "defender"}


@pytest.fixture
def hold_fast(pair):
    play(pair, Side.ATTACKER, Side.ATTACKER)
    return set_up(pair)


def test_a_player_records_a_result_once_and_cannot_correct_it(signed_in, player, pair):
    client, mission = signed_in(player), set_up(pair)
    for data in (typed(mission, TAKEN), typed(mission, TAKEN), typed(mission, HELD, version=1)):
        assert client.post(url("result", mission), data).url == mission.get_absolute_url()
    mission.refresh_from_db()
    assert (mission.result.winner, mission.version) == (Side.DEFENDER, 1)


def test_hold_fast_is_typed_in_attempt_by_attempt(signed_in, player, pair, hold_fast):
    client = signed_in(player)
    client.post(url("result", hold_fast), typed(hold_fast, {**HELD, "edge": "west", "left-0-0": 0}))
    hold_fast.refresh_from_db()
    again = typed(hold_fast, {**TAKEN, "edge": "west"}, first=2)
    assert "valid choice" in client.post(url("next_attempt", hold_fast), again).text
    again |= {"attempt2-edge": "east", "attempt2-left-1-0": 0}
    for _ in range(2):
        assert client.post(url("next_attempt", hold_fast), again).status_code == 302
    hold_fast.refresh_from_db()
    first, second = hold_fast.result.attempts
    assert (first.edge, second.edge) == (Edge.WEST, Edge.EAST)
    assert first.survivors[1:] == full_strength(hold_fast.muster.attacker.army)[1:]
    assert second.survivors[0][0] == second.survivors[1][0] == 0
    assert standing_of(pair).winner == hold_fast.defender


def test_a_drawn_attempt_leaves_the_campaign_open_while_one_is_left(as_referee, pair, hold_fast):
    as_referee.post(url("result", hold_fast), typed(hold_fast, HELD, {"winner": "draw"}))
    page = as_referee.get(pair.campaign.get_absolute_url()).text
    assert "the Defender may try again" in page
    assert "Try again, or stop here" in page
    assert "Replay" not in page
    missions.decline_attempt(hold_fast, declined=True)
    page = as_referee.get(pair.campaign.get_absolute_url()).text
    assert "The campaign is drawn" in page
    assert "Replay Hold Fast" in page


def test_the_next_attempt_counts_from_the_survivors(as_referee, hold_fast):
    units = hold_fast.muster.attacker.army.units
    kind, model = len(units[-1].models) - 1, units[-1].models[-1]
    name = f"left-{len(units) - 1}-{kind}"
    counts = {"left-0-0": 0, name: model.count - 1}
    as_referee.post(url("result", hold_fast), typed(hold_fast, HELD | counts))
    (form,) = as_referee.get(url("next_attempt", hold_fast)).context["form"].attempts
    assert "left-0-0" not in form.fields
    assert form.fields[name].label == f"{model.name}, out of {model.count - 1}"


def test_units_that_share_a_name_are_numbered_as_in_the_battle(as_referee, hold_fast):
    muster = hold_fast.muster
    one, other = muster.attacker.army.units[:2]
    army = replace(muster.attacker.army, units=(one, other, one))
    hold_fast.muster = muster = replace(muster, attacker=replace(muster.attacker, army=army))
    hold_fast.save()
    form = as_referee.get(url("result", hold_fast)).context["form"].attempts[0]
    fought = [unit.name for unit in begin(muster).units.values() if unit.side is Side.ATTACKER]
    assert [name for name, _fields in form.units] == fought
    assert fought == [f"{one.name} 1", other.name, f"{one.name} 2"]


def test_a_win_with_no_survivors_is_saved_once_it_is_confirmed(as_referee, hold_fast):
    strength = full_strength(hold_fast.muster.attacker.army)
    slain = {f"left-{u}-{k}": 0 for u, kinds in enumerate(strength) for k in range(len(kinds))}
    sent = typed(hold_fast, HELD | slain)
    page = as_referee.post(url("result", hold_fast), sent)
    assert "won attempt 1 with no survivors" in page.text
    sent["confirmed_doubts"] = page.context["form"].confirmation
    assert as_referee.post(url("result", hold_fast), sent).status_code == 302


@pytest.mark.parametrize(
    ("attempts", "cause"),
    [
        ([TAKEN, HELD], "no other follows"),
        ([{**HELD, "edge": "west"}] * 2, "not used yet"),
        ([HELD, {}, HELD], "attempt 2 before attempt 3"),
        ([{**HELD, "left-0-0": 99}], "less than or equal"),
        ([{"winner": "draw", "conceded": "on"}], "Nobody concedes"),
        ([{}], "required"),
    ],
)
def test_an_impossible_result_is_refused_and_nothing_typed_is_lost(
    as_referee, hold_fast, attempts, cause
):
    page = as_referee.post(url("result", hold_fast), typed(hold_fast, *attempts, notes="Close!"))
    assert cause in page.text
    assert "Close!" in page.text
    hold_fast.refresh_from_db()
    assert hold_fast.open


def test_a_correction_shows_what_it_changes_before_it_is_saved(as_referee, pair):
    mission = play(pair, Side.ATTACKER, Side.ATTACKER, Side.ATTACKER)
    page = as_referee.post(url("result", mission), typed(mission, TAKEN)).text
    assert "Player wins the campaign" in page
    assert "Bea wins the campaign" in page
    assert standing_of(pair).winner == pair.first
    as_referee.post(url("result", mission), typed(mission, TAKEN, confirm=""))
    assert standing_of(pair).winner == pair.second


def test_correcting_a_mission_moves_the_reroll_until_the_next_battle_begins(as_referee, pair):
    mission = play(pair, Side.ATTACKER)
    address, data = url("result", mission), typed(mission, TAKEN)
    assert "Re-roll in the next battle" in as_referee.post(address, data).text
    following = set_up(pair)
    assert following.muster.defender.reroll
    assert "Death Run · Re-roll" in as_referee.post(address, data).text
    as_referee.post(address, data | {"confirm": ""})
    following.refresh_from_db()
    muster = following.muster
    assert (muster.attacker.reroll, muster.defender.reroll, following.version) == (True, False, 1)
    missions.start_battle(following)
    missions.record_result(mission, Result((Attempt(winner=Side.ATTACKER),)))
    assert standing_of(pair).under_way.muster == muster


def test_the_slower_of_two_phones_is_told(as_referee, pair):
    mission = set_up(pair)
    as_referee.post(url("result", mission), typed(mission, HELD))
    assert "in the meantime" in as_referee.post(url("result", mission), typed(mission, TAKEN)).text


def test_a_removed_result_is_played_again_and_later_ones_stay(as_referee, pair):
    first = play(pair, Side.ATTACKER)
    play(pair, Side.DEFENDER)
    assert "Mission 1 of 3" in as_referee.get(url("remove_mission", first)).text
    post_fresh(as_referee, url("remove_mission", first), {"version": first.version})
    assert play(pair, Side.DEFENDER).scenario is Scenario.THE_CACHE
    assert standing_of(pair).progress.next_scenario is Scenario.HOLD_FAST


def test_a_refereed_battle_gives_the_result_that_its_players_saw(signed_in, player, pair):
    client, mission = signed_in(player), set_up(pair)
    for _ in range(2):
        client.post(url("start_battle", mission), {"dice": "table"})
    battle = Battle.objects.get(app_dice=False)
    address = url("battle_result", battle)
    assert client.get(address).url == battle.get_absolute_url()
    for command in (Deploy(), Concede(Side.ATTACKER)):
        log.submit(battle, command, responders=[likely_answer])
    assert "Victory for Player" in client.get(address).text
    assert client.post(address, {"version": 0}).url == address
    for _ in range(2):
        assert client.post(address, {"version": battle.version}).url == mission.get_absolute_url()
    mission.refresh_from_db()
    assert (mission.result.winner, mission.battle.status) == (Side.DEFENDER, Status.FINISHED)


def test_a_draw_that_the_referee_declared_in_battle_stands(as_referee, pair):
    mission = set_up(pair)
    missions.start_battle(mission)
    log.submit(mission.battle, EndBattle(None, "Closing time"), responders=[likely_answer])
    as_referee.post(url("battle_result", mission.battle), {"version": mission.battle.version})
    progress = standing_of(pair).progress
    assert (progress.next_scenario, progress.reroll(Scenario.DEATH_RUN)) == ("death-run", None)


def test_an_abandoned_battle_is_reopened_or_given_a_result(as_referee, pair):
    mission = set_up(pair)
    missions.start_battle(mission)
    log.abandon(mission.battle)
    as_referee.post(url("start_battle", mission))
    assert Battle.objects.get().live
    log.abandon(Battle.objects.get())
    post_fresh(as_referee, url("result", mission), typed(mission, HELD))
    assert Battle.objects.get().status == Status.FINISHED


def test_correcting_a_single_mission_can_say_who_the_guest_was(as_referee, referee, player):
    mission = missions.try_the_samples(referee, uuid4())
    missions.record_result(mission, Result((Attempt(winner=Side.DEFENDER),)))
    sent = typed(mission, {"winner": "defender"}, attacker=referee.pk, defender=referee.pk)
    assert "needs somebody else" in as_referee.post(url("result", mission), sent).text
    sent["defender"] = player.pk
    assert "<b>Player · " in as_referee.post(url("result", mission), sent).text
    as_referee.post(url("result", mission), sent | {"confirm": ""})
    mission.refresh_from_db()
    assert (mission.outcome, mission.muster.defender.player) == ("Victory for Player", "Player")
