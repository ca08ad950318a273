"""Turning the bytes of a user's file into text."""

from codecs import BOM_UTF8
from math import inf

from charset_normalizer import from_bytes

_ENCODINGS = [
    *("utf_8", "cp1252"),
    *("utf_16", "utf_16_le", "utf_16_be"),
    *("utf_32", "utf_32_le", "utf_32_be"),
]


def text_of(content: bytes) -> str | None:
    """The text of an XML or JSON file, or None if it is in none of the encodings.

    Among those that fit all the bytes, the opening markup decides: the names further on are the
    players' own, and may look like noise. An XML declaration is not trusted, since editors change
    the encoding and leave it. Nor is UTF-8's byte order mark.
    """
    found = from_bytes(
        content.removeprefix(BOM_UTF8),
        steps=1,
        chunk_size=16,
        threshold=inf,
        cp_isolation=_ENCODINGS,
        preemptive_behaviour=False,
    ).best()
    return None if found is None else str(found)
