"""On a map: the formation that a gesture gives, and the one offered before any gesture."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.klaisus.battle.carrying import CARRIER_LIMIT, may_pick_up, takers, touching
from rules.klaisus.battle.sentries import on_watch, spotting_range
from rules.klaisus.battle.state import BattleState, BattleUnit, MoveKind
from rules.klaisus.battle.terms import (
    CLOSING_MOVES,
    SET_UPS,
    Places,
    Terms,
    enemies_of,
    ground_for,
    movers,
    radius,
    standing,
    units_in,
)
from rules.klaisus.layout import INCH, Point
from rules.klaisus.missions import mission
from rules.klaisus.muster import Side
from rules.klaisus.table import formations, manoeuvres
from rules.klaisus.table.compass import middle, span
from rules.klaisus.table.ground import Limits
from rules.klaisus.table.rejoining import rejoin
from rules.klaisus.table.zones import edge_strip

_AIMED_AT = 2 * INCH
"""A gesture that ends this near to the Cache, or to a charge's target, is meant for it."""
_AFAR = 24 * INCH


def formation(
    state: BattleState, terms: Terms, unit: BattleUnit, goal: Point, draft: Places
) -> dict[str, Point]:
    """One unit's models, legally placed towards the goal. Empty if no way is found."""
    ground = ground_for(state, unit, terms, draft)
    if terms.kind is MoveKind.RETURN:
        beside = rejoin(_radii(unit, terms), unit.bases.values(), goal, ground)
        return beside if len(beside) == len(terms.models) else {}
    if terms.kind in SET_UPS:
        radii, limits = _radii(unit, terms), _limits(state, terms, unit)
        if unit.sentry and terms.area.apart:
            others = (u for u in state.on_table(unit.side) if u.sentry and u.id != unit.id)
            posted = list(standing(others, draft).values())
            return formations.spread(radii, goal, ground, limits, posted) or {}
        ground = replace(ground, models=(*ground.models, *unit.bases.values()))
        return formations.deploy(radii, goal, ground, limits) or {}
    own = movers(unit, terms)
    if terms.kind in CLOSING_MOVES:
        return manoeuvres.pile_in(own, enemies_of(state, unit), ground)
    if terms.kind is MoveKind.CHARGE:
        targets = list(standing(state.units[key] for key in terms.targets).values())
        aimed = [base for base in targets if span(base.centre, goal) <= _AIMED_AT]
        found = manoeuvres.charge(own, aimed, ground) or manoeuvres.charge(own, targets, ground)
        return found or {}
    cache, most = state.cache_at, CARRIER_LIMIT * INCH
    laden = {key: replace(m, allowance=min(m.allowance, most)) for key, m in own.items()}
    fetching = cache and may_pick_up(state, unit) and span(goal, cache) <= _AIMED_AT
    if cache and fetching and (found := manoeuvres.reach_cache(laden, cache, ground)):
        return found
    found = manoeuvres.move(own, goal, ground)
    if found and touching(state, unit, found) and not takers(state, unit, terms, found):
        found = manoeuvres.move(laden, goal, ground)
    return found or {}


def places_to_return(state: BattleState, unit: BattleUnit, models: Sequence[str]) -> Places:
    """The usual places of these slain models, for as many of them as there is room."""
    terms = Terms(kind=MoveKind.RETURN, models=tuple(models))
    radii = {key: radius(unit, state.model(key)) for key in models}
    goal, ground = _goal(state, unit, terms.kind), ground_for(state, unit, terms, {})
    return rejoin(radii, unit.bases.values(), goal, ground)


def usual_formation(state: BattleState, terms: Terms) -> dict[str, Point]:
    """A place for every model. Those for which no legal one is found stay, or stand anywhere."""
    units = units_in(state, terms)
    draft = _armies(state, terms) if terms.kind is MoveKind.DEPLOYMENT else {}
    for unit in units:
        if not draft.keys() & _radii(unit, terms):
            goal = _goal(state, unit, terms.kind)
            unseen = _unseen_arrival(state, terms, unit, goal, draft)
            draft |= unseen or formation(state, terms, unit, goal, draft)
    for unit in units:
        radii = _radii(unit, terms)
        if terms.kind in SET_UPS and not draft.keys() & radii:
            goal, ground = _goal(state, unit, terms.kind), ground_for(state, unit, terms, draft)
            draft |= formations.deploy(radii, goal, ground) or dict.fromkeys(radii, _centre(state))
    now = standing(units, draft)
    return {model: now[model].centre for model in terms.models}


