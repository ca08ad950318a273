"""What the comparison of two sites cannot show: ready missions, edits, and when secrets end."""

from django.urls import reverse
from django.utils.html import escape
from msgspec.structs import replace

from campaigns.battles import history, log
from campaigns.battles.records import encode
from campaigns.models import CrusadeMission
from campaigns.secrecy import Clearance
from rosters.squads import careers
from rules.crusade.battle.commands import PlayOrder
from rules.crusade.battle.deck.commands import DrawEvent
from rules.crusade.battle.state import begin
from rules.crusade.event_cards import EventCard
from rules.crusade.lineup import ALIEN
from tests.campaigns.battles.hidden import seated
from tests.campaigns.battles.table import MUSTER
from tests.routes import query_counts


def test_orders_are_secret_until_the_battle_is_finished(site, alien):
    log.abandon(site.battle)
    assert Clearance(alien).hides_orders(site.red.key)
    log.reopen(site.battle)
    log.finish(site.battle)
    assert not Clearance(alien).hides_orders(site.red.key)


def test_an_open_sides_orders_go_to_the_other_players_and_not_to_watchers(site, rival, player):
    site.battle.seats.filter(side=site.red.key).update(shared=True)
    assert not Clearance(rival).hides_orders(site.red.key)
    assert Clearance(player).hides_orders(site.red.key)


def test_an_abandoned_ready_mission_keeps_the_aliens_page(site, rival, alien, signed_in):
    CrusadeMission.objects.update(board_key="dead-air")
    log.abandon(site.battle)
    address = reverse("sheets:ready_mission", args=["dead-air"])
    assert "One page" in signed_in(rival).get(address).text
    assert "Two pages" in signed_in(alien).get(address).text


def test_a_rival_referee_arms_a_squad_without_changing_its_orders(site, organiser, signed_in):
    site.hide_orders(site.blue, 1)
    site.blue.refresh_from_db()
    before, client = careers.loadout(site.blue), signed_in(organiser)
    address = reverse("squads:loadout", args=[site.blue.pk])
    form = client.get(address).context["form"]
    weapons = {field.name: field.value() for _marine, field in form.weapons}
    assert client.post(address, {**weapons, "version": site.blue.version}).status_code == 302
    site.blue.refresh_from_db()
    after = careers.loadout(site.blue)
    assert (after.equipment, after.orders) == ((), before.orders)


def test_without_a_board_a_squad_keeps_its_orders_while_its_phone_sleeps(
    group, rival, alien, signed_in
):
    battle = seated(group, begin(MUSTER), rival, alien)

    def orders_sent_to(member):
        page = signed_in(member).get(battle.get_absolute_url())
        return page.context["state"].squads["red"].orders

    assert not orders_sent_to(alien)
    assert orders_sent_to(rival)
    battle.seats.filter(side="red").update(shared=True)
    assert orders_sent_to(alien)


def test_without_a_board_another_device_plays_the_order_that_is_shown_to_it(
    group, rival, alien, signed_in
):
    battle = seated(group, begin(MUSTER), rival, alien)
    client, address = signed_in(alien), battle.get_absolute_url()
    lineup = history.state_of(battle).lineup("red")
    page = client.get(address, {"panel": "cards"}).text
    assert all(escape(encode(PlayOrder(order))) in page for order in lineup.chapter.orders)
    client.post(address, {"version": 0, "command": encode(PlayOrder(lineup.orders[0]))})
    battle.refresh_from_db()
    assert history.state_of(battle).squads["red"].order == lineup.orders[0]


def test_without_a_board_the_choice_of_a_new_order_goes_to_its_squad_alone(
    group, rival, alien, player, signed_in
):
    battle = seated(group, replace(begin(MUSTER), turn=ALIEN), rival, alien)
    asked = log.submit(battle, DrawEvent(EventCard.BATTLE_PLAN), alien).question
    address = battle.get_absolute_url()
    assert (asked.player, asked.secret) == ("red", True)
    assert signed_in(rival).get(address).context["question"] == asked
    for other in (alien, player):
        assert signed_in(other).get(address).context["question"] is None
    signed_in(alien).post(address, {"version": battle.version, "option": asked.likely})
    battle.refresh_from_db()
    assert history.pending_of(battle).outcome.question == asked


def test_asking_keeps_a_page_within_twelve_queries(site, organiser, signed_in):
    addresses = [
        *(reverse(name, args=[site.blue.pk]) for name in ("squads:detail", "sheets:squad")),
        reverse("squads:loadout", args=[site.blue.pk]),
        reverse("sheets:campaign", args=[site.mission.campaign_id]),
        site.mission.get_absolute_url(),
        site.own.get_absolute_url(),
    ]
    assert max(query_counts(signed_in(organiser), addresses).values()) <= 12
