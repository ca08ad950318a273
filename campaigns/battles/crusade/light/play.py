"""Which of the light mode's panels to show, and which one follows a command."""

from typing import Any

from django.http import QueryDict

from campaigns.battles.crusade.light import card, marks, sheet
from campaigns.battles.crusade.light.ticks import Ticks
from rules.crusade.battle.commands import Command, Fire, MarkAttack
from rules.crusade.battle.light.forecast import return_shot, spreads
from rules.crusade.battle.state import BattleState, Figure


def panel(state: BattleState, chosen: QueryDict) -> tuple[str, dict[str, Any]]:
    name, side = chosen.get("panel"), chosen.get("side", "")
    figure, target = _named(state, chosen.get("figure")), _named(state, chosen.get("target"))
    if name == "attack" and figure and figure.on_board and not state.over:
        opposed = target and target.on_board and target.side != figure.side
        if (opposed or "target" not in chosen) and (
            shown := card.panel(Ticks(state, figure, target, chosen))
        ):
            return "light/card", shown
    if name == "mark" and figure:
        return "light/figure", marks.figure_panel(state, figure)
    if name == "squad" and side in state.squads:
        return "light/squad", marks.squad_panel(state, side)
    if state.over:
        return "", {"tallies": sheet.blocks(state, tappable=True), "panel": "", "stay": False}
    return "light/sheet", sheet.panel(state) | {"stay": False}


def _named(state: BattleState, key: str | None) -> Figure | None:
    figure = state.figures.get(key or "")
    return figure if figure and (figure.stand_in or not figure.alien) else None


def focus(state: BattleState, command: Command) -> dict[str, str]:
    """After a shot's outcome: the card of its return shot, or a marine who may have killed more."""
    if state.over or not (isinstance(command, MarkAttack) and isinstance(command.attack, Fire)):
        return {}
    shot = command.attack
    if not {shot.figure, shot.target} <= state.figures.keys():
        return {}
    if reply := return_shot(state, shot):
        return {"panel": "attack", "figure": reply.figure, "target": shot.figure, "tick": "back"}
    if spreads(shot) and not state.figures[shot.figure].alien:
        return {"panel": "mark", "figure": shot.figure}
    return {}
