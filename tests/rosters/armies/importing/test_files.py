import codecs
import zipfile

import msgspec
import pytest
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st

from rosters.armies.importing import (
    MAX_ROSTER_BYTES,
    Code,
    Imported,
    UnreadableRosterError,
    read_roster,
)
from tests.rosters.armies.rosters import (
    as_json,
    as_xml,
    hero,
    legal_roster,
    legal_rosz,
    model,
    roster,
    selection,
    squad,
    stats,
    unit,
    zipped,
)

TREE = legal_roster("Veillée")
XML = as_xml(TREE)
JSON = as_json(TREE)
SAVED = {
    "json": JSON,
    "json in utf-16": JSON.decode().encode("utf-16"),
    "byte-order mark": codecs.BOM_UTF8 + XML,
    "utf-16": XML.decode().encode("utf-16"),
    "utf-16 with no mark": XML.decode().encode("utf-16-be"),
    "windows-1252": XML.decode().encode("cp1252"),
    "windows-1252 after a UTF-8 mark": codecs.BOM_UTF8 + XML.decode().encode("cp1252"),
    "blank lines first": b"\r\n\r\n" + XML,
    "zipped": zipped({"list.ros": XML}),
    "zipped under any name": zipped({"list.txt": XML}),
    "zipped on a mac": zipped({"__MACOSX/._list.ros": b"\0\5", ".DS_Store": b"", "list.ros": XML}),
    "zipped twice": zipped({"list.rosz": zipped({"list.ros": XML})}),
}


def encrypted():
    data = bytearray(legal_rosz())
    data[data.rindex(b"PK\1\2") + 8] |= 1
    return bytes(data)


def with_number(number):
    return as_xml(roster(unit("Mob", model("Thug", stats("Thug"), number=number))))


