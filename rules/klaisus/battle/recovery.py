"""The start of a turn: slain models return, and wounds are regained."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from rules.engine.questions import BaseQuestion
from rules.engine.words import gettext as _
from rules.klaisus.amounts import Amount
from rules.klaisus.attacks import Need
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.auras import settle
from rules.klaisus.battle.checks import Act, ids
from rules.klaisus.battle.dice import pool, total
from rules.klaisus.battle.given import ModelsReturned, WoundsRegained
from rules.klaisus.battle.holding import holding, log
from rules.klaisus.battle.placing import ask_places
from rules.klaisus.battle.state import BattleState, BattleUnit, Figure, MoveKind, Status
from rules.klaisus.battle.suggestions import places_to_return
from rules.klaisus.battle.terms import Terms
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.selection import Selection
from rules.klaisus.muster import Side

_NOTHING = Amount((), 0)


def recover(act: Act) -> None:
    for unit in act.state.on_table(act.state.side):
        if fallen(act.state, unit) or wounded(unit):
            _recover(act, unit)


def wounded(unit: BattleUnit) -> list[Figure]:
    return [model for model in unit.living if model.wounds < unit.profile(model).wounds]


def fallen(state: BattleState, unit: BattleUnit) -> list[Figure]:
    """The slain that may return: not those that the Attacker lost in an earlier attempt."""
    slain = [model for model in unit.models if model.status is Status.SLAIN]
    survivors = state.attempts[-1].survivors if state.attempts else None
    if not survivors or unit.side is Side.DEFENDER:
        return slain
    began = survivors[ids(state.units_of(unit.side)).index(unit.id)]
    return [
        model
        for kind, alike in groupby(slain, lambda model: model.kind)
        for model in list(alike)[unit.sheet.models[kind].count - began[kind] :]
    ]


def _recover(act: Act, unit: BattleUnit) -> None:
    slain, hurt = fallen(act.state, unit), wounded(unit)

    def outcome(ticks: Mapping[str, bool]) -> object:
        def on(model: Figure) -> Selection:
            return holding(act.state, unit, ticks, model=model)

        needs = [on(model).lowest(Kind.MODELS_RETURN) for model in slain]
        return needs, [on(model).amount(Kind.REGAINS_WOUNDS) for model in hurt]

    unit = settle(act, unit, outcome)
    for model in hurt:
        effects = holding(act.state, unit, model=model)
        if (wounds := effects.amount(Kind.REGAINS_WOUNDS)) != _NOTHING:
            log(act, unit, effects.acted)
            regain(act, model, wounds)
    for _kind, group in groupby(slain, lambda model: model.kind):
        alike = list(group)
        effects = holding(act.state, unit, model=alike[0])
        if need := effects.lowest(Kind.MODELS_RETURN):
            log(act, unit, effects.acted)
            bring_back(act, alike, need)


def regain(act: Act, model: Figure, wounds: Amount) -> None:
    unit = act.state.unit_of(model.id)
    regained = lost = unit.profile(model).wounds - model.wounds
    if wounds.lowest < lost:
        prompt = _("Wounds regained by %(model)s") % {"model": act.state.model_name(model.id)}
        asking = _asking(unit, f"regain:{model.id}", prompt, "")
        regained = min(lost, total(act, ev.Quantity.REGAINED, asking, wounds))
    act.emit(WoundsRegained(model.id, regained))


def bring_back(act: Act, slain: Sequence[Figure], need: int) -> None:
    """Roll for these models of one profile. On a map, those with no room stay slain."""
    unit = act.state.unit_of(slain[0].id)
    prompt = _("Do the slain of %(unit)s return?") % {"unit": unit.name}
    hint = _("One die for each %(model)s. Set them up in coherency, over 1″ from every enemy.")
    hint %= {"model": unit.profile(slain[0]).name}
    asking = _asking(unit, f"return:{unit.id}", prompt, hint)
    models = ids(slain[: pool(act, ev.Step.RETURN, asking, len(slain), Need(need)).successes])
    if act.state.on_map:
        models = tuple(places_to_return(act.state, unit, models))
    if models:
        act.emit(ModelsReturned(unit.id, models))
    terms = Terms(kind=MoveKind.RETURN, models=models)
    if models and act.state.on_map and (placed := ask_places(act, terms, unit.side)):
        act.emit(placed)


def _asking(unit: BattleUnit, key: str, prompt: str, hint: str) -> BaseQuestion:
    return BaseQuestion(
        key=key,
        player=unit.side.value,
        prompt=prompt,
        hint=hint,
        rule="abilities",
        about=(unit.id,),
    )
