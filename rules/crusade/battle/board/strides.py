"""How far a figure or blip can still go, and what stands in its way."""

from collections.abc import Iterator

from rules.crusade.battle import allowance
from rules.crusade.battle.board import positions as at
from rules.crusade.battle.board.state import BLIP_MOVE, Blip
from rules.crusade.battle.checks import allows
from rules.crusade.battle.deck.timing import against_undrawn
from rules.crusade.battle.state import BattleState, Figure
from rules.crusade.board.paths import Mover
from rules.crusade.lineup import ALIEN
from rules.engine.action import Refusal
from rules.engine.words import gettext as _


def steps_left(state: BattleState, piece: Figure | Blip) -> int:
    if state.over:
        return 0
    if isinstance(piece, Blip):
        return max(0, BLIP_MOVE - piece.steps) if allows(against_blip(state, piece)) else 0
    if not piece.on_board or not allows(allowance.against_acting(state, piece)):
        return 0
    mobile = allows(allowance.against_moving(state, piece))
    return piece.activity.stride + (allowance.next_move(state, piece) if mobile else 0)


def against_order_of_play(state: BattleState, piece: str | None) -> Iterator[Refusal]:
    """Why this piece may not act now or, with none named, why the turn may not end."""
    if any(figure != piece for _board, figure in state.board.entered):
        reason = _("A marine has entered a new board: the alien player must lay blips first.")
        yield Refusal("scan-due", reason, "blips")
    if piece and state.turn == ALIEN and any(each.activity.waiting for each in state.on_board()):
        yield Refusal("reinforced", _("Reinforcements come at the end of the alien turn."), "blips")


def may_act(state: BattleState, piece: str) -> bool:
    """Whether the board's order of play lets it. Without a board, the referee keeps that order."""
    return not at.has_board(state) or allows(against_order_of_play(state, piece))


def against_blip(state: BattleState, blip: Blip) -> Iterator[Refusal]:
    if state.turn != ALIEN:
        yield Refusal("out-of-turn", _("Blips move in the alien turn."), "blips")
    yield from against_undrawn(state)
    if blip.finished:
        yield Refusal(
            "finished", _("This blip has moved, and another piece has acted since."), "round"
        )


def mover(state: BattleState, piece: Figure | Blip, steps: int, *, rivals: bool = True) -> Mover:
    """``rivals``: whether a marine may count on crossing other squads' marines."""
    if isinstance(piece, Blip):
        side, start, big = ALIEN, piece.square, False
    else:
        side, start, big = piece.side, at.square_of(piece), at.is_big(piece.kind)
    friends = {
        square
        for each in state.on_board()
        if each.id != piece.id and (each.side == side or (rivals and side != ALIEN != each.side))
        for square in at.cover(each)
    }
    if side == ALIEN:
        friends.update(each.square for each in state.board.blips.values() if each.id != piece.id)
    blocked = (at.taken(state, [piece.id]) - friends) | at.closed_claws(state, side)
    return Mover(start, steps, blocked, friends, big)
