"""The app's steps on the table: where each model came from, and which unit attacked which."""

from collections.abc import Iterator
from typing import Any

from django.utils.safestring import mark_safe

from campaigns.battles.games import AppPlay, AppTurnDisplay
from campaigns.battles.klaisus.table.scene import Scene
from rules.drawing import table as draw
from rules.drawing.svg import path
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.state import BattleState
from rules.klaisus.layout import Circle, Point
from rules.klaisus.muster import Side

Mark = tuple[str, Point]
"""Some SVG, and the point that it is about."""


def draw_marks(context: dict[str, Any], play: AppPlay[BattleState]) -> dict[str, Any]:
    marks = [*_moves(play), *(_attacks(play) if play.is_latest_step else ())]
    if not marks:
        return {}
    picture, svg = context["table"](), "".join(svg for svg, _point in marks)
    picture = picture._replace(svg=picture.svg + mark_safe(f'<g class="app-play">{svg}</g>'))
    at = marks[-1][1]
    return {"table": picture._replace(follow=f"{at.x},{at.y}") if play.is_latest_step else picture}


def _moves(play: AppPlay[BattleState]) -> Iterator[Mark]:
    before, after = Scene(play.before), Scene(play.after)
    for key, unit in play.after.units.items():
        earlier = play.before.units.get(key)
        was = {model.id: at for model, at in before.standing(earlier)} if earlier else {}
        moved = [(was.get(one.id), at) for one, at in after.standing(unit) if was.get(one.id) != at]
        if moved and (was or play.is_latest_step):
            trails = draw.trails((start, end) for start, end in moved if start)
            outline = draw.region("selected", after.circles(unit)) if play.is_latest_step else ""
            yield trails + outline, draw.middle([end for _start, end in moved])


def _attacks(play: AppPlay[BattleState]) -> Iterator[Mark]:
    pairs = ((one.unit, one.target) for one in play.events if isinstance(one, ev.Attacked))
    for unit, target in dict.fromkeys(pairs):
        own, struck = _circles(play.after, unit), _circles(play.before, target)
        if own and struck:
            start, end = (draw.middle([one.centre for one in each]) for each in (own, struck))
            line = path("app-play-shot", f"M{start.x} {start.y}L{end.x} {end.y}")
            yield line + draw.region("target", struck), end
    for event in play.events:
        if isinstance(event, ev.MortallyWounded) and (struck := _circles(play.before, event.unit)):
            yield draw.region("target", struck), draw.middle([one.centre for one in struck])


def _circles(state: BattleState, unit: str) -> list[Circle]:
    return Scene(state).circles(state.units[unit]) if unit in state.units else []


def _is_minor(command: object) -> bool:
    stays = isinstance(command, cmd.Move) and not command.places
    return stays or isinstance(command, cmd.EndPhase | cmd.OfferReroll)


def _is_casualty(event: object) -> bool:
    if isinstance(event, ev.MoraleTaken):
        return bool(event.fled)
    return isinstance(event, ev.Damaged | ev.ModelCorrected)


APP_TURN: AppTurnDisplay[BattleState] = AppTurnDisplay(
    side_name=lambda _state, side: Side(side).label,
    is_minor=_is_minor,
    draw_marks=draw_marks,
    is_casualty=_is_casualty,
    turn_begun=lambda event: event.side if isinstance(event, ev.TurnBegan) else None,
    allowed_panels=frozenset(
        {"mission", "points", "concede", "verdict", "amount", "carrier", "alarm"}
        | {"model", "position", "places"}
    ),
)
