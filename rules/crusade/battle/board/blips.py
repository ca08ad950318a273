"""Blips: scanning a board, laying them, looking under them and revealing them."""

from collections import Counter
from collections.abc import Sequence

from rules.crusade.battle import allowance
from rules.crusade.battle.aliens import bring_on, spare
from rules.crusade.battle.board import events as ev
from rules.crusade.battle.board import positions as at
from rules.crusade.battle.board.commands import LayBlips, LookAtBlips, StandDown, Token
from rules.crusade.battle.board.squares import free_square
from rules.crusade.battle.board.state import Blip
from rules.crusade.battle.checks import Act, allows, enforce, figure_on_board
from rules.crusade.battle.events import Arrival
from rules.crusade.battle.state import Activity, BattleState, Figure
from rules.crusade.board import paths, sight
from rules.crusade.board.layout import board_of
from rules.crusade.board.plan import Square
from rules.crusade.content.profiles import Profile
from rules.crusade.lineup import ALIEN
from rules.engine.words import gettext as _


def blip_named(act: Act, blip: str) -> Blip:
    if blip not in act.state.board.blips:
        act.impossible("unknown-blip", _("There is no such blip on the board."))
    return act.state.board.blips[blip]


def reveal_seen(act: Act, moving: str | None = None) -> None:
    """Reveal the blips in any marine's cone. The marine who is ``moving`` looks all round."""
    state = act.state
    if not state.board.blips:
        return
    ground = at.layout(state)
    lurking = {blip.square for blip in state.board.blips.values()}
    seen: set[Square] = set()
    for marine in at.marines(state):
        looking = None if marine.id == moving else at.cone(state, marine)
        seen |= lurking & sight.view_from(ground, at.square_of(marine), looking)
    for blip in state.board.blips.values():
        if blip.square in seen:
            reveal(act, blip.id)


def reveal_board(act: Act, board: int) -> None:
    for blip in tuple(act.state.board.blips.values()):
        if board_of(at.plan_of(act.state), blip.square) == board:
            reveal(act, blip.id)


def reveal(act: Act, name: str) -> Figure | None:
    """Swap a blip for its figure, if the box has one to spare."""
    state, blip = act.state, act.state.board.blips[name]
    if blip.kind is None:
        raise ValueError("Commands run on the whole state, never on a reader's view of it.")
    ground = at.layout(state)
    barred = at.taken(state, [name]) | ground.claw_squares
    places = paths.nearest_places(ground, blip.square, barred, big=at.is_big(blip.kind))
    placed = bool(places and spare(state, blip.kind))
    act.emit(ev.BlipRevealed(name, blip.kind, placed))
    if not placed:
        return None
    (figure,) = bring_on(
        act,
        blip.kind,
        Arrival.REVEALED,
        square=places[0],
        so_far=lambda figure: _carried_over(state, blip, figure),
    )
    return figure


def _carried_over(state: BattleState, blip: Blip, figure: Figure) -> Activity:
    """The figure goes on with its own allowance, less the steps that its blip took."""
    if not blip.steps:
        return Activity(opened=blip.opened)
    mobile = allows(allowance.against_moving(state, figure))
    stride = max(0, allowance.squares(state, figure) - blip.steps) if mobile else 0
    return Activity(
        moves=1, hurried=True, stride=stride, finished=blip.finished, opened=blip.opened
    )


def note_entry(act: Act, marine: Figure) -> None:
    """Record that the first marine has entered a board, which must then be scanned."""
    state = act.state
    board = board_of(at.plan_of(state), at.square_of(marine))
    if board is None or board in state.board.scanned or board in dict(state.board.entered):
        return
    act.emit(ev.BoardEntered(board, marine.id) if state.board.unlaid else ev.BoardScanned(board))


def stand_down(act: Act, command: StandDown) -> None:
    marine = figure_on_board(act, command.figure)
    if marine.id not in dict(act.state.board.entered).values():
        act.impossible("no-scan", _("No board is waiting to be scanned."), "blips")
    enforce(act, allowance.against_acting(act.state, marine))
    act.emit(ev.StoodDown(marine.id))


def is_last_board(state: BattleState) -> bool:
    return len(state.board.scanned) + 1 >= len(at.plan_of(state).boards)


def scan(act: Act, command: LayBlips) -> None:
    state = act.state
    if not state.board.entered:
        act.impossible("no-scan", _("No board is waiting to be scanned."), "blips")
    board = state.board.entered[0][0]
    squares = at.hidden_squares(state, board)
    if any(token.square not in squares for token in command.tokens):
        reason = _("Blips go on free squares of the scanned board, out of the marines' sight.")
        act.refuse("blip-square", reason, "blips")
    if is_last_board(state) and len(command.tokens) < min(len(squares), len(state.board.unlaid)):
        act.refuse("last-board", _("On the last board, every blip left must be laid."), "blips")
    act.emit(ev.BoardScanned(board))
    lay(act, command.tokens)


def lay(act: Act, tokens: Sequence[Token]) -> None:
    """Lay blips, numbered by square so that the order in which they were chosen stays secret."""
    board = act.state.board
    if Counter[Profile | None](token.kind for token in tokens) - Counter(board.unlaid):
        act.impossible("no-token", _("The alien player has no such token left."), "blips")
    if len({free_square(act, token.square) for token in tokens}) < len(tokens):
        act.impossible("no-room", _("There is no room on that square."), "blips")
    ordered = sorted(tokens, key=lambda token: token.square[::-1])
    blips = tuple(
        Blip(id=f"blip-{number}", square=token.square, kind=token.kind)
        for number, token in enumerate(ordered, board.blips_laid + 1)
    )
    if blips:
        act.emit(ev.BlipsLaid(blips))


def look(act: Act, command: LookAtBlips) -> None:
    state = act.state
    if state.turn == ALIEN:
        act.impossible("no-cards", _("Only marines hold equipment and order cards."), "equipment")
    blips = tuple(blip_named(act, name) for name in dict.fromkeys(command.blips))
    if not blips or any(state.turn in blip.known_to for blip in blips):
        reason = _("Choose blips that the squad has not looked under yet.")
        act.impossible("no-change", reason, "equipment")
    if len(blips) > state.board.looks:
        reason = _("The squad may not look under that many blips this turn.")
        act.refuse("no-looks-left", reason, "equipment")
    if any(each.activity.begun for each in state.figures_of(state.turn)):
        reason = _("Blips are looked under before any marine acts.")
        act.refuse("too-late", reason, "equipment")
    act.emit(ev.BlipsLookedAt(state.turn, blips))
