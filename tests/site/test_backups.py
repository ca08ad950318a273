"""``backup`` and ``restore``. tests/load/test_load.py also backs up a busy server."""

import gzip
import shutil
import sqlite3
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from campaigns.site.backups.copying import back_up
from campaigns.site.backups.restoring import restore
from tests.load.site import Site

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def migrated(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("migrated"))
    site.command("migrate")
    return site


@pytest.fixture
def site(migrated, tmp_path):
    site = Site(shutil.copytree(migrated.folder, tmp_path / "data"))
    add_group(site.database, "Early")
    return site


@pytest.fixture
def live(site):
    return site.database


@pytest.fixture
def saved(live, tmp_path):
    """A backup, which the site has since moved on from."""
    path = back_up(live, tmp_path / "Thursday's copy #1?.sqlite3")
    add_group(live, "Late")
    return path


ADD_GROUP = "INSERT INTO auth_group (name) VALUES (?)"
FUTURE = "INSERT INTO django_migrations VALUES (999, 'battles', '9999_future', '2030-01-01')"


def sql(path, *statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(*statement).fetchall()


def add_group(path, name):
    sql(path, ADD_GROUP, [name])


def groups(path):
    return [name for (name,) in sql(path, "SELECT name FROM auth_group ORDER BY id")]


def test_restoring_keeps_what_it_replaces_and_can_be_taken_back(site, live, saved):
    before = saved.read_bytes()
    said = site.command("restore", saved)
    (kept,) = (site.folder / "backups").iterdir()
    assert str(kept) in said
    assert (groups(live), saved.read_bytes()) == (["Early"], before)
    assert restore(live, kept) != kept
    assert groups(live) == ["Early", "Late"]


def test_a_backup_has_the_committed_writes_and_none_under_way(live, tmp_path):
    with closing(sqlite3.connect(live, isolation_level=None)) as server:
        server.execute(ADD_GROUP, ["Committed"])
        server.execute("BEGIN IMMEDIATE")
        server.execute(ADD_GROUP, ["Under way"])
        assert groups(back_up(live, tmp_path / "copy")) == ["Early", "Committed"]
    assert {path.name for path in tmp_path.iterdir()} == {"data", "copy"}


def test_a_backup_replaces_an_earlier_one_and_in_a_folder_gets_a_new_name(live, saved, tmp_path):
    assert groups(back_up(live, saved)) == ["Early", "Late"]
    assert back_up(live, tmp_path) != back_up(live, tmp_path)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("honour-roll.sqlite3", "own database"),
        ("../data/honour-roll.sqlite3-wal", "own database"),
        ("secret-key", "is not a backup"),
        ("missing/copy", "Cannot use"),
    ],
)
def test_a_backup_overwrites_nothing_else(live, name, cause):
    before = {path: path.read_bytes() for path in live.parent.iterdir()}
    with pytest.raises(CommandError, match=cause):
        back_up(live, live.parent / name)
    assert {path: path.read_bytes() for path in live.parent.iterdir()} == before


def test_a_link_to_the_database_is_neither_a_target_nor_a_backup(live, tmp_path):
    (tmp_path / "link").hardlink_to(live)
    for command in (back_up, restore):
        with pytest.raises(CommandError, match="own database"):
            command(live, tmp_path / "link")


def scramble(path):
    whole = path.read_bytes()
    path.write_bytes(whole[:8192] + b"\xa5" * 20_000 + whole[28_192:])


@pytest.mark.parametrize(
    ("mishap", "cause"), [(scramble, "damaged"), (lambda path: path.unlink(), "no database")]
)
def test_a_broken_site_does_not_spoil_the_last_good_backup(live, saved, mishap, cause):
    mishap(live)
    with pytest.raises(CommandError, match=cause):
        back_up(live, saved)
    assert groups(saved) == ["Early"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (scramble, "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:50_000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-1]), "damaged"),
        (lambda path: path.write_bytes(b""), "not a backup"),
        (lambda path: path.write_bytes(gzip.compress(path.read_bytes())), "unpack it"),
        (lambda path: sql(path, "DROP TABLE django_migrations"), "not a backup"),
        (lambda path: sql(path, "DELETE FROM django_migrations WHERE app != 'auth'"), "not a back"),
        (lambda path: sql(path, FUTURE), "newer version"),
        (lambda path: path.unlink(), "Cannot use"),
    ],
)
def test_a_bad_file_is_one_clear_line_and_changes_nothing(live, saved, spoil, cause):
    spoil(saved)
    before = {path: path.read_bytes() for path in live.parent.iterdir()}
    with pytest.raises(CommandError, match=cause) as refusal:
        restore(live, saved)
    assert "\n" not in str(refusal.value)
    assert {path: path.read_bytes() for path in live.parent.iterdir()} == before


@pytest.mark.parametrize("mishap", [scramble, lambda path: path.write_text("not a database" * 99)])
def test_a_damaged_database_is_replaced_and_kept_as_it_was(live, saved, mishap):
    mishap(live)
    damaged = live.read_bytes()
    assert restore(live, saved).read_bytes() == damaged
    assert groups(live) == ["Early"]


def test_the_writes_left_by_a_crash_are_kept_and_can_be_restored(live, saved, tmp_path):
    with closing(sqlite3.connect(live, isolation_level=None)) as server:
        server.execute(ADD_GROUP, ["Last"])
        crashed = shutil.copytree(live.parent, tmp_path / "crashed") / live.name
    restore(live, crashed)
    kept = restore(crashed, saved)
    assert groups(live) == groups(kept) == ["Early", "Late", "Last"]
    assert groups(crashed) == ["Early"]


def test_restoring_is_refused_until_the_server_has_stopped(site, live, saved):
    with site.serving(), pytest.raises(CommandError, match="Stop the site"):
        restore(live, saved)
    assert groups(live) == ["Early", "Late"]
    restore(live, saved)
    assert groups(live) == ["Early"]


def test_restoring_is_refused_while_another_program_has_the_database_open(live, saved):
    with closing(sqlite3.connect(live)) as other:
        other.execute("SELECT * FROM auth_group").fetchall()
        with pytest.raises(CommandError, match="in use"):
            restore(live, saved)


def test_the_database_is_backed_up_before_each_migration_and_only_then(site):
    def has_sessions(path):
        return bool(sql(path, "SELECT 1 FROM sqlite_master WHERE name = 'django_session'"))

    assert not (site.folder / "backups").exists()
    said = site.command("migrate", "sessions", "zero")
    (first,) = (site.folder / "backups").iterdir()
    assert str(first) in said
    for _ in range(2):
        with site.serving():
            (second,) = set((site.folder / "backups").iterdir()) - {first}
    assert [has_sessions(path) for path in (first, second, site.database)] == [True, False, True]


def test_an_older_version_leaves_a_newer_database_alone(site, live):
    sql(live, FUTURE)
    with pytest.raises(AssertionError, match="A newer version of Honour Roll"):
        site.command("demo")
    assert groups(live) == ["Early"]


@pytest.mark.parametrize(("command", "tool"), [("backup", "pg_dump"), ("restore", "pg_restore")])
def test_with_postgresql_its_own_tool_is_named(monkeypatch, tmp_path, command, tool):
    monkeypatch.setattr(connection, "vendor", "postgresql")
    with pytest.raises(CommandError, match=tool):
        call_command(command, tmp_path / "copy")
    assert not (tmp_path / "copy").exists()
