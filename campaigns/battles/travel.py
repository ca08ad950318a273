"""Where an undo or a redo would lead. Nothing here writes."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from django.utils.translation import gettext as _

from campaigns.battles import history
from campaigns.battles.errors import LogError
from campaigns.battles.games import game_of
from campaigns.battles.models import Battle, Step
from campaigns.battles.records import decode

UndoCheck: TypeAlias = Callable[[Any, Any, Any], None]
"""May refuse an undo or redo, from its earlier and later states and, if only one, its command."""


class Destination(NamedTuple):
    position: int
    state: Any


def back(battle: Battle, to: int | None, check: UndoCheck | None) -> Destination:
    """To before the last command, or to just after the version ``to`` (0 for the start)."""
    if to is None:
        return one_back(battle, history.recent(battle, 1), check)
    if to >= history.head_of(battle).position:
        raise LogError(_("There is nothing to undo."))
    state = _state_at(battle, to)
    if check:
        check(state, history.state_of(battle), None)
    return Destination(to, state)


def forward(battle: Battle, to: int | None, check: UndoCheck | None) -> Destination:
    """To after the next undone command, or to just after the version ``to``."""
    if to is None:
        return one_forward(battle, check)
    if to <= history.head_of(battle).position:
        raise LogError(_("There is nothing to redo."))
    state = _state_at(battle, to)
    if check:
        check(history.state_of(battle), state, None)
    return Destination(to, state)


def one_back(
    battle: Battle, played: Sequence[history.Played], check: UndoCheck | None
) -> Destination:
    if not played:
        raise LogError(_("There is nothing to undo."))
    last, *before = played
    state = history.state_after(battle, before)
    if check:
        command = decode(last.command, game_of(battle.game).command_type)
        check(state, history.state_of(battle), command)
    return Destination(before[0].version if before else 0, state)


def one_forward(battle: Battle, check: UndoCheck | None) -> Destination:
    head, game, now = history.head_of(battle), game_of(battle.game), history.state_of(battle)
    if head.position >= head.tip:
        raise LogError(_("There is nothing to redo."))
    first = next(first for first, last in head.spans if last > head.position)
    undone = battle.entries.filter(step=Step.COMMAND, version__gte=max(first, head.position + 1))
    version, command, events = undone.values_list("version", "command", "events")[0]
    state = game.replay(now, history.events_of(battle, events))
    if check:
        check(now, state, decode(command, game.command_type))
    return Destination(version, state)


def _state_at(battle: Battle, version: int) -> Any:
    played = history.recent(battle, 0, version)
    if version != (played[0].version if played else 0):
        raise LogError(_("That point is no longer part of this battle."))
    return history.state_after(battle, played)
