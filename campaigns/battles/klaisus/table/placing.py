"""Setting up or moving models: the legal area, the draft, and what is wrong with it."""

from collections.abc import Iterator
from typing import Any

from django.http import QueryDict
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaigns.battles.klaisus.forces import emblem
from campaigns.battles.klaisus.table.drafts import Draft, read_draft, unit_of, units_of
from campaigns.battles.klaisus.table.scene import Scene
from rules.drawing import table as draw
from rules.engine.questions import Place
from rules.klaisus.battle import placing
from rules.klaisus.battle.sentries import spotting_range
from rules.klaisus.battle.state import BattleState, BattleUnit
from rules.klaisus.battle.table.measured import MeasuredGeometry
from rules.klaisus.battle.table.overview import spotting_circles
from rules.klaisus.battle.terms import Terms, ground_for, movers, radius
from rules.klaisus.layout import Circle, Point, Rectangle, inches
from rules.klaisus.muster import Side
from rules.klaisus.table.ground import Places
from rules.klaisus.table.paths import path_length
from rules.klaisus.table.routes import route
from rules.klaisus.table.zones import edge_strip, whole_table


def sketch(scene: Scene, question: Place, data: QueryDict) -> dict[str, Any]:
    """Draws the draft on the scene. It starts from the question's likely answer."""
    state, terms = scene.state, placing.terms_of(question)

    def send(to: Point, unit: str, places: Places) -> Places:
        return placing.suggest(state, question, to, unit, places)

    start = placing.places_of(question, question.likely)
    draft = read_draft(data, start, state.layout, send)
    faults = placing.faults(state, question, draft.places)
    unit, units = state.units[draft.unit], units_of(start)
    scene.places = draft.places
    scene.under += _legal_area(scene, terms, draft)
    scene.under.append(draw.region("spotting", spotting_circles(state, unit)))
    scene.faulty = {model for fault in faults for model in fault.models}
    scene.close = bool(terms.reach) and len(units) == 1
    show(scene, draft)
    for other in units:
        if other != unit.id:
            link = "?" + urlencode({"places": draft.text, "moving": other})
            scene.taps[other] = draw.Taps(link=link, drag="unit")
    return {
        "draft": draft,
        "movers": sendable(state, draft),
        "several": len(units) > 1,
        "distance": _distance(scene, terms, draft) if terms.reach else "",
        "spotted": _spotted(scene, unit),
        "faults": list(dict.fromkeys(fault.reason for fault in faults)),
    }


def show(scene: Scene, draft: Draft) -> None:
    """Puts the models where the draft has them, ready to be dragged."""
    scene.places = draft.places
    scene.taps[draft.unit] = draw.Taps(drag="model" if draft.touched else "unit")
    if unit := scene.state.units.get(draft.unit):
        scene.select(unit)


def sendable(state: BattleState, draft: Draft) -> list[tuple[str, str]]:
    """What a tap can send: any of the units, or one model of the unit in hand."""
    units = [state.units[key] for key in units_of(draft.places)]
    models = [model for model in draft.places if unit_of(model) == draft.unit]
    alone = _("Only %(model)s")
    return [
        *((unit.id, f"{emblem(unit)} · {unit.name}") for unit in units),
        *((key, alone % {"model": state.model_name(key)}) for key in models if len(models) > 1),
    ]


def _legal_area(scene: Scene, terms: Terms, draft: Draft) -> Iterator[str]:
    """Where bases may lie. The engine has the last word, for instance on the way there."""
    state, area = scene.state, terms.area
    unit = state.units[draft.unit]
    models = [model for model in unit.living if draft.moving in (unit.id, model.id)]
    overhang = 2 * min(radius(unit, model) for model in models)
    shapes: list[Circle | Rectangle]
    if terms.reach:
        shapes = [
            Circle(model.at, terms.reach[model.id] + radius(unit, model))
            for model in models
            if model.at and model.id in terms.reach
        ]
    elif area.near:
        shapes = [Circle(area.near.centre, area.near.radius + overhang)]
    else:
        depth = area.depth if area.wholly else area.depth + overhang
        strips = [edge_strip(state.layout, edge, depth) for edge in area.edges]
        shapes = [*strips] or [whole_table(state.layout)]
    yield draw.region("legal", shapes, inside=area.zone)
    enemies = [foe for foe in state.on_table(unit.side.other) if foe.id not in terms.targets]
    if area.clear:
        barred = (circle for foe in enemies for circle in scene.circles(foe, area.clear))
        yield draw.region("barred", barred)
    if area.apart and unit.sentry:
        posted = (one for one in state.units.values() if one.sentry and one is not unit)
        yield draw.region("barred", (c for one in posted for c in scene.circles(one, area.apart)))
    for target in terms.targets:
        yield draw.region("target", scene.circles(state.units[target]))


def _spotted(scene: Scene, unit: BattleUnit) -> bool:
    """Whether the sentries, as they now stand, would spot the unit where it is drafted."""
    state = scene.state
    if unit.side is not Side.ATTACKER or not state.quiet:
        return False
    there = replace(scene.proposed(unit), in_reserve=False)
    table = MeasuredGeometry(replace(state, units=state.units | {unit.id: there}))
    return table.spotted({unit.id: spotting_range(unit)}) is not None


def _distance(scene: Scene, terms: Terms, draft: Draft) -> str:
    """Draws the trails, and words the longest move in the unit."""
    state, unit = scene.state, scene.state.units[draft.unit]
    starts = {key: at for key in terms.reach if (at := state.model(key).at)}
    moved = {key: at for key, at in starts.items() if draft.places.get(key, at) != at}
    left = (Circle(at, radius(state.unit_of(key), state.model(key))) for key, at in moved.items())
    scene.under.append(draw.region("origin", left))
    own, ground = movers(unit, terms), ground_for(state, unit, terms, draft.places)
    ways = {key: (at, draft.places[key]) for key, at in moved.items()}
    routes = {
        key: (key in own and route(own[key], way[-1], ground)) or way for key, way in ways.items()
    }
    scene.under.append(draw.trails(routes.values()))
    length, most = max((path_length(routes[k]) if k in routes else 0, terms.reach[k]) for k in own)
    words = _("%(moved)s of %(most)s") % {"moved": inches(length), "most": inches(most)}
    if length:
        scene.caption(unit, words)
    return words
