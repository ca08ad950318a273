import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from msgspec.json import encode
from msgspec.structs import replace

from campaigns.battles import history
from campaigns.klaisus.campaigns import CampaignSettings, create_campaign
from campaigns.klaisus.matchups import Entrant, Matchup
from campaigns.klaisus.missions import (
    SetUp,
    record_result,
    set_up_next,
    set_up_single,
    start_battle,
)
from rosters.armies.writes import create_army
from rules.klaisus.layout import Edge
from rules.klaisus.muster import Attempt, Result, Scenario, Side
from tests.rules.sheets.armies import GUARD, army, unit
from tests.rules.sheets.samples import text_of

ROUTES = [
    f"{name}{end}" for name in ("army", "klaisus_briefing", "survivors") for end in ("", "_pdf")
]
SCOUTS = unit("Scouts", replace(GUARD, count=10))
HELD = Attempt(winner=Side.ATTACKER, edge=Edge.NORTH, survivors=((6,),))


def matchup(scenario, player, units=1):
    """In Hold Fast the player, whose army is the weaker, is the Attacker."""
    mine, theirs = army(*[SCOUTS] * units), army(*[SCOUTS] * (units + 1))
    return Matchup(scenario, Entrant(player, mine), Entrant(None, theirs))


def hold_fast(player, units=1):
    return set_up_single(player.group, SetUp(matchup(Scenario.HOLD_FAST, player, units)))


def address(name, player, units=1):
    if name.startswith("army"):
        subject = create_army(player.group, player, army(*[SCOUTS] * units))
    else:
        subject = hold_fast(player, units)
    return reverse(f"sheets:{name}", args=[subject.pk])


@pytest.fixture
def visitor(signed_in, player):
    return signed_in(player)


def printed(visitor, name, subject, **options):
    return text_of(visitor.get(reverse(f"sheets:{name}_pdf", args=[subject.pk]), **options).content)


@pytest.mark.parametrize("name", ROUTES)
def test_only_the_group_may_print(name, client, signed_in, organiser, referee, player, outsider):
    url = address(name, player)
    for member in (organiser, referee, player):
        assert signed_in(member).get(url).status_code == 200
    assert signed_in(outsider).get(url).status_code == 404
    assert client.get(url).url.startswith(reverse("groups:sign_in"))
    assert signed_in(player).get(reverse(f"sheets:{name}", args=[10**20])).status_code == 404
    assert signed_in(player).post(url).status_code == 405


@pytest.mark.parametrize("name", ROUTES)
def test_queries_are_few_whatever_the_armys_size(name, visitor, player):
    def queries(units):
        url = address(name, player, units)
        with CaptureQueriesContext(connection) as made:
            visitor.get(url)
        return len(made)

    assert queries(20) <= queries(2) <= 12


def test_an_army_sheet_is_in_the_readers_language(visitor, group, player):
    scouts = create_army(group, player, army(SCOUTS))
    text = printed(visitor, "army", scouts, headers={"Accept-Language": "fr"})
    assert f"{player.name} Brother <Rex> & Łukasz" in text
    assert "M CC CT F E PV A Cd Sv" in text


def test_an_army_without_units_prints_with_a_warning(visitor, group, player):
    empty = create_army(group, player, army())
    assert "no units yet" in visitor.get(reverse("sheets:army", args=[empty.pk])).text


def test_a_briefing_names_its_campaign(visitor, group, player, referee):
    pair = create_campaign(
        group, CampaignSettings("Long Night", [(player.name, referee.name)])
    ).pairs.get()
    mission = set_up_next(pair, SetUp(matchup(Scenario.THE_CACHE, player)))
    assert "Long Night The Cache" in printed(visitor, "klaisus_briefing", mission)


def test_only_hold_fast_has_survivors(visitor, group, player):
    mission = set_up_single(group, SetUp(matchup(Scenario.DEATH_RUN, player)))
    assert visitor.get(reverse("sheets:survivors", args=[mission.pk])).status_code == 404


def test_survivors_come_from_a_typed_result(visitor, player):
    mission = hold_fast(player)
    record_result(mission, Result((HELD,)))
    text = printed(visitor, "survivors", mission)
    assert "Scouts 6 of 10" in text
    assert "Edges left to the Defender: west, east." in text


def test_survivors_come_from_the_attempts_that_a_live_battle_has_finished(visitor, player):
    mission = hold_fast(player)
    start_battle(mission)
    assert "Scouts 10 of 10" in printed(visitor, "survivors", mission)
    battle = mission.battle
    battle.state = encode(replace(history.state_of(battle), attempts=(HELD,))).decode()
    battle.save()
    assert "Scouts 6 of 10" in printed(visitor, "survivors", mission)


@pytest.mark.parametrize("name", ["army", "army_pdf"])
def test_an_archived_army_has_no_sheet(name, visitor, player):
    url = address(name, player)
    player.group.armies.update(archived=True)
    page = visitor.get(url, follow=True)
    assert "Restore the army to print" in page.text
    assert "/print/armies/" not in page.text


def test_units_that_share_a_name_are_numbered_on_the_sheets(visitor, player):
    listed = create_army(player.group, player, army(SCOUTS, SCOUTS))
    for name, subject in (("army", listed), ("survivors", hold_fast(player, 2))):
        text = printed(visitor, name, subject)
        assert "Scouts 1 Troops" in text
        assert "Scouts 2 Troops" in text
