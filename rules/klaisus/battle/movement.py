"""Moves. Every kind passes through ``make_move``, which is where the Cache changes hands."""

from collections.abc import Sequence

from rules.engine.words import gettext as _
from rules.klaisus.armies import Keyword
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.checks import Act, acting, ids
from rules.klaisus.battle.commands import Move
from rules.klaisus.battle.dice import Faces, d6, throw
from rules.klaisus.battle.missions import mission
from rules.klaisus.battle.referee import geometry
from rules.klaisus.battle.state import BattleState, BattleUnit, MoveKind, Phase
from rules.klaisus.muster import Side

CARRIER_LIMIT = 9
"""In one phase. Piling in and consolidating, the only two moves to share one, add up to less."""


def speed(unit: BattleUnit) -> int:
    """That of its fastest model."""
    return max(0, max(unit.profile(model).move for model in unit.living) + unit.modifiers.move)


def moves_open_to(state: BattleState, unit: BattleUnit) -> tuple[MoveKind, ...]:
    if unit.activity.move:
        return ()
    return (MoveKind.FALL_BACK,) if state.foes_of(unit) else (MoveKind.NORMAL, MoveKind.ADVANCE)


def move(act: Act, command: Move) -> None:
    unit, kind = acting(act, command.unit, Phase.MOVEMENT), command.kind
    names = {"unit": unit.name}
    if kind not in (MoveKind.NORMAL, MoveKind.ADVANCE, MoveKind.FALL_BACK):
        act.impossible("move-kind", _("A unit moves, Advances or Falls Back."), "movement")
    if unit.activity.move:
        act.refuse("moved", _("%(unit)s has already moved this turn.") % names, "movement")
    if act.state.foes_of(unit) and kind is not MoveKind.FALL_BACK:
        reason = _('%(unit)s is within 1" of an enemy: it stays or Falls Back.')
        act.refuse("engaged", reason % names, "movement")
    if not act.state.foes_of(unit) and kind is MoveKind.FALL_BACK:
        act.refuse("not-engaged", _('%(unit)s is not within 1" of an enemy.') % names, "movement")
    make_move(act, unit, kind, speed(unit))


def make_move(
    act: Act, unit: BattleUnit, kind: MoveKind, inches: int = 0, towards: Sequence[BattleUnit] = ()
) -> None:
    """``towards`` names the enemies that this move may bring the unit within 1" of."""
    rules = mission(act.state)
    is_a_move = kind is not MoveKind.ARRIVAL
    if is_a_move and act.state.carries(unit):
        rules.carrier_starts_move(act)
    faces = _advance(act, unit) if kind is MoveKind.ADVANCE else ()
    inches += sum(faces)
    held_back = act.state.carries(unit) and inches > CARRIER_LIMIT
    act.emit(ev.Moved(unit.id, kind, inches, faces, CARRIER_LIMIT if held_back else None))
    foes = geometry(act).engaged_after(unit, kind, towards) if towards else []
    leaves = towards or kind in (MoveKind.NORMAL, MoveKind.ADVANCE, MoveKind.FALL_BACK)
    if leaves and set(ids(foes)) != set(ids(act.state.foes_of(unit))):
        act.emit(ev.Engaged(unit.id, ids(foes)))
    # Units arrive far from where the Cache starts, but perhaps not from where it was dropped.
    if rules.cache_is_carried and (is_a_move or act.state.cache_taken):
        _pick_up(act, unit, kind)
    if is_a_move and act.state.carries(unit):
        rules.carrier_ends_move(act)


def _advance(act: Act, unit: BattleUnit) -> Faces:
    prompt = _("%(unit)s Advances") % {"unit": unit.name}
    return throw(act, d6(unit.side, "advance", prompt, "movement"), lambda faces: faces[0] == 6)


def _pick_up(act: Act, unit: BattleUnit, kind: MoveKind) -> None:
    if act.state.carrier is None and unit.side is Side.ATTACKER and unit.has(Keyword.INFANTRY):
        model = geometry(act).touching_cache(unit, kind)
        if model:
            act.emit(ev.CacheTaken(model.id))
