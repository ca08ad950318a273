"""An attack as it is declared on the board: the attacker turns, and a square becomes a target."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from rules.crusade.battle import allowance
from rules.crusade.battle.board import positions as at
from rules.crusade.battle.board.blips import reveal_seen
from rules.crusade.battle.board.events import Activated, LineBlocked, Turned
from rules.crusade.battle.board.measured import fires_beam
from rules.crusade.battle.checks import Act, allows, distinct_figures, figure_on_board
from rules.crusade.battle.commands import Fight, Fire
from rules.crusade.battle.plans import next_weapon
from rules.crusade.battle.state import BattleState, Figure
from rules.crusade.board.plan import Facing, Square
from rules.crusade.content.weapons import Pattern, Weapon
from rules.engine.words import gettext as _


def turned_to(
    state: BattleState, figure: Figure, squares: Collection[Square], weapon: Weapon | None = None
) -> Figure:
    """The figure as it faces in order to attack there, if it is free to turn."""
    if at.cone(state, figure) is None or not allows(allowance.against_acting(state, figure)):
        return figure
    beam = at.beam_to(state, figure, squares)[:1] if fires_beam(weapon) else ()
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


def square_up(act: Act, command: Fight) -> Fight:
    attacker, target = distinct_figures(act, (command.figure, command.target))
    _turn(act, [attacker], at.cover(target))
    reveal_seen(act)
    return replace(command, arc=None)


def take_aim(act: Act, command: Fire) -> Fire | None:
    """Turn to the target. None if that reveals a figure in the way: the shot is not spent."""
    firers = distinct_figures(act, (command.figure, *command.partners))
    weapon = command.weapon or next_weapon(act.state, firers[0])
    target = None if command.target is None else figure_on_board(act, command.target)
    square = command.square
    if target:
        squares = at.cover(target)
    elif square is not None and square in at.layout(act.state).floor:
        squares = (square,)
    else:
        act.impossible("no-square", _("Choose a square on the board."))
    _turn(act, firers, squares, weapon)
    if _reveals_an_obstacle(act, firers, squares, weapon):
        act.emit(Activated(command.figure))
        act.emit(LineBlocked(command.figure))
        return None
    if target is None:
        return replace(command, arc=None, target=_aimed_at(act, command.figure, squares[0], weapon))
    if square not in squares:
        square = at.blast_centre(act.state, act.state.figures[command.figure], target)
    return replace(command, arc=None, square=square)


def _reveals_an_obstacle(
    act: Act, firers: Sequence[Figure], squares: Collection[Square], weapon: Weapon | None
) -> bool:
    """Reveal what they now see. To refuse the shot instead would hide again what it had shown."""

    def in_sight(state: BattleState) -> bool:
        return all(at.can_shoot(state, state.figures[each.id], squares) for each in firers)

    before = act.state
    reveal_seen(act)
    if act.state is before or fires_beam(weapon):
        return False
    free = allows(allowance.against_acting(before, firers[0]))
    return free and in_sight(before) and not in_sight(act.state)


def _aimed_at(act: Act, name: str, square: Square, weapon: Weapon | None) -> str | None:
    """The figure on a square or, for a beam, on its line: any other before one of its own side."""
    state, firer = act.state, act.state.figures[name]
    line = at.beam_to(state, firer, [square]) if fires_beam(weapon) else ()
    standing = [each for one in (square, *line) if (each := at.figure_at(state, one))]
    if standing:
        return min(standing, key=lambda each: each.side == firer.side).id
    if weapon and weapon.pattern is Pattern.BLAST and not at.can_shoot(state, firer, [square]):
        reason = _("%(figure)s does not see the target.") % {"figure": firer.label}
        act.refuse("out-of-sight", reason, "sight")
    return None
