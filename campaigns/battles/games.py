"""The games that the log can run, each with its screen."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar

from django.http import QueryDict
from django.utils.module_loading import import_string

from rules.engine.game import Game

State = TypeVar("State")
Command = TypeVar("Command")

SCREENS = {
    "crusade": "campaigns.battles.crusade.screen.SCREEN",
    "klaisus": "campaigns.battles.klaisus.screen.SCREEN",
}
"""Where to find each game's screen, by the game's name."""


@dataclass(frozen=True)
class Screen(Generic[State, Command]):
    game: Game[State, Command, Any]
    template: str
    """Extends ``battles/screen.html``."""
    context: Callable[[State, QueryDict | None], dict[str, Any]]
    """What the template needs, given what has been chosen so far towards the next command.

    That is ``None`` when the reader can give no command now.
    """
    parse: Callable[[State, QueryDict], Command]
    """Reads a command from a form, or raises ``ValidationError``. A button just posts its JSON."""
    focus: Callable[[State, Command], dict[str, str]]
    """What stays chosen after a command that was posted with ``stay``."""
    side_label: Callable[[State, str], str]
    is_over: Callable[[State], bool]
    debrief_route: str
    """Takes the id of a battle that is over."""


@cache
def screen_of(name: str) -> Screen[Any, Any]:
    screen: Screen[Any, Any] = import_string(SCREENS[name])
    return screen


def game_of(name: str) -> Game[Any, Any, Any]:
    return screen_of(name).game
