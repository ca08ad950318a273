"""Where each side walks the sentries whose roll-off it has won."""

from rules.klaisus.battle.state import BattleState
from rules.klaisus.battle.suggestions import formation
from rules.klaisus.battle.terms import Places, Terms, units_in
from rules.klaisus.layout import Point
from rules.klaisus.muster import Side
from rules.klaisus.opponent.troops import Field, Troop, apart
from rules.klaisus.table.compass import ring


def walk(state: BattleState, terms: Terms, side: Side) -> Places:
    field, draft = Field(state, Side.DEFENDER), dict[str, Point]()
    for sentry in map(field.troop, units_in(state, terms)):
        reach = terms.reach[sentry.living[0].id]
        goal = _search(field, sentry) if side is Side.DEFENDER else _astray(field, sentry, reach)
        draft |= formation(state, terms, sentry.unit, goal, draft)
    return draft


def _search(field: Field, sentry: Troop) -> Point:
    """One stands over the Cache. The others look for intruders."""
    here, state = sentry.centre, field.state
    if cache := state.cache_at:
        guard = min(field.friends, key=lambda friend: friend.gap(cache))
        if guard is sentry:
            return cache
    intruder = min(field.foes, key=lambda foe: foe.gap(here), default=None)
    return intruder.centre if intruder else state.layout.entry or here


def _astray(field: Field, sentry: Troop, reach: int) -> Point:
    """As far as can be from both the intruders and the Cache."""
    cache = field.state.cache_at

    def remoteness(at: Point) -> float:
        gaps = [foe.gap(at) for foe in field.foes]
        return min([*gaps, apart(at, cache)] if cache else gaps, default=0)

    return max(ring(sentry.centre, reach, 12), key=remoteness)
