"""The board's checks before a command, its own commands, and its updates after one."""

from rules.crusade.battle import allowance
from rules.crusade.battle import commands as cmd
from rules.crusade.battle.board import blips, reinforcements, strides, walking
from rules.crusade.battle.board import commands as on
from rules.crusade.battle.board import events as ev
from rules.crusade.battle.board import positions as at
from rules.crusade.battle.board.squares import free_square
from rules.crusade.battle.checks import Act, enforce, figure_on_board, unchanged
from rules.crusade.battle.deck.commands import Explode
from rules.crusade.battle.events import Restored
from rules.crusade.board import paths
from rules.crusade.board.layout import door_edges
from rules.crusade.board.plan import Edge
from rules.crusade.lineup import ALIEN
from rules.engine.words import gettext as _


def check_order_of_play(act: Act, command: cmd.Command) -> None:
    state, actor = act.state, _actor(command)
    if not at.has_board(state):
        if isinstance(command, on.BoardCommand | cmd.BoardCorrection):
            act.impossible("no-board", _("This battle is not played on the on-screen board."))
        return
    if isinstance(command, cmd.Reveal):
        act.impossible("on-board", _("On this board, blips are revealed by being seen."), "blips")
    ending = isinstance(command, cmd.EndTurn)
    if actor or ending:
        enforce(act, strides.against_order_of_play(state, actor))
    if ending and reinforcements.owed(state) and reinforcements.can_reinforce(state):
        reason = _("With nothing on the board, the alien player must bring on reinforcements.")
        act.refuse("reinforcements-owed", reason, "blips")


def _actor(command: cmd.Command) -> str | None:
    match command:
        case cmd.Move() | cmd.Fire() | cmd.Fight() | cmd.Dock() | on.Turn() | Explode():
            return command.figure
        case on.OpenDoor():
            return command.piece
        case on.MoveBlip():
            return command.blip
        case _:
            return None


def perform_board(act: Act, command: on.BoardCommand) -> None:
    match command:
        case on.Turn():
            _turn(act, command)
        case on.OpenDoor():
            _open_door(act, command)
        case on.StandDown():
            blips.stand_down(act, command)
        case on.MoveBlip():
            walking.move_blip(act, command)
        case on.LayBlips():
            blips.scan(act, command)
        case on.Reinforce():
            reinforcements.reinforce(act, command)
        case on.LookAtBlips():
            blips.look(act, command)


def correct_board(act: Act, command: cmd.BoardCorrection) -> None:
    match command:
        case cmd.PutPiece():
            _put(act, command)
        case cmd.SetDoor():
            door = _door(act, command.door)
            if command.open == (door in act.state.board.open_doors):
                unchanged(act)
            act.emit(ev.DoorSet(door, command.open))
        case cmd.RevealBlip():
            blips.reveal(act, blips.blip_named(act, command.blip).id)


def settle_board(act: Act) -> None:
    """After any command, reveal the blips that the marines now see."""
    if not at.has_board(act.state) or act.state.over:
        return
    for event in tuple(act.events):
        if isinstance(event, Restored):
            _make_room(act, event.figure)
    blips.reveal_seen(act)
    for marine in at.marines(act.state):
        blips.note_entry(act, marine)
    if act.state.turn == ALIEN and act.state.board.marks_due:
        reinforcements.draw_tokens(act, act.state.board.marks_due, for_marks=True)


def _turn(act: Act, command: on.Turn) -> None:
    figure = figure_on_board(act, command.figure)
    if figure.facing is command.facing:
        unchanged(act)
    enforce(act, allowance.against_acting(act.state, figure))
    act.emit(ev.Activated(figure.id))
    act.emit(ev.Turned(figure.id, command.facing))


def _open_door(act: Act, command: on.OpenDoor) -> None:
    state, door = act.state, _door(act, command.door)
    if door in state.board.open_doors:
        unchanged(act)
    if blip := state.board.blips.get(command.piece):
        enforce(act, strides.against_blip(state, blip))
        squares = [blip.square]
    else:
        figure = figure_on_board(act, command.piece)
        enforce(act, allowance.against_acting(state, figure))
        squares = list(at.cover(figure))
    if door not in at.layout(state).closed_doors_at(squares):
        act.refuse("far-from-door", _("A door is opened from a square in front of it."), "moving")
    act.emit(ev.Activated(command.piece))
    act.emit(ev.DoorSet(door, open=True, by=command.piece))


def _door(act: Act, edge: Edge) -> Edge:
    """The door that this edge is one half of."""
    for door in at.plan_of(act.state).doors:
        if edge in door_edges(door):
            return door
    return act.impossible("unknown-door", _("There is no door there."))


def _put(act: Act, command: cmd.PutPiece) -> None:
    if blip := act.state.board.blips.get(command.piece):
        here, big, facing = blip.square, False, None
    else:
        figure = figure_on_board(act, command.piece)
        here, big = at.square_of(figure), at.is_big(figure.kind)
        facing = None if command.facing is figure.facing else command.facing
    if command.square not in (None, here):
        square = free_square(act, command.square, big=big, piece=command.piece)
        act.emit(ev.Placed(command.piece, square, facing))
    elif facing:
        act.emit(ev.Turned(command.piece, facing))
    else:
        unchanged(act)


def _make_room(act: Act, name: str) -> None:
    """A figure comes back where it last stood, or as near as there is room."""
    state, figure = act.state, act.state.figures[name]
    ground, here, big = at.layout(state), at.square_of(figure), at.is_big(figure.kind)
    barred = at.taken(state, [name]) | at.closed_claws(state, figure.side)
    if not paths.can_stand(ground, here, barred, big=big):
        places = paths.nearest_places(ground, here, barred, big=big)
        act.emit(ev.Placed(name, free_square(act, next(iter(places), here), big=big, piece=name)))
