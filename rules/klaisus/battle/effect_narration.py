"""The effects on a unit, worded in the reader's language."""

from rules.engine.game import Line
from rules.engine.words import gettext as _
from rules.klaisus.battle import given as ev
from rules.klaisus.battle.events import Event
from rules.klaisus.battle.state import BattleState


def effect_name(name: str) -> str:
    return name or _("Modifiers")


def narrate_effects(state: BattleState, event: Event) -> Line | None:
    match event:
        case ev.EffectsGiven():
            text = _("%(unit)s is under %(name)s.")
            text %= {"unit": state.units[event.unit].name, "name": effect_name(event.given.name)}
        case ev.EffectsEnded():
            text = _("%(name)s ends for %(unit)s.")
            text %= {"unit": state.units[event.unit].name, "name": effect_name(event.given.name)}
        case _:
            return None
    return Line(text, rule="abilities")
