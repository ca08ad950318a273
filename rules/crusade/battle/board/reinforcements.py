"""Reinforcement tokens: drawing more of them, and bringing them on at the entry squares."""

from collections.abc import Collection

from rules.crusade.battle import aliens
from rules.crusade.battle.board import positions as at
from rules.crusade.battle.board.commands import Reinforce
from rules.crusade.battle.board.events import TokensDrawn, TokenSpent
from rules.crusade.battle.board.squares import free_square
from rules.crusade.battle.checks import Act, enforce, within
from rules.crusade.battle.commands import MAX_ARRIVALS
from rules.crusade.battle.events import Arrival
from rules.crusade.battle.state import BattleState
from rules.crusade.board.layout import footprint
from rules.crusade.board.paths import can_stand
from rules.crusade.board.plan import Square
from rules.crusade.content.profiles import Profile
from rules.crusade.lineup import ALIEN
from rules.engine.words import gettext as _


def draw_tokens(act: Act, count: int, *, for_marks: bool = False) -> None:
    """Add random unused tokens to the alien's hand, as far as the box has any."""
    unused = [kind for kind in act.state.board.unused if kind]
    drawn = [
        unused.pop(act.lot("token", ALIEN, len(unused))) for _ in range(min(count, len(unused)))
    ]
    act.emit(TokensDrawn(tuple(drawn), for_marks))


def entry_squares(
    state: BattleState, kind: Profile, also_taken: Collection[Square] = ()
) -> list[Square]:
    """Where such a reinforcement may come on. A large one need only cover an entry square."""
    ground, big = at.layout(state), at.is_big(kind)
    barred = at.taken(state).union(at.marine_sight(state), ground.claw_squares, also_taken)
    places = dict.fromkeys(
        (x - dx, y - dy) for x, y in ground.plan.entries for dx, dy in footprint((0, 0), big=big)
    )
    return [place for place in places if can_stand(ground, place, barred, big=big)]


def open_entries(state: BattleState) -> set[Square]:
    """The entry squares that are free and out of the marines' sight."""
    return set(at.plan_of(state).entries) - at.taken(state) - at.marine_sight(state)


def owed(state: BattleState) -> int:
    """How many more the alien must bring on, room permitting: he has nothing else on the board.

    Before any board is scanned he has had no chance to put anything on it, and owes none.
    """
    if state.turn != ALIEN or state.board.blips or not state.board.scanned:
        return 0
    if not all(figure.activity.waiting for figure in state.on_board(ALIEN)):
        return 0
    return min(aliens.reinforcements_left(state), len(state.board.reserves))


def can_reinforce(state: BattleState) -> bool:
    kinds = {kind for kind in state.board.reserves if kind}
    return any(aliens.spare(state, kind) and entry_squares(state, kind) for kind in kinds)


def reinforce(act: Act, command: Reinforce) -> None:
    within(act, len(command.tokens), 1, MAX_ARRIVALS)
    for token in command.tokens:
        state = act.state
        if token.kind not in state.board.reserves:
            act.impossible("no-token", _("The alien player has no such token left."), "blips")
        enforce(act, aliens.against_reinforcing(state, token.kind, 1))
        enforce(act, aliens.against_box(state, token.kind, 1))
        free_square(act, token.square, big=at.is_big(token.kind))
        if token.square not in entry_squares(state, token.kind):
            reason = _("Reinforcements come on at entry squares, out of the marines' sight.")
            act.refuse("entry-square", reason, "blips")
        act.emit(TokenSpent(token.kind))
        aliens.bring_on(act, token.kind, Arrival.REINFORCEMENT, square=token.square)