def _unseen_arrival(
    state: BattleState, terms: Terms, unit: BattleUnit, goal: Point, draft: Places
) -> dict[str, Point]:
    """While the sentries watch, a place where they would not spot the unit, if there is one."""
    if terms.kind is not MoveKind.ARRIVAL or unit.side is Side.DEFENDER or not on_watch(state):
        return {}
    clear = max(terms.area.clear, spotting_range(unit) * INCH)
    return formation(
        state, replace(terms, area=replace(terms.area, clear=clear)), unit, goal, draft
    )


def _armies(state: BattleState, terms: Terms) -> dict[str, Point]:
    """The carrier's unit in front, the others side by side, and the sentries about the Cache."""
    fresh = [unit for unit in units_in(state, terms) if not unit.bases]
    army, sentries = [u for u in fresh if not u.sentry], [u for u in fresh if u.sentry]
    draft: dict[str, Point] = {}
    bearers = next((unit for unit in army if state.carries(unit)), None)
    if bearers and state.layout.exit:
        draft |= formation(state, terms, bearers, state.layout.exit, draft)
        army.remove(bearers)
    if army:
        ground, limits = ground_for(state, army[0], terms, draft), _limits(state, terms, *army)
        draft |= formations.deploy_army([_radii(u, terms) for u in army], ground, limits) or {}
    if sentries:
        ground, limits = ground_for(state, sentries[0], terms, draft), _limits(state, terms, *fresh)
        radii = {key: size for unit in sentries for key, size in _radii(unit, terms).items()}
        draft |= formations.spread(radii, _prize(state), ground, limits) or {}
    return draft


def _radii(unit: BattleUnit, terms: Terms) -> dict[str, int]:
    return {model.id: radius(unit, model) for model in unit.living if model.id in terms.models}


def _limits(state: BattleState, terms: Terms, *units: BattleUnit) -> Limits:
    area = terms.area
    smallest = min(size for unit in units for size in _radii(unit, terms).values())
    depth = area.depth if area.wholly else area.depth + 2 * smallest
    strips = tuple(edge_strip(state.layout, edge, depth) for edge in area.edges)
    return Limits(
        wholly_in=(*filter(None, [area.zone]), *(strips if len(strips) == 1 else ())),
        wholly_in_any=strips,
        partly_in=(area.near,) if area.near else (),
        beyond_enemies=area.clear,
    )


def _prize(state: BattleState) -> Point:
    return state.cache_at or _centre(state)


def _centre(state: BattleState) -> Point:
    return Point(state.layout.width // 2, state.layout.height // 2)


def _goal(state: BattleState, unit: BattleUnit, kind: MoveKind) -> Point:
    """Where its owner most likely wants the unit."""
    own = [base.centre for base in unit.bases.values()]
    if not own:
        return _prize(state)
    here, layout = middle(own), state.layout
    if kind in SET_UPS:
        return here
    foes = [base.centre for base in enemies_of(state, unit)]
    foe = min(foes, key=lambda at: span(here, at), default=layout.entry or here)
    if kind is MoveKind.CHARGE:
        return here
    home = mission(state).way_out(layout)
    if home and state.carries(unit) and kind is not MoveKind.FALL_BACK:
        carrier = _prize(state)
        return Point(home.x + here.x - carrier.x, home.y + here.y - carrier.y)
    led_astray = kind is MoveKind.PATROL and _mover(state, unit) is Side.ATTACKER
    if kind is MoveKind.FALL_BACK or led_astray:
        far = span(here, foe) or 1
        return Point(
            here.x + (here.x - foe.x) * _AFAR // far, here.y + (here.y - foe.y) * _AFAR // far
        )
    if kind is MoveKind.PATROL or state.cache_at is None:
        return foe
    if unit.side is Side.ATTACKER and mission(state).control_within:
        return here
    return home if home and state.carrier and unit.side is Side.ATTACKER else state.cache_at


def _mover(state: BattleState, sentry: BattleUnit) -> Side | None:
    return next((patrol.mover for patrol in state.patrols if patrol.sentry == sentry.id), None)
