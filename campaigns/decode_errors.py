"""Translates msgspec's decoding errors, which are in English, into the reader's language."""

import re

import msgspec
from django.utils.translation import gettext as _

_MISSING = re.compile(r"missing required field `(.*?)`")
_UNKNOWN = re.compile(r"contains unknown field `(.*?)`")
_PLACE = re.compile(r" - at (?:`key` in )?`\$(.*?)`(?= - at |$)")
_BYTE = re.compile(r"\(byte (\d+)\)")


def worded(error: object) -> str:
    """A clause with no capital and no full stop. Anything that is not msgspec's stays as it is."""
    text = str(error)
    if isinstance(error, msgspec.ValidationError):
        return _invalid(text)
    if isinstance(error, msgspec.DecodeError):
        if byte := _BYTE.search(text):
            return _("the JSON breaks at byte %(byte)s") % {"byte": byte[1]}
        return _("the JSON is cut short")
    if isinstance(error, UnicodeError):
        return _("its text is badly encoded")
    return text


def _invalid(text: str) -> str:
    # A fault inside a group's own content has two places or more, the innermost first.
    place = "".join(reversed(_PLACE.findall(text))).removeprefix(".")
    if found := _MISSING.search(text):
        return _("the field “%(name)s” is missing") % {"name": f"{place}.{found[1]}".lstrip(".")}
    if found := _UNKNOWN.search(text):
        return _("the field “%(name)s” is unknown") % {"name": f"{place}.{found[1]}".lstrip(".")}
    if not place:
        return _("a value is not of the expected kind")
    return _("the field “%(name)s” cannot hold that value") % {"name": place}
