"""Two sites that differ only in a secret send the same bytes to whoever may not know it."""

import pytest
from django.db import transaction
from django.utils import timezone

from campaigns.battles import log
from tests.campaigns.secrecy.crawl import crawl

pytestmark = pytest.mark.slow


@pytest.fixture
def differing(site, monkeypatch):
    """The routes that tell the two sets of secrets apart, when only these sides' differ."""
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    monkeypatch.setattr("rosters.squads.suggestions.token_hex", lambda *size: "same names")

    def routes(client, *, squads, aliens, in_library=True, abandoned=False, only=None):
        sent = []
        for variant in (0, 1):
            with transaction.atomic():
                for squad in squads:
                    site.hide_orders(squad, variant)
                site.hide_aliens(variant if aliens else 0, in_library=in_library)
                for battle in site.mission.group.battles.filter(status="live") if abandoned else ():
                    log.abandon(battle)
                sent.append(crawl(client, site, only))
                transaction.set_rollback(True)
        one, other = sent
        return {request[0] for request in one if one[request] != other[request]}

    return routes


every_status = pytest.mark.parametrize("abandoned", [False, True], ids=["live", "abandoned"])


@every_status
def test_an_organiser_who_leads_a_squad_learns_nothing_of_the_aliens_or_a_rival(
    site, differing, signed_in, organiser, abandoned
):
    client = signed_in(organiser)
    assert differing(client, squads=[site.blue], aliens=True, abandoned=abandoned) == set()


@every_status
def test_the_alien_player_learns_no_orders(site, differing, signed_in, alien, abandoned):
    squads = [site.red, site.blue]
    assert differing(signed_in(alien), squads=squads, aliens=False, abandoned=abandoned) == set()


@every_status
def test_a_watcher_learns_nothing_of_the_battle(site, differing, signed_in, player, abandoned):
    secrets = {"squads": [site.red, site.blue], "aliens": True, "in_library": False}
    assert differing(signed_in(player), **secrets, abandoned=abandoned) == set()


@every_status
def test_a_visitor_with_the_read_only_link_learns_nothing(site, differing, client, abandoned):
    assert (
        differing(client, squads=[site.red, site.blue], aliens=True, abandoned=abandoned) == set()
    )


def test_an_organiser_with_no_side_can_tell_the_sites_apart(site, differing, signed_in, add_member):
    client = signed_in(add_member(site.mission.group, "Umpire", role=3))
    telling = {
        "archive:battle",
        "archive:export",
        "battles:battle",
        "battles:log",
        "boards:edit",
        "boards:export",
        "boards:mission",
        "crusade:mission",
        "sheets:board_mission_pdf",
        "sheets:campaign_pdf",
        "sheets:mission_pdf",
        "sheets:squad_pdf",
        "squads:detail",
        "squads:loadout",
    }
    assert differing(client, squads=[site.red, site.blue], aliens=True, only=telling) == telling
