"""An unlikely result is asked about, and saved once it is confirmed."""

import pytest

from tests.campaigns.crusade.table import (
    career,
    confirm,
    correct,
    day,
    filled,
    log_result,
    play,
    send,
    standing,
    start,
    turn,
    url,
)

WIPED_OUT = turn(1, primary="on", dreadnought=1, android=4, **{f"lost_{n}": "on" for n in range(5)})


@pytest.mark.parametrize(
    ("facts", "question"),
    [
        ({"played_on": "0202-11-03"}, "years ago"),
        ({"played_on": "2931-11-03"}, "is in the future"),
        (turn(1, dreadnought_1=6, dreadnought=5), "Dreadnought: 11 killed"),
        (WIPED_OUT, "wins with no survivor"),
        ({"alien_player": "Łukasz"}, "Łukasz leads Blue and also plays the aliens."),
    ],
)
@pytest.mark.parametrize("set_up", [False, True])
def test_an_unlikely_result_is_saved_only_once_confirmed(
    ref, campaign, red, facts, question, set_up
):
    address = url("debrief", start(campaign)) if set_up else url("log_result", campaign)
    asked = send(ref, address, facts)
    assert question in asked.text
    assert question in ref.post(address, filled(asked)).text
    assert not career(red).missions
    assert confirm(ref, address, asked).url == url("mission", campaign.missions.get())
    assert len(career(red).missions) == 1


def test_an_unlikely_correction_is_asked_about_once_and_then_previewed(ref, campaign, red):
    mission = play(campaign, 40, 20)
    address = url("debrief", mission)
    review = confirm(ref, address, send(ref, address, turn(1, dreadnought=11)))
    confirm(ref, address, review)
    assert standing(campaign, red.name).points == 315
    assert "315 → 318" in correct(ref, mission, turn(1, ork=1))


def test_a_game_that_another_player_has_logged_is_asked_about(signed_in, player, xeno, campaign):
    log_result(signed_in(player), campaign, day(11, 3), turn(1, ork=1))
    client, address = signed_in(xeno), url("log_result", campaign)
    asked = send(client, address, {"played_on": day(11, 3)})
    assert "“Mission 1” is already logged for that day" in asked.text
    confirm(client, address, asked)
    assert campaign.missions.count() == 2
