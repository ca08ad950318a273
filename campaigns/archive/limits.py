"""How large a file, a row and a nested value may be. See docs/developing/export.md."""

from typing import Any

from django.utils.translation import gettext as _

from campaigns.archive.errors import ArchiveError, TooDeepError
from campaigns.battles.records import MAX_NUMBER
from campaigns.battles.taps import MAX_COMMAND_LENGTH
from campaigns.models.chronicle import MAX_REPORT_LENGTH
from campaigns.models.shared import MAX_NOTES_LENGTH
from rosters.armies.forms.fields import MAX_KEYWORDS_LENGTH
from rosters.armies.forms.weapons import MAX_WEAPONS
from rosters.armies.importing.errors import MAX_WEAPONS_ON_MODEL
from rules.crusade import lineup
from rules.crusade.board.limits import MAX_NAME as MAX_MISSION_NAME
from rules.klaisus import armies
from rules.klaisus.effects.limits import MAX_TEXT_LENGTH

MEGABYTE = 1024 * 1024
MAX_DEPTH = 40
MAX_ROW_MEGABYTES = 8
MAX_ROW_VALUES = 750_000
MAX_RATIO = 100
FREE_MEGABYTES = 10
"""What any file may unpack to, besides ``MAX_RATIO`` times its own size."""

_NUMBERING = len(f" {armies.MAX_UNITS}")
"""What the site adds to tell units of one name apart."""
_LENGTHS = {
    "name": max(armies.MAX_NAME_LENGTH + _NUMBERING, MAX_MISSION_NAME),
    "army": armies.MAX_NAME_LENGTH,
    "title": MAX_MISSION_NAME,
    "player": lineup.MAX_NAME_LENGTH,
    "recruits": lineup.MAX_NAME_LENGTH,
    "notes": MAX_TEXT_LENGTH,
    "text": MAX_TEXT_LENGTH,
}
"""Of nested texts, by their key."""
_SQUAD_LENGTHS = _LENGTHS | {"name": lineup.MAX_NAME_LENGTH}
_COLUMN_LENGTHS = {"text": MAX_REPORT_LENGTH}
_COUNTS = {
    "units": 2 * armies.MAX_UNITS,
    "models": armies.MAX_MODELS_IN_UNIT,
    "weapons": max(MAX_WEAPONS, MAX_WEAPONS_ON_MODEL),
    "keywords": len(armies.Keyword) + MAX_KEYWORDS_LENGTH // len("A,"),
    "factions": MAX_KEYWORDS_LENGTH // len("A,"),
}
"""Of a Klaisus army's lists, by their key. A muster's ``content`` has ``weapons`` of its own."""


def most_unpacked(packed: int) -> int:
    return FREE_MEGABYTES * MEGABYTE + MAX_RATIO * packed


def require_small_row(text: str) -> None:
    """Judged on its JSON, since parsing is what takes the memory."""
    if len(text) > MAX_ROW_MEGABYTES * MEGABYTE or sum(map(text.count, "[{,")) > MAX_ROW_VALUES:
        problem = _("A row of the file holds more than %(limit)s MB or %(values)s values.")
        raise ArchiveError(problem % {"limit": MAX_ROW_MEGABYTES, "values": MAX_ROW_VALUES})


def storable(table: str, column: str, value: Any) -> Any:
    """The value without NUL characters. Raises ``ValueError`` if no form would have taken it.

    A log keeps each command as it was sent, so its texts and numbers have more room.
    """
    logged = table == "entries"
    lengths, usual = _lengths(table, value)

    def clean(key: str, item: Any, depth: int, parent: str = "") -> Any:
        if isinstance(item, str):
            _require_at_most(key, len(item), lengths.get(key, usual))
            return item.replace("\0", "")
        if isinstance(item, int | float):
            if not logged and abs(item) > MAX_NUMBER:
                raise ValueError(_("the field “%(name)s” cannot hold that value") % {"name": key})
            return item
        if depth > MAX_DEPTH:
            raise TooDeepError
        if isinstance(item, list):
            if key in _COUNTS and not logged and parent != "content":
                _require_at_most(key, len(item), _COUNTS[key])
            return [clean(key, one, depth + 1) for one in item]
        if isinstance(item, dict):
            return {
                clean("", name, 0): clean(name, one, depth + 1, key) for name, one in item.items()
            }
        return item

    return clean(column, value, 0)


def shortened(table: str, value: Any) -> Any:
    """The value with each nested text cut to the length that ``storable`` takes."""
    lengths, usual = _lengths(table, value)

    def cut(key: str, item: Any) -> Any:
        if isinstance(item, str):
            return item[: lengths.get(key, usual)]
        if isinstance(item, list):
            return [cut(key, one) for one in item]
        if isinstance(item, dict):
            return {name: cut(name, one) for name, one in item.items()}
        return item

    return cut("", value) if isinstance(value, dict | list) else value


def _lengths(table: str, value: Any) -> tuple[dict[str, int], int]:
    """The longest text under certain keys, and under any other."""
    nested = _SQUAD_LENGTHS if table == "squads" else _LENGTHS
    usual = MAX_COMMAND_LENGTH if table == "entries" else MAX_NOTES_LENGTH
    return _COLUMN_LENGTHS if isinstance(value, str) else nested, usual


def _require_at_most(name: str, length: int, limit: int) -> None:
    if length > limit:
        problem = _("the field “%(name)s” is longer than %(limit)s")
        raise ValueError(problem % {"name": name, "limit": limit})
