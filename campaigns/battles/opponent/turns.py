"""The app's turn, played a step at a time or all at once. Each command is a write of its own."""

from contextlib import suppress
from typing import Any

from campaigns.battles import history, log
from campaigns.battles.answering import RerollPreferences
from campaigns.battles.games import screen_of
from campaigns.battles.models import Battle, Step
from campaigns.battles.replay.steps import outline_of
from rosters.models import Player
from rules.engine.game import Outcome

MAX_COMMANDS = 200
"""For one tap. A longer turn takes another."""
PAUSE_ATTEMPTS = 5


def due(battle: Battle, state: Any) -> str | None:
    """The app's side that has the next move, if one has."""
    head = history.head_of(battle)
    if not head.automatic or head.pending is not None or not battle.live:
        return None
    side = screen_of(battle.game).autoplay.awaited(state)
    return side if side in head.automatic else None


def play(battle: Battle, preferences: RerollPreferences, *, whole_turn: bool = False) -> None:
    """Play the app's commands up to one that is worth showing, or until a person is needed."""
    screen = screen_of(battle.game)
    turn = screen.turn(history.state_of(battle))
    for _command in range(MAX_COMMANDS):
        command, outcome = _step(battle, preferences)
        if due(battle, outcome.state) is None or screen.turn(outcome.state) != turn:
            return
        if not whole_turn and not _is_minor(battle, command, outcome):
            return


def only_played_on(battle: Battle, since: int) -> bool:
    """Whether all that has happened since a version is more steps of the turn under way."""
    side = due(battle, history.state_of(battle)) if since < battle.version else None
    later = battle.entries.filter(version__gt=since)
    return side is not None and not later.exclude(step=Step.COMMAND, played_for=side).exists()


def start_of_turn(battle: Battle) -> int:
    """The version at which the app's turn began or, in a person's turn, at which it stepped in."""
    outline, played = outline_of(battle), history.recent(battle, MAX_COMMANDS)
    run = history.automatic_run(played, MAX_COMMANDS)
    if not run:
        return history.head_of(battle).position
    start = max(step for step in outline.turns if step < outline.last)
    if battle.entries.filter(version=outline.versions[start + 1]).exclude(played_for="").exists():
        return outline.versions[start]
    return outline.versions[outline.last - len(run)]


def pause(battle: Battle, author: Player) -> None:
    """Pause the app, retrying if one of its steps is written meanwhile."""
    for _attempt in range(PAUSE_ATTEMPTS):
        with suppress(log.StaleError):
            log.set_paused(battle, author, paused=True)
            return
        battle.refresh_from_db()
    raise log.StaleError


def _step(battle: Battle, preferences: RerollPreferences) -> tuple[object, Outcome[Any, Any]]:
    try:
        return log.play_next(battle, preferences)
    except log.StuckError:
        log.set_paused(battle, paused=True)  # Or every open screen would keep trying.
        raise


def _is_minor(battle: Battle, command: object, outcome: Outcome[Any, Any]) -> bool:
    screen = screen_of(battle.game)
    if outcome.answers or not screen.app_turn.is_minor(command):
        return False
    lines = (screen.game.narrate(outcome.state, event) for event in outcome.events)
    return not any(line and line.notable for line in lines)
