"""The log in the reader's language: its tail for the screen, and every entry for the log page."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaigns.battles import history, interruptions
from campaigns.battles.games import Screen, screen_of
from campaigns.battles.models import Battle, Entry, Step
from campaigns.battles.readers import Reader
from campaigns.battles.records import Automatic, Breach, decode
from rules.engine.game import Line
from rules.engine.questions import Answer, Source

TAIL = 4
LOOK_BACK = 12
"""Ending a phase often tells nothing, and must not push the story off the screen."""


@dataclass(frozen=True)
class Tail:
    """The lines of the last few commands in force."""

    last: list[Line]
    earlier: list[list[Line]]
    """Newest command first."""
    played_for: str
    """The side for which the app gave the last one, if it did."""


@dataclass(frozen=True)
class LogRow:
    """One entry, as the log page shows it."""

    entry: Entry
    lines: list[Line]
    undone: bool
    travel: str
    """``undo`` or ``redo``, if the battle can be brought to just after this entry."""
    typed: bool
    """Whether a person, rather than the app, supplied any of its dice or numbers."""
    interrupted: bool
    """Whether it is the undo that stops a command for a re-roll, or that command before it."""


def lines_of(battle: Battle, state: Any, events: Iterable[Any], reader: Reader) -> list[Line]:
    told = (_told(screen_of(battle.game), state, event) for event in events)
    lines = (line for line in told if line and reader.reads(line))
    alike: dict[str | int, list[Line]] = {}
    for place, line in enumerate(lines):
        alike.setdefault(line.mention.words if line.mention else place, []).append(line)
    return [_as_one(*group) for group in alike.values()]


def _told(screen: Screen[Any, Any], state: Any, event: object) -> Line | None:
    line = screen.game.narrate(state, event)
    if line and screen.badge and (side := screen.app_turn.turn_begun(event)):
        return replace(line, badge=screen.badge(state, side))
    return line


def _as_one(first: Line, *others: Line) -> Line:
    if not (others and first.mention):
        return first
    names = ", ".join(line.mention.name for line in (first, *others) if line.mention)
    return replace(first, text=first.mention.words % {"names": names}, mention=None)


def tail(battle: Battle, state: Any, reader: Reader, played: Sequence[history.Played]) -> Tail:
    commands = (
        _breaches(one.overruled)
        + lines_of(battle, state, history.events_of(battle, one.events), reader)
        for one in played[:LOOK_BACK]
    )
    last, side = next(commands, []), played[0].played_for if played else ""
    return Tail(last, [*islice(filter(None, commands), TAIL - 1)], side)


def log_rows(battle: Battle, entries: Sequence[Entry], reader: Reader) -> list[LogRow]:
    """The log page's rows. Undone commands may tell a secret, so a restricted reader gets none."""
    head = history.head_of(battle)
    with_events = [entry.version for entry in entries if entry.step in (Step.COMMAND, Step.CANCEL)]
    states, state = history.states_after(battle, with_events), history.state_of(battle)
    stops = {entry.version for entry in entries if entry.answers == interruptions.MARK}
    result = []
    for entry in entries:
        command = entry.step == Step.COMMAND
        counts, ahead = command and head.covers(entry.version), entry.version > head.position
        undone = command and (ahead or not counts)
        if reader.is_restricted and (undone or entry.step == Step.CANCEL):
            lines = [Line(_("Hidden until the result is recorded."))]
        else:
            events = history.events_of(battle, entry.events)
            lines = _breaches(entry.overruled)
            lines += lines_of(battle, states.get(entry.version), events, reader)
        if entry.step == Step.AUTOMATIC:
            lines = [_automatic(battle, state, entry)]
        reachable = counts and entry.version != head.position and not reader.is_restricted
        travel = ("redo" if ahead else "undo") if reachable else ""
        stopped = entry.version in stops or (undone and entry.version + 1 in stops)
        result.append(LogRow(entry, lines, undone, travel, command and _typed(entry), stopped))
    return result


def _automatic(battle: Battle, state: Any, entry: Entry) -> Line:
    label = screen_of(battle.game).app_turn.side_name
    sides = ", ".join(label(state, side) for side in decode(entry.command, Automatic).sides)
    if not sides:
        return Line(_("The app plays no side."))
    return Line(_("The app plays: %(sides)s.") % {"sides": sides})


def _breaches(overruled: str) -> list[Line]:
    return [
        Line(_("Allowed by the referee, against the rules."), rule=breach.rule)
        for breach in decode(overruled, list[Breach])
    ]


def _typed(entry: Entry) -> bool:
    return any(
        answer.source is Source.PERSON and any(isinstance(one, int) for one in answer.value)
        for answer in decode(entry.answers, list[Answer])
    )
