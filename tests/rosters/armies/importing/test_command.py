import io
import json
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from tests.rosters.armies.rosters import legal_rosz

PUBLIC_ROSTERS = Path(__file__).parents[5] / "shared" / "armies"


@pytest.fixture(autouse=True)
def _english_terminal_and_test_database(monkeypatch):
    command = "campaigns.management.commands.import_army"
    monkeypatch.setattr(f"{command}.terminal_language", lambda: "en")
    monkeypatch.setattr(f"{command}.prepare_database", lambda: None)


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "wrong-extension.txt"
    path.write_bytes(legal_rosz())
    return path


def run(path, *options):
    out = io.StringIO()
    call_command("import_army", str(path), *options, stdout=out)
    return out.getvalue()


def test_a_dry_run_needs_no_database(file, tmp_path, monkeypatch):
    missing = tmp_path / "missing.sqlite3"
    monkeypatch.setattr("campaigns.management.commands.import_army.live_database", lambda: missing)
    summary = json.loads(run(file, "--dry-run", "--json"))
    marshal = summary["units"][0]
    assert (summary["power_level"], summary["warnings"]) == (52, [])
    assert (marshal["models"], marshal["role"]) == (1, "HQ")
    assert marshal["keywords"] == ["INFANTRY", "CHARACTER"]


def test_a_dry_run_lists_numbered_units_with_their_weapons(file, db):
    assert " 2. Wick guard, 14 PL\n    1 × Wickman prime (Arc rifle)" in run(file, "--dry-run")


def test_the_only_group_and_player_need_no_naming(file, group, player):
    run(file, "--without", "1", "--without", "taper guard")
    stored = group.armies.get()
    assert stored.player == player
    assert [unit.name for unit in stored.army.units] == ["Wick guard", "Beacon veterans"]


def test_one_of_several_groups_and_players_must_be_named(file, group, player, referee, outsider):
    with pytest.raises(CommandError, match=r"--group.*Another club"):
        run(file)
    with pytest.raises(CommandError, match=r"--player.*Referee"):
        run(file, "--group", "thursday club", "--player", "Outsider")
    run(file, "--group", str(group.pk), "--player", "Referee")
    assert group.armies.get().player == referee


def test_an_army_needs_a_group(file, db):
    with pytest.raises(CommandError, match="no group yet"):
        run(file)


def test_an_error_stores_nothing(file, group, player):
    with pytest.raises(CommandError, match="no unit “9”"):
        run(file, "--without", "9")
    with pytest.raises(CommandError, match="every unit"):
        run(file, *(f"--without={number}" for number in range(1, 5)))
    with pytest.raises(CommandError, match="Cannot read"):
        run(file.with_name("missing.ros"))
    file.write_bytes(legal_rosz()[:200])
    with pytest.raises(CommandError, match="cut short"):
        run(file)
    assert not group.armies.exists()


@pytest.mark.skipif(
    not PUBLIC_ROSTERS.is_dir(),
    reason="../shared/armies is absent: its rosters hold a publisher's text, so they are not "
    "shipped",
)
def test_public_rosters_give_their_expected_values(db):
    expectations = json.loads((PUBLIC_ROSTERS / "expected.json").read_bytes())
    keys = ("name", "power_level", "models", "role", "keywords")
    for name, expected in expectations.items():
        if expected["power_level"] is None:
            with pytest.raises(CommandError, match=r"10th edition|empty"):
                run(PUBLIC_ROSTERS / name, "--dry-run")
            continue
        summary = json.loads(run(PUBLIC_ROSTERS / name, "--dry-run", "--json"))
        assert summary["power_level"] == expected["power_level"], name
        assert [[unit[key] for key in keys] for unit in summary["units"]] == [
            [unit[key] for key in keys] for unit in expected["units"]
        ], name
