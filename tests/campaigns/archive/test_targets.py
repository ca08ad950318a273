import json
import os
import shutil
from io import StringIO
from types import SimpleNamespace
from zipfile import ZipFile, is_zipfile

import pytest
from django.core.management import CommandError, call_command
from django.db import connection


def export(path):
    errors = StringIO()
    call_command("export_group", "--out", str(path), stdout=StringIO(), stderr=errors)
    return errors.getvalue()


def test_only_a_name_that_ends_in_zip_gets_a_zip(group, tmp_path):
    for name in ("club.json", "club", "club.ZIP") * 2:
        export(tmp_path / name)
    assert is_zipfile(tmp_path / "club.ZIP")
    for name in ("club.json", "club"):
        assert json.loads((tmp_path / name).read_bytes())["group"]["name"] == group.name


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_the_file_is_its_owners_alone(group, tmp_path):
    (tmp_path / "club.zip").touch(mode=0o644)
    export(tmp_path / "club.zip")
    assert (tmp_path / "club.zip").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("data", [b"SQLite format 3\0...", b"a secret key", b'{"a": 1}', b"PK"])
def test_nothing_but_an_export_is_replaced(group, tmp_path, data):
    (tmp_path / "precious").write_bytes(data)
    with pytest.raises(CommandError, match="is not replaced"):
        export(tmp_path / "precious")
    assert [one.read_bytes() for one in tmp_path.iterdir()] == [data]


def test_the_databases_companions_are_not_written(group):
    with pytest.raises(CommandError, match="is not replaced"):
        export(f"{connection.settings_dict['NAME']}-journal")


@pytest.mark.parametrize("end", ["", "/missing/", "/missing/."])
def test_a_folder_is_not_taken_for_a_file(group, tmp_path, end):
    with pytest.raises(CommandError, match="is a folder"):
        export(f"{tmp_path}{end}")
    assert not list(tmp_path.iterdir())


def test_an_earlier_export_is_recognised_on_a_nearly_full_disk(group, tmp_path, monkeypatch):
    export(tmp_path / "club.zip")
    monkeypatch.setattr(shutil, "disk_usage", lambda _folder: SimpleNamespace(free=1))
    group.players.create(name="Newcomer")
    export(tmp_path / "club.json")
    for name in ("club.zip", "club.json"):
        export(tmp_path / name)
    assert b"Newcomer" in ZipFile(tmp_path / "club.zip").read("tables.json")


@pytest.mark.parametrize("suffix", ["zip", "json"])
def test_each_newly_damaged_battle_keeps_the_export_that_last_held_it(club, tmp_path, suffix):
    path, earlier = tmp_path / f"club.{suffix}", {}
    export(path)
    for battle, end in zip(club.battles.all(), ("", "-2"), strict=False):
        earlier[f"club-before-damage{end}.{suffix}"] = path.read_bytes()
        club.battles.filter(pk=battle.pk).update(start="{")
        for _ in range(2):
            assert battle.title in export(path)
    assert {one.name: one.read_bytes() for one in tmp_path.glob("club-*")} == earlier
