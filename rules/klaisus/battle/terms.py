"""On a map: the constraints on placing models, and who stands where."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from msgspec import Struct

from rules.klaisus.armies import Keyword
from rules.klaisus.battle.state import BattleState, BattleUnit, Figure, MoveKind
from rules.klaisus.layout import INCH, Circle, Edge, Point, Rectangle
from rules.klaisus.table.bases import Base, radius_of
from rules.klaisus.table.ground import Ground
from rules.klaisus.table.routes import Mover
from rules.klaisus.table.zones import whole_table

Places: TypeAlias = Mapping[str, Point]

SET_UPS = (MoveKind.DEPLOYMENT, MoveKind.ARRIVAL, MoveKind.RETURN)
CLOSING_MOVES = (MoveKind.PILE_IN, MoveKind.CONSOLIDATION, MoveKind.INTERVENTION)
"""Each model that makes one of these must end nearer to the enemy."""


class Area(Struct, frozen=True, kw_only=True):
    """Where models may be set up. Each condition that is given must hold."""

    zone: Rectangle | Circle | None = None
    """Wholly in it."""
    edges: tuple[Edge, ...] = ()
    depth: int = 0
    """Within this of one of the ``edges``."""
    wholly: bool = True
    """Whether all of the base must be within that depth, or any part of it."""
    near: Circle | None = None
    """Any part of the base in it."""
    clear: int = INCH
    """More than this from every enemy."""
    apart: int = 0
    """At least this between two sentries."""


class Terms(Struct, frozen=True, kw_only=True):
    kind: MoveKind
    models: tuple[str, ...]
    reach: dict[str, int] = {}
    """How far each model may go. Empty for a set-up."""
    area: Area = Area()
    targets: tuple[str, ...] = ()
    """The enemy units that it may end within 1" of."""


class Fault(Struct, frozen=True):
    code: str
    reason: str
    models: tuple[str, ...]
    rule: str


def radius(unit: BattleUnit, model: Figure) -> int:
    return radius_of(unit.profile(model).base)


def standing(units: Iterable[BattleUnit], places: Places | None = None) -> dict[str, Base]:
    """The base of each of their models on the table, at its place in ``places`` if it has one."""
    found: dict[str, Base] = {}
    for unit in units:
        if places and any(model.id in places for model in unit.living):
            proposed = ((model, places.get(model.id, model.at)) for model in unit.living)
            found |= {model.id: Base(at, radius(unit, model)) for model, at in proposed if at}
        else:
            found |= unit.bases
    return found


def enemies_of(state: BattleState, unit: BattleUnit) -> list[Base]:
    return list(standing(state.on_table(unit.side.other)).values())


def units_in(state: BattleState, terms: Terms) -> list[BattleUnit]:
    return list({unit.id: unit for unit in map(state.unit_of, terms.models)}.values())


def movers(unit: BattleUnit, terms: Terms) -> dict[str, Mover]:
    flies = unit.has(Keyword.FLY)
    return {key: Mover(base, terms.reach[key], flies) for key, base in unit.bases.items()}


def ground_for(state: BattleState, unit: BattleUnit, terms: Terms, draft: Places) -> Ground:
    """The table as the unit finds it, with the other units where the draft has them."""
    others = [other for other in state.units.values() if other.id != unit.id]
    open_to = [u for u in others if u.side is unit.side or u.id in terms.targets]
    shunned = [u for u in others if u.side is not unit.side and u.id not in terms.targets]
    return Ground(
        whole_table(state.layout),
        tuple(standing(open_to, draft).values()),
        tuple(standing(shunned, draft).values()),
    )
