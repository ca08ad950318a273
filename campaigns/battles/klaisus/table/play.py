"""What the table adds to the Klaisus screen, between commands and in the middle of one."""

from typing import Any

from django.http import QueryDict

from campaigns.battles.klaisus.forces import unit_link
from campaigns.battles.klaisus.situation import situation
from campaigns.battles.klaisus.table import corrections, placing, selection
from campaigns.battles.klaisus.table.scene import Scene
from rules.drawing.table import Taps
from rules.engine.questions import Place, Question
from rules.klaisus.battle import overview
from rules.klaisus.battle.state import BattleState
from rules.klaisus.phases import Phase


def scene_of(state: BattleState, chosen: QueryDict | None) -> Scene:
    """A tap selects any unit. With nothing chosen, one that may move can be dragged at once."""
    scene = Scene(state)
    if chosen is None or state.over:
        return scene
    movers = overview.can_act(state) if state.phase is Phase.MOVEMENT else ()
    draggable = {unit.id for unit in movers}
    for unit in state.units.values():
        scene.taps[unit.id] = Taps(unit_link(state, unit), "unit" if unit.id in draggable else "")
    return scene


def panel(scene: Scene, chosen: QueryDict) -> tuple[str, dict[str, Any]] | None:
    """The panel that works with the table, if that is what was chosen."""
    state, name, key = scene.state, chosen.get("panel"), chosen.get("unit", "")
    if name == "places" and (start := corrections.movable(state, key)):
        scene.taps.clear()
        return "klaisus/table/correction", corrections.panel(scene, start, chosen)
    unit = state.units.get(key)
    if unit is None or not scene.standing(unit):
        return None
    if name == "select":
        return "klaisus/table/selection", selection.panel(scene, unit, chosen)
    scene.select(unit)
    return None


def underway(state: BattleState, question: Question | None, data: QueryDict) -> dict[str, Any]:
    if not state.on_map:
        return {}
    scene = Scene(state)
    if not isinstance(question, Place):
        return {"table": scene.picture}
    # The sentries are moved in a turn that the command under way has only just begun.
    return {**situation(state), "table": scene.picture, **placing.sketch(scene, question, data)}
