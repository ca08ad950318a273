"""Reading a battle's log. Nothing here judges a recorded command again, or rolls a die."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any

from django.utils.translation import get_language

from campaigns.battles.games import game_of
from campaigns.battles.models import Battle, Entry, Status, Step
from campaigns.battles.records import STATUS_AFTER, Breach, Head, decode
from rules.engine.game import Outcome
from rules.engine.questions import Answer

SNAPSHOT_EVERY = 25
"""The first command of each block of so many versions keeps the state that it led to."""


@dataclass(frozen=True)
class Pending:
    """A half-finished command, and how far its stored answers take it."""

    command: Any
    allowed: tuple[str, ...]
    outcome: Outcome[Any, Any]


@dataclass(frozen=True)
class Cache:
    status: str
    version: int
    state: Any
    head: Head


def state_of(battle: Battle) -> Any:
    return decode(battle.state, game_of(battle.game).state_type)


def start_of(battle: Battle) -> Any:
    return decode(battle.start, game_of(battle.game).state_type)


def head_of(battle: Battle) -> Head:
    head: Head = decode(battle.head, Head)
    return head


def events_of(battle: Battle, events: str) -> list[Any]:
    event_type = game_of(battle.game).event_type
    decoded: list[Any] = decode(events, list[event_type])  # type: ignore[valid-type]
    return decoded


def command_at(battle: Battle, version: int) -> Any:
    entry = battle.entries.filter(version=version).first()
    return decode(entry.command, game_of(battle.game).command_type) if entry else None


def pending_command(battle: Battle) -> Any:
    """The half-finished command, or ``None``, without running it."""
    entry = _pending_entry(battle)
    return decode(entry.command, game_of(battle.game).command_type) if entry else None


def _pending_entry(battle: Battle) -> Entry | None:
    version = head_of(battle).pending
    if version is None:
        return None
    if battle.pending_entry is None or battle.pending_entry.version != version:
        battle.pending_entry = battle.entries.get(version=version)
    return battle.pending_entry


def pending_of(battle: Battle) -> Pending | None:
    entry = _pending_entry(battle)
    if entry is None:
        return None
    stored = (battle.game, battle.state, entry.command, entry.answers, entry.overruled)
    return _resumed(*stored, get_language())


@lru_cache(maxsize=16)
def _resumed(
    name: str, state: str, command: str, answers: str, overruled: str, language: str
) -> Pending:
    """Kept, since every gesture of a deployment would otherwise lay out both armies again.

    The language is only part of the key: the question is worded in the active one.
    """
    game = game_of(name)
    given, start = decode(command, game.command_type), decode(state, game.state_type)
    allowed = tuple(breach.code for breach in decode(overruled, list[Breach]))
    outcome = game.run(start, given, decode(answers, list[Answer]), (), allowed)
    return Pending(given, allowed, outcome)


def latest(battle: Battle, count: int, *columns: str, until: int) -> list[tuple[Any, ...]]:
    """The version and these columns of the last commands that count, newest first."""
    recent = Head(head_of(battle).until(until)[-count:])
    if not recent.spans:
        return []
    # One range walks the index backwards and stops; the commands between spans are sifted here.
    between = sum(later[0] - earlier[1] - 1 for earlier, later in pairwise(recent.spans))
    rows = (
        Entry.objects.filter(
            battle_id=battle.pk, step=Step.COMMAND, version__range=(recent.spans[0][0], recent.tip)
        )
        .order_by("-version")
        .values_list("version", *columns)[: count + between]
    )
    return [row for row in rows if recent.covers(row[0])][:count]


def state_at(battle: Battle, version: int) -> Any:
    """The state after a command that counts, from the nearest snapshot."""
    game = game_of(battle.game)
    base = battle.start
    events: list[Any] = []
    for _, snapshot, stored in latest(battle, SNAPSHOT_EVERY, "snapshot", "events", until=version):
        if snapshot:
            base = snapshot
            break
        events[:0] = events_of(battle, stored)
    return game.replay(decode(base, game.state_type), events)


def cached(battle: Battle) -> Cache:
    return Cache(battle.status, battle.version, state_of(battle), head_of(battle))


def rebuilt(battle: Battle) -> Cache:
    """What the cache should hold, from the starting state and the entries alone."""
    entries = list(battle.entries.defer("snapshot"))
    head, status = Head(), Status.LIVE
    for entry in entries:
        head, status = head.after(entry), STATUS_AFTER.get(entry.step, status)
    events = (
        event
        for entry in entries
        if entry.step == Step.COMMAND
        and entry.version <= head.position
        and head.covers(entry.version)
        for event in events_of(battle, entry.events)
    )
    state = game_of(battle.game).replay(start_of(battle), events)
    return Cache(status, entries[-1].version if entries else 0, state, head)
