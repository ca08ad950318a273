"""On a map: who is in combat, and which models a unit can best do without."""

from collections.abc import Callable, Iterable

from rules.klaisus.battle.checks import Act, ids
from rules.klaisus.battle.events import Engaged
from rules.klaisus.battle.state import BattleState, BattleUnit, Figure
from rules.klaisus.battle.terms import enemies_of, standing
from rules.klaisus.muster import Scenario
from rules.klaisus.table.distances import COHERENCY, ENGAGEMENT, any_within, squared, within


def judge_combats(act: Act, units: Iterable[str]) -> None:
    """Call it for the units whose models have moved, fallen or come back."""
    for key in dict.fromkeys(units) if act.state.on_map else ():
        state, unit = act.state, act.state.units[key]
        own = standing([unit]).values()
        foes = ids(
            foe
            for foe in state.on_table(unit.side.other)
            if any_within(own, list(standing([foe]).values()), ENGAGEMENT)
        )
        if set(foes) != set(ids(state.foes_of(unit))):
            act.emit(Engaged(key, foes))


def outermost_first(
    state: BattleState, unit: BattleUnit, worth: Callable[[Figure], tuple[int, ...]]
) -> list[Figure]:
    """An order of loss that never splits the unit, and keeps those nearest to the action.

    The unit is grown from its most valued model, a neighbour at a time, and then read backwards.
    """
    bases = standing([unit])
    action = [foe.centre for foe in enemies_of(state, unit)]
    if state.scenario is Scenario.HOLD_FAST and state.cache_at and not state.foes_of(unit):
        action = [state.cache_at]

    def value(model: Figure) -> tuple[int, ...]:
        return *worth(model), -min((squared(bases[model.id].centre, p) for p in action), default=0)

    left = sorted(unit.living, key=value, reverse=True)
    kept, linked = list[Figure](), set[str]()
    while left:
        model = next((model for model in left if model.id in linked), left[0])
        left.remove(model)
        kept.append(model)
        linked.update(m.id for m in left if within(bases[model.id], bases[m.id], COHERENCY))
    return kept[::-1]
