"""Casualties that were rolled at the table. The sentries take theirs as one unit."""

from collections.abc import Sequence

from rules.engine.words import gettext as _
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.checks import Act, ids
from rules.klaisus.battle.commands import Losses
from rules.klaisus.battle.state import BattleState, BattleUnit, Figure
from rules.klaisus.battle.wounds import after_losses, expendable_first


def companions(state: BattleState, unit: BattleUnit) -> tuple[BattleUnit, ...]:
    """The unit itself, or all the sentries on the table if it is one."""
    return tuple(u for u in state.on_table(unit.side) if u.sentry) if unit.sentry else (unit,)


def line_of(state: BattleState, unit: BattleUnit, first: Sequence[str] = ()) -> list[Figure]:
    """The models in the order in which they take wounds. A sentry leads the other sentries."""
    others = [other for other in reversed(companions(state, unit)) if other.id != unit.id]
    others.sort(key=lambda other: other.sheet != unit.sheet)
    line = [model for one in (unit, *others) for model in expendable_first(state, one)]
    return sorted(line, key=lambda model: model.id not in first)


def wounds_left(line: Sequence[Figure], lost: int) -> dict[str, int]:
    """What remains to each model that these wounds reach."""
    left = {}
    for model in line:
        if lost > 0:
            left[model.id] = max(0, model.wounds - lost)
        lost -= model.wounds
    return left


def inflict(act: Act, unit: BattleUnit, losses: Losses) -> list[BattleUnit]:
    """Returns the units that lost wounds."""
    line = line_of(act.state, unit, losses.first)
    if not set(losses.first) <= set(ids(line)):
        act.impossible("unknown-model", _("There is no such model in this unit."))
    most = sum(model.wounds for model in line)
    if not 0 <= losses.wounds <= most:
        text = _("%(unit)s can lose from 0 to %(most)s wounds.")
        act.impossible("losses", text % {"unit": unit.name, "most": most})
    by_unit: dict[str, dict[str, int]] = {}
    for model, left in wounds_left(line, losses.wounds).items():
        by_unit.setdefault(act.state.unit_of(model).id, {})[model] = left
    for key, wounds in by_unit.items():
        act.emit(ev.Damaged(key, wounds))
        after_losses(act, key)
    return [act.state.units[key] for key in by_unit]