REFUSED = {
    "nothing": (b"", "is empty"),
    "a mark alone": (codecs.BOM_UTF8 + b"\n", "is empty"),
    "no units": (as_xml(roster(selection("Battle size"))), "no units"),
    "a pdf": (b"%PDF-1.4", "not a roster"),
    "a web page": (b"<!DOCTYPE html><html><p>Army", "not a roster"),
    "other json": (b'{"a": 1}', "not a roster"),
    "a catalogue": (zipped({"a.cat": b"<catalogue/>"}), "catalogue"),
    "cut xml": (XML[:900], "cut short"),
    "cut json": (JSON[:900], "cut short"),
    "cut zip": (legal_rosz()[:300], "cut short"),
    "oversize": (b" " * (MAX_ROSTER_BYTES + 1), "too large"),
    "oversize unzipped": (zipped({"a.ros": b" " * (MAX_ROSTER_BYTES + 1)}), "too large"),
    "endless elements": (b"<roster>" + b"<a/>" * 60_000, "too many entries"),
    "encrypted": (encrypted(), "encrypted"),
    "bzip2": (zipped({"a.ros": XML}, zipfile.ZIP_BZIP2), "unusual compression"),
    "two rosters": (zipped({"a.ros": XML, "b.ros": XML}), "several rosters"),
    "an empty zip": (zipped({}), "no roster"),
    "deep xml": (b"<roster>" + b"<a>" * 100, "deeply nested"),
    "deep json": (b'{"roster":' + b"[" * 100 + b"]" * 100 + b"}", "deeply nested"),
    "bottomless json": (b"[" * 100_000, "deeply nested"),
    "entities": (b'<!DOCTYPE roster [<!ENTITY a "b">]><roster>&a;</roster>', "entities"),
    "10th edition": (as_xml(TREE | {"gameSystemName": "Warhammer 40,000 10th Edition"}), "10th"),
    "10th edition profiles": (as_xml(roster(hero("Lord", stats("Lord", OC="1")))), "10th"),
    "another game": (
        as_xml(TREE | {"gameSystemName": "Warhammer 40,000: Kill Team (2018)"}),
        "another game.*Kill Team",
    ),
    "a billion models": (with_number(10**9), "Thug.*impossible number"),
    "negative models": (with_number(-1), "impossible number"),
    "not a number": (with_number("NaN"), "impossible number"),
    "a horde": (with_number(61), "Mob.*61 models"),
    "too many units": (as_xml(roster(*[squad("Guard", "Guard", 1)] * 61)), "61 units"),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_roster_reads_the_same_however_it_was_saved(way):
    assert read_roster(SAVED[way]) == read_roster(XML)


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_its_cause(case):
    data, cause = REFUSED[case]
    with pytest.raises(UnreadableRosterError, match=cause):
        read_roster(data)


def test_a_refusal_is_in_the_readers_language():
    with translation.override("fr"), pytest.raises(UnreadableRosterError, match="vide"):
        read_roster(b"")


def test_a_plain_roster_has_nothing_to_review():
    imported = read_roster(legal_rosz())
    assert (imported.army.name, imported.army.power_level) == ("Lantern Watch", 52)
    assert not imported.warnings
    assert not any(imported.unit_notices)


def test_ninth_edition_imports_with_a_warning():
    imported = read_roster(as_xml(TREE | {"gameSystemName": "Warhammer 40,000 9th Edition"}))
    assert [warning.code for warning in imported.warnings] == [Code.NINTH_EDITION]


def test_a_unit_with_no_stat_line_and_a_wrong_total_are_reported():
    tree = roster(squad("Guard", "Guard", 4), unit("Bunker", pl=3))
    imported = read_roster(as_xml(tree | {"costs": [{"name": " PL", "value": 7.0}]}))
    assert [warning.text for warning in imported.warnings] == [
        "“Bunker” has no stat line, so it is left out.",
        "The roster gives a total of 7 PL, but its units add up to 4.",
    ]


def test_format_2_01_has_values_in_attributes_and_categories_by_id():
    line = "".join(
        f"<characteristic name='{each['name']}' value='{each['$text']}'/>"
        for each in stats("Seer", W="4")["characteristics"]
    )
    old = f"""<roster name="Old"><forces><force><selections><selection name="Seer" type="model">
        <profiles><profile name="Seer" profileTypeName="Unit">
          <characteristics>{line}</characteristics></profile></profiles>
        <categoryLinks>
          <categoryLink name="New CategoryLink" targetId="3d52-fccf-10c0-3fae"/>
          <categoryLink name="New CategoryLink" targetId="boss" primary="true"/>
        </categoryLinks></selection></selections>
        <categories><category name="HQ" entryId="boss"/></categories></force></forces></roster>"""
    (seer,) = read_roster(old.encode()).army.units
    assert (seer.role, seer.keywords, seer.models[0].wounds) == ("hq", ("INFANTRY",), 4)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.sampled_from([XML, JSON, SAVED["zipped"]]), st.integers(0, 10**6), st.binary(max_size=3))
def test_a_damaged_file_is_refused_or_gives_an_army_that_can_be_stored(data, place, noise):
    place %= len(data)
    try:
        imported = read_roster(data[:place] + noise + data[place + len(noise) :])
    except UnreadableRosterError:
        return
    assert msgspec.json.decode(msgspec.json.encode(imported), type=Imported) == imported


def test_a_name_loses_its_control_characters_and_nothing_else():
    imported = read_roster(as_json(TREE | {"name": "Ве\0ру\ud800\n👩\u200d🎨"}))
    assert imported.army.name == "Веру 👩\u200d🎨"


def test_a_unit_with_endless_wargear_to_share_out_is_refused():
    trinkets = [selection(f"Trinket {number}", number=2) for number in range(101)]
    mob = unit("Mob", model("Thug", stats("Thug"), number=5), *trinkets)
    with pytest.raises(UnreadableRosterError, match="too many entries"):
        read_roster(as_json(roster(mob)))
