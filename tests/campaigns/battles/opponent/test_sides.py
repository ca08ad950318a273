"""Who may hand a side to the app, and what they may then know."""

import pytest
from django.urls import reverse

from campaigns.battles import history, log
from rules.crusade.battle import commands as cmd
from rules.crusade.battle.board.commands import Turn
from rules.crusade.battle.state import begin
from rules.crusade.board.plan import Facing
from rules.crusade.lineup import ALIEN
from rules.klaisus.battle.commands import Deploy
from rules.klaisus.muster import Scenario
from tests.campaigns.battles import hulk, moon, table
from tests.campaigns.battles.hidden import seated, sent
from tests.campaigns.battles.opponent import hall
from tests.campaigns.battles.opponent.hall import head
from tests.campaigns.battles.table import REX, tap
from tests.campaigns.battles.test_secrets import SECRETS, ambush, hide

REVEAL = cmd.RevealBlip("blip-1", reason="A look")


@pytest.fixture
def rival(group, add_member):
    return add_member(group, "Rival")


def lurking(group, marine, alien, secret=SECRETS[0]):
    battle = seated(group, ambush(), marine, alien)
    hide(battle, *secret)
    return battle


@pytest.mark.parametrize(
    ("who", "allowed"), [("rival", True), ("referee", True), ("organiser", True), ("player", False)]
)
def test_a_private_side_is_handed_over_and_back_by_its_holder_or_a_referee(
    request, group, player, rival, signed_in, who, allowed
):
    battle = hall.start(group, player, rival, automatic=())
    client = signed_in(request.getfixturevalue(who))
    menu = client.get(battle.get_absolute_url(), {"panel": "menu"}).text
    assert ('name="hand" value="alien"' in menu) is allowed
    tap(client, battle, hand=ALIEN)
    assert bool(head(battle).automatic) is allowed
    log.set_automatic(battle, [ALIEN])
    tap(client, battle, take=ALIEN)
    assert bool(head(battle).automatic) is not allowed


def test_an_open_side_is_offered_at_the_start(group, player, signed_in):
    battle, client = hulk.start(group, player), signed_in(player)
    assert "Short of a player?" in client.get(battle.get_absolute_url()).text
    assert "Short of a player?" not in tap(client, battle, hand=ALIEN).text
    tap(client, battle, hand=ALIEN)
    assert (head(battle).automatic, battle.version) == ((ALIEN,), 1)


@pytest.mark.parametrize(
    "fields", [{"hand": "red"}, {"take": ALIEN}, {"app": "step"}, {"app": "pause"}]
)
def test_onlookers_and_outsiders_do_not_drive_the_app(
    group, player, rival, outsider, signed_in, client, fields
):
    battle = hall.start(group, player)
    version, clients = battle.version, (signed_in(rival), signed_in(outsider), client)
    codes = [tap(each, battle, htmx=False, **fields).status_code for each in clients]
    assert (codes, battle.version) == ([403, 404, 302], version)
    assert "data-timer" not in clients[0].get(battle.get_absolute_url()).text


def test_the_app_needs_a_board_and_a_real_side(group, referee, signed_in):
    client, boardless = signed_in(referee), table.start(group)
    assert "Short of a player?" not in client.get(boardless.get_absolute_url()).text
    assert "only on the on-screen board" in tap(client, boardless, hand=ALIEN).text
    assert "not a side" in tap(client, hulk.start(group), hand="blue").text
    with pytest.raises(log.LogError):
        table.start(group, automatic=[ALIEN])
    assert group.battles.count() == 2


def test_a_waiting_question_is_answered_when_its_side_is_handed_over(group, player, signed_in):
    battle = moon.on_map(group, player, Scenario.HOLD_FAST)
    side = log.submit(battle, Deploy()).question.player
    client = signed_in(player)
    assert f'name="hand" value="{side}"' in client.get(battle.get_absolute_url()).text
    tap(client, battle, hand=side)
    assert history.pending_of(battle).outcome.question.player != side


