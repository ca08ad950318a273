"""Changing mode. Full refereeing first asks for the facts that the light mode did not keep."""

from rules.engine.words import gettext as _
from rules.klaisus.armies import WeaponType
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.asking import Asker
from rules.klaisus.battle.checks import Act, ids
from rules.klaisus.battle.commands import SetMode
from rules.klaisus.battle.movement import speed
from rules.klaisus.battle.referee import geometry
from rules.klaisus.battle.state import MoveKind
from rules.klaisus.battle.weapons import arms
from rules.klaisus.phases import TURN, Phase


def set_mode(act: Act, command: SetMode) -> None:
    if command.light and act.state.on_map:
        act.impossible("on-map", _("The light mode is for a battle on a real table."))
    if command.light == act.state.light:
        act.impossible("same-mode", _("The battle is already in that mode."))
    act.emit(ev.ModeSet(command.light))
    if not command.light and act.state.phase in TURN:
        _ask_combats(act)
        _ask_moves(act)


def _ask_combats(act: Act) -> None:
    state = act.state
    units, enemies = state.on_table(state.side), state.on_table(state.side.other)
    if not enemies:
        return
    known = [unit for unit in units if state.foes_of(unit)]
    prompt = _("Which of these are within 1″ of an enemy?")
    fighting = Asker(act).pick("in-combat", prompt, units, known, "fight")
    for unit in units:
        foes = list(enemies) if unit in fighting else []
        if len(foes) > 1:
            foes = geometry(act).engaged_after(unit, MoveKind.PILE_IN, enemies)
        if set(ids(foes)) != set(ids(state.foes_of(unit))):
            act.emit(ev.Engaged(unit.id, ids(foes)))


def _ask_moves(act: Act) -> None:
    """Once the Movement phase is over, a move matters only to a Heavy weapon that may yet fire."""
    if act.state.phase not in (Phase.PSYCHIC, Phase.SHOOTING):
        return
    unknown = [
        unit
        for unit in act.state.on_table(act.state.side)
        if not (unit.activity.move or unit.activity.shot or act.state.foes_of(unit))
        and any(arm.weapon.type is WeaponType.HEAVY for arm in arms(unit, melee=False))
    ]
    prompt = _("Which of these moved a Heavy weapon this turn?")
    for unit in Asker(act).pick("moved", prompt, unknown, (), "shooting"):
        act.emit(ev.Moved(unit.id, MoveKind.NORMAL, speed(act.state, unit)))
