"""A record that the release let a club leave in disorder opens as the release showed it.

Its results are dated out of order. A correction left choices flagged, allowed and on a
replacement, and a typed score stale. It has a named replacement, an alien rank bought, badges
overruled for a squad that lost its commander, a finished campaign, a deleted one, a mission that
is only set up, and a battle halfway through a command.
"""

import gzip
import json
from pathlib import Path

import pytest

from campaigns.battles import history
from rosters.squads import careers, writes
from rosters.versions import Seen
from rules.crusade.battle.commands import Fire
from rules.crusade.careers.decisions import purchases_for
from rules.crusade.content import BUILT_IN
from rules.crusade.options import Options
from tests.archives import import_group, read_group
from tests.load.site import Site
from tests.stored.shown import shown

HERE = Path(__file__).parent


@pytest.fixture
def released():
    """But for one line: the release showed Blue in the finished campaign as it stands today."""
    record = json.loads((HERE / "untidy-shown.json").read_text(encoding="utf-8"))
    record["campaigns"]["Finished"]["table"][2] = "Blue: rank 0, 1 honours, 14 points"
    return record


@pytest.fixture
def club(outsider):
    with (HERE / "untidy-group.json.gz").open("rb") as file:
        return import_group(read_group(file, 1), outsider.user)


def awards(record):
    missions = (one for campaign in record["campaigns"].values() for one in campaign["missions"])
    return {mission["title"]: mission["awards"] for mission in missions}


@pytest.mark.slow
def test_the_database_keeps_its_order_squads_and_scores(released, tmp_path):
    site, copy = Site(tmp_path / "data"), tmp_path / "copy.sqlite3"
    copy.write_bytes(gzip.decompress((HERE / "untidy-database.sqlite3.gz").read_bytes()))
    site.command("restore", copy)
    site.command("migrate")
    assert json.loads(site.python("-m", "tests.stored.shown")) == released
    found = json.loads(site.python("-m", "tests.stored.visit"))
    assert (found["broken"], found["battles"]) == ([], {"crusade": 1})


def test_the_export_keeps_its_order_squads_and_scores(club, released):
    assert shown(club) == released
    assert isinstance(history.pending_of(club.battles.get()).command, Fire)


@pytest.mark.parametrize("name", ["Red", "Blue"])
def test_a_later_purchase_changes_no_stored_score(name, club, released):
    squad = club.squads.get(name=name)
    careers.record_choice(squad, purchases_for(careers.career(squad), Options())[-1])
    assert careers.career(club.squads.get(name=name)).commander.skill is not None
    assert awards(shown(club)) == awards(released)


@pytest.mark.parametrize("name", ["Red", "Blue"])
def test_renaming_the_marines_changes_no_stored_score(name, club, released):
    squad = club.squads.get(name=name)
    same = {"name": name, "player": squad.player, "chapter": BUILT_IN.chapter(squad.chapter)}
    writes.edit_squad(squad, Seen(squad.version), names=list("ABCDE"), **same)
    assert awards(shown(club)) == awards(released)
