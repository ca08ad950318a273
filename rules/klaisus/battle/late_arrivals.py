"""Units that an ability keeps off the table, and then sets up anywhere far from the enemy."""

from collections.abc import Sequence

from rules.engine.questions import Option, Pick
from rules.engine.words import gettext as _
from rules.klaisus.battle.checks import Act, ids, options
from rules.klaisus.battle.commands import Deploy
from rules.klaisus.battle.given import HeldBack
from rules.klaisus.battle.holding import holding, log
from rules.klaisus.battle.movement import make_move
from rules.klaisus.battle.reserves import arrives_beyond, may_arrive_late
from rules.klaisus.battle.state import BattleState, BattleUnit, MoveKind
from rules.klaisus.battle.terms import Area
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.layout import INCH
from rules.klaisus.missions import mission
from rules.klaisus.muster import Side


def hold_back(act: Act, command: Deploy) -> None:
    """Before anyone is set up. A side that starts in Reserve has nothing to decide."""
    state = act.state
    for side in Side:
        able = [
            unit
            for unit in state.on_table(side)
            if side not in mission(state).starts_in_reserve and arrives_beyond(state, unit)
        ]
        picked = act.pick(
            Pick(
                key=f"held-back:{side}",
                player=side.value,
                prompt=_("Which units will arrive later, by an ability?"),
                rule="abilities",
                options=options(_but_the_carrier(state, able, command.carrier)),
            )
        )
        if picked:
            act.emit(HeldBack(picked))


def bring_on(act: Act) -> None:
    """At the end of the Movement phase, before the mission's own arrivals."""
    state = act.state
    if not may_arrive_late(state, state.side):
        return
    able = {u.id: far for u in state.reserves(state.side) if (far := arrives_beyond(state, u))}
    where = _("Anywhere more than %(inches)s″ from every enemy")
    picked = act.pick(
        Pick(
            key="late-arrivals",
            player=state.side.value,
            prompt=_("Which units arrive now, by an ability?"),
            rule="abilities",
            options=tuple(
                Option(key, state.units[key].name, where % {"inches": far})
                for key, far in able.items()
            ),
            likely=tuple(able),
        )
    )
    for key in picked:
        unit = act.state.units[key]
        effects = holding(act.state, unit)
        effects.lowest(Kind.ARRIVES_LATER)
        log(act, unit, effects.acted)
        make_move(act, unit, MoveKind.ARRIVAL, area=Area(clear=able[key] * INCH))


def _but_the_carrier(
    state: BattleState, units: Sequence[BattleUnit], carrier: str | None
) -> list[BattleUnit]:
    """Where the Cache is carried from the start, a unit must be on the table to carry it."""
    kept, bearers = "", ids(state.possible_carriers())
    if mission(state).cache_is_carried and bearers:
        spare = set(bearers) - set(ids(units))
        kept = carrier.partition(".")[0] if carrier else "" if spare else bearers[0]
    return [unit for unit in units if unit.id != kept]
