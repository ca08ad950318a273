"""A cache for results whose size the players decide, such as the view across their own board."""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any, TypeVar, cast

Pure = TypeVar("Pure", bound=Callable[..., Any])


def bounded_cache(*, entries: int, total: int, size: Callable[..., int]) -> Callable[[Pure], Pure]:
    """Forgets everything once it holds so many entries, or that total of their sizes.

    ``size`` is given a result, then the positional arguments that led to it.
    """
    least = total // entries

    def decorate(work: Pure) -> Pure:
        held = 0

        @cache
        @wraps(work)
        def kept(*arguments: Any) -> Any:
            nonlocal held
            found = work(*arguments)
            weight = max(least, size(found, *arguments))
            held += weight
            if held > total:
                kept.cache_clear()
                held = weight
            return found

        return cast(Pure, kept)

    return decorate
