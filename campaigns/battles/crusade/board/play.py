"""What a tap on the board means, and which panel goes with the choice that it leads to."""

from itertools import product
from random import Random
from typing import Any

from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _

from campaigns.battles.crusade import forces
from campaigns.battles.crusade.board import aiming, moving, tokens
from campaigns.battles.crusade.board.choice import choice, link, read_door, read_square, written
from campaigns.battles.crusade.board.scene import (
    Piece,
    Scene,
    drawn,
    name_of,
    piece_at,
    pieces_of,
    plan_of,
    size_of,
    squares_of,
)
from campaigns.battles.records import encode
from rules.crusade.battle import commands as cmd
from rules.crusade.battle import overview, plans
from rules.crusade.battle.board import automatic
from rules.crusade.battle.board import overview as board
from rules.crusade.battle.board.commands import MoveBlip, OpenDoor, StandDown, Turn
from rules.crusade.battle.state import BattleState, Figure
from rules.crusade.board.layout import door_squares
from rules.crusade.board.plan import Square
from rules.crusade.lineup import ALIEN
from rules.drawing import overlays
from rules.engine.questions import Choice, Pick, Question

_TOKEN_PANELS = {
    "lay": ("tokens", tokens.lay_panel),
    "reinforce": ("tokens", tokens.reinforce_panel),
    "scanner": ("scanner", tokens.scanner_panel),
}


def panel(state: BattleState, chosen: QueryDict) -> tuple[str, dict[str, Any]]:
    """The name of a template in ``battles/crusade/``, and its context, which has a ``scene``."""
    scan = board.scan_due(state)
    name = "lay" if scan and scan.ready and not chosen else chosen.get("panel", "")
    if name in _TOKEN_PANELS:
        template, build = _TOKEN_PANELS[name]
        if found := build(state, chosen):
            return f"board/{template}", found
    if square := read_square(chosen.get("tap")):
        chosen = _after_tap(state, chosen, square)
    standing = pieces_of(state)
    piece, target = standing.get(chosen.get("figure", "")), standing.get(chosen.get("target", ""))
    if piece is None:
        return "board/turn", _turn_panel(state)
    if isinstance(piece, Figure):
        if isinstance(target, Figure) and target is not piece:
            return "board/attack", aiming.attack_panel(state, piece, target, chosen)
        for weapon in plans.weapons_of(state, piece) if "aiming" in chosen else ():
            if weapon.pattern.covers_squares and weapon.code == chosen.get("weapon"):
                at = read_square(chosen.get("square"))
                return "board/attack", aiming.area_panel(state, piece, weapon, at)
    if route := moving.route_panel(state, piece, chosen):
        return "board/route", route
    return "board/piece", moving.piece_panel(state, piece, chosen) | _scan(state)


def _after_tap(state: BattleState, chosen: QueryDict, square: Square) -> QueryDict:
    piece, tapped = pieces_of(state).get(chosen.get("figure", "")), piece_at(state, square)
    if piece is None or moving.side_of(piece) != state.turn:
        return choice(figure=tapped and tapped is not piece and tapped.id)
    weapon = chosen.get("weapon")
    if isinstance(piece, Figure) and isinstance(tapped, Figure) and tapped.side != piece.side:
        return choice(figure=piece.id, target=tapped.id, weapon=weapon)
    if "aiming" in chosen:
        return choice(figure=piece.id, weapon=weapon, aiming=1, square=written(square))
    place = _place_covering(state, piece, square)
    if tapped and place is None:
        return choice(figure=tapped is not piece and tapped.id)
    return choice(figure=piece.id, via=chosen.getlist("via"), to=written(place or square))


def _place_covering(state: BattleState, piece: Piece, square: Square) -> Square | None:
    """Where the piece can go so as to stand on a square. A large one has four ways to."""
    if size_of(piece) == 1:
        return None
    reach, (x, y) = board.destinations(state, piece.id), square
    places = (
        [square] if piece_at(state, square) else [square, (x - 1, y), (x, y - 1), (x - 1, y - 1)]
    )
    return next((each for each in places if each in reach), None)


def _turn_panel(state: BattleState) -> dict[str, Any]:
    actors = [
        forces.tile(each, link(figure=each.id), spent=not overview.abilities(state, each).anything)
        for each in state.on_board(state.turn)
    ]
    if state.turn == ALIEN:
        actors += [
            forces.Tile(name_of(each), "", (), link(figure=each.id), spent=each.finished)
            for each in state.board.blips.values()
        ]
    return {
        **_scan(state),
        "scene": Scene(tap="?"),
        "actors": actors,
        "squad": state.squads.get(state.turn),
        "scanner": tokens.scanner_panel(state, QueryDict()) is not None,
        "reserves": len(state.board.reserves),
    }


def _scan(state: BattleState) -> dict[str, Any]:
    scan = board.scan_due(state)
    return {"scan": scan, "stand_down": scan and encode(StandDown(scan.figure.id))}


def lay_automatically(state: BattleState, name: str) -> cmd.Command:
    hand = state.board.unlaid if name == "lay" else state.board.reserves
    if None in hand:
        raise ValidationError(_("That is for another player to do."))
    if name == "reinforce":
        command = automatic.reinforce(state)
        if not command.tokens:
            raise ValidationError(_("No reinforcement can come on now."))
        return command
    if board.scan_due(state) is None:
        raise ValidationError(_("No board is waiting to be scanned."))
    return automatic.lay_blips(state, Random())


def focus(state: BattleState, command: cmd.Command) -> dict[str, str]:
    """What stays selected after a command: its piece, while that has something left to do."""
    match command:
        case cmd.Move() | cmd.Fire() | cmd.Fight() | Turn():
            key = command.figure
        case MoveBlip():
            key = command.blip
        case OpenDoor():
            key = command.piece
        case _:
            return {}
    piece = pieces_of(state).get(key)
    if piece is None or state.over:
        return {}
    busy = board.steps_left(state, key) or (
        isinstance(piece, Figure) and aiming.offers(state, piece, Scene())["enemies"]
    )
    return {"figure": key} if busy else {}


def underway(state: BattleState, question: Question | None, _chosen: QueryDict) -> dict[str, Any]:
    """The board in the middle of a command. Options that lie on it can be tapped there."""
    if state.muster.mission is None:
        return {}
    scene, standing = Scene(), pieces_of(state)
    free = []
    which_board = question is not None and question.key.endswith(":board")
    boards = {str(index): area for index, area in enumerate(plan_of(state).boards) if which_board}
    for option in question.options if isinstance(question, Choice | Pick) else ():
        if area := boards.get(option.value):
            scene.whole = True
            scene.over.append(overlays.region(area, str(int(option.value) + 1)))
            squares = tuple(
                product(range(area.x, area.x + area.width), range(area.y, area.y + area.height))
            )
            scene.answers |= dict.fromkeys(squares, option.value)
        elif piece := standing.get(option.value):
            squares = squares_of(piece)
            scene.answers |= dict.fromkeys(squares, option.value)
            scene.over.append(overlays.target(squares[0], size=size_of(piece), key=option.value))
        elif door := read_door(option.value):
            squares = door_squares(door)
            scene.answers |= dict.fromkeys(squares, option.value)
            scene.over.append(overlays.target(min(squares), size=2, key=option.value))
        elif square := read_square(option.value):
            scene.answers[square] = option.value
            free.append(square)
    scene.under.append(overlays.shade("reach", free))
    scene.follow = next(iter(scene.answers), None)
    return {"board": drawn(state, scene), "answer_on_board": bool(scene.answers)}
