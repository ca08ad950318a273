"""A damaged cache is rebuilt on every route, and a damaged log spoils only its own pages."""

from urllib.parse import urljoin, urlsplit

import pytest
from django.db import connection, transaction
from django.db.models import F, Value
from django.db.models.functions import Replace
from django.urls import resolve, reverse

from campaigns.battles import history, repairs, views
from campaigns.battles.errors import DamagedLogError
from campaigns.battles.models import Battle, Entry, Status, Step
from tests.stored.visit import SKIPPED, links

DAMAGED = "log is damaged</h1>"
OWN_ROUTES = ("battles:", "replay:", "archive:")


@pytest.fixture
def browser(sample_campaign, organiser, signed_in):
    return signed_in(organiser)


def pages_of(browser):
    """Every page that links lead to, but only one about each squad or army."""
    paths, seen = ["/"], set()
    for path in paths:
        for link in links(browser.get(path)):
            address = urlsplit(urljoin(path, link))
            if address.scheme or address.path in paths or address.path.startswith(SKIPPED):
                continue
            route = resolve(address.path)
            key = (
                address.path
                if {"mission_id", "battle_id", "game"} & set(route.kwargs)
                else route.view_name
            )
            if key not in seen and route.app_name not in ("squads", "armies", "groups", "boards"):
                seen.add(key)
                paths.append(address.path)
    return paths


def spoil_caches():
    Battle.objects.update(state="{", head="[")
    Entry.objects.exclude(snapshot="").update(snapshot="{")


def spoil_logs():
    Entry.objects.filter(step=Step.COMMAND).update(events="[{")


def answer(browser, path, *mishaps):
    with transaction.atomic():
        for mishap in mishaps:
            mishap()
        response = browser.get(path)
        transaction.set_rollback(True)
    return response


@pytest.mark.slow
def test_damage_fails_no_page_but_those_of_a_battle_whose_log_is_lost(browser):
    paths = pages_of(browser)
    assert {"battles:log", "replay:battle", "stats:campaign", "chronicle:timeline"} <= {
        resolve(path).view_name for path in paths
    }
    for path in paths:
        route = resolve(path)
        assert answer(browser, path, spoil_caches).status_code < 400, path
        lost = answer(browser, path, spoil_caches, spoil_logs)
        if lost.status_code >= 400:
            assert DAMAGED in lost.text, path
            assert (
                route.view_name.startswith(OWN_ROUTES)
                or "battle_id" in route.kwargs
                or "debrief" in route.view_name
            ), path


def test_statistics_count_the_sound_battles_and_name_the_other(browser, group):
    campaign = group.crusade_campaigns.get()
    spoilt = group.battles.create(
        game="crusade", title="Spoilt", status=Status.FINISHED, start="{", state="{"
    )
    campaign.missions.filter(pk=campaign.missions.filter(battle=None)[0].pk).update(battle=spoilt)
    page = browser.get(reverse("stats:campaign", args=["crusade", campaign.pk]))
    assert "Dice luck" in page.text
    assert "Left out, because the log is damaged: Spoilt." in page.text


def test_a_cache_that_reads_but_makes_no_sense_is_rebuilt(browser):
    battle = Battle.objects.filter(game="crusade", status=Status.LIVE).last()
    right = history.cached(battle)
    Battle.objects.update(state=Replace(F("state"), Value('"side":"'), Value('"side":"x')))
    assert browser.get(battle.get_absolute_url()).status_code == 200
    battle.refresh_from_db()
    assert history.cached(battle) == right


@pytest.mark.sqlite_only("PostgreSQL stores only valid text")
def test_bytes_that_are_not_text_are_mended_too(browser, group):
    with connection.cursor() as cursor:
        cursor.execute("UPDATE battles_battle SET state = CAST(x'7bff' AS TEXT)")
    for page in (group, *Battle.objects.all()):
        assert browser.get(page.get_absolute_url()).status_code == 200


def test_a_write_that_meets_a_damaged_cache_is_made_once(browser):
    battle = Battle.objects.filter(status=Status.LIVE).first()
    spoil_caches()
    browser.post(reverse("battles:abandon", args=[battle.pk]), {"version": battle.version})
    assert battle.entries.filter(step=Step.ABANDON).count() == 1


def test_a_battle_whose_log_is_lost_says_so_in_a_panel_and_can_be_abandoned(browser):
    spoil_caches()
    Battle.objects.update(start="{")
    for battle in Battle.objects.filter(status=Status.LIVE):
        panel = browser.get(battle.get_absolute_url(), headers={"HX-Request": "true"})
        assert (panel.status_code, panel["HX-Retarget"]) == (200, "#content")
        address = reverse("battles:abandon", args=[battle.pk])
        assert address in panel.text
        assert browser.get(address).status_code == 200
        browser.post(address, {"version": battle.version})
    assert not Battle.objects.filter(status=Status.LIVE).exists()


def test_a_log_that_lost_its_end_does_not_rewind_the_battle(browser):
    battle = Battle.objects.filter(status=Status.FINISHED).first()
    state = battle.state
    battle.entries.filter(version__gt=3).delete()
    with pytest.raises(DamagedLogError):
        repairs.repair(battle)
    assert Battle.objects.get(pk=battle.pk).state == state


def test_a_fault_of_the_program_is_not_taken_for_damage(browser, monkeypatch):
    monkeypatch.setattr(views.story, "tail", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        browser.get(Battle.objects.first().get_absolute_url())
