"""Who is at the table on a device of their own, and so keeps their side's choices.

A side is reserved only while its holder's screen keeps polling. One device for the whole table
therefore plays every side, and a flat battery holds nobody up for long.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.battles import history
from campaigns.battles.access import Visit
from campaigns.battles.games import screen_of
from campaigns.battles.log import LogError
from campaigns.battles.models import Battle, Seat

NOTED_EVERY = timedelta(seconds=20)
GONE_AFTER = timedelta(seconds=90)


class PollState(NamedTuple):
    """What a poll compares: the screen is drawn again when either value has changed."""

    version: int
    others: str


def poll_state(battle_id: int, user_id: int, *, attending: bool) -> PollState | None:
    """One query, and now and then a second to note that a holder is still there.

    ``None`` if there is no such battle for this user.
    """
    rows = Battle.objects.filter(
        pk=battle_id, group__players__user=user_id, group__players__archived=False
    ).values_list("version", "seats__side", "seats__player__user", "seats__seen_at")
    if not rows:
        return None
    mine = [seen_at for _version, _side, user, seen_at in rows if user == user_id]
    if attending and not all(_within(seen_at, NOTED_EVERY) for seen_at in mine):
        Seat.objects.filter(battle=battle_id, player__user=user_id).update(seen_at=timezone.now())
    sides = (
        side
        for _version, side, user, seen_at in rows
        if user != user_id and _within(seen_at, GONE_AFTER)
    )
    return PollState(rows[0][0], _joined(sides))


def others(visit: Visit) -> str:
    return _joined(seat.side for seat in _elsewhere(visit))


def reserved(visit: Visit) -> dict[str, str]:
    """The sides that are played on another device, each with its holder's name."""
    return {
        seat.side: seat.player.name
        for seat in _elsewhere(visit)
        if not seat.shared and seat.side not in visit.automatic
    }


def barred(visit: Visit) -> set[str]:
    """The sides that this visitor may not play for now. A referee may play any person's."""
    return set(visit.automatic).union(() if visit.me.referees else reserved(visit))


def may_play(visit: Visit, side: str | None) -> bool:
    return side not in barred(visit)


def check_command(visit: Visit, command: object) -> None:
    if command is not None and barred(visit):
        battle = visit.battle
        check_side(visit, screen_of(battle.game).side_of(history.state_of(battle), command))


def check_answer(visit: Visit) -> None:
    """Refuse an answer, or an overruling, for a side that is played on another device."""
    pending = history.pending_of(visit.battle) if reserved(visit) else None
    if pending and pending.outcome.question:
        check_side(visit, pending.outcome.question.player)
    elif pending:
        check_cancel(visit)


def check_cancel(visit: Visit) -> None:
    """Refuse to cancel the action of a person who plays on another device."""
    battle = visit.battle
    command = history.pending_command(battle) if reserved(visit) else None
    if command is not None:
        side = screen_of(battle.game).side_of(history.state_of(battle), command)
        check_side(visit, None if side in visit.automatic else side)


def reroll_preferences(visit: Visit) -> dict[str, bool]:
    """Whether the app plays the best re-roll, for sides that the battle's setting does not bind."""
    preferences = {
        seat.side: bool(seat.best_reroll) for seat in _elsewhere(visit) if not seat.shared
    }
    return preferences | {
        seat.side: seat.best_reroll
        for seat in visit.seats
        if seat.side in visit.held and seat.best_reroll is not None
    }


def set_reroll_preference(visit: Visit, *, best: bool) -> None:
    visit.battle.seats.filter(player=visit.me).update(best_reroll=best)


def check_side(visit: Visit, side: str | None) -> None:
    if side in visit.automatic:
        raise LogError(_("The app plays that side. To play it yourself, take it back in “More”."))
    if side and not may_play(visit, side):
        message = _("That is for %(name)s, who is playing on another device.")
        raise LogError(message % {"name": reserved(visit)[side]})


def _elsewhere(visit: Visit) -> list[Seat]:
    return [
        seat
        for seat in visit.seats
        if seat.player_id != visit.me.pk and _within(seat.seen_at, GONE_AFTER)
    ]


def _within(moment: datetime | None, span: timedelta) -> bool:
    return moment is not None and timezone.now() - moment < span


def _joined(sides: Iterable[str]) -> str:
    return ",".join(sorted(sides))
