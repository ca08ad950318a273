"""The log's lines for progress on an objective."""

from rules.crusade.battle.goals import events as ev
from rules.crusade.battle.state import BattleState
from rules.engine.game import Line
from rules.engine.words import gettext as _


def narrate_goals(state: BattleState, event: ev.GoalEvent) -> Line | None:
    if isinstance(event, ev.GoalMet):
        return None
    facts: dict[str, object] = {}
    if isinstance(event, ev.KillsCounted | ev.AreaHeld | ev.AreaLost):
        facts["squad"] = state.side_label(event.side)
    else:
        facts["figure"] = state.figures[event.figure].label
    if isinstance(event, ev.KillsCounted | ev.AreaHeld | ev.ConsoleActivated):
        facts |= {"count": event.count, "needed": event.needed}
    words = {
        ev.KillsCounted: _("%(squad)s: targets destroyed, %(count)s of %(needed)s."),
        ev.ConsoleActivated: _("%(figure)s activates a console: %(count)s of %(needed)s."),
        ev.AreaHeld: _("%(squad)s: area held, turn %(count)s of %(needed)s."),
        ev.AreaLost: _("%(squad)s: the area is lost, and the count starts again."),
        ev.RelicTaken: _("%(figure)s picks up the relic."),
        ev.RelicDropped: _("%(figure)s drops the relic."),
        ev.RelicRegained: _("%(figure)s has the relic again."),
        ev.RelicBroughtHome: _("%(figure)s brings the relic back to the claw."),
    }[type(event)]
    return Line(words % facts, rule="scoring", notable=not isinstance(event, ev.KillsCounted))
