"""The backups that the server makes by itself, and what the site's owner sees of them."""

from contextlib import suppress
from datetime import timedelta
from subprocess import TimeoutExpired

import pytest
from django.utils import timezone

from campaigns.site.backups import checksum, daily, views
from campaigns.site.backups.inspection import Findings
from campaigns.site.templatetags import backups as tags
from tests.load.site import Site
from tests.site.test_backup_damage import SPOIL_LOG, released
from tests.site.test_backups import sql

pytestmark = pytest.mark.django_db


@pytest.fixture
def live(tmp_path, monkeypatch):
    live = released(tmp_path / "honour-roll.sqlite3")
    monkeypatch.setattr(daily, "last_attempt", daily.Attempt())
    for module in (views, tags):
        monkeypatch.setattr(module, "live_database", lambda: live)
    return live


@pytest.fixture
def days(live, group, monkeypatch):
    """Let days pass, with a check of the contents that finds only these places."""

    def run(count, *damaged):
        monkeypatch.setattr(daily, "inspect", lambda draft: Findings(list(damaged)))
        for _ in range(count):
            later = timezone.now() + timedelta(days=1)
            monkeypatch.setattr(timezone, "now", lambda later=later: later)
            daily.attempt(live)
        return {one.path for one in daily.listed(live)}

    return run


@pytest.fixture
def owner(organiser, signed_in):
    organiser.user.is_superuser = True
    organiser.user.save()
    return signed_in(organiser)


@pytest.mark.slow
def test_a_server_makes_one_without_being_asked(live):
    site = Site(live.parent)
    with site.serving() as server:
        for _ in range(600):
            if daily.listed(live):
                break
            with suppress(TimeoutExpired):
                server.process.wait(0.1)
    (made,) = daily.listed(live)
    assert (checksum.matches(made.path), made.damaged, site.logged_errors()) == (True, False, [])


def test_one_is_made_a_day_and_only_the_last_few_are_kept(live, days):
    first = days(1)
    daily.attempt(live)
    assert days(0) == first
    kept = days(daily.KEPT)
    assert len(kept) == daily.KEPT
    assert not kept & first


def test_rotation_touches_no_other_file(live, days):
    (first,) = days(1)
    others = [first.with_name(name) for name in ("daily-mine.sqlite3", "before-upgrade.sqlite3")]
    for path in others:
        path.write_bytes(first.read_bytes())
    others.append(released(first.with_name("daily-2001-01-01-000000.sqlite3")))
    days(daily.KEPT + 1)
    assert all(path.exists() for path in others)


@pytest.mark.parametrize(
    "mishap", ["DELETE FROM rosters_player", "UPDATE django_migrations SET applied = '2030-01-01'"]
)
def test_an_emptied_or_new_site_pushes_out_no_good_backup(live, days, mishap):
    good = days(2)
    sql(live, mishap)
    later = days(daily.KEPT + 2)
    assert good < later
    assert len(later) == 2 + daily.KEPT


def test_a_damaged_site_is_still_copied_and_pushes_out_no_good_backup(days):
    good = days(2)
    later = days(daily.KEPT + 2, "a battle")
    assert good < later
    assert len(later) == 2 + daily.KEPT


def test_a_site_with_no_group_is_not_copied(live):
    daily.attempt(live)
    assert daily.listed(live) == []


@pytest.mark.slow
def test_the_owner_is_told_of_damage(live, group, owner):
    sql(live, SPOIL_LOG)
    daily.attempt(live)
    for address in (group.get_absolute_url(), "/site/backups/"):
        assert "found damaged data" in owner.get(address).text


def test_only_the_owner_is_told_of_a_failure_until_it_ends(
    live, group, owner, player, signed_in, days
):
    home = group.get_absolute_url()
    (live.parent / "backups").touch()
    days(1)
    assert "The daily backup failed" in owner.get(home).text
    assert "Cannot use" in owner.get("/site/backups/").text
    assert "daily backup" not in signed_in(player).get(home).text
    (live.parent / "backups").unlink()
    days(1)
    assert "daily backup" not in owner.get(home).text


def test_only_the_owner_downloads_and_only_a_daily_backup(days, owner, referee, signed_in, client):
    (made,) = days(1)
    address = f"/site/backups/{made.name}"
    assert address in owner.get("/site/").text
    assert owner.get(address).getvalue() == made.read_bytes()
    made.with_name("notes").touch()
    assert owner.get("/site/backups/notes").status_code == 404
    for page in (address, "/site/backups/"):
        assert signed_in(referee).get(page).status_code == 403
        assert client.get(page).url.startswith("/sign-in/")


def test_a_backup_is_dated_by_the_owners_own_clock(live, owner):
    (live.parent / "backups").mkdir()
    (live.parent / "backups" / "daily-2026-03-05-233000.sqlite3").touch()
    assert "5 March 2026, 23:30 UTC" in owner.get("/site/backups/").text
    owner.cookies["time_zone"] = "Europe/Paris"
    for address in ("/site/", "/site/backups/"):
        assert "6 March 2026, 00:30" in owner.get(address).text
