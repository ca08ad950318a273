"""From a file's bytes to one tree of elements, whether it is XML or JSON, zipped or not.

Only the content is looked at, never a file's name.
"""

import io
import json
import zipfile
import zlib
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element, ParseError, SubElement, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser
from django.utils.translation import gettext as _

from rosters.armies.importing import errors
from rosters.armies.importing.errors import UnreadableRosterError
from rules.decoding import text_of

ROSTER_SUFFIXES = (".ros", ".rosz", ".json")
MAX_ZIP_LAYERS = 2
"""A .rosz that someone zipped again in order to send it."""


def parse(data: bytes) -> Element:
    """The ``roster`` element, with no namespace in any tag."""
    if len(data) > errors.MAX_ROSTER_BYTES:
        raise errors.too_large()
    for _layer in range(MAX_ZIP_LAYERS):
        if data.startswith(b"PK"):
            data = _unzip(data)
    if (text := text_of(data)) is None:
        raise errors.not_a_roster()
    text = text.lstrip("\ufeff").strip(" \t\r\n\0\x1a")
    if not text:
        raise UnreadableRosterError(_("This file is empty."))
    if text[0] not in "<{[":
        raise errors.not_a_roster()
    root = _from_xml(text) if text[0] == "<" else _from_json(text)
    _expect_roster(root.tag)
    return root


def _expect_roster(tag: str) -> None:
    if tag in ("catalogue", "gameSystem", "dataIndex"):
        raise UnreadableRosterError(
            _(
                "This is a catalogue or game data file, not a roster. Send the army list "
                "that you saved."
            )
        )
    if tag != "roster":
        raise errors.not_a_roster()


def _unzip(data: bytes) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            member = _roster_in(archive)
            if member.flag_bits & 1:
                raise UnreadableRosterError(
                    _("This zip file is encrypted. Save the roster again without a password.")
                )
            # The other methods unpack without a bound, whatever size is asked for.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise UnreadableRosterError(
                    _(
                        "This zip file uses an unusual compression. Unzip it, and send "
                        "the roster itself."
                    )
                )
            with archive.open(member) as file:
                content = file.read(errors.MAX_ROSTER_BYTES + 1)
    except UnreadableRosterError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        NotImplementedError,
        OverflowError,
        ValueError,
    ) as error:
        raise errors.damaged() from error
    if len(content) > errors.MAX_ROSTER_BYTES:
        raise errors.too_large()
    return content


def _roster_in(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    members = [
        member
        for member in archive.infolist()
        if not member.filename.endswith("/")
        and not member.filename.startswith("__MACOSX/")
        and not PurePosixPath(member.filename).name.startswith(("._", ".DS_Store"))
    ]
    named = [member for member in members if member.filename.lower().endswith(ROSTER_SUFFIXES)]
    if len(named) > 1:
        raise UnreadableRosterError(_("This zip file holds several rosters. Send one at a time."))
    if not named and len(members) != 1:
        raise UnreadableRosterError(_("This zip file holds no roster."))
    return (named or members)[0]


class _Builder(TreeBuilder):
    """Drops namespaces, and stops as soon as a limit is passed."""

    depth = 0
    elements = 0

    def start(self, tag: str, attrs: dict[str, str], /) -> Element:
        name = tag.rpartition("}")[2]
        if not self.elements:
            _expect_roster(name)
        self.depth += 1
        self.elements += 1
        if self.depth > errors.MAX_DEPTH:
            raise errors.too_deep()
        if self.elements > errors.MAX_ELEMENTS:
            raise errors.too_many_entries()
        return super().start(name, attrs)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag.rpartition("}")[2])


def _from_xml(text: str) -> Element:
    parser = DefusedXMLParser(target=_Builder())
    try:
        parser.feed(text)
        root: Element = parser.close()
    except DefusedXmlException as error:
        raise UnreadableRosterError(
            _("This file declares XML entities, which a roster never does.")
        ) from error
    except ParseError as error:
        raise (errors.damaged() if "<roster" in text else errors.not_a_roster()) from error
    return root


def _from_json(text: str) -> Element:
    """The elements that the same roster would have in XML."""
    try:
        document = json.loads(text, parse_int=str, parse_float=str, parse_constant=str)
    except RecursionError as error:
        raise errors.too_deep() from error
    except ValueError as error:
        raise errors.damaged() from error
    if not isinstance(document, dict):
        raise errors.not_a_roster()
    if "forces" in document:
        document = {"roster": document}
    tag = next((key for key in ("roster", "catalogue", "gameSystem") if key in document), None)
    if tag is None:
        raise errors.not_a_roster()
    root = Element(tag)
    pending = [(root, document[tag], 1)]
    for element, value, depth in pending:
        if depth > errors.MAX_DEPTH:
            raise errors.too_deep()
        if isinstance(value, list):
            value = ((element.tag, item) for item in value)
        elif isinstance(value, dict):
            value = value.items()
        else:
            continue
        for key, item in value:
            if isinstance(item, dict | list):
                pending.append((SubElement(element, key), item, depth + 1))
                if len(pending) > errors.MAX_ELEMENTS:
                    raise errors.too_many_entries()
            elif item is not None:
                element.set(key, str(item))
    return root
