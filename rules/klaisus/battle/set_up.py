"""On a map: deployment, and the sentries' wandering."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from rules.engine.words import gettext as _
from rules.klaisus.battle.checks import Act, ids
from rules.klaisus.battle.commands import Deploy
from rules.klaisus.battle.contact import judge_combats
from rules.klaisus.battle.faults import find_faults
from rules.klaisus.battle.placing import ask_places
from rules.klaisus.battle.state import BattleState, MoveKind, Patrol
from rules.klaisus.battle.suggestions import usual_formation
from rules.klaisus.battle.terms import Area, Terms, units_in
from rules.klaisus.layout import INCH, Circle, Rectangle
from rules.klaisus.missions import mission
from rules.klaisus.muster import Side
from rules.klaisus.table.formations import SENTRY_SPACING

_WIDENINGS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 48)
"""The inches by which a zone that is too small is widened, until the army fits."""


def deploy_armies(act: Act, command: Deploy) -> None:
    rules = mission(act.state)
    edge_is_open = rules.defender_picks_edge and command.edge is None
    if edge_is_open and (_is_automatic(command, Side.ATTACKER) or act.next_answered != "edge"):
        _deploy(act, command, Side.ATTACKER)
    rules.deploy(act, command)
    for side in Side:
        _deploy(act, command, side)


def set_up(act: Act, side: Side, area: Area) -> None:
    """Finds a place for each of the side's models that is on the table and has none."""
    _place(act, _unplaced(act.state, side, area), side)


def wander(act: Act, patrols: Sequence[Patrol]) -> None:
    """In the Defender's order. Sentries that follow each other with one winner move together."""
    moving = (patrol for patrol in patrols if patrol.mover)
    for side, run in groupby(moving, lambda patrol: patrol.mover):
        reach = {
            model.id: patrol.inches * INCH
            for patrol in run
            for model in act.state.units[patrol.sentry].living
        }
        if side:
            _place(act, Terms(kind=MoveKind.PATROL, models=tuple(reach), reach=reach), side)


def _is_automatic(command: Deploy, side: Side) -> bool:
    return command.automatic and command.only in (None, side)


def _deploy(act: Act, command: Deploy, side: Side) -> None:
    area = replace(mission(act.state).deployment_area(act.state, side), apart=SENTRY_SPACING)
    terms = _unplaced(act.state, side, area)
    if not (act.state.on_map and terms.models):
        return
    hint = ""
    if inches := _widening(act.state, terms):
        terms = replace(terms, area=_widened(area, inches * INCH))
        hint = _("The army is too large for its zone, which is widened by %(inches)d″.")
        hint %= {"inches": inches}
    _place(act, terms, side, automatic=_is_automatic(command, side), hint=hint)


def _unplaced(state: BattleState, side: Side, area: Area) -> Terms:
    models = ids(m for unit in state.on_table(side) for m in unit.living if m.at is None)
    return Terms(kind=MoveKind.DEPLOYMENT, models=models, area=area)


def _widening(state: BattleState, terms: Terms) -> int:
    """The least that lets the army fit. 0 if it fits already, or never does."""

    def fits(inches: int) -> bool:
        wider = replace(terms, area=_widened(terms.area, inches * INCH))
        return not find_faults(state, wider, usual_formation(state, wider))

    if fits(0) or not fits(_WIDENINGS[-1]):
        return 0
    return next(filter(fits, _WIDENINGS))


def _widened(area: Area, by: int) -> Area:
    zone = area.zone
    if isinstance(zone, Circle):
        zone = Circle(zone.centre, zone.radius + by)
    elif zone:
        zone = Rectangle(zone.x - by, zone.y - by, zone.width + 2 * by, zone.height + 2 * by)
    return replace(area, zone=zone, depth=area.depth + by)


def _place(act: Act, terms: Terms, side: Side, *, automatic: bool = False, hint: str = "") -> None:
    if act.state.on_map and terms.models:
        if placed := ask_places(act, terms, side, automatic=automatic, hint=hint):
            act.emit(placed)
        judge_combats(act, ids(units_in(act.state, terms)))
