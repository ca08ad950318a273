"""Caches searches of the table, which a command repeats each time that it gets an answer."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from rules.klaisus.table.ground import Places

_SEARCHES_KEPT = 64
"""For each kind of search. A command makes a dozen at most."""

Arguments = ParamSpec("Arguments")
Found = TypeVar("Found", Places, Places | None)


class _Key:
    """Arguments that may be lists and dicts, compared by what they hold, in order."""

    def __init__(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        self.args, self.kwargs, self._held = args, kwargs, _frozen((args, kwargs))

    def __hash__(self) -> int:
        return hash(self._held)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Key) and self._held == other._held


def cached_search(search: Callable[Arguments, Found]) -> Callable[Arguments, Found]:
    """Keeps the last results of a pure search. Each caller gets a copy of its own."""

    @lru_cache(maxsize=_SEARCHES_KEPT)
    def once(key: _Key) -> Found:
        return search(*key.args, **key.kwargs)

    @wraps(search)
    def recall(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Found:
        found = once(_Key(args, kwargs))
        return found if found is None else found.copy()

    return recall


def _frozen(value: object) -> object:
    if isinstance(value, dict):
        return tuple((key, _frozen(item)) for key, item in value.items())
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value
