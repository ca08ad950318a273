"""The commands of the light mode."""

from rules.engine.words import gettext as _
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle import events as ev
from rules.klaisus.battle import sentries, turns
from rules.klaisus.battle.abilities import check_reroll
from rules.klaisus.battle.asking import Asker
from rules.klaisus.battle.checks import Act, check_carrier, present
from rules.klaisus.battle.corrections import check_cache_is_carried
from rules.klaisus.battle.light.attacks import attack
from rules.klaisus.battle.light.losses import inflict
from rules.klaisus.battle.state import BattleState, BattleUnit
from rules.klaisus.missions import mission
from rules.klaisus.muster import Side
from rules.klaisus.phases import Phase


def mark(act: Act, command: cmd.Mark) -> None:
    if not act.state.light:
        act.impossible("not-light", _("That can be done only in the light mode."))
    match command:
        case cmd.MarkLosses():
            _mark_losses(act, command)
        case cmd.Attack():
            attack(act, command)
        case cmd.TakeCache():
            _take_cache(act, command.model)
        case cmd.Escape():
            if act.state.carrier is None:
                act.impossible("no-carrier", _("Nobody has the Cache."), "carrying-the-cache")
            mission(act.state).end(act, Side.ATTACKER, ev.Ending.ESCAPED)
        case cmd.RaiseAlarm():
            if not act.state.quiet:
                act.impossible("no-alarm", _("There is no alarm to raise."), "alarm")
            _make_noise(act)
        case cmd.RollOff():
            if not roll_off_is_due(act.state):
                act.impossible("no-roll-off", _("No sentry has a roll-off to make."), "sentries")
            turns.patrol(act)
        case cmd.SpendReroll():
            check_reroll(act, command.side)
            act.emit(ev.RerollSpent(command.side))
        case cmd.EndTurn():
            turns.end_turn(act)


def roll_off_is_due(state: BattleState) -> bool:
    moment = state.side is Side.DEFENDER and state.phase is Phase.MOVEMENT
    return moment and bool(sentries.on_watch(state)) and not state.patrols


def may_be_heard(state: BattleState, victim: BattleUnit) -> bool:
    """Whether the cause of this unit's casualties decides the alarm."""
    return state.quiet and victim.side is Side.DEFENDER


def _mark_losses(act: Act, command: cmd.MarkLosses) -> None:
    unit, loud = present(act, command.unit), command.loud
    if not command.losses.wounds:
        act.impossible("losses", _("Mark at least one wound."))
    struck = inflict(act, unit, command.losses)
    if not may_be_heard(act.state, unit):
        return
    if loud is None:
        prompt = _("Was it a shot or a psychic power?")
        loud = Asker(act).yes("loud", prompt, "alarm", likely=True)
    if loud:
        _make_noise(act)
    for victim in struck:
        sentries.cry_out(act, victim, None)


def _make_noise(act: Act) -> None:
    """Reserves that came on before it are recorded first, as the alarm may end the turn."""
    if act.state.side is Side.ATTACKER:
        turns.catch_up(act, Phase.PSYCHIC)
    sentries.raise_alarm(act, ev.AlarmCause.NOISE)


def _take_cache(act: Act, model: str) -> None:
    check_cache_is_carried(act)
    check_carrier(act, model)
    if act.state.carrier:
        text = _("The carrier drops the Cache only when it is slain or flees.")
        act.refuse("carried", text, "carrying-the-cache")
    act.emit(ev.CacheTaken(model))
