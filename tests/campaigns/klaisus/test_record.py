"""Results that are remembered late, corrected or removed give a true record."""

from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from campaigns.battles import history, log
from campaigns.chronicle.timeline import timeline
from campaigns.klaisus import campaigns, missions
from campaigns.klaisus.standings import standing_of
from rules.engine.responders import likely_answer
from rules.klaisus.battle.commands import EndBattle
from rules.klaisus.campaign import MISSIONS, Basis, Options
from rules.klaisus.muster import Attempt, Result, Side
from tests.campaigns.klaisus.table import correction, insist, logged, play, set_up, url


def correct(client, mission, **changes):
    insist(client, url("result", mission), correction(client, mission, confirm="", **changes))
    mission.refresh_from_db()


def amend(campaign, joining=(), **options):
    campaigns.amend_campaign(
        campaign, campaigns.CampaignSettings("Moon", joining, Options(**options))
    )


def test_a_refereed_battle_keeps_its_log_when_its_record_is_corrected(as_referee, pair):
    mission = set_up(pair)
    missions.start_battle(mission)
    log.submit(mission.battle, EndBattle(None, "Closing time"), responders=[likely_answer])
    as_referee.post(url("battle_result", mission.battle), {"version": mission.battle.version})
    mission.refresh_from_db()
    result, state = mission.result, history.state_of(mission.battle)
    day = timezone.localdate() - timedelta(9)
    correct(as_referee, mission, played_on=day)
    assert (mission.played_on, mission.result) == (day, result)
    assert "refereed with another army" not in as_referee.get(mission.get_absolute_url()).text

    army = {"defender_army-picked": "typed", "defender_army-name": "Orks"}
    correct(as_referee, mission, attacker=pair.first_id, defender=pair.second_id, **army)
    assert (mission.attacker, mission.muster.defender.army.name) == (pair.first, "Orks")
    assert history.state_of(mission.battle) == state
    assert "refereed with another army" in as_referee.get(mission.get_absolute_url()).text


def test_a_mission_moves_to_the_pair_that_played_it(as_referee, campaign, pair, referee):
    mission = play(pair, Side.DEFENDER)
    sent = correction(as_referee, mission, attacker=referee.pk)
    assert "not a pair of this campaign" in as_referee.post(url("result", mission), sent).text
    amend(campaign, [("Referee", "Player")])
    assert (
        "Referee against Player · The campaign"
        in as_referee.post(url("result", mission), sent).text
    )
    correct(as_referee, mission, attacker=referee.pk)
    assert [len(standing_of(one).missions) for one in campaign.pairs.all()] == [0, 1]
    assert mission.pair.player(mission.played(mission.result).winner).name == "Player"
    again = play(pair, Side.DEFENDER)
    sent = correction(as_referee, again, attacker=referee.pk)
    assert "this pair already has" in as_referee.post(url("result", again), sent).text


def test_a_mission_keeps_the_option_for_arrivals_that_it_was_set_up_with(campaign, pair):
    amend(campaign, late_arrivals=True)
    mission = set_up(campaign.pairs.get())
    amend(campaign, late_arrivals=False)
    mission.refresh_from_db()
    assert mission.muster.late_arrivals


def test_a_briefing_follows_the_first_attacker_when_that_is_corrected(as_referee, campaign, pair):
    amend(campaign, keep_attacker=True)
    pair = campaign.pairs.get()
    first, second = play(pair, Side.ATTACKER), set_up(pair)
    correct(as_referee, first, swapped="on")
    second.refresh_from_db()
    assert first.outcome == "Victory for Bea"
    assert (second.attacker, second.roles.basis) == (pair.first, Basis.KEPT)
    assert (second.muster.defender.player, second.muster.defender.reroll) == ("Bea", True)


@pytest.mark.parametrize("carry_over", [True, False])
def test_a_finished_campaign_keeps_its_record_when_options_change(campaign, carry_over):
    amend(campaign, carry_over=carry_over)
    pair = campaign.pairs.get()
    play(pair, Side.ATTACKER, Side.ATTACKER, Side.DEFENDER)
    before = record_of(pair)
    amend(campaign, carry_over=not carry_over, keep_attacker=not carry_over)
    missions.record_result(pair.missions.first(), Result((Attempt(winner=Side.ATTACKER),)))
    assert record_of(pair) == before


def test_the_chronicle_goes_by_the_day_played_across_pairs(as_referee, campaign):
    amend(campaign, [("Cy", "Di")])
    for pair, days_ago in zip(campaign.pairs.all(), (1, 8), strict=True):
        insist(as_referee, url("log", pair), logged("death-run", days_ago=days_ago, version=1))
    told = [(one.number, one.outcome) for one in timeline(campaign).episodes]
    assert told == [(2, "Victory for Cy"), (2, "Victory for Player")]


def record_of(pair):
    standing = standing_of(pair)
    return (
        standing.summary,
        [(one.muster, one.roles, one.result, one.played_on) for one in standing.missions],
        [(one.number, one.outcome, one.crowning) for one in timeline(pair.campaign).episodes],
    )


def a_game(random, scenario, days_ago):
    attacker = random.choice(("first", "second"))
    levels = random.choice(((60, 70), (70, 60), (60, 60)))
    return logged(scenario, random.choice(("first", "second")), days_ago, levels, attacker=attacker)


def make_it_so(client, mission, game):
    """Correct a mission until it says what logging ``game`` would have said."""
    changes = {
        "played_on": game["played_on"],
        "swapped": mission.roles.attacker != game["attacker"],
    }
    for side in Side:
        rival = mission.roles.rival(side)
        changes[f"{side}_army-level"] = game[f"{rival}-level"]
        if rival == game["winner1"]:
            changes["attempt1-winner"] = side.value
    correct(client, mission, **changes)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_any_order_of_logging_correcting_and_removing_gives_the_same_record(
    as_referee, group, player, seed
):
    random = Random(seed)
    options = Options(carry_over=seed % 4 != 3, keep_attacker=seed % 2 == 0)
    settings = campaigns.CampaignSettings("Moon", [("Player", "Bea")], options)
    tidy, muddled = (campaigns.create_campaign(group, settings).pairs.get() for _ in range(2))
    games = [a_game(random, one.value, 40 - 10 * n) for n, one in enumerate(MISSIONS)]
    if seed % 3 == 0:
        games.insert(2, a_game(random, "hold-fast", 25) | {"winner1": "draw"})
    for game in games:
        insist(as_referee, url("log", tidy), game)

    errands = []
    for game in games:
        ways = [["log"], ["slip", "correct"], ["slip", "remove", "log"]]
        errands.append((game, [], ["log"] if game["winner1"] == "draw" else random.choice(ways)))
    while errands := [errand for errand in errands if errand[2]]:
        game, entries, steps = random.choice(errands)
        step, mission = steps.pop(0), muddled.missions.filter(pk__in=entries).first()
        if step == "correct":
            make_it_so(as_referee, mission, game)
        elif step == "remove":
            missions.remove_mission(mission)
        else:
            sent = game if step == "log" else a_game(random, game["mission"], random.randrange(60))
            insist(as_referee, url("log", muddled), sent)
            entries.append(muddled.missions.latest("pk").pk)
    assert record_of(muddled) == record_of(tidy)
