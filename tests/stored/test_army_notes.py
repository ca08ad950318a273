"""The notes, automatic hits and modifiers of the armies that the release stored become rules."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec import convert

from rosters.armies.rules.places import entries
from rosters.armies.upgrade import upgraded_army
from rules.klaisus.armies import Army
from rules.klaisus.effects.effect import Effect
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.rules import Reminder, Rule
from tests.archives import imported
from tests.load.site import Site

HERE = Path(__file__).parent
SURE, CLUMSY = "Re-roll hit rolls of 1.", "Subtract 1 from hit rolls."
REROLL, AUTO = Effect(Kind.HIT_REROLL, "ones"), Effect(Kind.AUTO_HIT)
MINUS_ONE = Effect(Kind.HIT_MODIFIER, "-1")
AT_FLYERS = "Subtract 1 from hit rolls if the target can FLY."


def stored_army(notes="", **weapon):
    gun = {"name": "Gun", "type": "assault", "range": 12, **weapon}
    line = dict.fromkeys(("move", "weapon_skill", "ballistic_skill", "strength", "toughness"), 4)
    line |= {"wounds": 1, "attacks": "1", "leadership": 7, "save": 4}
    model = {"name": "Trooper", **line, "weapons": [gun]}
    unit = {"name": "Squad", "power_level": 5, "role": "troops", "models": [model], "notes": notes}
    return {"units": [unit], "sentries": unit}


def with_gun(text, **fields):
    army = stored_army(**fields)
    army["sentries"]["models"][0]["weapons"][0]["notes"] = text
    return army


def army_in(data):
    return convert({**data, "name": ""}, Army)


def guns(data):
    return [entry.weapon for entry in entries(army_in(data)) if entry.weapon]


@pytest.mark.parametrize(
    ("notes", "fields", "effects", "reminders"),
    [
        (f"{SURE} Il chante.", {}, [REROLL], ["Il chante."]),
        (f"{SURE} Add 1 to hit rolls…", {}, [REROLL], ["Add 1 to hit rolls…"]),
        (f"{SURE} However, if the…", {}, [], [SURE, "However, if the…"]),
        (f"{SURE}…", {}, [REROLL], ["…"]),
        ("", {"auto_hit": True}, [AUTO], []),
        (SURE, {"hit_modifier": -1}, [REROLL, MINUS_ONE], []),
        ("This weapon automatically hits.", {"auto_hit": True}, [AUTO], []),
        (CLUMSY, {"hit_modifier": -1}, [MINUS_ONE], []),
        (CLUMSY, {"hit_modifier": -2}, [Effect(Kind.HIT_MODIFIER, "-2")], [CLUMSY]),
        (AT_FLYERS, {"hit_modifier": -1}, [MINUS_ONE], [AT_FLYERS]),
    ],
)
def test_a_weapon_gains_the_effects_of_whole_sentences_once(notes, fields, effects, reminders):
    upgraded = upgraded_army(with_gun(notes, **fields))
    gun, sentries_gun = guns(upgraded)
    assert gun == sentries_gun
    assert (list(gun.rule.effects), [one.text for one in gun.rule.reminders]) == (
        effects,
        reminders,
    )
    assert gun.rule.text.replace(" …", "…") == notes
    assert (gun.notes, gun.auto_hit, gun.hit_modifier) == ("", False, 0)
    assert upgraded_army(upgraded) == upgraded


@pytest.mark.parametrize(
    "notes", ["4+ invulnerable save", "Plague Weapon, Blast…", "Peinte en bleu."]
)
def test_names_of_abilities_and_free_text_are_kept_as_a_reminder(notes):
    unit = army_in(upgraded_army(stored_army(notes))).units[0]
    assert unit.abilities == (Rule(name="Squad", text=notes, reminders=(Reminder(notes),)),)
    assert not unit.notes


def test_an_export_of_the_release_upgrades_its_armies_and_not_its_battles(db):
    content = json.loads(gzip.decompress((HERE / "group-format-2.json.gz").read_bytes()))
    del content["checksum"]
    row = {"id": 99, "player": content["players"][0]["id"], "key": "ours", "name": "Ours"}
    row |= {"archived": False, "created": content["group"]["created"]}
    content["armies"].append(row | {"army": with_gun(SURE, auto_hit=True)})
    group = imported(content)
    assert guns(group.armies.get(key="ours").army_data)[0].rule.effects == (REROLL, AUTO)
    starts = [json.loads(battle.start) for battle in group.battles.order_by("pk")]
    assert starts == [battle["start"] for battle in content["battles"]]


@pytest.mark.slow
def test_a_database_of_the_release_upgrades_its_armies_and_drafts_and_not_its_battles(tmp_path):
    site, copy = Site(tmp_path / "data"), tmp_path / "copy.sqlite3"
    copy.write_bytes(gzip.decompress((HERE / "database-format-2.sqlite3.gz").read_bytes()))
    army, starts = with_gun(SURE, auto_hit=True), "SELECT start FROM battles_battle ORDER BY id"
    draft = {"army": {"name": "Draft", **army}, "unit_notices": [[]]}
    with closing(sqlite3.connect(copy)) as database, database:
        database.execute(
            "INSERT INTO rosters_armylist "
            "(group_id, player_id, key, name, archived, created, version, army_data) "
            "SELECT group_id, id, 'key', 'Ours', 0, '2026-01-01', 0, ? FROM rosters_player LIMIT 1",
            [json.dumps(army)],
        )
        database.execute(
            "INSERT INTO auth_user (id, username, password, first_name, last_name, email, "
            "is_superuser, is_staff, is_active, date_joined) "
            "VALUES (99, 'ann', '', '', '', '', 0, 0, 1, '2026-01-01')"
        )
        database.execute(
            "INSERT INTO rosters_armydraft (group_id, user_id, key, version, imported_data, fates) "
            "SELECT id, 99, 'key', 0, ?, '[\"kept\"]' FROM rosters_group LIMIT 1",
            [json.dumps(draft)],
        )
        before = database.execute(starts).fetchall()
    site.command("restore", copy)
    site.command("migrate")
    site.command("backup", after := tmp_path / "after.sqlite3")
    with closing(sqlite3.connect(after)) as database:
        armies = database.execute("SELECT army_data FROM rosters_armylist").fetchall()
        drafts = database.execute(
            "SELECT imported_data -> 'army' FROM rosters_armydraft"
        ).fetchall()
        assert database.execute(starts).fetchall() == before
    assert len(armies) == len(drafts) == 1
    for (data,) in armies + drafts:
        assert guns(json.loads(data))[0].rule == Rule(text=SURE, effects=(REROLL, AUTO))
