"""On a map: deployment, and the sentries' wandering. Each side places all of its models at once."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.klaisus.battle.checks import Act, ids
from rules.klaisus.battle.commands import Deploy
from rules.klaisus.battle.contact import judge_combats
from rules.klaisus.battle.missions import mission
from rules.klaisus.battle.placing import ask_places
from rules.klaisus.battle.state import MoveKind, Patrol
from rules.klaisus.battle.terms import Area, Terms, units_in
from rules.klaisus.layout import INCH
from rules.klaisus.muster import Side
from rules.klaisus.table.formations import SENTRY_SPACING


def deploy_armies(act: Act, command: Deploy) -> None:
    for side in Side:
        automatic = command.automatic and command.only in (None, side)
        area = mission(act.state).deployment_area(act.state, side)
        set_up(act, side, replace(area, apart=SENTRY_SPACING), automatic=automatic)


def set_up(act: Act, side: Side, area: Area, *, automatic: bool = False) -> None:
    """Finds a place for each of the side's models that is on the table and has none."""
    models = ids(m for unit in act.state.on_table(side) for m in unit.living if m.at is None)
    _place(act, Terms(kind=MoveKind.DEPLOYMENT, models=models, area=area), side, automatic)


def wander(act: Act, patrols: Sequence[Patrol]) -> None:
    for side in (Side.DEFENDER, Side.ATTACKER):
        reach = {
            model.id: patrol.inches * INCH
            for patrol in patrols
            if patrol.mover is side
            for model in act.state.units[patrol.sentry].living
        }
        _place(act, Terms(kind=MoveKind.PATROL, models=tuple(reach), reach=reach), side, False)


def _place(act: Act, terms: Terms, side: Side, automatic: bool) -> None:
    if act.state.on_map and terms.models:
        if placed := ask_places(act, terms, side, automatic=automatic):
            act.emit(placed)
        judge_combats(act, ids(units_in(act.state, terms)))
