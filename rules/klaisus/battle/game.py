"""Klaisus as the battle log runs it, and the result that a battle amounts to."""

from contextlib import suppress

from rules.engine.game import Game
from rules.engine.words import gettext as _
from rules.klaisus.battle import (
    abilities,
    auras,
    charges,
    fight_order,
    fights,
    giving,
    lasting,
    morale,
    movement,
    psychic,
    shooting,
    stratagems,
    tapped,
    turns,
)
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle.apply import apply
from rules.klaisus.battle.checks import Act, known_unit, reason
from rules.klaisus.battle.corrections import correct, measure_by_hand
from rules.klaisus.battle.endings import Ended, offered_winner
from rules.klaisus.battle.events import Ending, Event
from rules.klaisus.battle.events.powers import CommandRerollOffered
from rules.klaisus.battle.given import CasualtiesAsked
from rules.klaisus.battle.light.marks import mark
from rules.klaisus.battle.light.switching import set_mode
from rules.klaisus.battle.narration import narrate
from rules.klaisus.battle.state import BattleState
from rules.klaisus.missions import mission
from rules.klaisus.muster import Result
from rules.klaisus.phases import Phase

_AT_ANY_TIME = (
    cmd.SetModifiers,
    cmd.GiveEffects,
    cmd.EndEffects,
    cmd.AskCasualties,
    cmd.ChangeCommandPoints,
    cmd.OfferReroll,
    cmd.OfferCommandReroll,
    cmd.MeasureByHand,
    cmd.SetMode,
)
_NOISY = (cmd.Cast, cmd.Shoot, cmd.Charge, cmd.Fight, cmd.Attack, cmd.MarkLosses, cmd.RaiseAlarm)
_MAY_CHANGE_WHO_FIGHTS = (cmd.EndPhase, cmd.Fight, cmd.UseAbility, cmd.UseStratagem)
_BEFORE_DEPLOYMENT = (
    cmd.Deploy,
    cmd.UseAbility,
    cmd.UseStratagem,
    cmd.Concede,
    cmd.EndBattle,
    cmd.CorrectModel,
)


def perform(act: Act, command: cmd.Command) -> None:
    _check_moment(act, command)
    was_quiet = act.state.quiet
    with suppress(Ended):
        _dispatch(act, command)
        lasting.expire_after_attacks(act)
        if isinstance(command, _NOISY) and was_quiet and not act.state.quiet:
            turns.answer_alarm(act)
        if isinstance(command, _MAY_CHANGE_WHO_FIGHTS):
            fight_order.settle_order(act)


def _check_moment(act: Act, command: cmd.Command) -> None:
    phase, entry = act.state.phase, mission(act.state).entry
    if phase is Phase.OVER:
        act.impossible("over", _("The battle is over."))
    if isinstance(command, _AT_ANY_TIME):
        return
    if phase is Phase.INTERLUDE and not isinstance(command, cmd.TryAgain):
        act.impossible("interlude", _("First say whether the Defender tries again."), entry)
    if phase is Phase.DEPLOYMENT and not isinstance(command, _BEFORE_DEPLOYMENT):
        act.impossible("deployment", _("First deploy the armies."), "round")
    if phase is not Phase.DEPLOYMENT and isinstance(command, cmd.Deploy):
        act.impossible("deployed", _("The armies are already deployed."), "round")
    if phase is not Phase.INTERLUDE and isinstance(command, cmd.TryAgain):
        act.impossible("no-interlude", _("No attempt has just ended."), entry)


def _dispatch(act: Act, command: cmd.Command) -> None:
    match command:
        case cmd.Deploy():
            turns.deploy(act, command)
        case cmd.Move():
            movement.move(act, command)
        case cmd.Cast():
            if act.state.light:
                turns.catch_up(act, Phase.PSYCHIC)
            psychic.cast(act, command)
        case cmd.Shoot():
            shooting.shoot(act, command)
        case cmd.Charge():
            charges.charge(act, command)
        case cmd.Fight():
            fights.fight(act, command)
        case cmd.TakeMorale():
            morale.take_morale(act, command)
        case cmd.EndPhase():
            turns.end_phase(act, command)
        case cmd.MortalWounds():
            abilities.inflict(act, command)
        case cmd.SetModifiers():
            abilities.set_modifiers(act, command)
        case cmd.UseAbility():
            tapped.use(act, command)
        case cmd.GiveEffects():
            giving.give_effects(act, command)
        case cmd.EndEffects():
            giving.end_effects(act, command)
        case cmd.TickAuras():
            auras.tick(act, command.unit, command.auras)
        case cmd.AskCasualties():
            act.emit(CasualtiesAsked(known_unit(act, command.unit).id, command.asked))
        case cmd.ChangeCommandPoints():
            abilities.change_command_points(act, command)
        case cmd.OfferReroll():
            abilities.offer_reroll(act, command)
        case cmd.OfferCommandReroll():
            act.emit(CommandRerollOffered(command.side, command.when))
        case cmd.UseCoreStratagem():
            stratagems.use_core(act, command)
        case cmd.UseStratagem():
            stratagems.use(act, command)
        case cmd.MeasureByHand():
            measure_by_hand(act, command)
        case cmd.Concede():
            mission(act.state).end(act, command.side.other, Ending.CONCEDED)
        case cmd.EndBattle():
            offered = command.winner and command.winner is offered_winner(act.state)
            ending = Ending.WIPED_OUT if offered else Ending.REFEREE
            mission(act.state).end(act, command.winner, ending, reason(act, command.reason))
        case cmd.TryAgain():
            mission(act.state).try_again(act, command)
        case cmd.SetMode():
            set_mode(act, command)
        case _ if isinstance(command, cmd.Mark):
            mark(act, command)
        case _:
            correct(act, command)


KLAISUS: Game[BattleState, cmd.Command, Event] = Game(
    name="klaisus",
    state_type=BattleState,
    command_type=cmd.Command,
    event_type=Event,
    perform=perform,
    apply=apply,
    narrate=narrate,
)


def result(state: BattleState) -> Result:
    """The attempts that have ended. It has a winner to read only once there is one of them."""
    return Result(state.attempts)
