"""Whose command the battle waits for."""

from rules.crusade.battle.board.overview import scan_ready
from rules.crusade.battle.state import BattleState
from rules.crusade.lineup import ALIEN


def awaited(state: BattleState) -> str | None:
    """The side whose turn it is, unless the alien player has blips to lay. None once it is over."""
    if state.over:
        return None
    return ALIEN if scan_ready(state) else state.turn
