"""Reading a JSON object of lists one row at a time, however long the lists are."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

from campaigns.archive.limits import require_small_row

_CHUNK = 64 * 1024
_LONGEST_TOKEN = 16
"""A fault this near the end of what has been read may only be a value that is cut in two."""
_NOT_SPACE = re.compile(r"[^ \t\r\n]")
_DECODER = json.JSONDecoder()


class BrokenJsonError(ValueError):
    def __init__(self, position: int | None) -> None:
        self.position = position
        """In characters, or None if the text stops too soon."""


class Scanner:
    def __init__(self, stream: IO[str]) -> None:
        self._stream, self._text, self._at, self._passed = stream, "", 0, 0

    def keys(self) -> Iterator[str]:
        """After each key, the caller takes its ``value`` or its ``rows``."""
        for _ in self._members("{", "}"):
            if self._peek() != '"':
                raise self._broken()
            key = self.value()
            self._take(":")
            yield key
        if self._peek():
            raise self._broken()

    def rows(self) -> Iterator[Any]:
        return (self.value() for _ in self._members("[", "]"))

    def value(self) -> Any:
        self._peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                near_end = len(self._text) - error.pos <= _LONGEST_TOKEN
                if not (near_end or error.msg.startswith("Unterminated string")):
                    raise BrokenJsonError(self._passed + error.pos) from error
                if not self._read_on():
                    raise BrokenJsonError(None) from error
            else:
                if end < len(self._text) or not self._read_on():
                    self._at = end
                    return value

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        if self._peek() != closing:
            yield
            while self._peek() == ",":
                self._at += 1
                yield
        self._take(closing)

    def _take(self, mark: str) -> None:
        if self._peek() != mark:
            raise self._broken()
        self._at += 1

    def _peek(self) -> str:
        while not (found := _NOT_SPACE.search(self._text, self._at)):
            self._at = len(self._text)
            if not self._read_on():
                return ""
        self._at = found.start()
        return found[0]

    def _read_on(self) -> bool:
        unfinished = self._text[self._at :]
        require_small_row(unfinished)
        more = self._stream.read(max(_CHUNK, len(unfinished) // 4))
        if more:
            self._text, self._at, self._passed = unfinished + more, 0, self._passed + self._at
        return bool(more)

    def _broken(self) -> BrokenJsonError:
        return BrokenJsonError(self._passed + self._at if self._peek() else None)
