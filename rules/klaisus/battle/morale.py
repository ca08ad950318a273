"""The Morale phase."""

from collections import Counter
from typing import NamedTuple

from rules.engine.questions import Option, Pick
from rules.engine.words import gettext as _
from rules.engine.words import ngettext
from rules.klaisus.battle.auras import settle
from rules.klaisus.battle.checks import Act, acting, ids
from rules.klaisus.battle.commands import TakeMorale
from rules.klaisus.battle.dice import d6, throw
from rules.klaisus.battle.events import MoraleTaken
from rules.klaisus.battle.given import MoralePassed
from rules.klaisus.battle.holding import Holding, holding, log
from rules.klaisus.battle.in_force import auras_on
from rules.klaisus.battle.state import BattleState, BattleUnit, Figure
from rules.klaisus.battle.wounds import after_losses, expendable_first
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.instructions import modifier, sentences, terms
from rules.klaisus.phases import Phase


class Nerve(NamedTuple):
    """The terms of a Morale test that can be failed."""

    leadership: int
    modifier: int
    rerolls: bool
    most_flee: int | None


def must_test(state: BattleState, unit: BattleUnit) -> bool:
    """Whether it may fail a test. An aura that nobody has judged is taken at its worst."""
    if not _is_shaken(unit):
        return False
    feared = {
        aura.key: state.units[aura.giver].side is not unit.side
        for aura in auras_on(state, unit)
        if not aura.judged
    }
    return _nerve(state, unit, holding(state, unit, feared)) is not None


def take_morale(act: Act, command: TakeMorale) -> None:
    unit = acting(act, command.unit, Phase.MORALE)
    if not must_test(act.state, unit):
        reason = _("%(unit)s has no Morale test to take.") % {"unit": unit.name}
        act.refuse("no-test", reason, "morale")
        _test(act, unit, _terms(act.state, unit, holding(act.state, unit)))
    else:
        _take(act, unit)


def take_all(act: Act) -> None:
    """Every test that is left, first those of the side whose turn it is."""
    for side in (act.state.side, act.state.side.other):
        for unit in filter(_is_shaken, act.state.units_of(side)):
            _take(act, unit)


def _is_shaken(unit: BattleUnit) -> bool:
    return unit.on_table and unit.activity.slain > 0 and not unit.activity.tested


def _own_leadership(unit: BattleUnit, effects: Holding) -> int:
    best = max(unit.profile(model).leadership for model in unit.living)
    outnumbers = len(unit.living) > best and effects.has(Kind.LEADERSHIP_FROM_SIZE)
    return len(unit.living) if outnumbers else best


def _terms(state: BattleState, unit: BattleUnit, effects: Holding) -> Nerve:
    leadership = _own_leadership(unit, effects)
    lent = {
        _own_leadership(lender, holding(state, lender)): named
        for named, giver in effects.givers(Kind.LENDS_LEADERSHIP)
        if (lender := state.units[giver]).on_table
    }
    if holding(state, unit).has(Kind.LEADERSHIP_FROM_SIZE):
        for named, giver in effects.givers(Kind.LENDS_SIZE):
            lent[len(state.units[giver].living)] = named
    if max(lent, default=0) > leadership:
        leadership = max(lent)
        effects.acted.append(lent[leadership])
    return Nerve(
        leadership + effects.total(Kind.LEADERSHIP_MODIFIER),
        effects.total(Kind.MORALE_MODIFIER),
        effects.has(Kind.MORALE_REROLL),
        effects.lowest(Kind.MOST_FLEE),
    )


def _nerve(state: BattleState, unit: BattleUnit, effects: Holding) -> Nerve | None:
    """None if it passes by an effect, or would even with a 6, which is not worth a roll."""
    if effects.has(Kind.PASSES_MORALE):
        return None
    nerve = _terms(state, unit, effects)
    return nerve if unit.activity.slain + 6 + nerve.modifier > nerve.leadership else None


def _take(act: Act, unit: BattleUnit) -> None:
    unit = settle(act, unit, lambda ticks: _nerve(act.state, unit, holding(act.state, unit, ticks)))
    effects = holding(act.state, unit)
    if nerve := _nerve(act.state, unit, effects):
        log(act, unit, effects.acted)
        _test(act, unit, nerve)
    elif _nerve(act.state, unit, Holding(())):
        log(act, unit, effects.acted)
        act.emit(MoralePassed(unit.id))


def _test(act: Act, unit: BattleUnit, nerve: Nerve) -> None:
    slain, leadership = unit.activity.slain, nerve.leadership
    most = leadership - slain - nerve.modifier
    prompt = _("Morale of %(unit)s") % {"unit": unit.name}
    hint = sentences(
        _("Slain: %(slain)s. Leadership: %(leadership)s.")
        % {"slain": slain, "leadership": leadership},
        terms(modifier(nerve.modifier)),
        _("One model flees for each point by which die + slain beats Leadership."),
    )
    goal = _("It takes %(face)d or less.") % {"face": most}
    if most < 1:
        goal = _("No roll passes: the lower, the fewer flee.")
    roll = d6(unit.side, f"morale:{unit.id}", prompt, "morale", goal=goal, hint=hint)
    (face,) = throw(act, roll, lambda faces: faces[0] <= most, ability=nerve.rerolls)
    fleeing = min(face - most, nerve.most_flee or face - most)
    act.emit(MoraleTaken(unit.id, face, slain, leadership, _who_flees(act, unit, fleeing)))
    after_losses(act, unit.id)


def _who_flees(act: Act, unit: BattleUnit, count: int) -> tuple[str, ...]:
    state = act.state
    line = expendable_first(state, unit)
    sorts: dict[tuple[int, int, bool], list[Figure]] = {}
    for model in line:
        sorts.setdefault((model.kind, model.wounds, model.id == state.carrier), []).append(model)
    likely = ids(line[: max(0, count)])
    unasked = state.light and not unit.picks_casualties
    if not 0 < count < len(line) or len(sorts) == 1 or unasked:
        return likely
    prompt = ngettext(
        "Pick the %(count)s model that flees from %(unit)s",
        "Pick the %(count)s models that flee from %(unit)s",
        count,
    )
    carries = _("Carries the Cache")
    # Of models that are alike, no more are offered than can flee.
    offered = [model for alike in sorts.values() for model in alike[:count]]
    kinds = Counter(model.kind for model in offered)

    def label(model: Figure) -> str:
        return state.model_name(model.id) if kinds[model.kind] > 1 else unit.profile(model).name

    return act.pick(
        Pick(
            key=f"flee:{unit.id}",
            player=unit.side.value,
            prompt=prompt % {"count": count, "unit": unit.name},
            rule="morale",
            options=tuple(
                Option(m.id, label(m), carries if m.id == state.carrier else "") for m in offered
            ),
            likely=likely,
            at_least=count,
            at_most=count,
        )
    )
