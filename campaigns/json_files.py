"""The small JSON files that groups exchange: reading one within its limits, and writing one."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import msgspec
from django import forms
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from campaigns.decode_errors import worded
from rosters.versions import RefusedError
from rules.decoding import text_of
from rules.engine.storing import convert, to_json

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True, kw_only=True)
class FileFormat:
    """A file is an object with ``format``, ``version`` and its value under ``key``.

    Reading raises ``RefusedError``, with one of these sentences or another that names the cause.
    """

    name: str
    version: int
    key: str
    max_bytes: int
    max_depth: int
    foreign: "StrOrPromise"
    too_large: "StrOrPromise"
    """With ``%(size)d``, in kB."""
    too_deep: "StrOrPromise"
    damage: "StrOrPromise"
    """With ``%(cause)s``."""

    def write(self, value: object) -> bytes:
        document = {"format": self.name, "version": self.version, self.key: value}
        return msgspec.json.format(to_json(document), indent=1) + b"\n"

    def unwrap(self, content: bytes) -> Any:
        """The value of a file of this format, still as plain JSON."""
        document = self.parse(content)
        if not isinstance(document, dict) or document.get("format") != self.name:
            raise RefusedError(str(self.foreign))
        version = document.get("version")
        if type(version) is not int or version < 1:
            raise self.damaged(_("its version is missing, or is not a whole number"))
        if version > self.version:
            text = _(
                "This file comes from a newer Honour Roll. Update the site, then import it again."
            )
            raise RefusedError(text)
        return document.get(self.key)

    def parse(self, content: bytes) -> Any:
        if len(content) > self.max_bytes:
            raise RefusedError(self.too_large % {"size": self.max_bytes // 1000})
        if not content.strip():
            raise RefusedError(_("This file is empty."))
        if (text := text_of(content)) is None:
            raise self.damaged(_("its text is badly encoded"))
        try:
            document = json.loads(text, object_pairs_hook=self._without_repeats)
        except RecursionError:
            raise RefusedError(str(self.too_deep)) from None
        except json.JSONDecodeError as error:
            place = {"line": error.lineno, "column": error.colno}
            cause = _("the JSON breaks at line %(line)d, column %(column)d") % place
            raise self.damaged(cause) from None
        except ValueError:
            raise self.damaged(_("a number is too long")) from None
        level = [document]
        for _depth in range(self.max_depth):
            level = [child for parent in level for child in _children(parent)]
        if level:
            raise RefusedError(str(self.too_deep))
        return document

    def convert(self, data: Any, shape: Any) -> Any:
        try:
            return convert(data, shape)
        except (msgspec.ValidationError, UnicodeError) as error:
            raise self.damaged(worded(error)) from None

    def require_known_fields(self, given: Any, understood: Any) -> None:
        """A misspelt field would otherwise be dropped, with all that it holds."""
        if isinstance(given, dict):
            for name, value in given.items():
                if name not in understood:
                    raise self.damaged(_("the field “%(name)s” is unknown") % {"name": name})
                self.require_known_fields(value, understood[name])
        elif isinstance(given, list):
            for value, known in zip(given, understood, strict=False):
                self.require_known_fields(value, known)

    def damaged(self, cause: str) -> RefusedError:
        cause = cause[:160].encode(errors="replace").decode()
        return RefusedError(self.damage % {"cause": cause})

    def _without_repeats(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        for name, value in pairs:
            if name in fields:
                raise self.damaged(_("the field “%(name)s” is there twice") % {"name": name})
            fields[name] = value
        return fields


def _children(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return list(value.values())
    return value if isinstance(value, list) else []


class JsonFileField(forms.FileField):
    """Its value is what ``read`` makes of the file."""

    widget = forms.FileInput({"accept": ".json,application/json"})

    def __init__(
        self, label: "StrOrPromise", file_format: FileFormat, read: Callable[[bytes], object]
    ) -> None:
        super().__init__(label=label, allow_empty_file=True)
        self.max_bytes, self.read = file_format.max_bytes, read

    def clean(self, data: Any, initial: Any = None) -> object:
        try:
            return self.read(super().clean(data, initial).read(self.max_bytes + 1))
        except RefusedError as refusal:
            raise forms.ValidationError(str(refusal)) from None


def download(content: bytes, name: str) -> HttpResponse:
    response = HttpResponse(content, content_type="application/json")
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response
