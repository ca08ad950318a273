"""Which commands each mode takes, and the light mode's own."""

from rules.crusade.battle import commands as cmd
from rules.crusade.battle.aliens import check_room
from rules.crusade.battle.checks import Act
from rules.crusade.battle.light import attacks, marks
from rules.engine.words import gettext as _


def check_mode(act: Act, command: cmd.Command) -> None:
    state = act.state
    if state.light and _follows_a_figure(act, command):
        reason = _("The light mode follows no moves, and needs no alien added or taken away.")
        act.impossible("light-mode", reason)
    reaction = isinstance(command, cmd.Fire) and (command.snap or command.back)
    if not state.light and (reaction or isinstance(command, cmd.LightCommand)):
        act.impossible("full-refereeing", _("That can be done only in the light mode."))


def _follows_a_figure(act: Act, command: cmd.Command) -> bool:
    if isinstance(command, cmd.RemoveFigure | cmd.RestoreFigure):
        figure = act.state.figures.get(command.figure)
        return figure is not None and figure.alien
    return isinstance(command, cmd.Move | cmd.Reveal | cmd.AddFigure)


def perform_light(act: Act, command: cmd.LightCommand) -> None:
    match command:
        case cmd.MarkLoss():
            marks.mark_loss(act, command)
        case cmd.EraseMark():
            marks.erase_mark(act, command)
        case cmd.DockSquad():
            marks.dock_squad(act, command)
        case cmd.MarkAttack():
            attacks.mark_attack(act, command)
        case cmd.RollAttack():
            attacks.roll_attack(act, command)
    check_room(act, 0)
