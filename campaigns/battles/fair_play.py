"""What a reader who does not know a side's secrets may not do. Each check raises ``LogError``."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.battles import history
from campaigns.battles.log import LogError
from campaigns.battles.models import Battle
from campaigns.battles.readers import Reader
from campaigns.battles.travel import UndoCheck
from rules.engine.storing import to_builtins


def check_command(battle: Battle, reader: Reader, command: object) -> None:
    """Refuse another side's command before it is run, as even its refusal could tell a secret."""
    if not reader.may_give(history.state_of(battle), command):
        raise _not_yours(reader)


def check_answer(battle: Battle, reader: Reader) -> None:
    pending = history.pending_of(battle) if reader.secrets else None
    if pending and not reader.may_answer(battle, pending):
        raise _not_yours(reader)


def check_cancel(battle: Battle, reader: Reader) -> None:
    pending = history.pending_of(battle) if reader.is_restricted else None
    if pending is None:
        return
    state, refusal = history.state_of(battle), pending.outcome.refusal
    if not (reader.may_give(state, pending.command) and reader.may_follow(battle, pending)):
        raise _not_yours(reader)
    dead_end = refusal is not None and not refusal.may_allow
    if not dead_end and _hidden(reader, state) != _hidden(reader, pending.outcome.state):
        raise _too_late()


def undo_check(battle: Battle, reader: Reader) -> UndoCheck | None:
    """Refuses an undo or redo that crosses a command of the keeper's, or one that told a secret.

    Otherwise a marine could step round a corner, see what the blip is, and step back.
    """
    if not reader.is_restricted:
        return None

    def check(earlier: Any, later: Any, command: object) -> None:
        if command is None:
            raise _too_late()
        check_cancel(battle, reader)  # Travelling drops a half-finished command.
        if not reader.may_give(earlier, command):
            raise _not_yours(reader)
        if _hidden(reader, earlier) != _hidden(reader, later):
            raise _too_late()

    return check


@contextmanager
def keeping_secrets(battle: Battle, reader: Reader, command: object) -> Iterator[None]:
    """While the app only stands in for the keeper, roll back a correction that tells a secret."""
    state = history.state_of(battle) if reader.against_app and reader.is_restricted else None
    if state is None or replace(reader, against_app=False).may_give(state, command):
        yield
        return
    with transaction.atomic():
        yield
        pending = history.pending_of(battle)
        after = pending.outcome.state if pending else history.state_of(battle)
        if _hidden(reader, state) != _hidden(reader, after):
            raise _too_late()


def _hidden(reader: Reader, state: Any) -> set[tuple[str, object]]:
    """Every value of the state that the reader does not know."""
    return set(_missing(to_builtins(state), to_builtins(reader.view(state))))


def _missing(whole: object, known: object, path: str = "") -> Iterator[tuple[str, object]]:
    if whole == known:
        return
    if (parts := _parts(whole)) is None:
        yield path, whole
        return
    known_parts = _parts(known) or {}
    for key, part in parts.items():
        yield from _missing(part, known_parts.get(key, msgspec.UNSET), f"{path}/{key}")


def _parts(value: object) -> dict[Any, object] | None:
    if isinstance(value, list | tuple):
        return dict(enumerate(value))
    return value if isinstance(value, dict) else None


def _not_yours(reader: Reader) -> LogError:
    if reader.may_look:
        return LogError(_("That is for the alien player. Hand over the device first."))
    return LogError(_("That is for another player to do."))


def _too_late() -> LogError:
    return LogError(_("That could give a secret away, so only the alien player can do it."))
