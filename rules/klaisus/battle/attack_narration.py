"""What effects did to an attack, worded in the reader's language."""

from rules.engine.game import Line
from rules.engine.words import gettext as _
from rules.engine.words import ngettext
from rules.klaisus.battle.effect_narration import effect_name
from rules.klaisus.battle.events import Event
from rules.klaisus.battle.events.attack_effects import (
    Backfired,
    EffectsApplied,
    Triggered,
    WeaponSpent,
)
from rules.klaisus.battle.state import BattleState
from rules.klaisus.battle.weapons import weapon_name
from rules.klaisus.effects.effect import Step
from rules.klaisus.effects.wording import worded
from rules.klaisus.instructions import terms


def narrate_attack(state: BattleState, event: Event) -> Line | None:
    match event:
        case EffectsApplied():
            return Line(terms(*map(worded, event.effects)), rule="abilities")
        case Triggered():
            return Line(_triggered(event), rule="abilities")
        case Backfired():
            text = _("%(weapon)s harms its bearer, %(model)s.")
            text %= {"weapon": weapon_name(event.weapon), "model": state.model_name(event.model)}
            return Line(text, rule="abilities", notable=True, telling=True)
        case WeaponSpent():
            text = _("%(unit)s, %(weapon)s: used up for this battle.")
            text %= {"unit": state.units[event.unit].name, "weapon": weapon_name(event.weapon)}
            return Line(text, rule="abilities")
    return None


def _triggered(event: Triggered) -> str:
    text = ngettext(
        "%(names)s: triggered by %(count)s hit roll.",
        "%(names)s: triggered by %(count)s hit rolls.",
        event.dice,
    )
    if event.step is Step.WOUND:
        text = ngettext(
            "%(names)s: triggered by %(count)s wound roll.",
            "%(names)s: triggered by %(count)s wound rolls.",
            event.dice,
        )
    return text % {"names": ", ".join(event.names) or effect_name(""), "count": event.dice}
