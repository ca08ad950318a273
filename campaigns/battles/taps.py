"""A posted tap becomes one write to the log."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import msgspec
from django.contrib.sessions.backends.base import SessionBase
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _

from campaigns.battles import fair_play, history, interruptions, log, permissions, presence, readers
from campaigns.battles.access import Visit
from campaigns.battles.games import screen_of
from campaigns.battles.models import Battle
from campaigns.battles.opponent import sides, turns
from campaigns.battles.readers import Reader
from campaigns.battles.records import decode
from rules.engine.questions import Value, counted
from rules.engine.storing import length_by_code

MAX_COMMAND_LENGTH = 10_000
"""With a group's own content counted as its code."""
MAX_POSTED_LENGTH = 1_000_000
"""With that content whole, as in each of the blips that one command lays."""
MAX_DIGITS = 9


@dataclass(frozen=True)
class Tap:
    """One POST from a battle's screen, and who sent it."""

    visit: Visit
    reader: Reader
    session: SessionBase
    data: QueryDict

    @property
    def battle(self) -> Battle:
        return self.visit.battle

    @property
    def seen_version(self) -> int:
        return whole_number(self.data.get("version", ""))


def play(tap: Tap) -> Any:
    """Make the write, or raise ``LogError``. Returns the command concerned, if there is one."""
    if "app" in tap.data:
        return _control_app(tap)
    log.check_version(tap.battle, tap.seen_version)
    handler = next((handler for key, handler in _HANDLERS.items() if key in tap.data), _answer)
    return handler(tap)


def _control_app(tap: Tap) -> None:
    """Checks the version itself: a pause or a whole turn may cross the app's own steps."""
    battle, me, order, seen = tap.battle, tap.visit.me, tap.data["app"], tap.seen_version
    if order == "pause":
        turns.pause(battle, me)
        return
    if not (order == "turn" and turns.only_played_on(battle, since=seen)):
        log.check_version(battle, seen)
    match order:
        case "step" | "turn":
            turns.play(battle, presence.reroll_preferences(tap.visit), whole_turn=order == "turn")
        case "resume":
            log.set_paused(battle, me, paused=False)
        case "undo":
            check = fair_play.undo_check(battle, tap.reader)
            log.undo(battle, me, turns.start_of_turn(battle), check)
        case _:
            raise log.LogError(_("That is not an action of this game."))


def _use_device(tap: Tap) -> None:
    readers.use_device(tap.visit, tap.reader, tap.session, tap.data.get("device", ""))


def _take_side_back(tap: Tap) -> None:
    sides.take_back(tap.visit, tap.session, tap.data.get("take", ""))


def _hand_side_to_app(tap: Tap) -> None:
    sides.hand_over(tap.visit, tap.data.get("hand", ""))


def _undo(tap: Tap) -> None:
    check = fair_play.undo_check(tap.battle, tap.reader)
    log.undo(tap.battle, tap.visit.me, _optional_number(tap.data.get("undo")), check)


def _redo(tap: Tap) -> None:
    check = fair_play.undo_check(tap.battle, tap.reader)
    log.redo(tap.battle, tap.visit.me, _optional_number(tap.data.get("redo")), check)


def _change_settings(tap: Tap) -> None:
    app_dice, best_reroll = tap.data.get("dice") == "app", "best_reroll" in tap.data
    log.change_settings(tap.battle, tap.visit.me, app_dice=app_dice, best_reroll=best_reroll)
    presence.set_reroll_preference(tap.visit, best=best_reroll)


def _share_seats(tap: Tap) -> None:
    log.share_seats(tap.battle, tap.visit.me, shared=tap.data["share"] == "yes")


def _submit(tap: Tap) -> Any:
    command = _read_command(tap.battle, tap.reader, tap.data)
    permissions.check_command(tap.visit, tap.reader, command)
    preferences = presence.reroll_preferences(tap.visit)
    with fair_play.keeping_secrets(tap.battle, tap.reader, command):
        log.submit(tap.battle, command, tap.visit.me, preferences=preferences)
    return command


def _cancel(tap: Tap) -> Any:
    command = history.pending_command(tap.battle)
    permissions.check_cancel(tap.visit, tap.reader)
    log.cancel(tap.battle, tap.visit.me)
    return command


def _interrupt(tap: Tap) -> None:
    if found := interruptions.opening(tap.battle, history.recent(tap.battle, 1)):
        presence.check_side(tap.visit, found.side)
    log.interrupt(tap.battle, tap.visit.me, presence.reroll_preferences(tap.visit))


def _answer(tap: Tap) -> Any:
    """Answer the open question or, with ``allow``, overrule the refusal."""
    command = history.pending_command(tap.battle)
    fair_play.check_answer(tap.battle, tap.reader)
    presence.check_answer(tap.visit)
    preferences = presence.reroll_preferences(tap.visit)
    if "allow" in tap.data:
        log.allow(tap.battle, tap.visit.me, preferences=preferences)
    else:
        log.answer(tap.battle, _read_answer(tap.data), tap.visit.me, preferences=preferences)
    return command


_HANDLERS: dict[str, Callable[[Tap], Any]] = {
    "device": _use_device,
    "take": _take_side_back,
    "undo": _undo,
    "redo": _redo,
    "hand": _hand_side_to_app,
    "settings": _change_settings,
    "share": _share_seats,
    "command": _submit,
    "panel": _submit,
    "cancel": _cancel,
    "interrupt": _interrupt,
}
"""By posted key; the first that is present wins. A tap with none of them is an answer."""


def _optional_number(text: str | None) -> int | None:
    return whole_number(text) if text else None


def whole_number(text: str) -> int:
    digits = text.removeprefix("-")
    if not (digits.isascii() and digits.isdigit() and len(digits) <= MAX_DIGITS):
        raise log.LogError(_("A whole number was expected."))
    return int(text)


def _read_command(battle: Battle, reader: Reader, data: QueryDict) -> Any:
    screen = screen_of(battle.game)
    text = data.get("command")
    if text is None:
        try:
            return screen.parse(reader.view(history.state_of(battle)), data)
        except ValidationError as error:
            raise log.LogError(" ".join(error.messages)) from error
    _require_short(len(text), MAX_POSTED_LENGTH)
    try:
        command = decode(text, screen.game.command_type)
    except msgspec.DecodeError as error:
        raise log.LogError(_("That is not an action of this game.")) from error
    _require_short(length_by_code(command), MAX_COMMAND_LENGTH)
    return command


def _require_short(length: int, most: int) -> None:
    if length > most:
        raise log.LogError(_("That action is too long to be read."))


def _read_answer(data: QueryDict) -> Value | None:
    if "roll" in data:
        return None
    if "count" in data:
        return counted(whole_number(data.get("count", "")))
    if "number" in data:
        return (whole_number(data.get("number", "")),)
    if "places" in data:
        return tuple(map(whole_number, data.get("places", "").split(",", MAX_COMMAND_LENGTH)))
    faces = [whole_number(face) for face in data.getlist("faces")]
    while (face := data.get(f"face-{len(faces)}")) is not None:
        faces.append(whole_number(face))
    return tuple(faces or data.getlist("option"))
