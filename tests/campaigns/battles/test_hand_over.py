"""Who knows the alien player's secrets, on their own devices and on one that is passed round."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from msgspec.structs import replace

from campaigns.battles import history, log
from campaigns.battles.models import Step
from campaigns.battles.records import encode
from rules.crusade.battle import commands as cmd
from rules.crusade.battle.deck.commands import DealHand, DrawEvent, PlayHeld
from rules.crusade.battle.state import begin
from rules.crusade.content.orders import FIRE
from rules.crusade.content.profiles import ORK
from rules.crusade.event_cards import EventCard
from rules.crusade.lineup import ALIEN
from tests.campaigns.battles import hulk
from tests.campaigns.battles.hidden import RANKED, TRAP, holding, seated
from tests.campaigns.battles.table import REX, SQUAD, play, tap
from tests.rebuilding import rebuilt

HAND_OVER = "Hand the device to the alien player"
CALM = DrawEvent(EventCard.ANDROID_FAULT)


@pytest.fixture
def alien(group, add_member):
    return add_member(group, "Alien")


@pytest.fixture
def guest(group):
    return group.players.create(name="Guest")


def knows(client, battle):
    return TRAP.label in client.get(battle.get_absolute_url(), {"panel": "deck"}).text


def test_holding_a_side_outranks_being_organiser(
    group, signed_in, organiser, referee, alien, player
):
    battle = seated(group, holding(), organiser, alien)
    readers = (organiser, referee, alien)
    assert [knows(signed_in(each), battle) for each in readers] == [False, True, True]
    assert not signed_in(player).get(battle.get_absolute_url()).context["state"].deck.held


def test_secrets_show_once_finished_but_not_once_abandoned(group, signed_in, player, alien):
    battle, client = seated(group, begin(RANKED), player, alien), signed_in(player)
    (card,) = play(battle, DealHand()).deck.held
    address = reverse("battles:log", args=[battle.pk])
    log.abandon(battle)
    assert card.label not in client.get(address).text
    log.reopen(battle)
    log.finish(battle)
    assert card.label in client.get(address).text


def test_an_undone_deal_stays_secret(group, signed_in, player, alien):
    battle = seated(group, begin(RANKED), player, alien)
    (card,) = play(battle, DealHand()).deck.held
    log.undo(battle)
    assert card.label not in signed_in(player).get(reverse("battles:log", args=[battle.pk])).text


def test_one_tablet_shows_the_secrets_for_the_alien_turn_only(group, signed_in, player, guest):
    battle, tablet = seated(group, holding(), player, guest), signed_in(player)
    assert HAND_OVER in tap(tablet, battle, cmd.EndTurn()).text
    assert not knows(tablet, battle)
    assert "Hand over the device first" in tap(tablet, battle, CALM).text
    tap(tablet, battle, device="show")
    tap(tablet, battle, device="show")
    assert battle.entries.filter(step=Step.HAND_OVER, author=player).count() == 1
    assert not knows(signed_in(player), battle)
    tap(tablet, battle, CALM)
    assert knows(tablet, battle)
    tap(tablet, battle, cmd.EndTurn())
    assert history.state_of(battle).round == 2
    assert not knows(tablet, battle)
    log.undo(battle)
    assert HAND_OVER in tablet.get(battle.get_absolute_url()).text
    assert history.cached(battle) == rebuilt(battle)


def test_in_a_marine_turn_a_hand_over_lasts_one_action(group, signed_in, player, guest):
    battle, tablet = seated(group, holding(), player, guest), signed_in(player)
    tap(tablet, battle, device="show")
    assert knows(tablet, battle)
    tap(tablet, battle, device="hide")
    assert not knows(tablet, battle)
    tap(tablet, battle, device="show")
    tap(tablet, battle, cmd.AdjustPoints("red", 1, reason="Slip"))
    assert history.state_of(battle).squads["red"].adjustment == 1
    assert not knows(tablet, battle)


def test_a_side_with_an_account_opens_only_if_its_holder_shares_it(group, signed_in, player, alien):
    battle, tablet = seated(group, holding(), player, alien), signed_in(player)
    for attempt in ({"share": "yes"}, {"device": "private"}, {"device": "?"}, {"device": "show"}):
        tap(tablet, battle, **attempt)
        assert not knows(tablet, battle)
    tap(signed_in(alien), battle, share="yes")
    tap(tablet, battle, device="show")
    assert knows(tablet, battle)
    tap(signed_in(alien), battle, share="no")
    assert not knows(tablet, battle)


def test_a_spectator_cannot_take_an_open_side(group, signed_in, player, guest):
    battle = seated(group, holding(), guest, guest)
    assert tap(signed_in(player), battle, device="show").status_code == 403


def test_the_alien_players_device_is_passed_round_if_it_plays_a_squad(
    group, signed_in, alien, guest
):
    battle, tablet = seated(group, holding(), guest, alien), signed_in(alien)
    assert not knows(tablet, battle)
    tap(tablet, battle, device="private")
    assert knows(tablet, battle)


def test_a_referee_can_pass_the_device_round(group, signed_in, referee, guest):
    battle, tablet = seated(group, holding(), guest, guest), signed_in(referee)
    tap(tablet, battle, device="shared")
    assert not knows(tablet, battle)
    tap(tablet, battle, device="show")
    assert knows(tablet, battle)


@pytest.mark.parametrize(
    "command",
    [PlayHeld(TRAP), CALM, cmd.Move("ork-1"), cmd.AddFigure(ORK, reason="Just looking")],
)
def test_a_marine_player_does_not_act_for_the_alien(group, signed_in, player, alien, command):
    battle = seated(group, holding(), player, alien)
    play(battle, cmd.Reveal(ORK))
    assert "That is for another player" in tap(signed_in(player), battle, command).text
    assert battle.version == 1


@pytest.mark.parametrize("fields", [{"option": REX}, {"cancel": ""}, {"allow": ""}, {"undo": ""}])
def test_a_marine_player_leaves_the_aliens_question_alone(group, signed_in, player, alien, fields):
    battle = seated(group, holding(), player, alien)
    play(battle, cmd.Move(REX))
    assert log.submit(battle, PlayHeld(TRAP)).question.player == ALIEN
    tap(signed_in(player), battle, **fields)
    assert battle.version == 2


def test_a_marine_player_undoes_only_the_marines_actions(group, signed_in, player, alien):
    battle, client = seated(group, holding(), player, alien), signed_in(player)
    play(battle, cmd.EndTurn())
    tap(client, battle, undo="")
    assert history.state_of(battle).turn == "red"
    tap(client, battle, redo="")
    play(battle, CALM)
    before = history.cached(battle)
    tap(client, battle, undo="")
    tap(client, battle, undo="0")
    assert history.cached(battle) == before == rebuilt(battle)


def test_a_squads_orders_are_kept_from_its_rivals(group, signed_in, player, alien, organiser):
    muster = replace(RANKED, squads=(SQUAD, replace(SQUAD, key="blue", name="Rivals")))
    battle = seated(group, holding(muster=muster), player, alien, blue=organiser)
    for member, holds in ((player, True), (organiser, False), (alien, False)):
        page = signed_in(member).get(battle.get_absolute_url(), {"panel": "cards"}).text
        assert ("play-order" in page) is holds
    tap(signed_in(organiser), battle, cmd.PlayOrder(FIRE))
    assert battle.version == 0


def test_a_battle_with_no_secret_needs_no_hand_over(group, signed_in, player, alien):
    battle, client = seated(group, begin(RANKED), player, alien), signed_in(player)
    assert HAND_OVER not in tap(client, battle, cmd.EndTurn()).text
    tap(client, battle, cmd.EndTurn())
    assert history.state_of(battle).round == 2


def test_secrets_fit_the_query_budget(group, signed_in, player, guest):
    battle, tablet = seated(group, holding(), player, guest), signed_in(player)
    play(battle, cmd.EndTurn())
    tap(tablet, battle, device="show")
    tap(tablet, battle, PlayHeld(TRAP))
    for address in (battle.get_absolute_url(), reverse("battles:log", args=[battle.pk])):
        with CaptureQueriesContext(connection) as queries:
            tablet.get(address)
        assert len(queries) <= 12


def test_a_question_and_its_answer_fit_the_query_budget(group, signed_in, player):
    battle, tablet = hulk.start(group, player), signed_in(player)
    play(battle, cmd.EndTurn())
    taps = (
        {"device": "show"},
        {"command": encode(DrawEvent(EventCard.MASTER_CONTROLS))},
        {"option": "door:6,1,1"},
        {"command": encode(cmd.EndTurn())},
    )
    for fields in taps:
        battle.refresh_from_db()
        data = {"version": battle.version, **fields}
        with CaptureQueriesContext(connection) as queries:
            page = tablet.post(battle.get_absolute_url(), data, headers={"HX-Request": "true"})
        assert not page.context["problem"]
        assert sum("SAVEPOINT" not in query["sql"] for query in queries) <= 12
