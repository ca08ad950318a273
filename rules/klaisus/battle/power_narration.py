"""Stratagems, and what a power leaves to the players, worded in the reader's language."""

from rules.engine.game import Line
from rules.engine.words import gettext as _
from rules.klaisus.battle.combat_narration import shown
from rules.klaisus.battle.events import Event
from rules.klaisus.battle.events import powers as ev
from rules.klaisus.battle.state import BattleState, CarryOver


def narrate_power(state: BattleState, event: Event) -> Line | None:
    match event:
        case ev.CoreStratagemUsed():
            text = _used(state, event, event.stratagem.label, event.stratagem.cost)
            dice = shown(event.was, event.now) if event.was and event.now else ()
            return Line(text, dice, "stratagems", telling=True)
        case ev.StratagemUsed():
            text = _used(state, event, event.name, event.cost)
            return Line(text, rule="stratagems", telling=True)
        case ev.CommandRerollOffered():
            text = {
                CarryOver.NONE: _("%(player)s will not be asked about buying a re-roll."),
                CarryOver.KEY_ROLLS: _("%(player)s will be offered a 1 CP re-roll on key rolls."),
                CarryOver.EVERY_ROLL: _("%(player)s will be offered a 1 CP re-roll on every roll."),
            }[event.when]
            return Line(text % {"player": state.players[event.side].label}, rule="stratagems")
        case ev.RuleAnnounced():
            text = _("The players apply %(name)s.") % {"name": event.announced.name}
            return Line(text, rule="abilities")
    return None


def _used(
    state: BattleState, event: ev.CoreStratagemUsed | ev.StratagemUsed, name: str, cost: int
) -> str:
    text = _("%(player)s spends %(cost)d CP: %(name)s.")
    if event.unit:
        text = _("%(player)s spends %(cost)d CP on %(unit)s: %(name)s.")
    return text % {
        "player": state.players[event.side].label,
        "cost": cost,
        "name": name,
        "unit": state.units[event.unit].name if event.unit else "",
    }
