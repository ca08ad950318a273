"""The envelope of an export: its kind, version and checksum, and the limits on reading one."""

import gzip
import zlib
from hashlib import sha256
from io import BytesIO
from json import detect_encoding
from typing import IO, Any

import msgspec
from django.utils.translation import gettext as _

from campaigns.complaints import worded

FORMAT = 3
MEGABYTE = 1024 * 1024
MAX_UPLOAD_MEGABYTES = 30
MAX_DEPTH = 40
MAX_NUMBER = 2**31 - 1

Document = dict[str, Any]


class ArchiveError(Exception):
    """The message is one line, in the user's language."""


class DamagedError(ArchiveError):
    def __init__(self, place: str, detail: object = "") -> None:
        if detail:
            place = f"{place}: {worded(detail)}"
        text = _("The file is damaged (%(place)s). Nothing was imported. Export the group again.")
        super().__init__(text % {"place": " ".join(place.split())[:200]})


def sealed(kind: str, content: Document) -> bytes:
    head = {"honour_roll": kind, "format": FORMAT, "checksum": checksum(content)}
    return msgspec.json.encode(head | content) + b"\n"


def checksum(content: Document) -> str:
    return sha256(msgspec.json.encode(content, order="sorted")).hexdigest()


def opened(file: IO[bytes], megabytes: int) -> tuple[Document, int, str]:
    """A group file's content, its format and its checksum."""
    content = _parsed(_bytes(file, megabytes))
    kind = content.pop("honour_roll", None) if isinstance(content, dict) else None
    if kind == "battle":
        raise ArchiveError(_("This file holds one battle. Choose the export of a whole group."))
    if kind != "group":
        raise _not_an_export()
    version = content.pop("format", None)
    if type(version) is not int or version < 1:
        raise DamagedError("format", _("a value is not of the expected kind"))
    if version > FORMAT:
        raise ArchiveError(
            _("This file comes from a newer version of Honour Roll. Update this site first.")
        )
    _check_values(content)
    claimed = content.pop("checksum", None)
    actual = checksum(content)
    if claimed not in (None, actual):
        raise ArchiveError(
            _(
                "The file has been damaged or changed since its export. If you edited it on "
                "purpose, remove its “checksum”."
            )
        )
    return content, version, actual


def _bytes(file: IO[bytes], megabytes: int) -> bytes:
    limit = megabytes * MEGABYTE
    data = file.read(limit + 1)
    if len(data) <= limit and data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=BytesIO(data)).read(limit + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise DamagedError("gzip") from error
    if len(data) > limit:
        text = _("The file holds more than %(limit)s MB. Use import_group with --max-size.")
        raise ArchiveError(text % {"limit": megabytes})
    return data


def _parsed(data: bytes) -> Any:
    encoding = detect_encoding(data)
    try:
        return msgspec.json.decode(data if encoding == "utf-8" else data.decode(encoding))
    except RecursionError:
        raise _too_deep() from None
    except (UnicodeError, msgspec.DecodeError) as error:
        if "honour_roll" in data[:400].decode(encoding, "ignore"):
            raise DamagedError("JSON", error) from error
        raise _not_an_export() from error


def _check_values(value: object, depth: int = 0) -> None:
    """Refuse what a database or a page could not hold, wherever it hides."""
    if depth > MAX_DEPTH:
        raise _too_deep()
    if isinstance(value, dict | list):
        for item in (*value, *value.values()) if isinstance(value, dict) else value:
            _check_values(item, depth + 1)
    elif isinstance(value, str):
        if "\0" in value:
            raise DamagedError(ascii(value[:40]), _("its text is badly encoded"))
    elif isinstance(value, int | float) and abs(value) > MAX_NUMBER:
        raise DamagedError(str(value))


def _not_an_export() -> ArchiveError:
    return ArchiveError(_("This is not a group exported from Honour Roll."))


def _too_deep() -> ArchiveError:
    return ArchiveError(_("The file is nested too deeply to be an export."))
