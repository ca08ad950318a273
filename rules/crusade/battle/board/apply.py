"""Applies a board event to the state, without checking a rule or rolling a die."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from rules.crusade.battle.board import events as ev
from rules.crusade.battle.board.state import Blip
from rules.crusade.battle.changes import activate, with_activity, with_figure, without
from rules.crusade.battle.state import BattleState
from rules.crusade.board.plan import Edge
from rules.crusade.content.profiles import Profile
from rules.crusade.lineup import ALIEN


def apply_board(state: BattleState, event: ev.BoardEvent) -> BattleState:
    board = state.board
    match event:
        case ev.Stepped():
            state = with_figure(state, event.figure, square=event.square, facing=event.facing)
            return with_activity(
                state, event.figure, stride=event.stride, hurried=event.hurried, opened=()
            )
        case ev.Placed() if event.piece in board.blips:
            return _blips(state, [replace(board.blips[event.piece], square=event.square)])
        case ev.Placed():
            facing = event.facing or state.figures[event.piece].facing
            return with_figure(state, event.piece, square=event.square, facing=facing)
        case ev.Turned():
            return with_figure(state, event.figure, facing=event.facing)
        case ev.Activated() if event.piece in board.blips:
            return activate(state, ALIEN, (event.piece,))
        case ev.Activated():
            state = activate(state, state.figures[event.piece].side, (event.piece,))
            return with_activity(state, event.piece, stirred=True)
        case ev.StoodDown():
            return with_activity(state, event.figure, finished=True)
        case ev.DoorSet():
            state = _note_opener(state, event.by, event.door) if event.by else state
            others = without(board.open_doors, event.door)
            return _board(state, open_doors=(*others, event.door) if event.open else others)
        case ev.BoardEntered():
            return _board(state, entered=(*board.entered, (event.board, event.figure)))
        case ev.BoardScanned():
            return _scan(state, event.board)
        case ev.BlipsLaid():
            unlaid = _less(board.unlaid, (blip.kind for blip in event.blips))
            laid = board.blips_laid + len(event.blips)
            return _blips(_board(state, unlaid=unlaid, blips_laid=laid), event.blips)
        case ev.BlipStepped():
            blip = board.blips[event.blip]
            moved = replace(blip, square=event.square, steps=blip.steps + 1, opened=())
            return _blips(state, [moved])
        case ev.BlipLifted():
            unlaid = (*board.unlaid, board.blips[event.blip].kind)
            return _board(_take_off(state, event.blip), unlaid=unlaid)
        case ev.BlipRevealed():
            return _take_off(state, event.blip)
        case ev.BlipsLookedAt():
            known = (replace(blip, known_to=(*blip.known_to, event.side)) for blip in event.blips)
            return _board(_blips(state, known), looks=max(0, board.looks - len(event.blips)))
        case ev.TokensDrawn():
            return _board(
                state,
                reserves=board.reserves + event.kinds,
                unused=_less(board.unused, event.kinds),
                marks_due=0 if event.for_marks else board.marks_due,
            )
        case ev.TokenSpent():
            return _board(state, reserves=without(board.reserves, event.kind))
        case ev.LineBlocked():
            return state


def rest_board(state: BattleState) -> BattleState:
    """Reset the board's per-turn state when a turn ends."""
    if state.muster.mission is None:
        return state
    blips = state.board.blips.values()
    rested = (replace(blip, steps=0, finished=False, opened=()) for blip in blips)
    return _board(_blips(state, rested), looks=0)


def _note_opener(state: BattleState, piece: str, door: Edge) -> BattleState:
    if blip := state.board.blips.get(piece):
        return _blips(state, [replace(blip, opened=(*blip.opened, door))])
    if figure := state.figures.get(piece):
        return with_activity(state, piece, opened=(*figure.activity.opened, door))
    return state


def _scan(state: BattleState, index: int) -> BattleState:
    board = state.board
    waiting = tuple(each for each in board.entered if each[0] != index)
    for entered, figure in board.entered:
        if entered == index and state.figures[figure].activity.begun:
            state = with_activity(state, figure, finished=True)
    return _board(state, scanned=(*board.scanned, index), entered=waiting)


def _board(state: BattleState, **changes: Any) -> BattleState:
    return replace(state, board=replace(state.board, **changes))


def _blips(state: BattleState, blips: Iterable[Blip]) -> BattleState:
    return _board(state, blips=state.board.blips | {blip.id: blip for blip in blips})


def _take_off(state: BattleState, blip: str) -> BattleState:
    return _board(state, blips={key: one for key, one in state.board.blips.items() if key != blip})


def _less(
    hand: tuple[Profile | None, ...], kinds: Iterable[Profile | None]
) -> tuple[Profile | None, ...]:
    for kind in kinds:
        hand = without(hand, kind)
    return hand
