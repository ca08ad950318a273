"""The sides and their figures, as the screen shows them."""

from dataclasses import dataclass
from urllib.parse import quote

from django.utils.translation import gettext as _

from campaigns.battles.records import encode
from rules.crusade.battle import overview
from rules.crusade.battle.commands import Move
from rules.crusade.battle.game import report
from rules.crusade.battle.state import BattleState, Figure, Status
from rules.crusade.scoring import Score, scores
from rules.drawing import liveries
from rules.drawing.liveries import Livery


@dataclass(frozen=True)
class Side:
    key: str
    label: str
    livery: Livery
    score: Score
    playing: bool


@dataclass(frozen=True)
class Tile:
    """A figure to tap."""

    label: str
    detail: str
    marks: tuple[tuple[str, str], ...]
    """An icon and a word for each thing worth remembering about it."""
    link: str = ""
    move: str = ""
    """The command that moves it, if it may move."""
    spent: bool = False


def sides(state: BattleState) -> list[Side]:
    return [
        Side(key, state.side_label(key), livery_of(state, key), score, key == state.turn)
        for key, score in scores(state.muster, report(state), ended=state.over).items()
    ]


def livery_of(state: BattleState, side: str) -> Livery:
    return liveries.of_muster(state.muster)[side]


def tile(figure: Figure, link: str = "", *, spent: bool = False) -> Tile:
    return Tile(figure.label, _detail(figure), _marks(figure), link, spent=spent)


def actor(state: BattleState, figure: Figure) -> Tile:
    """The tile of a figure of the side that is playing."""
    able = overview.abilities(state, figure)
    move = encode(Move(figure.id)) if able.move else ""
    link = f"?figure={quote(figure.id)}"
    return Tile(figure.label, _detail(figure), _marks(figure), link, move, not able.anything)


def force(state: BattleState, side: str, *, tappable: bool) -> list[Tile]:
    """The tiles of a side's figures, without dead aliens."""
    return [
        tile(figure, f"?figure={quote(figure.id)}" if tappable and figure.on_board else "")
        for figure in state.figures_of(side)
        if figure.on_board or not figure.alien
    ]


def _detail(figure: Figure) -> str:
    if figure.alien:
        return ""
    weapon = figure.weapons[0].label if figure.weapons else ""
    return " · ".join(filter(None, (weapon, figure.skill.label if figure.skill else "")))


def _marks(figure: Figure) -> tuple[tuple[str, str], ...]:
    if figure.status is Status.DOCKED:
        return (("door", _("Docked")),)
    if figure.status is Status.REMOVED:
        return (("cross", _("Taken off")),)
    if not figure.on_board:
        return (("skull", _("Lost")),)
    done, marks = figure.activity, []
    if (most := figure.kind.life) > 1:
        marks.append(("heart", _("%(life)d/%(most)d LP") % {"life": figure.life, "most": most}))
    if done.moves:
        marks.append(("move", _("Halted") if done.halted else _("Has moved")))
    if done.shots:
        marks.append(("target", _("Has fired")))
    if done.fights:
        marks.append(("sword", _("Has fought")))
    if done.waiting:
        marks.append(("info", _("Acts next turn")))
    if figure.on_watch:
        marks.append(("eye", _("On watch")))
    return tuple(marks)
