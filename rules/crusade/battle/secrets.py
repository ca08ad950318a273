"""A battle as one reader may know it. Screens draw from this view, and commands never run on it."""

from collections.abc import Collection

from msgspec.structs import replace

from rules.crusade.battle.board.state import Blip
from rules.crusade.battle.state import BattleState
from rules.crusade.lineup import ALIEN


def seen_by(state: BattleState, sides: Collection[str]) -> BattleState:
    """The state for someone who may know these sides' secrets.

    Counts are no secret. Nor is equipment, because it changes the odds and the questions.
    """
    state = _without_rival_orders(state, sides)
    if ALIEN in sides:
        return state
    board = state.board
    return replace(
        state,
        deck=state.deck.face_down(),
        board=replace(
            board,
            blips={name: _face_down(blip, sides) for name, blip in board.blips.items()},
            unlaid=(None,) * len(board.unlaid),
            reserves=(None,) * len(board.reserves),
            unused=(None,) * len(board.unused),
        ),
    )


def view_of(state: BattleState, side: str) -> BattleState:
    """The state as one side's player knows it."""
    return seen_by(state, (side,))


def _without_rival_orders(state: BattleState, sides: Collection[str]) -> BattleState:
    if all(key in sides for key in state.squads):
        return state
    lineups = tuple(
        each if each.key in sides else replace(each, orders=()) for each in state.muster.squads
    )
    squads = {
        key: squad if key in sides else replace(squad, orders=())
        for key, squad in state.squads.items()
    }
    return replace(state, muster=replace(state.muster, squads=lineups), squads=squads)


def _face_down(blip: Blip, sides: Collection[str]) -> Blip:
    return blip if any(side in sides for side in blip.known_to) else replace(blip, kind=None)
