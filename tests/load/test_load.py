import json
import time

from tests.load.__main__ import main
from tests.load.devices import Ledger, playing
from tests.load.site import Site


def test_a_small_load_loses_and_doubles_nothing(capsys):
    status = main(["--battles", "3", "--seconds", "3", "--tap-seconds", "0.1", "--json"])
    result = json.loads(capsys.readouterr().out)
    assert status == 0, result
    assert result["milliseconds"]["tap"]["count"] >= result["actions"] > 0


def test_the_ledger_notices_lost_and_doubled_actions():
    ledger = Ledger()
    ledger.acknowledged = {(1, 1, 7), (1, 2, 7), (2, 1, 8), (2, 1, 9)}
    stored = {"entries": [[1, 1, 7], [2, 1, 8], [2, 2, 8]], "half_applied": []}
    found = ledger.compare(stored)
    assert found["lost"] == [(1, 2, 7), (2, 1, 9)]
    assert found["doubled"] == [(2, 2, 8), (2, 1)]


def play_until(ledger, actions):
    while len(ledger.acknowledged) < actions:
        assert not ledger.errors
        assert len(ledger.taps) < 20 * actions, "the taps are being refused"
        time.sleep(0.005)


def assert_whole(stored, acknowledged, sent):
    assert (stored["integrity"], stored["half_applied"]) == ("ok", [])
    # An action may be stored and its reply cut off.
    assert acknowledged <= set(map(tuple, stored["entries"])) <= sent


def test_a_server_killed_among_writes_keeps_each_acknowledged_action_whole(tmp_path):
    site, ledger = Site(tmp_path), Ledger()
    tables = site.seed(battles=4, devices=3)
    for _ in range(3):
        ledger.errors.clear()
        with site.serving() as server, playing(server, tables, ledger, tap_seconds=0):
            play_until(ledger, len(ledger.acknowledged) + 12)
            server.process.kill()
        assert_whole(site.stored(), ledger.acknowledged, ledger.sent)
    assert not site.logged_errors()


def test_a_backup_made_among_writes_is_whole_and_restores_elsewhere(tmp_path):
    site, elsewhere, ledger = Site(tmp_path / "here"), Site(tmp_path / "elsewhere"), Ledger()
    tables = site.seed(battles=2, devices=3)
    with site.serving() as server, playing(server, tables, ledger, tap_seconds=0.1):
        play_until(ledger, 5)
        before = ledger.acknowledged.copy()
        site.command("backup", tmp_path / "copy")
    assert not ledger.errors
    elsewhere.command("restore", tmp_path / "copy")
    assert_whole(elsewhere.stored(), before, ledger.sent)
