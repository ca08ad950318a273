"""The JSON that the log stores, and how each entry moves the log's head."""

from bisect import bisect_right
from operator import itemgetter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from campaigns.battles.models import Entry, Status, Step
from rules.engine.storing import from_json, to_json

MAX_NUMBER = 2**31 - 1
"""The largest that every database's integer columns hold."""


class Breach(Struct, frozen=True):
    """A refusal that the referee overruled."""

    code: str
    rule: str = ""


class Automatic(Struct, frozen=True):
    """The sides that the app plays from now on."""

    sides: tuple[str, ...]


class PauseSetting(Struct, frozen=True):
    paused: bool


class Head(Struct, frozen=True, omit_defaults=True):
    """Which commands count. Acting after an undo drops the undone ones from the spans."""

    spans: tuple[tuple[int, int], ...] = ()
    """The first and last version of each unbroken run of commands, redoable ones included."""
    position: int = 0
    """The version of the last command in force, or 0 at the start."""
    pending: int | None = None
    """The version of the entry that holds a half-finished command."""
    automatic: tuple[str, ...] = ()
    """The sides that the app plays. An undo does not change them."""
    throughout: tuple[str, ...] = ()
    """Those of them that it has had since before the first command."""
    paused: bool = False
    """Whether the app waits for a tap before each step, until it is told to play on."""

    @property
    def tip(self) -> int:
        """The furthest that redo can go."""
        return self.spans[-1][1] if self.spans else 0

    def covers(self, version: int) -> bool:
        begun = self._begun_by(version)
        return begun > 0 and version <= self.spans[begun - 1][1]

    def until(self, version: int) -> tuple[tuple[int, int], ...]:
        begun = self._begun_by(version)
        if not begun:
            return ()
        first, last = self.spans[begun - 1]
        return (*self.spans[: begun - 1], (first, min(last, version)))

    def _begun_by(self, version: int) -> int:
        return bisect_right(self.spans, version, key=itemgetter(0))

    def after(self, entry: Entry) -> "Head":
        match entry.step:
            case Step.COMMAND if self.spans and self.position == self.tip:
                spans = (*self.spans[:-1], (self.spans[-1][0], entry.version))
                return replace(self, spans=spans, position=entry.version, pending=None)
            case Step.COMMAND:
                spans = (*self.until(self.position), (entry.version, entry.version))
                return replace(self, spans=spans, position=entry.version, pending=None)
            case Step.PENDING:
                return replace(self, pending=entry.version)
            case Step.UNDO | Step.REDO:
                paused = (
                    decode(entry.command, PauseSetting).paused if entry.command else self.paused
                )
                return replace(self, position=entry.target or 0, pending=None, paused=paused)
            case Step.PAUSE:
                return replace(self, paused=decode(entry.command, PauseSetting).paused)
            case Step.CANCEL if entry.played_for:
                return replace(self, pending=None, paused=True)
            case Step.AUTOMATIC:
                sides = decode(entry.command, Automatic).sides
                kept = tuple(side for side in sides if side in self.throughout or not self.spans)
                paused = self.paused and set(sides) <= set(self.automatic)
                return replace(self, automatic=sides, throughout=kept, paused=paused)
            case Step.SETTINGS | Step.SHARING | Step.HAND_OVER:
                return self
            case _:
                return replace(self, pending=None)


STATUS_AFTER: dict[str, Status] = {
    Step.FINISH: Status.FINISHED,
    Step.ABANDON: Status.ABANDONED,
    Step.REOPEN: Status.LIVE,
}


def is_storable(value: object) -> bool:
    """Whether these built-in values are free of NUL characters and of outsize numbers."""
    if isinstance(value, dict):
        return all(map(is_storable, value.items()))
    if isinstance(value, list | tuple):
        return all(map(is_storable, value))
    if isinstance(value, str):
        return "\0" not in value
    return not isinstance(value, int | float) or abs(value) <= MAX_NUMBER


def encode(value: object) -> str:
    return to_json(value).decode()


def decode(text: str, shape: Any) -> Any:
    return from_json(text, shape)
