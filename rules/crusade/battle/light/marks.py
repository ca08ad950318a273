"""Marks: what the table says has happened. They are accepted in any turn, and need no reason."""

from rules.crusade.battle import commands as cmd
from rules.crusade.battle import events as ev
from rules.crusade.battle.checks import (
    Act,
    figure_named,
    figure_on_board,
    squad_named,
    unchanged,
    within,
)
from rules.crusade.battle.fates import restore
from rules.crusade.battle.state import BattleState, Figure, Status
from rules.crusade.battle.wounds import lose_life
from rules.crusade.lineup import ALIEN


def mark_loss(act: Act, command: cmd.MarkLoss) -> None:
    """The mark can come late: the killer may be dead by now, and a lost marine marked as docked."""
    figure = figure_named(act, command.figure)
    if figure.status is not Status.DOCKED or command.lost != figure.life:
        figure_on_board(act, figure.id)
    within(act, command.lost, 1, figure.life)
    lose_life(act, figure, command.lost, figure_named(act, command.by) if command.by else None)


def dock_squad(act: Act, command: cmd.DockSquad) -> None:
    marines = act.state.on_board(squad_named(act, command.side).key)
    if not marines:
        unchanged(act)
    for marine in marines:
        act.emit(ev.Left(marine.id, Status.DOCKED))


def kills_of(state: BattleState, marine: Figure) -> list[Figure]:
    return [alien for alien in state.figures_of(ALIEN) if alien.killer == marine.id]


def erase_mark(act: Act, command: cmd.EraseMark) -> None:
    figure = figure_named(act, command.figure)
    if figure.on_board:
        if figure.life == figure.kind.life:
            unchanged(act)
        act.emit(ev.LifeSet(figure.id, figure.life + 1))
    elif figure.alien:
        _erase_kill(act, figure)
    else:
        restore(act, figure)


def _erase_kill(act: Act, alien: Figure) -> None:
    if alien.status is not Status.KILLED:
        unchanged(act)
    life = alien.fell_with or 1
    status = Status.ASIDE if alien.number else Status.REMOVED
    act.emit(ev.KillErased(alien.id, alien.killer, life, status))
    free = [each for each in act.state.stand_ins_of(alien.kind) if each.unmarked]
    if free and not alien.kind.interchangeable:
        act.emit(ev.LifeSet(free[0].id, life))
        for weapon in alien.mounted[: alien.kind.mounts_at(life)]:
            act.emit(ev.WeaponSeen(free[0].id, weapon))
