import re

import pytest
from django.urls import reverse

from campaigns.battles.models import Status
from campaigns.chronicle import links
from campaigns.chronicle.timeline import timeline
from campaigns.models import ShareLink
from rosters.groups import throttle
from tests.campaigns.chronicle.told import GAMES, begin, play, url

PUBLIC = re.compile(r"/$|/static/|/rules/|/sign-in/|/language/|/print/crusades/(reference|blank)")


@pytest.fixture(params=GAMES)
def sample(request, organiser, sample_campaign):
    return (
        sample_campaign if request.param == "crusade" else organiser.group.klaisus_campaigns.get()
    )


def test_every_shared_page_is_unlisted_leads_nowhere_private_and_ends_with_the_link(
    sample, organiser, client, django_assert_max_num_queries
):
    link = links.share(sample)
    home = link.get_absolute_url()
    waiting, seen = {home}, set()
    while waiting:
        seen.add(address := waiting.pop())
        with django_assert_max_num_queries(12):
            response = client.get(address)
        assert response.status_code == 200, address
        assert "noindex" in response["X-Robots-Tag"]
        assert "no-store" in response["Cache-Control"]
        assert client.post(address).status_code == 405
        if response["Content-Type"].startswith("text/html"):
            assert organiser.group.name not in response.text
            found = set(re.findall(r'(?:href|action|hx-get|hx-post)="(/[^"?#]*)', response.text))
            inside = {one for one in found if one.startswith(home)}
            assert {one for one in found - inside if not PUBLIC.match(one)} == set(), address
            waiting |= inside - seen
    assert {f"{home}figures/", f"{home}book/pdf/"} <= seen
    links.revoke(sample, link.token)
    assert {client.get(address).status_code for address in seen} == {404}
    assert "its link was revoked" in client.get(home).text


def test_a_link_replays_the_finished_battles_of_its_campaign_alone(
    organiser, client, sample_campaign
):
    campaign = sample_campaign
    token = links.share(campaign).token

    def replayed():
        return [
            battle.pk
            for battle in organiser.group.battles.all()
            if client.get(reverse("chronicle:shared_replay", args=[token, battle.pk])).status_code
            != 404
        ]

    told = [one.battle_id for one in timeline(campaign).episodes if one.battle_id]
    assert replayed() == told != []
    organiser.group.battles.update(status=Status.ABANDONED)
    assert replayed() == []
    assert not any(one.battle_id for one in timeline(campaign).episodes)


@pytest.mark.parametrize("game", GAMES)
def test_a_repeat_neither_makes_a_second_link_nor_revokes_the_next(referee, signed_in, game):
    campaign, client = begin(game, referee), signed_in(referee)
    for _ in range(2):
        client.post(url("share", campaign))
    first = ShareLink.objects.get().token
    client.post(url("revoke", campaign), {"token": first})
    client.post(url("share", campaign))
    client.post(url("revoke", campaign), {"token": first})
    assert ShareLink.objects.get().token != first


@pytest.mark.parametrize("game", GAMES)
def test_a_link_names_players_and_never_their_accounts(player, client, game):
    player.user.username = "private-login"
    player.user.save()
    campaign = begin(game, player)
    play(campaign)
    page = client.get(links.share(campaign).get_absolute_url()).text
    assert "Player" in page
    assert "private-login" not in page


def test_a_visitor_who_keeps_asking_for_the_book_waits_alone(player, client, monkeypatch):
    monkeypatch.setattr(throttle, "BOOKS", 2)
    home = links.share(begin("crusade", player)).get_absolute_url()
    page, pdf = f"{home}book/", f"{home}book/pdf/"
    assert [client.get(one).status_code for one in (page, pdf, page, pdf)] == [200, 200, 429, 429]
    assert "Wait ten minutes" in client.get(pdf).text
    assert client.get(home).status_code == 200
    assert client.get(pdf, REMOTE_ADDR="192.0.2.7").status_code == 200
