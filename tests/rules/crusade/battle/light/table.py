"""A scripted battle in the light mode."""

from rules.crusade.battle.commands import SetMode
from rules.crusade.battle.game import report
from rules.crusade.scoring import scores
from tests.rules.crusade.battle.table import Table

LIGHT, FULL = SetMode(light=True), SetMode(light=False)


def light(*aliens, **setup):
    return Table(*aliens, **setup).play(LIGHT)


def totals(state):
    return {side: score.total for side, score in scores(state.muster, report(state)).items()}


def kills(table):
    """The first squad's kills, as (kind, count, slot)."""
    return [(each.kind.code, each.count, each.slot) for each in report(table.state).squads[0].kills]
