"""The light mode's part of the log, in the reader's language."""

from rules.crusade.battle import events as ev
from rules.crusade.battle.state import BattleState
from rules.engine.game import Line
from rules.engine.words import gettext as _


def narrate_light(state: BattleState, event: ev.Event) -> Line | None:
    match event:
        case ev.ModeSet(light=True):
            return Line(_("The battle goes on in the light mode."), notable=True)
        case ev.ModeSet():
            text = _("The battle goes on fully refereed. Add the aliens that are on the table.")
            return Line(text, notable=True)
        case ev.KillErased():
            kind = state.figures[event.figure].kind.label
            killer = state.figures[event.killer].label if event.killer else ""
            words = _("A kill is taken off the tally of %(killer)s: %(kind)s.")
            if not killer:
                words = _("A kill is taken off: %(kind)s.")
            return Line(words % {"killer": killer, "kind": kind}, rule="scoring")
        case ev.AttackMarked():
            return _attack(state, event)
        case _:
            return None


def _shot(trigger: ev.Trigger) -> tuple[str, str]:
    if trigger is ev.Trigger.SNAP:
        return _("%(firer)s takes a snap shot at %(target)s (%(weapon)s)."), "snap-fire"
    if trigger is ev.Trigger.RETURN:
        return _("%(firer)s fires back at %(target)s (%(weapon)s)."), "veterans"
    return _("%(firer)s fires at %(target)s (%(weapon)s)."), "firing"


def _attack(state: BattleState, event: ev.AttackMarked) -> Line:
    attacker, target = state.figures[event.attacker].label, state.figures[event.target].label
    if event.weapon:
        words, rule = _shot(event.trigger)
        text = words % {"firer": attacker, "target": target, "weapon": event.weapon.label}
    else:
        words, rule = _("%(attacker)s attacks %(defender)s hand to hand."), "hand-to-hand"
        text = words % {"attacker": attacker, "defender": target}
    return Line(" ".join((text, _("No wound."))) if event.harmless else text, rule=rule)
