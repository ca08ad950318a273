"""On a map: what is wrong with a placement."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.engine.words import gettext as _
from rules.klaisus.battle.carrying import takers, touching
from rules.klaisus.battle.state import BattleState, BattleUnit, MoveKind
from rules.klaisus.battle.terms import (
    CLOSING_MOVES,
    SET_UPS,
    Area,
    Fault,
    Places,
    Terms,
    enemies_of,
    ground_for,
    movers,
    standing,
    units_in,
)
from rules.klaisus.layout import INCH, Layout
from rules.klaisus.missions import mission
from rules.klaisus.table.bases import Base
from rules.klaisus.table.distances import (
    COHERENCY,
    ENGAGEMENT,
    any_within,
    around,
    at_least,
    closest_gap,
    groups,
    overlap,
    squared,
    within,
)
from rules.klaisus.table.ground import Ground
from rules.klaisus.table.routes import route
from rules.klaisus.table.zones import edge_strip, on_table, wholly_within

_Breaches = Iterator[tuple[str, list[str]]]


def find_faults(state: BattleState, terms: Terms, places: Places) -> list[Fault]:
    """The rules that this placement breaks. Models not in ``places`` stay where they are."""
    everyone = standing(state.units.values(), places)
    return [
        Fault(code, _reason(code, unit, terms), tuple(models), _rule(state, code, terms.kind))
        for unit in units_in(state, terms)
        for code, models in _breaches(state, unit, terms, everyone)
        if models
    ]


def _in_area(base: Base, area: Area, layout: Layout) -> bool:
    beside = wholly_within if area.wholly else within
    strips = [edge_strip(layout, edge, area.depth) for edge in area.edges]
    return (
        (area.zone is None or wholly_within(base, area.zone))
        and (area.near is None or within(base, area.near))
        and (not strips or any(beside(base, strip) for strip in strips))
    )


def _breaches(
    state: BattleState, unit: BattleUnit, terms: Terms, everyone: dict[str, Base]
) -> _Breaches:
    before = unit.bases
    after = {model.id: everyone[model.id] for model in unit.living if model.id in everyone}
    set_up = terms.kind in SET_UPS
    moved = {k: b for k, b in after.items() if k in terms.models and (set_up or b != before[k])}
    yield "unplaced", [m.id for m in unit.living if m.id in terms.models and m.id not in after]
    yield "off-table", [key for key, base in moved.items() if not on_table(base, state.layout)]
    near = around(moved.values(), everyone.values(), 0)
    yield "overlap", [key for key, base in moved.items() if _overlaps(base, near)]
    ground = ground_for(state, unit, terms, {})
    shunned = around(after.values(), ground.enemies, terms.area.clear)
    judged = after if terms.kind is MoveKind.FALL_BACK else moved
    close = [key for key, base in judged.items() if any_within([base], shunned, terms.area.clear)]
    yield "too-close", close
    if terms.kind is MoveKind.RETURN:
        mates = [base for key, base in after.items() if key not in moved]
        yield "coherency", [k for k in moved if not any_within([moved[k]], mates, COHERENCY)]
    elif moved:
        keys = list(after)
        yield "coherency", [keys[n] for stray in groups([*after.values()])[1:] for n in stray]
    if not set_up:
        clear = [key for key in moved if key not in close]
        yield from _of_a_move(state, unit, terms, ground, after, clear)
        return
    yield "area", [key for key, b in moved.items() if not _in_area(b, terms.area, state.layout)]
    if unit.sentry and terms.area.apart:
        others = [b for k, b in everyone.items() if k not in after and state.unit_of(k).sentry]
        apart = terms.area.apart
        yield "apart", [k for k in moved if not all(at_least(moved[k], b, apart) for b in others)]


def _overlaps(base: Base, everyone: list[Base]) -> bool:
    """``everyone`` includes that very base."""
    return any(other is not base and overlap(base, other) for other in around([base], everyone, 0))


def _of_a_move(
    state: BattleState,
    unit: BattleUnit,
    terms: Terms,
    ground: Ground,
    after: dict[str, Base],
    moved: list[str],
) -> _Breaches:
    before, ends = unit.bases, {key: base.centre for key, base in after.items()}
    far = [k for k in after if squared(before[k].centre, ends[k]) > terms.reach[k] ** 2]
    yield "too-far", [key for key in far if key != state.carrier]
    yield "carrier-too-far", [key for key in far if key == state.carrier]
    # Models that move at the same time make way for each other.
    together = set(standing(units_in(state, terms)).values())
    ground = ground.around(before.values(), max(terms.reach.values(), default=0))
    ground = replace(ground, models=tuple(m for m in ground.models if m not in together))
    own = movers(unit, terms)
    yield "blocked", [k for k in moved if k not in far and not route(own[k], ends[k], ground)]
    if (hasty := touching(state, unit, ends)) and not takers(state, unit, terms, ends):
        yield "hasty-pick-up", [key for key in hasty if key not in far]
    if terms.kind is MoveKind.CHARGE:
        targets = list(standing(state.units[key] for key in terms.targets).values())
        yield "short", [] if any_within(after.values(), targets, ENGAGEMENT) else list(after)
    if terms.kind in CLOSING_MOVES:
        foes = enemies_of(state, unit)
        yield "not-closer", [key for key in moved if not _closer(before[key], after[key], foes)]


def _closer(before: Base, after: Base, foes: list[Base]) -> bool:
    return bool(foes) and closest_gap([after], foes) < closest_gap([before], foes)


def _reason(code: str, unit: BattleUnit, terms: Terms) -> str:
    return {
        "unplaced": _("%(unit)s: a model has no position."),
        "off-table": _("%(unit)s: a base is over the table's edge."),
        "overlap": _("%(unit)s: a base overlaps another."),
        "too-close": _("%(unit)s: a model is within %(clear)s″ of an enemy that it must avoid."),
        "coherency": _("%(unit)s: its models must form one group, with gaps of 2″ at most."),
        "area": _("%(unit)s: a model is outside the area in which it may be set up."),
        "apart": _("%(unit)s: sentries are set up at least 6″ apart."),
        "too-far": _("%(unit)s: a model goes further than it may."),
        "carrier-too-far": _("%(unit)s: the carrier goes further than it may, 9″ at the most."),
        "blocked": _("%(unit)s: a model cannot get there without going through others."),
        "hasty-pick-up": _("%(unit)s: whoever reaches the Cache moves 9″ at most in that phase."),
        "short": _("%(unit)s: a charge must end within 1″ of a target."),
        "not-closer": _("%(unit)s: each model that moves must end closer to the enemy."),
    }[code] % {"unit": unit.name, "clear": terms.area.clear // INCH}


def _rule(state: BattleState, code: str, kind: MoveKind) -> str:
    if code in ("carrier-too-far", "hasty-pick-up"):
        return "carrying-the-cache"
    return rule_of(state, kind)


def rule_of(state: BattleState, kind: MoveKind) -> str:
    """The entry of the rules reference that explains a placement of that kind."""
    if kind is MoveKind.RETURN:
        return "abilities"
    if kind in SET_UPS:
        return mission(state).entry
    return {
        MoveKind.PATROL: "sentries",
        MoveKind.CHARGE: "charge",
        MoveKind.INTERVENTION: "charge",
        MoveKind.PILE_IN: "fight",
        MoveKind.CONSOLIDATION: "fight",
    }.get(kind, "movement")