@pytest.mark.parametrize("seats", ["marine", "both", "alien", "none"])
def test_the_apps_secrets_reach_nobody(group, organiser, signed_in, seats):
    marine = organiser if seats in ("marine", "both") else None
    alien = organiser if seats in ("alien", "both") else None
    client, seen = signed_in(organiser), []
    for secret in SECRETS:
        battle = lurking(group, marine, alien, secret)
        address = battle.get_absolute_url()
        replies = [tap(client, battle, hand=ALIEN), tap(client, battle, device="show")]
        queries = ("", "?panel=menu", "?panel=deck", "?figure=blip-1", "?panel=reinforce", "log/")
        replies += [client.get(address + query) for query in queries]
        seen.append([sent(reply, battle) for reply in replies])
        assert not any("I am the alien player" in reply.text for reply in replies)
        download = client.get(reverse("archive:battle", args=[battle.pk]))
        assert "Content-Disposition" not in download
    assert seen[0] == seen[1]


@pytest.mark.parametrize("seated_marine", [True, False])
def test_handing_over_and_back_shows_nothing(group, organiser, rival, signed_in, seated_marine):
    client, seen = signed_in(organiser), []
    for secret in SECRETS:
        battle = lurking(group, organiser if seated_marine else None, rival, secret)
        tap(client, battle, hand=ALIEN)
        seen.append(sent(tap(client, battle, take=ALIEN), battle))
    assert seen[0] == seen[1]


def test_a_lone_marine_corrects_undoes_and_finishes(group, player, signed_in):
    battle, client = lurking(group, player, None), signed_in(player)
    tap(client, battle, hand=ALIEN)
    tap(client, battle, REVEAL)
    assert not history.state_of(battle).board.blips
    tap(client, battle, undo="")
    assert history.state_of(battle).board.blips
    tap(client, battle, undo="0")
    tap(client, battle, cmd.EndMission())
    assert history.state_of(battle).over


def test_an_app_that_stands_in_for_a_player_keeps_that_players_secrets(
    group, organiser, rival, signed_in
):
    battle, client = lurking(group, organiser, rival), signed_in(organiser)
    tap(client, battle, hand=ALIEN)
    assert "could give a secret away" in tap(client, battle, REVEAL).text
    tap(client, battle, cmd.SetLife("red:0", 3, reason="A slip"))
    assert history.state_of(battle).figures["red:0"].life == 3
    tap(client, battle, Turn(REX, Facing.WEST))
    assert not history.state_of(battle).board.blips
    assert "could give a secret away" in tap(client, battle, undo="").text


def test_an_absent_player_has_no_secret_in_a_battle_that_the_app_began(
    group, organiser, rival, signed_in
):
    battle, client = seated(group, ambush(), organiser, rival), signed_in(organiser)
    tap(client, battle, hand=ALIEN)
    hide(battle, *SECRETS[0])
    tap(client, battle, undo="0")
    assert head(battle).position == 0


def test_a_marines_undo_takes_few_queries(
    group, player, rival, signed_in, django_assert_max_num_queries
):
    battle, client = lurking(group, player, rival), signed_in(player)
    tap(client, battle, Turn("red:0", Facing.SOUTH))
    position, data = head(battle).position, {"version": battle.version, "undo": ""}
    with django_assert_max_num_queries(12):
        client.post(battle.get_absolute_url(), data, headers={"HX-Request": "true"})
    assert head(battle).position < position


def test_a_marine_is_not_offered_the_deck_of_an_alien_player_who_is_there(
    group, player, rival, signed_in
):
    battle = seated(group, begin(table.MUSTER), player, rival)
    table.play(battle, cmd.EndTurn())
    address, alien = battle.get_absolute_url(), signed_in(rival)
    alien.get(f"{address}since/0/")
    assert "Draw an event" in alien.get(address).text
    assert "Draw an event" not in signed_in(player).get(address).text
