"""Setting up: deployment, Reserves, and the choices that go with them."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.klaisus.battle.carrying import CARRIER_LIMIT
from rules.klaisus.battle.sentries import spotting_range
from rules.klaisus.battle.shooting import can_be_screened
from rules.klaisus.battle.state import BattleState, BattleUnit, MoveKind
from rules.klaisus.battle.suggestions import formation
from rules.klaisus.battle.terms import Area, Places, Terms, units_in
from rules.klaisus.layout import INCH, Edge, Point
from rules.klaisus.missions import mission
from rules.klaisus.muster import Side
from rules.klaisus.opponent.objectives import sneaking
from rules.klaisus.opponent.positions import Survey
from rules.klaisus.opponent.troops import Field, Troop
from rules.klaisus.table.bases import Base
from rules.klaisus.table.distances import gap, within
from rules.klaisus.table.zones import edge_strip, on_table, wholly_within

_SCREENED = 4
_GRID = 5 * INCH // 2


def set_up(state: BattleState, terms: Terms, usual: Places) -> Places:
    """A place for each unit in turn. Sentries keep the usual posts, the first over the Cache."""
    units = units_in(state, terms)
    field = Field(state, units[0].side)
    draft = {m.id: usual[m.id] for unit in units if unit.sentry for m in unit.living}
    troops = [field.troop(unit) for unit in units if not unit.sentry]
    for troop in sorted(troops, key=lambda troop: _precedence(state, troop)):
        post, unit = _post(field, troop, terms, draft), troop.unit
        unseen = formation(state, _out_of_sight(state, terms, unit), unit, post, draft)
        draft |= unseen or formation(state, terms, unit, post, draft)
    return draft


def _out_of_sight(state: BattleState, terms: Terms, unit: BattleUnit) -> Terms:
    if not sneaking(state, unit.side):
        return terms
    return replace(terms, area=replace(terms.area, clear=spotting_range(unit) * INCH))


def carrier(state: BattleState, models: Sequence[str]) -> str:
    """The best model to carry the Cache: hard to kill, and fast enough."""

    def fitness(model: str) -> tuple[float, int]:
        unit = state.unit_of(model)
        profile = unit.profile(state.model(model))
        wounds = sum(figure.wounds for figure in unit.living)
        wounds *= _SCREENED if can_be_screened(unit) else 1
        armour = 6 / (min(profile.save or 7, profile.invulnerable or 7) + 0.5)
        pace = min(profile.move + 3, CARRIER_LIMIT) ** 3
        return wounds * profile.toughness * armour * pace, profile.leadership

    return max(models, key=fitness)


def nearest_edge(state: BattleState, edges: Sequence[Edge]) -> Edge:
    marker = Base(state.cache_at or Point(0, 0), 0)
    return min(edges, key=lambda edge: gap(marker, edge_strip(state.layout, edge, 0)))


def _precedence(state: BattleState, troop: Troop) -> tuple[bool, bool, float]:
    """The best ground goes to the carrier, then to the smallest bases where numbers count."""
    crowding = mission(state).control_within > 0 and troop.unit.side is Side.ATTACKER
    return not state.carries(troop.unit), troop.can_hide, troop.radius if crowding else 0


def _post(field: Field, troop: Troop, terms: Terms, draft: Places) -> Point:
    state, unit = field.state, troop.unit
    out = mission(state).way_out(state.layout)
    if out and terms.kind is MoveKind.DEPLOYMENT and unit.side is Side.ATTACKER:
        return out
    if state.cache_at and mission(state).control_within and unit.side is Side.ATTACKER:
        return state.cache_at
    survey = Survey(field, troop)
    taken = [*draft.values(), *(at for friend in field.friends for at in friend.points)]
    clear = terms.area.clear / INCH + troop.spread / 2
    elbow = round(troop.spread * INCH)
    spots = (
        at
        for at in _grid(state, terms.area, elbow // 2)
        if all(foe.gap(at) > clear for foe in field.foes)
        and not any(abs(at.x - mate.x) < elbow and abs(at.y - mate.y) < elbow for mate in taken)
    )
    move = MoveKind.ARRIVAL if terms.kind is MoveKind.ARRIVAL else None
    return max(spots, key=lambda at: survey.value(at, move), default=survey.objective.point)


def _grid(state: BattleState, area: Area, room: int) -> Iterator[Point]:
    """Points about which so much ground lies in the area."""
    layout = state.layout
    strips = [edge_strip(layout, edge, area.depth) for edge in area.edges]
    for x in range(room, layout.width, _GRID):
        for y in range(room, layout.height, _GRID):
            block = Base(Point(x, y), room)
            if (
                (area.zone is None or wholly_within(block, area.zone))
                and (area.near is None or within(Base(block.centre, 0), area.near))
                and (not strips or any(wholly_within(block, strip) for strip in strips))
                and on_table(block, layout)
            ):
                yield block.centre
