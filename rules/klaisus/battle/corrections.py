"""The referee sets the record straight. A correction triggers no rule but the Cache's fall."""

from rules.engine.words import gettext as _
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.asking import Asker
from rules.klaisus.battle.checks import (
    Act,
    check_carrier,
    check_points,
    enemy,
    ids,
    known_model,
    known_unit,
    needs_map,
    present,
    reason,
)
from rules.klaisus.battle.contact import judge_combats
from rules.klaisus.battle.set_up import set_up
from rules.klaisus.battle.state import Figure, Status
from rules.klaisus.battle.terms import Area
from rules.klaisus.battle.wounds import after_losses
from rules.klaisus.missions import mission
from rules.klaisus.phases import TURN, Phase


def correct(act: Act, command: cmd.Correction) -> None:
    why = reason(act, command.reason)
    match command:
        case cmd.CorrectModel():
            _model(act, command, why)
        case cmd.CorrectUnit():
            _unit(act, command, why)
        case cmd.CorrectCarrier():
            _carrier(act, command.model, why)
        case cmd.CorrectPlaces():
            _places(act, command, why)
        case cmd.CorrectAlarm():
            if not mission(act.state).sentries:
                act.impossible("no-alarm", _("This mission has no alarm."), "alarm")
            act.emit(ev.AlarmCorrected(command.raised, why))


def measure_by_hand(act: Act, command: cmd.MeasureByHand) -> None:
    needs_map(act)
    act.emit(ev.MeasurerChanged(command.by_hand))


def _model(act: Act, command: cmd.CorrectModel, why: str) -> None:
    model = known_model(act, command.model)
    most = act.state.unit_of(model.id).profile(model).wounds
    if not 0 <= command.wounds <= most:
        act.impossible("wounds", _("That model has from 0 to %(most)s wounds.") % {"most": most})
    wounds = 0 if command.fled else command.wounds
    status = Status.FLED if command.fled else Status.ALIVE if wounds else Status.SLAIN
    earlier = act.state.light and _is_of_an_earlier_turn(act, model, status)
    act.emit(ev.ModelCorrected(model.id, wounds, status, why, earlier))
    unit = act.state.unit_of(model.id)
    if act.state.phase is not Phase.DEPLOYMENT:
        set_up(act, unit.side, Area())
    after_losses(act, unit.id)


def _is_of_an_earlier_turn(act: Act, model: Figure, status: Status) -> bool:
    """Marks come late in the light mode. Asked only if it can change this turn's Morale."""
    unit = act.state.unit_of(model.id)
    if act.state.phase not in TURN or len(unit.models) == 1:
        return False
    slain = sum(one.status is Status.SLAIN for one in unit.models)
    falls = status is Status.SLAIN and model.status is not Status.SLAIN
    rises = model.status is Status.SLAIN and status is not Status.SLAIN
    if not (falls or (rises and 0 < unit.activity.slain < slain)):
        return False
    prompt = _("Is that one of this turn's casualties, which Morale counts?")
    return not Asker(act).yes("this-turn", prompt, "morale", likely=True)


def _unit(act: Act, command: cmd.CorrectUnit, why: str) -> None:
    unit = known_unit(act, command.unit)
    in_reserve = unit.in_reserve if command.in_reserve is None else command.in_reserve
    if in_reserve and act.state.carries(unit):
        text = _("The carrier of the Cache cannot leave the table.")
        act.impossible("carrier", text, "carrying-the-cache")
    act.emit(ev.UnitCorrected(unit.id, in_reserve, command.act_again, why))
    set_up(act, unit.side, Area())
    foes = ids(act.state.foes_of(unit))
    if in_reserve or command.engaged == ():
        wanted: tuple[str, ...] = ()
    elif command.engaged is None:
        wanted = foes
    else:
        present(act, unit.id)
        wanted = ids(enemy(act, unit, key) for key in dict.fromkeys(command.engaged))
    if set(wanted) != set(foes):
        act.emit(ev.Engaged(unit.id, wanted))


def _places(act: Act, command: cmd.CorrectPlaces, why: str) -> None:
    needs_map(act)
    if not command.places and command.cache is None:
        act.impossible("nothing-moved", _("Move a model or the Cache first."))
    check_points(act, [*command.places.values(), *filter(None, [command.cache])])
    for key in command.places:
        if not known_model(act, key).wounds or act.state.unit_of(key).in_reserve:
            act.impossible("absent", _("That model is not on the table."))
    if command.cache and act.state.carrier:
        text = _("The Cache is being carried: move its carrier, or first take it away.")
        act.impossible("carried", text, "carrying-the-cache")
    act.emit(ev.PlacesCorrected(command.places, command.cache, why))
    judge_combats(act, (act.state.unit_of(key).id for key in command.places))


def check_cache_is_carried(act: Act) -> None:
    if not mission(act.state).cache_is_carried:
        act.impossible("no-cache", _("Nobody carries the Cache in this mission."))


def _carrier(act: Act, model: str | None, why: str) -> None:
    check_cache_is_carried(act)
    if model is not None:
        check_carrier(act, model)
    act.emit(ev.CarrierCorrected(model, why))
