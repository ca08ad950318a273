"""Giving a unit effects until an end, and ending them."""

from collections.abc import Callable, Iterable

from rules.klaisus.battle import events as ev
from rules.klaisus.battle.checks import Act
from rules.klaisus.battle.given import EffectsEnded, EffectsGiven, Given
from rules.klaisus.battle.state import BattleState, BattleUnit
from rules.klaisus.effects.effect import Effect, Until
from rules.klaisus.effects.kinds import Topic
from rules.klaisus.muster import Side
from rules.klaisus.phases import TURN


def give(
    act: Act,
    unit: BattleUnit,
    name: str,
    effects: Iterable[Effect],
    until: Until,
    side: Side,
    giver: str | None = None,
    *,
    timed: bool = True,
) -> None:
    """The unit holds these effects as they are: one with a reach becomes an aura of its own.

    They are ``timed`` if whatever gives them has brought the light mode to its phase.
    """
    state = act.state
    given = Given(
        name=name,
        effects=tuple(effects),
        until=until,
        side=side,
        giver=giver,
        round=state.round,
        turn=state.side,
        phase=state.phase,
        untimed=state.light and not timed,
    )
    act.emit(EffectsGiven(unit.id, given))


def expire(act: Act, *, new_turn: bool = False) -> None:
    """Called as each phase begins."""
    _end(act, lambda _unit, given: _has_run_out(act.state, given, new_turn=new_turn))


def expire_on_catching_up(act: Act) -> None:
    """The light mode has learnt of a later phase, which is the one that the untimed are for."""
    state = act.state
    _end(act, lambda _unit, one: not one.untimed and _has_run_out(state, one, new_turn=False))


def expire_after_attempt(act: Act) -> None:
    _end(act, lambda _unit, given: given.until is not Until.END_OF_BATTLE)


def expire_after_attacks(act: Act) -> None:
    """Called once a command is done. A defence lasts for an attack on the unit, not by it."""
    attackers, targets = set[str](), set[str]()
    for event in act.events:
        if isinstance(event, ev.Attacked | ev.AttackMade):
            attackers.update([event.unit] if isinstance(event, ev.Attacked) else event.units)
            targets.add(event.target)

    def spent(unit: BattleUnit, given: Given) -> bool:
        return given.until is Until.END_OF_ATTACK and any(
            unit.id in (targets if effect.kind.topic is Topic.DEFENCE else attackers)
            for effect in given.effects
        )

    _end(act, spent)


def _end(act: Act, is_over: Callable[[BattleUnit, Given], bool]) -> None:
    for unit in act.state.units.values():
        for given in unit.given:
            if is_over(unit, given):
                act.emit(EffectsEnded(unit.id, given))


def _has_run_out(state: BattleState, given: Given, *, new_turn: bool) -> bool:
    match given.until:
        case Until.END_OF_ATTACK | Until.END_OF_PHASE:
            return True
        case Until.END_OF_TURN:
            return new_turn
        case Until.NEXT_TURN:
            return new_turn and state.side is given.side
        case Until.NEXT_PHASE:
            later = (state.round, state.side) != (given.round, given.turn)
            reached = given.phase not in TURN or TURN.index(state.phase) >= TURN.index(given.phase)
            return state.side is given.side and later and reached
    return False
