"""What the comparison of two sites cannot show: ready missions, edits, and when secrets end."""

from django.urls import reverse

from campaigns.battles import log
from campaigns.models import CrusadeMission
from campaigns.secrecy import Clearance
from rosters.squads import careers
from rules.crusade.battle.state import begin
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


def test_without_a_board_a_squad_on_its_own_device_keeps_its_orders(group, rival, alien, signed_in):
    battle = seated(group, begin(MUSTER), rival, alien)

    def orders_sent_to(member):
        page = signed_in(member).get(battle.get_absolute_url())
        return page.context["state"].squads["red"].orders

    assert orders_sent_to(alien)
    signed_in(rival).get(reverse("battles:poll", args=[battle.pk, battle.version]))
    assert orders_sent_to(rival)
    assert not orders_sent_to(alien)


def test_asking_keeps_a_page_within_twelve_queries(site, organiser, signed_in):
    addresses = [
        *(reverse(name, args=[site.blue.pk]) for name in ("squads:detail", "sheets:squad")),
        reverse("squads:loadout", args=[site.blue.pk]),
        reverse("sheets:campaign", args=[site.mission.campaign_id]),
        site.mission.get_absolute_url(),
        site.own.get_absolute_url(),
    ]
    assert max(query_counts(signed_in(organiser), addresses).values()) <= 12
