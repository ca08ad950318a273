import pytest

from rules.decoding import text_of

FILES = ['<?xml version="1.0" encoding="UTF-8"?><roster name="%s"/>', '{\n "roster": "%s"\n}']
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_a_short_french_file_keeps_its_accents(encoding):
    for file in FILES:
        for name in ("é", "Frère Noël", "Cœur d’acier", "« ÉLITE » — 5 €", "àéèêëîïôùûç" * 5):
            assert text_of((file % name).encode(encoding)) == file % name


@pytest.mark.parametrize("encoding", UNICODE)
def test_other_scripts_are_not_taken_for_windows_1252(encoding):
    for file in FILES:
        for name in ("Łukasz", "Космодесант", "戦士", "😀"):
            assert text_of((file % name).encode(encoding)) == file % name
