"""The referee's corrections, which also apply what a real event card says. Each has a reason."""

from rules.crusade.arcs import Arc
from rules.crusade.battle import commands as cmd
from rules.crusade.battle import events as ev
from rules.crusade.battle import fates, rolls
from rules.crusade.battle.aliens import bring_on, check_alien
from rules.crusade.battle.checks import (
    Act,
    distinct_figures,
    figure_named,
    figure_on_board,
    squad_named,
    unchanged,
    within,
)
from rules.crusade.battle.deck.attacks import blast, roll_hazard
from rules.crusade.battle.wounds import heavy_weapons, hit, weapon_to_lose
from rules.crusade.content.event_weapons import SPARE
from rules.crusade.dice import pool
from rules.crusade.lineup import ALIEN
from rules.engine.words import gettext as _


def correct(act: Act, command: cmd.Correction) -> None:
    act.emit(ev.Corrected(_reason(act, command.reason)))
    match command:
        case cmd.SetLife():
            fates.set_life(act, command)
        case cmd.AddFigure():
            check_alien(act, command.kind, command.weapons)
            bring_on(
                act, command.kind, ev.Arrival.PLACED, weapons=command.weapons, square=command.square
            )
        case cmd.RemoveFigure():
            fates.remove(act, command)
        case cmd.RestoreFigure():
            fates.restore(act, figure_named(act, command.figure))
        case cmd.AdjustPoints():
            _adjust_points(act, command)
        case cmd.LoseEquipment():
            if command.gear not in squad_named(act, command.side).equipment:
                act.impossible("not-held", _("The squad does not hold that card."), "equipment")
            act.emit(ev.EquipmentLost(command.side, command.gear))
        case cmd.LoseHeavyWeapon():
            _lose_heavy_weapon(act, command)
        case cmd.GainOrder():
            _gain_order(act, command)
        case cmd.Hazard():
            _hazard(act, command)


def _reason(act: Act, typed: str) -> str:
    reason = " ".join(typed.replace("\0", " ").split())
    if not reason:
        act.impossible("no-reason", _("Give a reason for the correction."))
    if len(reason) > cmd.MAX_REASON_LENGTH:
        message = _("A reason has %(most)d characters at most.")
        act.impossible("long-reason", message % {"most": cmd.MAX_REASON_LENGTH})
    return reason


def _adjust_points(act: Act, command: cmd.AdjustPoints) -> None:
    state, side = act.state, command.side
    so_far = state.alien_adjustment if side == ALIEN else squad_named(act, side).adjustment
    within(act, command.points, -cmd.MAX_POINTS - so_far, cmd.MAX_POINTS - so_far)
    if not command.points:
        unchanged(act)
    act.emit(ev.PointsAdjusted(side, command.points))


def _lose_heavy_weapon(act: Act, command: cmd.LoseHeavyWeapon) -> None:
    figure = figure_on_board(act, command.figure)
    heavy = heavy_weapons(figure)
    if not heavy or command.weapon not in (None, *heavy):
        reason = _("%(figure)s has no such heavy weapon.") % {"figure": figure.label}
        act.impossible("no-heavy-weapon", reason, "figures")
    replacement = None if figure.kind.mounts else SPARE
    weapon = command.weapon or weapon_to_lose(act, figure, heavy)
    act.emit(ev.WeaponLost(figure.id, weapon, replacement))


def _gain_order(act: Act, command: cmd.GainOrder) -> None:
    if command.order in squad_named(act, command.side).orders:
        act.impossible("already-held", _("The squad already holds that card."), "orders")
    if command.order not in act.state.lineup(command.side).chapter.orders:
        act.refuse("other-chapter", _("That order belongs to another chapter."), "orders")
    act.emit(ev.OrderGained(command.side, command.order))


def _hazard(act: Act, command: cmd.Hazard) -> None:
    within(act, command.red, 0, cmd.MAX_HAZARD_DICE)
    within(act, command.white, 0, cmd.MAX_HAZARD_DICE)
    if not command.targets or not command.red + command.white:
        act.impossible("empty-attack", _("An attack needs at least one die and one target."))
    targets = distinct_figures(act, command.targets)
    dice, struck = pool(command.red, command.white), targets[:1] if command.blast else targets
    faces = roll_hazard(act, _("An attack with no firer"), dice, struck, blasts=command.blast)
    if command.blast:
        blast(act, targets[0], targets[1:], faces)
        return
    for target in targets:
        hit(act, target, rolls.total(faces), Arc.SIDE, None)
