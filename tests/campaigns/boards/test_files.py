import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.boards.files import MAX_BYTES, read_file, write_file
from rosters.versions import RefusedError
from rules.crusade.board.faults import faults
from rules.crusade.board.missions import READY
from rules.drawing.maps import mission_map

PAGE = (Path(__file__).parents[3] / "docs/developing/mission-file.md").read_text("utf-8")
EXAMPLE = PAGE.split("```json")[1].split("```")[0]


@pytest.mark.parametrize("key", READY)
def test_a_ready_mission_comes_back_from_its_file(key):
    assert read_file(write_file(READY[key]())) == READY[key]()


def test_the_documented_example_is_playable():
    assert faults(read_file(EXAMPLE.encode())) == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_every_encoding_reads_the_same(encoding):
    text = EXAMPLE.replace("strongroom", "Łódź é").replace("\n", "\r\n")
    assert read_file(text.encode(encoding)) == read_file(text.encode())


def test_a_french_mission_saved_in_windows_1252_keeps_its_accents():
    assert read_file(changed("casket", "cœur à l’épée", "cp1252")) == read_file(
        changed("casket", "cœur à l’épée")
    )


def changed(old, new, encoding="utf-8"):
    assert old in EXAMPLE
    return EXAMPLE.replace(old, new).encode(encoding)


REFUSALS = {
    "is empty": b" ",
    "too large": b" " * (MAX_BYTES + 1),
    "nested too deeply": b"[" * 100_000,
    "too deeply": b"[" * 20 + b"]" * 20,
    "not a mission file": b"[]",
    "breaks at line": EXAMPLE[:200].encode(),
    "badly encoded": b"\x81\x8d\x8f",
    "newer Honour Roll": changed('"version": 1', '"version": 2'),
    "version is missing": changed('"version": 1', '"version": true'),
    "too long": changed('"count": 1', '"count": ' + "9" * 5000),
    "“dors” is unknown": changed('"doors"', '"dors"'),
    "“doors” is there twice": changed('"walls"', '"doors"'),
    "primary.square": changed("[8, 0]", '"here"'),
    "within a grid": changed("[8, 0]", "[8, 4000]"),
    "cannot be printed": changed("casket", r"\u0000"),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_bad_file_is_refused_with_its_cause(cause):
    with pytest.raises(RefusedError, match=cause):
        read_file(REFUSALS[cause])


@given(st.data(), st.sampled_from([None, -1, 0, 39, 2**70, 1.5, "", "\ud800", [], {}, [[]]]))
def test_whatever_is_accepted_can_be_checked_drawn_and_written_again(data, value):
    document = json.loads(EXAMPLE)
    parent, place = document, "mission"
    for _level in range(data.draw(st.integers(1, 4))):
        if isinstance(child := parent[place], dict | list) and child:
            places = list(child) if isinstance(child, dict) else range(len(child))
            parent, place = child, data.draw(st.sampled_from(places))
    parent[place] = value
    with suppress(RefusedError):
        mission = read_file(json.dumps(document).encode())
        assert all(fault.text for fault in faults(mission))
        assert mission_map(mission).startswith("<svg")
        assert read_file(write_file(mission)) == mission
