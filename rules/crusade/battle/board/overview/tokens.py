"""When blips and reinforcements are due, and where they can go."""

from msgspec import Struct

from rules.crusade.battle import overview
from rules.crusade.battle.board import blips, reinforcements
from rules.crusade.battle.board import positions as at
from rules.crusade.battle.board.overview.attacks import in_reach, in_sights
from rules.crusade.battle.state import BattleState, Figure
from rules.crusade.board.plan import Square


class Scan(Struct, frozen=True):
    board: int
    figure: Figure
    """The marine who entered it. Laying the blips ends his activation."""
    ready: bool
    """He can neither move nor attack any more."""
    last: bool
    """Every blip left must be laid."""
    squares: tuple[Square, ...]


def scan_due(state: BattleState) -> Scan | None:
    if state.over or not state.board.entered:
        return None
    board, name = state.board.entered[0]
    squares = tuple(at.hidden_squares(state, board))
    return Scan(board, state.figures[name], scan_ready(state), blips.is_last_board(state), squares)


def scan_ready(state: BattleState) -> bool:
    """Whether a board waits for its blips, and the marine who entered it has nothing left to do."""
    if state.over or not state.board.entered:
        return False
    marine = state.figures[state.board.entered[0][1]]
    can = overview.abilities(state, marine)
    return not marine.activity.begun or not (
        can.move
        or any(in_sights(state, marine, weapon) for weapon in can.weapons)
        or (can.fight and in_reach(state, marine))
    )


def reinforcements_owed(state: BattleState) -> int:
    """How many more the alien must bring on before his turn can end."""
    return reinforcements.owed(state) if reinforcements.open_entries(state) else 0
