"""A posted tap becomes one write to the log."""

from typing import Any

import msgspec
from django.contrib.sessions.backends.base import SessionBase
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _

from campaigns.battles import fair_play, history, log, presence, readers
from campaigns.battles.access import Visit
from campaigns.battles.games import screen_of
from campaigns.battles.models import Battle
from campaigns.battles.opponent import sides, turns
from campaigns.battles.readers import Reader
from campaigns.battles.records import decode
from rules.engine.questions import Value, counted

MAX_COMMAND_LENGTH = 10_000
MAX_DIGITS = 9


def play(visit: Visit, reader: Reader, session: SessionBase, data: QueryDict) -> Any:
    """Make the write, or raise ``LogError``. Returns the command concerned, if there is one."""
    battle, author = visit.battle, visit.me
    seen = whole_number(data.get("version", ""))
    if "app" in data:
        _drive(visit, reader, data.get("app", ""), seen)
        return None
    log.check_version(battle, seen)
    if "device" in data:
        readers.use_device(visit, reader, session, data.get("device", ""))
        return None
    if "take" in data:
        sides.take_back(visit, session, data.get("take", ""))
        return None
    if "undo" in data or "redo" in data:
        travel, to = (log.undo, data["undo"]) if "undo" in data else (log.redo, data["redo"])
        vet = fair_play.travel_vet(battle, reader)
        travel(battle, author, whole_number(str(to)) if to else None, vet)
        return None
    if "hand" in data:
        sides.hand_over(visit, data.get("hand", ""))
        return None
    if "settings" in data:
        log.change_settings(
            battle, author, app_dice=data.get("dice") == "app", best_reroll="best_reroll" in data
        )
        presence.wish_rerolls(visit, best="best_reroll" in data)
        return None
    if "share" in data:
        log.share_seats(battle, author, shared=data["share"] == "yes")
        return None
    if "command" in data or "panel" in data:
        command = _command(battle, reader, data)
        fair_play.check_command(battle, reader, command)
        presence.check_command(visit, command)
        with fair_play.standing_in(battle, reader, command):
            log.submit(battle, command, author, wishes=presence.reroll_wishes(visit))
        return command
    command = history.pending_command(battle)
    if "cancel" in data:
        fair_play.check_cancel(battle, reader)
        presence.check_cancel(visit)
        log.cancel(battle, author)
        return command
    fair_play.check_answer(battle, reader)
    presence.check_answer(visit)
    wishes = presence.reroll_wishes(visit)
    if "allow" in data:
        log.allow(battle, author, wishes=wishes)
    else:
        log.answer(battle, _answer(data), author, wishes=wishes)
    return command


def _drive(visit: Visit, reader: Reader, order: str, seen: int) -> None:
    battle = visit.battle
    if order == "pause":
        turns.pause(battle, visit.me)
        return
    if not (order == "turn" and turns.only_played_on(battle, since=seen)):
        log.check_version(battle, seen)
    match order:
        case "step" | "turn":
            turns.play(battle, presence.reroll_wishes(visit), whole_turn=order == "turn")
        case "resume":
            log.set_paused(battle, visit.me, paused=False)
        case "undo":
            log.undo(
                battle, visit.me, turns.start_of_turn(battle), fair_play.travel_vet(battle, reader)
            )
        case _:
            raise log.LogError(_("That is not an action of this game."))


def whole_number(text: str) -> int:
    digits = text.removeprefix("-")
    if not (digits.isascii() and digits.isdigit() and len(digits) <= MAX_DIGITS):
        raise log.LogError(_("A whole number was expected."))
    return int(text)


def _command(battle: Battle, reader: Reader, data: QueryDict) -> Any:
    screen = screen_of(battle.game)
    text = data.get("command")
    if text is None:
        try:
            return screen.parse(reader.view(history.state_of(battle)), data)
        except ValidationError as error:
            raise log.LogError(" ".join(error.messages)) from error
    if len(text) > MAX_COMMAND_LENGTH:
        raise log.LogError(_("That action is too long to be read."))
    try:
        return decode(text, screen.game.command_type)
    except msgspec.DecodeError as error:
        raise log.LogError(_("That is not an action of this game.")) from error


def _answer(data: QueryDict) -> Value | None:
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
