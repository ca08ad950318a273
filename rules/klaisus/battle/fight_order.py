"""Who has still to fight, and whose go it is."""

from collections.abc import Mapping

from rules.klaisus.battle.auras import settle
from rules.klaisus.battle.checks import Act, is_unalerted_sentry
from rules.klaisus.battle.events import Fought
from rules.klaisus.battle.holding import holding, log
from rules.klaisus.battle.state import BattleState, BattleUnit
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.phases import Phase


def yet_to_fight(state: BattleState) -> tuple[BattleUnit, ...]:
    return tuple(
        unit
        for unit in state.units.values()
        if unit.on_table
        and (unit.activity.charged or state.foes_of(unit))
        and not (unit.activity.fought or is_unalerted_sentry(state, unit))
    )


def next_to_fight(state: BattleState) -> tuple[BattleUnit, ...]:
    """Chargers and those that fight first, then the rest.

    In each group the sides alternate, starting with the one whose turn it is.
    """
    waiting = yet_to_fight(state)
    if bought := tuple(unit for unit in waiting if unit.activity.fights_next):
        return bought
    if first := tuple(u for u in waiting if u.activity.charged or _fights_first(state, u)):
        own, theirs = (
            sum(
                u.activity.fought_first or bool(u.activity.fought and u.activity.charged) for u in s
            )
            for s in (state.units_of(state.side), state.units_of(state.side.other))
        )
        side, waiting = state.side if own <= theirs else state.side.other, first
    else:
        side = state.last_to_fight.other if state.last_to_fight else state.side
    return tuple(unit for unit in waiting if unit.side is side) or waiting


def settle_order(act: Act) -> None:
    """Ask about the auras that let a unit fight first, while both sides have units waiting."""
    waiting = yet_to_fight(act.state) if act.state.phase is Phase.FIGHT else ()
    if len({unit.side for unit in waiting}) > 1 and not act.state.light:
        for unit in waiting:
            _settle(act, unit)


def begin_fight(act: Act, unit: BattleUnit) -> None:
    effects = holding(act.state, unit)
    first = bool(unit.activity.charged) or effects.has(Kind.FIGHTS_FIRST)
    log(act, unit, effects.acted)
    act.emit(Fought(unit.id, first))


def _settle(act: Act, unit: BattleUnit) -> None:
    if not unit.activity.charged:
        settle(act, unit, lambda ticks: _fights_first(act.state, unit, ticks))


def _fights_first(
    state: BattleState, unit: BattleUnit, ticks: Mapping[str, bool] | None = None
) -> bool:
    return holding(state, unit, ticks).has(Kind.FIGHTS_FIRST)
