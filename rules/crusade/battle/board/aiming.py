"""An attack as it is declared on the board: the attacker turns, and a square becomes a target."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from rules.crusade.battle import allowance
from rules.crusade.battle.board import positions as at
from rules.crusade.battle.board.blips import reveal_seen
from rules.crusade.battle.board.events import Turned
from rules.crusade.battle.checks import Act, allows, distinct_figures, figure_on_board
from rules.crusade.battle.commands import Fight, Fire
from rules.crusade.battle.plans import next_weapon
from rules.crusade.battle.state import BattleState, Figure
from rules.crusade.board.plan import Facing, Square
from rules.crusade.profiles import Weapon
from rules.engine.words import gettext as _


def turned_to(
    state: BattleState, figure: Figure, squares: Collection[Square], weapon: Weapon | None = None
) -> Figure:
    """The figure as it faces in order to attack there, if it is free to turn."""
    if at.cone(state, figure) is None or not allows(allowance.against_acting(state, figure)):
        return figure
    beam = at.beam_to(state, figure, squares)[:1] if weapon is Weapon.PLASMA_GUN else ()
    seen = [each for each in squares if at.can_shoot(state, figure, [each], all_round=True)]
    ways = (replace(figure, facing=facing) for facing in (figure.facing, *Facing))
    return next(each for each in ways if at.faces(state, each, beam or seen or squares))


def _turn(
    act: Act, figures: Sequence[Figure], squares: Collection[Square], weapon: Weapon | None = None
) -> None:
    for figure in figures:
        facing = turned_to(act.state, figure, squares, weapon).facing
        if facing is not figure.facing:
            act.emit(Turned(figure.id, facing))
    reveal_seen(act)


def square_up(act: Act, command: Fight) -> Fight:
    attacker, target = distinct_figures(act, (command.figure, command.target))
    _turn(act, [attacker], at.cover(target))
    return replace(command, arc=None)


def take_aim(act: Act, command: Fire) -> Fire:
    firers = distinct_figures(act, (command.figure, *command.partners))
    weapon = command.weapon or next_weapon(act.state, firers[0])
    square = command.square
    if command.target is not None:
        target = figure_on_board(act, command.target)
        _turn(act, firers, at.cover(target), weapon)
        if square not in at.cover(target):
            square = at.blast_centre(act.state, act.state.figures[command.figure], target)
        return replace(command, arc=None, square=square)
    if square is None or square not in at.layout(act.state).floor:
        act.impossible("no-square", _("Choose a square on the board."))
    _turn(act, firers, [square], weapon)
    state, firer = act.state, act.state.figures[command.figure]
    line = at.beam_to(state, firer, [square]) if weapon is Weapon.PLASMA_GUN else ()
    standing = [each for one in (square, *line) if (each := at.figure_at(state, one))]
    aimed_at = min(standing, key=lambda each: each.side == firer.side, default=None)
    blind = aimed_at is None and not at.can_shoot(state, firer, [square])
    if blind and weapon is Weapon.MISSILE_LAUNCHER:
        reason = _("%(figure)s does not see the target.") % {"figure": firer.label}
        act.refuse("out-of-sight", reason, "sight")
    return replace(command, arc=None, target=aimed_at.id if aimed_at else None)
