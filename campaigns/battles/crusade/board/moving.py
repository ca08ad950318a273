"""A selected figure or blip: where it can go, what it sees, and the move being planned."""

from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.battles.crusade import forces
from campaigns.battles.crusade.attacks import Toggle
from campaigns.battles.crusade.board import aiming
from campaigns.battles.crusade.board.choice import link, read_square, read_squares, written
from campaigns.battles.crusade.board.scene import (
    Piece,
    Scene,
    faces,
    ghost,
    name_of,
    place_of,
    size_of,
)
from campaigns.battles.records import encode
from rules.crusade.battle import overview
from rules.crusade.battle.board import overview as board
from rules.crusade.battle.board.commands import OpenDoor, Turn
from rules.crusade.battle.board.positions import own_claw
from rules.crusade.battle.commands import Dock
from rules.crusade.battle.state import BattleState, Figure
from rules.crusade.board.plan import Facing
from rules.crusade.lineup import ALIEN
from rules.drawing import overlays

MAX_WAYPOINTS = 16


def facing_labels() -> dict[Facing, str]:
    """The label of each facing, in the order of the arrows on the screen."""
    return {
        Facing.WEST: _("Face west"),
        Facing.NORTH: _("Face north"),
        Facing.SOUTH: _("Face south"),
        Facing.EAST: _("Face east"),
    }


def side_of(piece: Piece) -> str:
    return piece.side if isinstance(piece, Figure) else ALIEN


def piece_panel(state: BattleState, piece: Piece, chosen: QueryDict) -> dict[str, Any]:
    playing = side_of(piece) == state.turn
    reach = board.destinations(state, piece.id) if playing else {}
    scene = Scene([piece.id], follow=place_of(piece), tap=link(figure=piece.id))
    panel: dict[str, Any] = {
        "scene": scene,
        "piece": piece,
        "name": name_of(piece),
        "side": side_of(piece),
        "livery": forces.livery_of(state, side_of(piece)),
        "steps": board.steps_left(state, piece.id) if reach else 0,
        "missed": "to" in chosen,
        "doors": [encode(OpenDoor(piece.id, door)) for door in board.doors_at(state, piece.id)],
    }
    if isinstance(piece, Figure):
        scene.under.append(overlays.shade("sight", board.view(state, piece.id)))
        panel |= {
            "figure": piece,
            "tile": forces.tile(piece),
            "armour": overview.armour_of(state, piece),
            "able": overview.abilities(state, piece),
        }
        if playing:
            panel |= aiming.offers(state, piece, scene)
        if playing and piece.square in own_claw(state, piece.side):
            panel["dock"] = encode(Dock(piece.id))
        if playing and faces(state, piece) and not piece.activity.finished:
            panel["turns"] = [
                (facing, label, encode(Turn(piece.id, facing)), facing is piece.facing)
                for facing, label in facing_labels().items()
            ]
    scene.under.append(overlays.shade("reach", reach))
    return panel


def route_panel(state: BattleState, piece: Piece, chosen: QueryDict) -> dict[str, Any] | None:
    """None if no legal move leads through the waypoints to the square."""
    end, waypoints = read_square(chosen.get("to")), chosen.getlist("via")[:MAX_WAYPOINTS]
    route = board.route(state, piece.id, [*read_squares(waypoints), end]) if end else None
    if end is None or route is None or not route.path:
        return None
    turning = faces(state, piece) and not route.docks
    asked = next((each for each in Facing if each == chosen.get("facing")), None)
    facing = (asked or route.facing) if turning else None
    left = board.steps_left(state, piece.id) - len(route.path)
    pinned = "pinned" in chosen
    so_far = {"figure": piece.id, "via": waypoints}
    through = {"figure": piece.id, "via": [*waypoints, written(end)]}
    risky = [route.path[step] for step in route.spotted]
    scene = Scene(
        [piece.id],
        under=[overlays.shade("reach", board.destinations(state, piece.id))],
        over=[
            overlays.route([place_of(piece), *route.path], risky, size_of(piece)),
            ghost(state, piece, end, facing),
            *(overlays.cursor(square) for square in read_squares(waypoints)),
        ],
        follow=end,
        tap=link(**(through if pinned else so_far)),
    )
    watchers = dict.fromkeys(each for seeing in route.spotted.values() for each in seeing)
    count = len(route.path)
    return {
        "scene": scene,
        "name": name_of(piece),
        "livery": forces.livery_of(state, side_of(piece)),
        "length": ngettext("%(count)d square", "%(count)d squares", count) % {"count": count},
        "route": route,
        "watchers": ", ".join(state.figures[each].label for each in watchers),
        "first_seen": min(route.spotted, default=0) + 1,
        "facings": [
            (each, Toggle(label, link(**so_far, to=written(end), facing=each), each is facing))
            for each, label in facing_labels().items()
            if turning
        ],
        "pinned": pinned,
        "pin": link(**so_far, to=written(end), pinned=1) if left and not pinned else "",
        "straighten": link(figure=piece.id, to=written(end)) if waypoints else "",
        "back": link(figure=piece.id),
        "confirm": encode(board.move_command(state, piece.id, route.path, facing)),
        "confirm_label": _("Dock") if route.docks else _("Move here"),
    }
