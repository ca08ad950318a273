"""Who may hand a side to the app, and take it back."""

from typing import Any, NamedTuple

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.battles import history, log, readers
from campaigns.battles.access import Visit
from campaigns.battles.games import screen_of


class Offer(NamedTuple):
    side: str
    label: str
    automatic: bool


def offers(visit: Visit, state: Any) -> list[Offer]:
    """The sides that this visitor may hand over or take back."""
    screen = screen_of(visit.battle.game)
    if not screen.autoplay.possible(state):
        return []
    return [
        Offer(side, screen.app_turn.side_name(state, side), side in visit.automatic)
        for side in map(str, screen.autoplay.sides(state))
        if visit.me.referees or side in visit.held or side not in visit.private
    ]


@transaction.atomic
def hand_over(visit: Visit, side: str) -> None:
    """A question that waits for this side is answered there and then."""
    battle = visit.battle
    _require_entitled(visit, side)
    log.set_automatic(battle, visit.automatic | {side}, visit.me)
    pending = history.pending_of(battle)
    if pending and pending.outcome.question and pending.outcome.question.player == side:
        log.allow(battle, visit.me)


def take_back(visit: Visit, session: SessionBase, side: str) -> None:
    _require_entitled(visit, side)
    log.set_automatic(visit.battle, visit.automatic - {side}, visit.me)
    readers.cover(visit, session, side)


def _require_entitled(visit: Visit, side: str) -> None:
    state = history.state_of(visit.battle)
    log.check_automatic(visit.battle.game, state, {side})
    if side not in (offer.side for offer in offers(visit, state)):
        raise log.LogError(_("Only that side's player, a referee or an organiser can do this."))
