import pytest
from django.urls import reverse
from msgspec import json

from campaigns.battles import history, log
from campaigns.battles.models import Step
from campaigns.chronicle.stats.figures import tables_of
from campaigns.chronicle.stats.views import stats_page
from campaigns.crusade.standings import enlistments_of, standings
from rules.engine.questions import Answer


@pytest.fixture
def crusade(sample_campaign):
    return sample_campaign


def tables(campaign):
    return {table.key: table for table in tables_of(campaign)}


def dice_counted(campaign):
    return sum(row[1] for row in tables(campaign)["luck"].rows)


def answers_of(battle):
    entries = battle.entries.filter(step=Step.COMMAND)
    return [one for entry in entries for one in json.decode(entry.answers, type=list[Answer])]


def test_the_figures_agree_with_the_standings_and_the_reports(crusade):
    found = tables(crusade)
    for side in standings(crusade, enlistments_of(crusade)):
        column = found["scores"].columns.index(side.name)
        assert sum(row[column] or 0 for row in found["scores"].rows) == side.points
        assert found["ranks"].rows[-1][column] == side.rank_label
    assert found["scores"].rows[2][found["scores"].columns.index("The Bastion")] is None
    reports = [squad for one in crusade.missions.all() for squad in one.debrief.report.squads]
    named = [kills.count for one in reports for kills in one.kills if kills.slot is not None]
    assert sum(row[2] for row in found["kills"].rows) == sum(named)
    fates = [fate for one in reports for fate in one.fates]
    assert sum(row[1] for row in found["survival"].rows) == len(fates)
    assert sum(row[2] for row in found["survival"].rows) == fates.count("survived")


def test_luck_counts_every_die_in_force_and_only_once_the_battle_is_finished(crusade):
    battle = crusade.missions.last().battle
    thrown = sum(
        len(answer.value)
        for answer in answers_of(battle)
        if answer.key == "reroll" or answer.key.startswith(("fire:", "fight:", "dodge:"))
    )
    assert dice_counted(crusade) == thrown > 0
    log.reopen(battle)
    assert "luck" not in tables(crusade)
    log.abandon(battle)
    assert "luck" not in tables(crusade)
    log.reopen(battle)
    log.undo(battle, to=history.latest(battle, 1, until=battle.version // 2)[0][0])
    log.finish(battle)
    assert 0 < dice_counted(crusade) < thrown


def test_klaisus_counts_victories_and_every_pool(crusade, group):
    klaisus = group.klaisus_campaigns.get()
    assert sum(row[1] for row in tables(klaisus)["victories"].rows) == 8
    assert tables(klaisus)["roles"].rows[1] == ("Death Run", 0, 1, 0)
    answers = answers_of(group.battles.get(game="klaisus", status="finished"))
    assert dice_counted(klaisus) == sum(a.pool.size for a in answers if a.pool and a.pool.need) > 0


def test_only_members_read_the_page_and_its_files(
    crusade, group, organiser, referee, player, outsider, signed_in, client
):
    for game, campaign in (("crusade", crusade), ("klaisus", group.klaisus_campaigns.get())):
        url = reverse("stats:campaign", args=[game, campaign.pk])
        for address in (url, f"{url}?csv=luck"):
            for member in (organiser, referee, player):
                assert signed_in(member).get(address).status_code == 200
            assert signed_in(outsider).get(address).status_code == 404
            assert client.get(address).status_code == 302
        assert signed_in(player).post(url).status_code == 405
        assert signed_in(player).get(f"{url}?csv=nothing").status_code == 404
    for args in (["crusade", 10**30], ["chess", crusade.pk]):
        assert signed_in(player).get(reverse("stats:campaign", args=args)).status_code == 404


def test_queries_are_level_and_an_empty_campaign_says_what_comes_next(
    crusade, group, player, signed_in, django_assert_max_num_queries
):
    reader = signed_in(player)
    new = group.crusade_campaigns.create(name="New", alien_player=player)
    for game, campaign, empty in (
        ("crusade", crusade, False),
        ("crusade", new, True),
        ("klaisus", group.klaisus_campaigns.get(), False),
        ("klaisus", group.klaisus_campaigns.create(name="New"), True),
    ):
        with django_assert_max_num_queries(3):
            tables_of(campaign)
        with django_assert_max_num_queries(12):
            page = reader.get(reverse("stats:campaign", args=[game, campaign.pk]))
        assert ("The charts begin" in page.text) == empty


def test_a_visitor_s_page_leads_to_no_members_page(crusade, rf):
    page = stats_page(rf.get("/"), crusade, back="/shared/").text
    assert 'href="?csv=kills"' in page
    assert crusade.get_absolute_url() not in page
