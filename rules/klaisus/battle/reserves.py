"""Which units come on from Reserve. Each mission says when they may, and where."""

from collections.abc import Sequence

from rules.engine.questions import Pick
from rules.engine.words import gettext as _
from rules.klaisus.armies import Keyword
from rules.klaisus.battle.checks import Act, ids, options
from rules.klaisus.battle.dice import d6, throw
from rules.klaisus.battle.events import ReserveRolled
from rules.klaisus.battle.holding import holding
from rules.klaisus.battle.state import BattleState, BattleUnit
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.muster import Side

ARRIVES_ON = 3
FROM_THE_EDGE = 9
FROM_THE_ENEMY = 9


def may_arrive_late(state: BattleState, side: Side) -> bool:
    return state.late_arrivals and not (state.quiet and side is Side.DEFENDER)


def arrives_beyond(state: BattleState, unit: BattleUnit) -> int:
    """How far from the enemy an ability of all its models sets it up. 0 if none does here."""
    if unit.sentry or not state.late_arrivals:
        return 0
    inches = [holding(state, unit, model=m).lowest(Kind.ARRIVES_LATER) or 0 for m in unit.living]
    return max(inches, default=0) if all(inches) else 0


def called(act: Act, where: str) -> list[BattleUnit]:
    """The units that the player whose turn it is chooses to bring on."""
    waiting = act.state.reserves(act.state.side)
    picked = act.pick(
        Pick(
            key="arrivals",
            player=act.state.side.value,
            prompt=_("Which units come on from Reserve?"),
            hint=where,
            rule="reserves",
            options=options(waiting),
            likely=ids(waiting),
        )
    )
    return [unit for unit in waiting if unit.id in picked]


def rolled_for(act: Act, units: Sequence[BattleUnit]) -> list[BattleUnit]:
    """Those that arrive on their 3+. Passengers share their transport's roll."""
    aboard: dict[str, str] = {}
    for transport in units:
        if transport.has(Keyword.TRANSPORT):
            free = [u for u in units if not u.has(Keyword.TRANSPORT) and u.id not in aboard]
            aboard |= dict.fromkeys(_passengers(act, transport, free), transport.id)
    arrive = {unit.id for unit in units if unit.id not in aboard and _arrives(act, unit)}
    return [unit for unit in units if aboard.get(unit.id, unit.id) in arrive]


def _passengers(act: Act, transport: BattleUnit, units: Sequence[BattleUnit]) -> tuple[str, ...]:
    return act.pick(
        Pick(
            key=f"passengers:{transport.id}",
            player=transport.side.value,
            prompt=_("Which units are aboard %(unit)s?") % {"unit": transport.name},
            hint=_("They share its Reserve roll."),
            rule="reserves",
            options=options(units),
        )
    )


def _arrives(act: Act, unit: BattleUnit) -> bool:
    prompt = _("Reserve roll for %(unit)s") % {"unit": unit.name}
    goal = _("It arrives on a %(face)d+.") % {"face": ARRIVES_ON}
    hint = _("Otherwise it stays in Reserve for this turn.")
    roll = d6(unit.side, f"reserve:{unit.id}", prompt, "reserves", goal=goal, hint=hint)
    (face,) = throw(act, roll, lambda faces: faces[0] >= ARRIVES_ON)
    act.emit(ReserveRolled(unit.id, face, face >= ARRIVES_ON))
    return face >= ARRIVES_ON
