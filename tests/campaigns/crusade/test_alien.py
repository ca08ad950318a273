import pytest

from campaigns.crusade import campaigns, recording
from rosters.versions import RefusedError
from tests.campaigns.crusade.table import filled, play, record, send, start, url


def held(campaign):
    campaign.refresh_from_db()
    return campaign.alien_career.rank, campaign.alien_career.marks


@pytest.fixture
def six_marks(campaign):
    """The alien comes second twice with high scores. Gives the first mission."""
    first, _second = (play(campaign, 100, 20, alien=90) for _ in range(2))
    return first


@pytest.fixture
def unearned(campaign, six_marks):
    campaigns.buy_alien_rank(campaign)
    record(six_marks, 100, 20, alien=0)


def test_the_alien_sees_what_a_rank_does_and_buys_it_once(signed_in, xeno, campaign, six_marks):
    client, address = signed_in(xeno), url("alien", campaign)
    page = client.get(address)
    assert "Chaos Renegade → Chaos Warrior" in page.text
    for _ in range(2):
        client.post(address, filled(page, {"choice": "buy"}))
    assert held(campaign) == (1, 2)
    send(client, address, {"choice": "withdraw 2"})
    assert held(campaign) == (0, 6)


def test_a_rank_needs_four_marks(ref, campaign):
    send(ref, url("alien", campaign), {"choice": "buy"})
    assert held(campaign) == (0, 0)


def test_a_rank_that_a_mission_has_used_cannot_be_given_back(campaign, six_marks):
    campaigns.buy_alien_rank(campaign)
    assert play(campaign, 40, 20, alien=30).muster.alien.rank == 1
    with pytest.raises(RefusedError):
        campaigns.withdraw_alien_rank(campaign, 2)


def test_a_rank_no_longer_earned_is_flagged_and_holds_up_a_battle(ref, campaign, unearned):
    assert held(campaign) == (0, 3)
    assert "no longer earned" in ref.get(url("alien", campaign)).text
    with pytest.raises(RefusedError, match="no longer earned"):
        start(campaign, refereed=True)


def test_only_a_referee_lets_an_unearned_rank_stand(signed_in, xeno, ref, campaign, unearned):
    address = url("alien", campaign)
    assert send(signed_in(xeno), address, {"choice": "allow 2"}).status_code == 403
    send(ref, address, {"choice": "allow 2"})
    assert held(campaign) == (1, 0)


def test_a_marine_player_cannot_choose_for_the_alien(signed_in, player, campaign, six_marks):
    assert send(signed_in(player), url("alien", campaign), {"choice": "buy"}).status_code == 403


@pytest.mark.parametrize(
    "choice", ["", "withdraw", "withdraw x", "allow -1", "withdraw " + "9" * 99]
)
def test_an_unknown_choice_is_a_bad_request(ref, campaign, choice):
    assert send(ref, url("alien", campaign), {"choice": choice}).status_code == 400


def test_ranks_are_neither_bought_nor_given_back_during_a_mission(campaign, six_marks):
    mission = start(campaign)
    with pytest.raises(RefusedError, match="still under way"):
        campaigns.buy_alien_rank(campaign)
    recording.remove_mission(mission)
    campaigns.buy_alien_rank(campaign)
    start(campaign)
    with pytest.raises(RefusedError):
        campaigns.withdraw_alien_rank(campaign, 2)


def test_no_rank_is_offered_while_a_mission_is_under_way(ref, campaign):
    send(ref, url("settings", campaign), {"alien_marks": 4})
    assert "Buy the rank" in ref.get(url("alien", campaign)).text
    start(campaign)
    page = ref.get(url("alien", campaign)).text
    assert "Buy the rank" not in page
    assert "Ranks are bought between missions" in page
