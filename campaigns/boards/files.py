"""A mission as JSON: the file that groups exchange, and the draft that the editor sends."""

import json
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from campaigns.decode_errors import worded
from rosters.versions import RefusedError
from rules.crusade.board.limits import malformed
from rules.crusade.board.mission import Mission
from rules.decoding import text_of
from rules.engine.storing import convert, to_builtins, to_json

FORMAT = "honour-roll-crusade-mission"
VERSION = 1
MAX_BYTES = 500_000
MAX_DEPTH = 12


def write_file(mission: Mission) -> bytes:
    document = {"format": FORMAT, "version": VERSION, "mission": mission}
    return msgspec.json.format(to_json(document), indent=1) + b"\n"


def read_file(content: bytes) -> Mission:
    document = _parse(content)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise RefusedError(_("This is not a mission file from Honour Roll."))
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise _damaged(_("its version is missing, or is not a whole number"))
    if version > VERSION:
        raise RefusedError(
            _("This file comes from a newer Honour Roll. Update the site, then import it again.")
        )
    return _mission(document.get("mission"))


def read_draft(text: str) -> Mission:
    return _mission(_parse(text.encode()))


def _parse(content: bytes) -> Any:
    if len(content) > MAX_BYTES:
        message = _("This is too large for a mission: the limit is %(size)d kB.")
        raise RefusedError(message % {"size": MAX_BYTES // 1000})
    if not content.strip():
        raise RefusedError(_("This file is empty."))
    if (text := text_of(content)) is None:
        raise _damaged(_("its text is badly encoded"))
    too_deep = RefusedError(_("This is nested too deeply to be a mission."))
    try:
        document = json.loads(text, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        place = {"line": error.lineno, "column": error.colno}
        raise _damaged(_("the JSON breaks at line %(line)d, column %(column)d") % place) from None
    except ValueError:
        raise _damaged(_("a number is too long")) from None
    level = [document]
    for _depth in range(MAX_DEPTH):
        level = [child for parent in level for child in _children(parent)]
    if level:
        raise too_deep
    return document


def _children(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return list(value.values())
    return value if isinstance(value, list) else []


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise _damaged(_("the field “%(name)s” is there twice") % {"name": name})
        fields[name] = value
    return fields


def _mission(data: Any) -> Mission:
    try:
        mission: Mission = convert(data, Mission)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise _damaged(worded(error)) from None
    if broken := malformed(mission):
        raise RefusedError(" ".join(fault.text for fault in broken))
    _check_fields(data, to_builtins(mission))
    return mission


def _check_fields(given: Any, understood: Any) -> None:
    """A misspelt field would otherwise be dropped, and the walls or doors in it too."""
    if isinstance(given, dict):
        for name, value in given.items():
            if name not in understood:
                raise _damaged(_("the field “%(name)s” is unknown") % {"name": name})
            _check_fields(value, understood[name])
    elif isinstance(given, list):
        for value, known in zip(given, understood, strict=False):
            _check_fields(value, known)


def _damaged(cause: str) -> RefusedError:
    cause = cause[:160].encode(errors="replace").decode()
    return RefusedError(_("This mission is damaged: %(cause)s.") % {"cause": cause})
