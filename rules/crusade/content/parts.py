"""Declarations inside others: a figure holds its race and its gun, and a career its skills."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import msgspec

from rules.crusade.content import Content
from rules.engine.declared import Declared, UnknownCodeError, to_stored
from rules.engine.storing import convert, declared_in

Value = TypeVar("Value")
Sort = TypeVar("Sort", bound=Declared)


def own_parts(declared: Declared) -> list[Declared]:
    """The group's own declarations that it holds, at any depth, each after those that it holds."""
    held = [part for part in declared_in(declared.fields()) if part.own]
    return list(dict.fromkeys(each for part in held for each in (*own_parts(part), part)))


def with_parts(declarations: Iterable[Declared]) -> Content:
    """These declarations, and the group's own that they depend on."""
    return Content.of(each for whole in declarations for each in (*own_parts(whole), whole))


def extended(content: Content, value: object) -> Content:
    """The content, and the group's own that the value holds under codes that the content lacks."""
    found = {(type(each), each.code): each for each in content}
    for whole in (each for each in declared_in(value) if each.own):
        for each in (*own_parts(whole), whole):
            found.setdefault((type(each), each.code), each)
    return Content.of(found.values())


def current(declared: Sort, content: Content) -> Sort:
    """The content's version of the declaration, or itself if the content has none."""
    try:
        return content.find(type(declared), declared.code)
    except UnknownCodeError:
        return declared


def swapped(declared: Declared, swaps: Mapping[Declared, Declared]) -> Declared:
    """The declaration, with these others in place of itself or of what it holds, at any depth.

    Raises ``ValueError`` if the result contradicts itself.
    """
    if declared in swaps or not declared.own:
        return swaps.get(declared, declared)
    fields = msgspec.to_builtins(
        declared.fields(), enc_hook=lambda part: to_stored(swapped(part, swaps))
    )
    return type(declared).from_stored(fields)


def renewed(value: Value, shape: Any, content: Content) -> Value:
    """The value, holding the version that ``content`` has of each declaration, if it has one."""
    stored = msgspec.to_builtins(value, enc_hook=lambda held: to_stored(current(held, content)))
    result: Value = convert(stored, shape)
    return result
