"""Who may use each route, and how many queries each page takes."""

from types import SimpleNamespace
from uuid import uuid4

import pytest

from campaigns.klaisus import campaigns, missions
from campaigns.klaisus.own_missions import create_own_mission
from campaigns.klaisus.urls import urlpatterns
from rosters.armies.writes import create_army
from rules.klaisus.muster import Attempt, OwnRules, Result, Side
from rules.klaisus.samples import sample_armies
from tests.campaigns.klaisus.table import play, set_up, url
from tests.routes import assert_guarded, query_counts

ONLOOKER, IN_THE_PAIR, REFEREE, ORGANISER = range(4)
ROUTES = {
    "new": ("group", REFEREE, "get post"),
    "single": ("group", REFEREE, "get post"),
    "log_single": ("group", ONLOOKER, "get post"),
    "log": ("pair", IN_THE_PAIR, "get post"),
    "try": ("group", REFEREE, "post"),
    "new_own": ("group", REFEREE, "get post"),
    "maps": ("group", ONLOOKER, "get"),
    "map": ("group", REFEREE, "get post"),
    "own_map": ("own", REFEREE, "get post"),
    "decline": ("mission", IN_THE_PAIR, "post"),
    "campaign": ("campaign", ONLOOKER, "get"),
    "settings": ("campaign", REFEREE, "get post"),
    "archive": ("campaign", REFEREE, "post"),
    "delete": ("campaign", ORGANISER, "get post"),
    "next_mission": ("pair", IN_THE_PAIR, "get post"),
    "mission": ("mission", ONLOOKER, "get"),
    "start_battle": ("mission", IN_THE_PAIR, "post"),
    "result": ("mission", IN_THE_PAIR, "get post"),
    "next_attempt": ("mission", IN_THE_PAIR, "get post"),
    "remove_mission": ("mission", REFEREE, "get post"),
    "battle_result": ("battle", IN_THE_PAIR, "get post"),
    "edit_own": ("own", REFEREE, "get post"),
    "delete_own": ("own", REFEREE, "get post"),
}


@pytest.fixture
def things(group, campaign, pair):
    play(pair, Side.ATTACKER, Side.ATTACKER)
    mission = set_up(pair)
    missions.start_battle(mission)
    missions.record_result(mission, Result((Attempt(winner=None),)))
    own = create_own_mission(group, "Ours", OwnRules(), uuid4())
    return SimpleNamespace(
        group=group, campaign=campaign, pair=pair, mission=mission, battle=mission.battle, own=own
    )


def test_every_route_is_listed():
    assert {route.name for route in urlpatterns} == set(ROUTES)


@pytest.mark.parametrize("route", ROUTES)
def test_who_may_use_a_route(
    route, things, client, signed_in, add_member, player, referee, organiser, outsider
):
    subject, least, methods = ROUTES[route]
    address = url(route, getattr(things, subject))
    members = (add_member(things.group, "Onlooker"), player, referee, organiser)
    assert_guarded(
        lambda pk: url(route, SimpleNamespace(pk=pk)),
        getattr(things, subject).pk,
        methods,
        nobody=client,
        stranger=signed_in(outsider),
        boss=signed_in(organiser),
    )
    for method in methods.split():
        for rank, member in enumerate(members):
            status = getattr(signed_in(member), method)(address, {"token": uuid4()}).status_code
            if (route, method) == ("battle_result", "get"):
                assert status == 302
            else:
                assert status in ((200, 302) if rank >= least else (403,))


def test_pages_take_few_queries_however_long_the_group_has_played(things, signed_in, organiser):
    client, group = signed_in(organiser), things.group
    pages = [url(name, getattr(things, one[0])) for name, one in ROUTES.items() if "get" in one[2]]
    pages.append(group.get_absolute_url())
    before = query_counts(client, pages)
    for number in range(10):
        settings = campaigns.CampaignSettings("More", [(f"A{number}", f"B{number}")])
        campaigns.amend_campaign(things.campaign, settings)
        pair = things.campaign.pairs.last()
        play(pair, Side.DEFENDER)
        set_up(campaigns.create_campaign(group, settings).pairs.get())
        create_army(group, pair.first, sample_armies()[0])
        create_own_mission(group, "More", OwnRules(), uuid4())
        missions.try_the_samples(pair.first, uuid4())
    assert query_counts(client, pages) == before
    assert max(before.values()) <= 12
