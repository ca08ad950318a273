"""What command points buy: the core stratagems and the army's own. ``dice`` has the re-roll."""

from rules.engine.questions import Choice
from rules.engine.words import gettext as _
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle.checks import Act, options, present
from rules.klaisus.battle.events.powers import Core, CoreStratagemUsed, StratagemUsed
from rules.klaisus.battle.fight_order import next_to_fight, yet_to_fight
from rules.klaisus.battle.giving import bestow, reaches_anyone
from rules.klaisus.battle.in_force import matches
from rules.klaisus.battle.morale import must_test
from rules.klaisus.battle.reminders import announce
from rules.klaisus.battle.state import BattleState, BattleUnit
from rules.klaisus.battle.turns import catch_up
from rules.klaisus.effects.effect import Effect, Whom
from rules.klaisus.effects.rules import Stratagem
from rules.klaisus.muster import Side
from rules.klaisus.phases import TURN, Phase


def may_fight_next(state: BattleState, side: Side) -> tuple[BattleUnit, ...]:
    """Just after an enemy has fought among the chargers, the units whose go it would not be."""
    if state.phase is not Phase.FIGHT or state.just_fought is None:
        return ()
    if state.units[state.just_fought].side is side:
        return ()
    if any(unit.activity.fights_next for unit in yet_to_fight(state)):
        return ()
    due = next_to_fight(state)
    return tuple(unit for unit in yet_to_fight(state) if unit.side is side and unit not in due)


def may_pass_morale(state: BattleState, side: Side) -> tuple[BattleUnit, ...]:
    """The light mode takes the tests as the turn ends, so there it is bought beforehand."""
    moment = state.phase in TURN if state.light else state.phase is Phase.MORALE
    return tuple(unit for unit in state.units_of(side) if moment and must_test(state, unit))


def use_core(act: Act, command: cmd.UseCoreStratagem) -> None:
    side, stratagem = command.side, command.stratagem
    left = _left_after(act, side, stratagem.cost)
    unrecorded = stratagem is Core.FIGHT_NEXT and act.state.light
    if stratagem is Core.REROLL or unrecorded:
        act.emit(CoreStratagemUsed(side, stratagem, left))
        return
    unit = _own(act, side, command.unit or "")
    if stratagem is Core.FIGHT_NEXT and unit not in may_fight_next(act.state, side):
        text = _("That is for a unit waiting to fight, just after an enemy charger has fought.")
        act.refuse("not-next", text, "stratagems")
    if stratagem is Core.PASS_MORALE and unit not in may_pass_morale(act.state, side):
        text = _("%(unit)s has no Morale test to take.") % {"unit": unit.name}
        act.refuse("no-test", text, "stratagems")
    act.emit(CoreStratagemUsed(side, stratagem, left, unit.id))


def is_timely(state: BattleState, stratagem: Stratagem) -> bool:
    """In either player's turn. The light mode knows only whether the Movement phase is over."""
    if stratagem.phase in (None, state.phase):
        return True
    return state.light and state.phase in TURN and stratagem.phase in TURN[1:]


def use(act: Act, command: cmd.UseStratagem) -> None:
    side, known = command.side, act.state.players[command.side].stratagems
    if not 0 <= command.place < len(known):
        act.impossible("unknown-stratagem", _("This army has no such stratagem."), "stratagems")
    stratagem = known[command.place]
    left = _left_after(act, side, stratagem.cost)
    if not is_timely(act.state, stratagem):
        act.refuse("wrong-phase", _("That belongs to another phase of the turn."), "stratagems")
    elif act.state.light and stratagem.phase in TURN and act.state.phase in TURN:
        catch_up(act, stratagem.phase)
    unit = _user(act, side, stratagem)
    named = unit.id if unit and any(map(_starts_from_a_unit, stratagem.effects)) else None
    act.emit(StratagemUsed(side, stratagem.name, stratagem.cost, left, named))
    if unit:
        bestow(act, unit, stratagem.name, stratagem.effects, timed=stratagem.phase is not None)
    announce(act, side, stratagem, named)


def _starts_from_a_unit(effect: Effect) -> bool:
    to = effect.to
    return to is None or to.whom is Whom.CLOSEST or (to.whom is not Whom.ARMY and bool(to.inches))


def _user(act: Act, side: Side, stratagem: Stratagem) -> BattleUnit | None:
    """The unit that it is used on, or measured from. Any will do if no effect needs one."""
    if not stratagem.effects:
        return None
    needs = [effect.when.has for effect in stratagem.effects if effect.to is None]
    units = [
        unit
        for unit in act.state.on_table(side) + act.state.reserves(side)
        if any(matches(unit, keywords) for keywords in needs)
        or (not needs and reaches_anyone(act.state, unit, stratagem.effects))
    ]
    if not units:
        text = _("No unit can use %(name)s.") % {"name": stratagem.name}
        act.impossible("no-user", text, "stratagems")
    if not any(map(_starts_from_a_unit, stratagem.effects)):
        return units[0]
    answer = act.choose(
        Choice(
            key=f"stratagem-user:{act.state.players[side].stratagems.index(stratagem)}",
            player=side.value,
            prompt=_("Which unit uses %(name)s?") % {"name": stratagem.name},
            rule="stratagems",
            options=options(units),
            likely=units[0].id,
        )
    )
    return act.state.units[answer]


def _own(act: Act, side: Side, key: str) -> BattleUnit:
    unit = present(act, key)
    if unit.side is not side:
        text = _("%(unit)s belongs to the other side.") % {"unit": unit.name}
        act.impossible("not-own", text, "stratagems")
    return unit


def _left_after(act: Act, side: Side, cost: int) -> int:
    held = act.state.players[side].command_points
    if held < cost:
        text = _("That costs %(cost)d CP, and the side has %(held)d.")
        act.impossible("command-points", text % {"cost": cost, "held": held}, "stratagems")
    return held - cost
