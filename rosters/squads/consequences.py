"""What a change to a squad's career does to the missions that it has played or is set up for.

Rosters know no mission, so the app that keeps them registers the function that works it out.
"""

from collections.abc import Callable
from typing import Protocol

from rosters.models import Squad


class Consequences(Protocol):
    def lines(self) -> list[str]:
        """The changes to missions, to other sides and to winners, in the reader's language."""

    def save(self) -> None:
        """Store them. The squad itself is left to the caller."""


Finder = Callable[[Squad], Consequences]
_finders: list[Finder] = []


def register(finder: Finder) -> None:
    _finders.append(finder)


def consequences_of(squad: Squad) -> list[Consequences]:
    """What an unsaved change to ``squad`` leads to. Its results are reworked in place."""
    return [find(squad) for find in _finders]
