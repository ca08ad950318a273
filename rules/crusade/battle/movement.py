"""Moving, and going home, on a board that only the referee sees."""

from rules.crusade.battle import allowance
from rules.crusade.battle.checks import Act, allows, enforce, figure_on_board
from rules.crusade.battle.commands import Dock, Move
from rules.crusade.battle.events import Left, Moved
from rules.crusade.battle.geometry import Referee
from rules.crusade.battle.reactions import draw_fire_by_moving
from rules.crusade.battle.state import Figure, Status
from rules.engine.words import gettext as _


def move(act: Act, command: Move) -> bool:
    """Returns whether the figure gets where it was going."""
    figure = figure_on_board(act, command.figure)
    enforce(act, allowance.against_moving(act.state, figure, short=command.short))
    act.emit(Moved(figure.id, _keeps_aim(act, figure, command.short)))
    return draw_fire_by_moving(
        act, figure, lambda watchers: Referee(act).next_to_spot(figure, watchers)
    )


def _keeps_aim(act: Act, figure: Figure, short: bool | None) -> bool:
    state = act.state
    cost = allowance.aiming_costs(state, figure)
    if cost is None or figure.activity.moves:
        return False
    if short is not None:
        return short
    if figure.activity.aimed or not cost:
        return True
    return (
        bool(figure.weapons)
        and allows(allowance.against_aiming(state, figure))
        and allowance.affords(state, figure, moves=1, shots=1)
        and Referee(act).moves_at_most(figure, allowance.squares_while_aiming(state, figure))
    )


def dock(act: Act, command: Dock) -> None:
    figure = figure_on_board(act, command.figure)
    if figure.alien:
        act.impossible("not-a-marine", _("Aliens never enter a docking claw."), "moving")
    if figure.activity.moves or act.state.light:
        enforce(act, allowance.against_acting(act.state, figure, joining=True))
        enforce(act, allowance.against_halted(figure))
    elif not move(act, Move(figure.id, short=figure.activity.aimed)):
        return
    act.emit(Left(figure.id, Status.DOCKED))
