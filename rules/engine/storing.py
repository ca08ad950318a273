"""The JSON form of the rules' values, for everything that stores, sends or reads one.

A built-in declaration is stored as its code. A group's own is stored whole wherever it is used, so
that it stays readable whatever happens to the group's library. JSON's keys are strings: what is
stored holds a declaration as a value, never as a key.
"""

from functools import cache
from typing import Any

import msgspec

from rules.engine.declared import Declared, from_stored, to_stored

_encoder = msgspec.json.Encoder(enc_hook=to_stored)


def to_json(value: object) -> bytes:
    return _encoder.encode(value)


def from_json(text: bytes | str, shape: Any) -> Any:
    """Raises ``msgspec.DecodeError`` for any text that is not such a value."""
    try:
        return _decoder(shape).decode(text)
    except RecursionError:
        raise msgspec.DecodeError("JSON is nested too deeply") from None


def to_builtins(value: object) -> Any:
    return msgspec.to_builtins(value, enc_hook=to_stored)


def convert(data: object, shape: Any) -> Any:
    """The value of this shape that ``to_builtins`` turned into ``data``."""
    return msgspec.convert(data, shape, dec_hook=from_stored)


def declared_in(value: object) -> list[Declared]:
    """The declarations that a value holds, each once, but not those that they hold in turn."""
    found: list[Declared] = []
    msgspec.to_builtins(value, enc_hook=found.append)
    return list(dict.fromkeys(found))


def length_by_code(value: object) -> int:
    """The length of its JSON if every declaration in it were only a code."""
    return len(msgspec.json.encode(value, enc_hook=str).decode())


@cache
def _decoder(shape: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(shape, dec_hook=from_stored)
