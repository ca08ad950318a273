import gzip
import json
from io import BytesIO, StringIO

import pytest
from django.core.management import CommandError, call_command

from campaigns.archive.errors import ArchiveError
from campaigns.archive.tables import TABLES
from campaigns.battles import history
from campaigns.battles.models import Entry
from rosters.models import Group
from tests.archives import editable, export_group, imported, read_group


def test_export_import_export_gives_the_same_bytes_under_other_ids(club, exported, outsider):
    content = editable(club)
    assert [table.name for table in TABLES if not content[table.name]] == []
    copy = imported(exported, outsider.user)
    assert export_group(copy) == exported == export_group(club)
    assert copy.players.get(user__isnull=False).name == "Organiser"
    assert list(map(history.cached, copy.battles.all())) == list(
        map(history.cached, club.battles.all())
    )
    ours, theirs = (
        list(
            Entry.objects.filter(battle__group=one)
            .order_by("battle_id", "version")
            .values_list("snapshot")
        )
        for one in (club, copy)
    )
    assert ours == theirs


def test_a_file_holds_no_account_or_link(club, organiser):
    invitation = club.invitations.create()
    text = export_group(club, zipped=False).decode()
    assert invitation.code not in text
    assert organiser.user.password not in text


def test_the_encoding_and_the_layout_make_no_difference(club):
    exported = export_group(club, zipped=False)
    text = json.dumps(json.loads(exported), indent=1).replace("\n", "\r\n")
    forms = [text.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be")]
    forms += [gzip.compress(exported), export_group(club)]
    checksums = {read_group(BytesIO(data), 5).checksum for data in forms}
    assert checksums == {json.loads(exported)["checksum"]}


def test_the_importer_says_which_player_they_are(exported, outsider):
    def me(*args, **options):
        player = imported(exported, outsider.user, *args, **options).players.get(user=outsider.user)
        return player.name, player.organises, player.squads.count()

    assert me("chloé") == ("Chloé", True, 1)
    assert me("Zoé", joins=True) == ("Zoé", True, 0)
    with pytest.raises(ArchiveError, match=r"no player called Zoé.*Alice"):
        me("Zoé")
    with pytest.raises(ArchiveError, match="already has a player called Alice"):
        me("Alice", joins=True)


def test_of_several_organisers_none_is_assumed(group, organiser, add_member, outsider):
    add_member(group, "Second", role=3)
    with pytest.raises(ArchiveError, match="Say which player you are"):
        imported(export_group(group), outsider.user)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not a group"),
        (b"\xff\xfe\x00", "not a group"),
        (b"[1]", "not a group"),
        (b'{"honour_roll": "group", "form', "damaged"),
        (b'{"honour_roll": "group", "format": 2}', "damaged.*is missing"),
        (b'{"honour_roll": "group", "format": true}', "format: a value is not"),
        (b'{"honour_roll": "group", "format": 4}', "newer version"),
        (b'{"honour_roll": "battle", "format": 2}', "one battle"),
        (b'{"honour_roll": "group", "format": 1}', "format: a value is not"),
        (b'{"honour_roll": "group", "players": [{"id": 1} {', "breaks at character 47"),
        (b"PK\x03\x04", "cannot be unpacked"),
        (b'{"group": ' + b"[" * 100_000, "deeply"),
        (b" " * 1_100_000, "more than 1 MB"),
        (gzip.compress(b" " * 1_100_000), "more than 1 MB"),
        (gzip.compress(b"{}")[:12], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_is_refused_with_the_cause(data, message):
    with pytest.raises(ArchiveError, match=message):
        read_group(BytesIO(data), 1)


DAMAGE = [
    ("players", 0, "role", 9),
    ("players", 0, "name", "x" * 500),
    ("players", 1, "id", 1),
    ("squads", 0, "player", 99),
    ("squads", 0, "chapter", "nobody"),
    ("squads", 0, "history", [{"type": "nothing"}]),
    ("squads", 0, "created", "0001-01-01T00:00:00Z"),
    ("armies", 0, "army", {"units": 3}),
    ("battles", 0, "game", "chess"),
    ("battles", 0, "start", {}),
    ("entries", 0, "version", 7),
    ("entries", 0, "events", [{"type": "nothing"}]),
    ("entries", 0, "command", None),
    ("crusade_enlistments", 1, "squad", 1),
    ("crusade_missions", 0, "played_on", "yesterday"),
    ("klaisus_missions", 0, "scenario_code", "nothing"),
    ("entries", 0, "battle", 99),
    ("seats", 0, "player", 99),
    ("reports", 0, "crusade_mission", None),
]


def test_damage_is_located_and_changes_nothing(club, organiser):
    exported = export_group(club, zipped=False)
    for table, position, column, value in DAMAGE:
        content = json.loads(exported)
        del content["checksum"]
        content[table][position][column] = value
        with pytest.raises(ArchiveError, match=rf"damaged \({table.replace('entries', '')}"):
            imported(json.dumps(content).encode(), organiser.user)
        assert Group.with_unfinished.count() == 1


def test_the_commands_round_trip_and_explain_their_errors(club, exported, tmp_path):
    def run(*args):
        call_command(*map(str, args), stdout=StringIO())

    file = tmp_path / "club.zip"
    run("export_group", "--out", file)
    run("import_group", file, "--user", "Organiser")
    run("export_group", Group.objects.latest("pk").pk, "--out", file)
    assert file.read_bytes() == exported
    for args, message in [
        (("export_group", "--out", file), "Name one of these groups"),
        (("export_group", club.pk, "--out", tmp_path / "no" / "such"), "Cannot write"),
        (("import_group", tmp_path / "none"), "Cannot read"),
        (("import_group", __file__), "not a group"),
        (("import_group", file, "--user", "nobody"), "nobody"),
    ]:
        with pytest.raises(CommandError, match=message):
            run(*args)
    assert list(tmp_path.iterdir()) == [file]


def test_a_file_carries_the_groups_time_zone(group):
    group.time_zone = "Europe/Paris"
    assert imported(export_group(group)).time_zone == "Europe/Paris"


def test_a_file_with_an_unknown_time_zone_is_refused_by_name(group):
    group.time_zone = "Mars/Olympus"
    with pytest.raises(ArchiveError, match="Mars/Olympus"):
        imported(export_group(group))
