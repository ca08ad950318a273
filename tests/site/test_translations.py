import re
from collections import Counter

from tests.translations import french_entries, key, source_messages, untranslated


def placeholders(text):
    return set(re.findall(r"%\(\w+\)[sd]", text))


def test_every_message_has_its_french():
    assert [(entry.comment, entry.msgid) for entry in untranslated()] == []


def test_no_french_is_left_over():
    used = {key(entry) for entry in source_messages()}
    assert [entry.msgid for entry in french_entries() if key(entry) not in used] == []


def test_a_message_is_translated_once():
    counts = Counter((entry.msgctxt, entry.msgid) for entry in french_entries())
    assert [message for message, count in counts.items() if count > 1] == []


def test_french_keeps_the_placeholders():
    for entry in french_entries():
        english = placeholders(entry.msgid + entry.msgid_plural)
        french = placeholders(entry.msgstr + "".join(entry.msgstr_plural.values()))
        assert french == english, entry.msgid
