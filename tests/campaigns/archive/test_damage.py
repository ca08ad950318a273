import json
from io import BytesIO

import pytest
from django.db import connection
from django.urls import reverse

from campaigns.battles import history, log
from campaigns.battles.models import Step
from rules.crusade.battle.commands import AdjustPoints
from tests.archives import export_group, imported, read_group


@pytest.fixture
def live(club):
    return club.battles.filter(status="live", game="crusade").first()


@pytest.mark.parametrize(("points", "reason"), [(1, "a\0b"), (2**31, "many")])
def test_a_command_that_could_not_be_stored_is_refused(live, points, reason):
    with pytest.raises(log.LogError, match="cannot be stored"):
        log.submit(live, AdjustPoints(side="alien", points=points, reason=reason))


def test_a_log_that_holds_a_nul_or_a_huge_number_exports_and_imports(club, live):
    if history.head_of(live).pending:
        log.cancel(live)
    log.submit(live, AdjustPoints(side="alien", points=1, reason="a-b"))
    entry = live.entries.last()
    entry.command = entry.command.replace("a-b", r"a\u0000b")
    entry.events = entry.events.replace("a-b", r"a\u0000b")
    entry.answers = json.dumps([{"key": "far", "value": [2**40], "source": "person"}])
    entry.save()
    copy = imported(export_group(club))
    assert copy.battles.count() == club.battles.count()
    assert copy.battles.filter(entries__command__contains='"ab"').count() == 1


@pytest.mark.parametrize("events", ['[{"ty', '[{"type": "nothing"}]', None])
def test_a_damaged_battle_is_named_and_the_rest_is_saved(club, organiser, signed_in, events):
    battle = club.battles.filter(status="finished").last()
    if events:
        battle.entries.filter(step=Step.COMMAND).update(events=events)
    else:
        battle.entries.last().delete()
    client = signed_in(organiser)
    data = client.get(reverse("archive:export", args=[club.pk])).getvalue()
    (note,) = (one for one in read_group(BytesIO(data)).left_out if "damaged" in one)
    assert battle.title in note
    assert "its log is damaged" in client.get(reverse("groups:members", args=[club.pk])).text
    copy = imported(export_group(club))
    assert copy.battles.count() == club.battles.count() - 1
    assert copy.crusade_missions.count() == club.crusade_missions.count()
    assert copy.klaisus_missions.count() == club.klaisus_missions.count()


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite holds such values")
@pytest.mark.parametrize("damage", ["events = CAST(x'5bff5d' AS TEXT)", "created = '2026-13-45'"])
def test_an_entry_that_the_database_cannot_read_costs_only_its_battle(club, organiser, damage):
    battle = club.battles.filter(status="finished").first()
    whole = read_group(BytesIO(export_group(club, organiser))).count("battles")
    with connection.cursor() as cursor:
        table = battle.entries.model._meta.db_table
        cursor.execute(f"UPDATE {table} SET {damage} WHERE id = %s", [battle.entries.last().pk])
    assert imported(export_group(club, organiser)).battles.count() == whole - 1


def test_an_export_that_will_not_import_says_so(club):
    assert not read_group(BytesIO(export_group(club))).left_out
    club.squads.update(history_data=[{"type": "nothing"}])
    (note,) = read_group(BytesIO(export_group(club))).left_out
    assert "will not import, because the group is damaged (squads 1)" in note


def test_a_damaged_cache_costs_an_export_nothing(club, organiser):
    whole = export_group(club, organiser)
    club.battles.update(state="{", head="{")
    assert export_group(club, organiser) == whole
