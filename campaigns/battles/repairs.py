"""Rebuilding a battle's damaged caches from its log, and doing without a log that is damaged."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from django.db import transaction
from msgspec import DecodeError

from campaigns.battles import history
from campaigns.battles.errors import DamagedLogError
from campaigns.battles.games import game_of
from campaigns.battles.models import Battle, Entry, Status, Step
from campaigns.battles.records import STATUS_AFTER, Breach, Head, decode, encode
from rules.engine.questions import Answer

Value = TypeVar("Value")

logger = logging.getLogger(__name__)


def repair(battle: Battle) -> bool:
    """Check the whole log, and rewrite what differs from it. Returns whether anything did.

    The object is brought up to date. Raises ``DamagedLogError`` if the log itself is at fault.
    """
    battle.refresh_from_db()
    battle.pending_entry = None
    entries = list(battle.entries.all())
    try:
        right, snapshots = _replayed(battle, entries)
    except DamagedLogError:
        _salvage_head(battle, entries)
        raise
    kind = game_of(battle.game).state_type
    held = history.Cache(
        battle.status, battle.version, _read(battle.state, kind), _read(battle.head, Head)
    )
    if held == right and not snapshots:
        return False
    if battle.version > right.version and held.head and held.head.tip > right.version:
        raise DamagedLogError(battle, right.version + 1)  # The log has lost its end.
    changes = {
        "status": right.status,
        "version": right.version,
        "state": encode(right.state),
        "head": encode(right.head),
    }
    with transaction.atomic():
        if battle.update_if_current(**changes):
            logger.error("Battle %s had a damaged cache, now rebuilt from its log", battle.pk)
        for version, snapshot in snapshots.items():
            battle.entries.filter(version=version).update(snapshot=snapshot)
    battle.refresh_from_db()
    return True


def from_readable(
    battles: Sequence[Battle], work_out: Callable[[Sequence[Battle]], Value]
) -> tuple[Value, list[Battle]]:
    """Work something out from these battles. Returns it, and those left out as damaged."""
    with suppress(Exception):  # If damage is not the cause, the second try raises it again.
        return work_out(battles), []
    damaged = []
    for battle in battles:
        try:
            repair(battle)
        except DamagedLogError:
            damaged.append(battle)
    return work_out([battle for battle in battles if battle not in damaged]), damaged


def state_if_readable(battle: Battle | None) -> Any:
    """The battle's state, or ``None`` if its log is damaged."""
    states, _damaged = from_readable(
        [battle] if battle else [], lambda battles: [history.state_of(one) for one in battles]
    )
    return states[0] if states else None


def _replayed(battle: Battle, entries: Sequence[Entry]) -> tuple[history.Cache, dict[int, str]]:
    """What the cache should hold, and the right snapshot for each entry that has a wrong one."""
    version, snapshots = 0, {}
    try:
        game, head, status = game_of(battle.game), Head(), Status.LIVE
        states = {0: history.start_of(battle)}
        for version, entry in enumerate(entries, 1):
            if entry.version != version:
                raise LookupError(version)
            step = Step(entry.step)
            decode(entry.answers, list[Answer])
            decode(entry.overruled, list[Breach])
            events = history.events_of(battle, entry.events)
            if step in (Step.COMMAND, Step.PENDING, Step.CANCEL):
                decode(entry.command, game.command_type)
            after = states[head.position]
            if step in (Step.COMMAND, Step.CANCEL):
                after = game.replay(after, events)
                for event in events:
                    game.narrate(after, event)
            if step == Step.COMMAND:
                states[version] = after
            if entry.snapshot and _read(entry.snapshot, game.state_type) != after:
                snapshots[version] = encode(after)
            head, status = head.after(entry), STATUS_AFTER.get(step, status)
        return history.Cache(status, version, states[head.position], head), snapshots
    except Exception as error:  # The rules trust what they are given, and may raise anything.
        raise DamagedLogError(battle, version) from error


def _salvage_head(battle: Battle, entries: Sequence[Entry]) -> None:
    """Closing a battle needs a head that reads, and a damaged battle must not block its mission."""
    if _read(battle.head, Head) is None:
        head = Head()
        for entry in entries:
            with suppress(DecodeError):
                head = head.after(entry)
        battle.update_if_current(head=encode(head))
        battle.refresh_from_db()


def _read(text: str, kind: Any) -> Any:
    try:
        return decode(text, kind)
    except DecodeError:
        return None
