"""A typed Hold Fast whose Defender will not try again."""

from campaigns.klaisus import missions
from campaigns.klaisus.standings import standing_of
from rules.klaisus.muster import Attempt, Result, Side
from tests.campaigns.klaisus.table import play, url


def test_declining_settles_the_campaign_and_can_be_taken_back(pair, signed_in, player):
    mission, client = play(pair, *[Side.ATTACKER] * 3), signed_in(player)
    for _tap in range(2):
        page = client.post(url("decline", mission), {"version": mission.version}, follow=True)
    assert "The Defender declined another attempt." in page.text
    assert standing_of(pair).summary == "Player wins the campaign"
    assert client.get(url("next_attempt", mission)).status_code == 302
    client.post(url("decline", mission), {"version": mission.version + 1, "undo": 1})
    assert standing_of(pair).summary.endswith("unless the Defender tries again")


def test_only_an_attempt_on_offer_can_be_declined(pair, as_referee):
    mission = play(pair, Side.ATTACKER)
    page = as_referee.post(url("decline", mission), {"version": mission.version}, follow=True)
    assert "no attempt to decline" in page.text


def test_a_corrected_result_puts_the_question_again(pair):
    mission = play(pair, *[Side.ATTACKER] * 3)
    missions.decline_attempt(mission, declined=True)
    missions.record_result(mission, Result((Attempt(winner=None),)))
    assert mission.may_try_again
