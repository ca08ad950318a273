"""Small state updates that the events share."""

from typing import Any, TypeVar

from msgspec.structs import replace

from rules.crusade.battle.state import BattleState, Figure

T = TypeVar("T")


def activate(state: BattleState, side: str, acting: tuple[str, ...]) -> BattleState:
    """These figures or blips act, so those of their side that had begun have finished."""
    changed = []
    for figure in state.on_board(side):
        finished = figure.id not in acting and figure.activity.begun
        if finished != figure.activity.finished:
            changed.append(replace(figure, activity=replace(figure.activity, finished=finished)))
    if any(blip.steps for blip in state.board.blips.values()):
        blips = {
            key: replace(blip, finished=key not in acting and blip.steps > 0)
            for key, blip in state.board.blips.items()
        }
        state = replace(state, board=replace(state.board, blips=blips))
    return with_figures(state, *changed)


def with_figures(state: BattleState, *figures: Figure) -> BattleState:
    return replace(state, figures=state.figures | {figure.id: figure for figure in figures})


def with_figure(state: BattleState, figure: str, **changes: Any) -> BattleState:
    return with_figures(state, replace(state.figures[figure], **changes))


def with_activity(state: BattleState, figure: str, **changes: Any) -> BattleState:
    """The light mode keeps no count of what a figure has done."""
    if state.light:
        return state
    return with_figure(state, figure, activity=replace(state.figures[figure].activity, **changes))


def with_squad(state: BattleState, side: str, **changes: Any) -> BattleState:
    return replace(state, squads=state.squads | {side: replace(state.squads[side], **changes)})


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    if item not in items:
        return items
    index = items.index(item)
    return items[:index] + items[index + 1 :]
