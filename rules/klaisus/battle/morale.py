"""The Morale phase."""

from collections import Counter

from rules.engine.questions import Option, Pick
from rules.engine.words import gettext as _
from rules.engine.words import ngettext
from rules.klaisus.battle.checks import Act, acting, ids
from rules.klaisus.battle.commands import TakeMorale
from rules.klaisus.battle.dice import d6, throw
from rules.klaisus.battle.events import MoraleTaken
from rules.klaisus.battle.state import BattleUnit, Figure
from rules.klaisus.battle.wounds import after_losses, expendable_first
from rules.klaisus.phases import Phase


def leadership(unit: BattleUnit) -> int:
    return max(unit.profile(model).leadership for model in unit.living) + unit.modifiers.leadership


def must_test(unit: BattleUnit) -> bool:
    """A test that even a 6 would pass is not worth a roll."""
    if not unit.on_table or unit.activity.tested or unit.modifiers.fearless:
        return False
    return unit.activity.slain > 0 and unit.activity.slain + 6 > leadership(unit)


def take_morale(act: Act, command: TakeMorale) -> None:
    unit = acting(act, command.unit, Phase.MORALE)
    if not must_test(unit):
        reason = _("%(unit)s has no Morale test to take.") % {"unit": unit.name}
        act.refuse("no-test", reason, "morale")
    take(act, unit)


def take(act: Act, unit: BattleUnit) -> None:
    slain, nerve = unit.activity.slain, leadership(unit)
    prompt = _("Morale of %(unit)s") % {"unit": unit.name}
    hint = _("Slain: %(slain)s. Leadership: %(leadership)s.") % {
        "slain": slain,
        "leadership": nerve,
    }
    hint += " " + _("One model flees for each point by which die + slain beats Leadership.")
    goal = _("It takes %(face)d or less.") % {"face": nerve - slain}
    if slain >= nerve:
        goal = _("No roll passes: the lower, the fewer flee.")
    roll = d6(unit.side, f"morale:{unit.id}", prompt, "morale", goal=goal, hint=hint)
    (face,) = throw(
        act, roll, lambda f: f[0] + slain <= nerve, ability=unit.modifiers.reroll_morale
    )
    act.emit(MoraleTaken(unit.id, face, slain, nerve, _who_flees(act, unit, face + slain - nerve)))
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
