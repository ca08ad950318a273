import json
import os
from io import StringIO
from zipfile import is_zipfile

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


def test_an_export_that_lacks_a_battle_keeps_the_earlier_one(club, tmp_path):
    export(tmp_path / "club.zip")
    whole, battle = (tmp_path / "club.zip").read_bytes(), club.battles.first()
    club.battles.filter(pk=battle.pk).update(start="{")
    for _ in range(2):
        assert battle.title in export(tmp_path / "club.zip")
    assert (tmp_path / "club-before-damage.zip").read_bytes() == whole
