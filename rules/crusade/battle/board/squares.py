"""Asking for a square, and checking one that a command names."""

from collections.abc import Sequence

from rules.crusade.battle.board.positions import layout, name_of, taken
from rules.crusade.battle.checks import Act
from rules.crusade.board.paths import can_stand
from rules.crusade.board.plan import Square
from rules.engine.questions import Choice, Option
from rules.engine.words import gettext as _


def choose_square(
    act: Act, key: str, player: str, prompt: str, squares: Sequence[Square], rule: str = ""
) -> Square:
    """Ask a player for one of these squares. The first is preselected."""
    by_name = {name_of(square): square for square in squares}
    label = _("Column %(column)d, row %(row)d")
    question = Choice(
        key=key,
        player=player,
        prompt=prompt,
        rule=rule,
        options=tuple(
            Option(name, label % {"column": x + 1, "row": y + 1})
            for name, (x, y) in by_name.items()
        ),
        likely=name_of(squares[0]),
    )
    return by_name[act.choose(question)]


def free_square(act: Act, square: Square | None, *, big: bool = False, piece: str = "") -> Square:
    """Refuse a square that is taken or outside the hulk. The referee cannot overrule this."""
    if square is None:
        act.impossible("no-square", _("Choose a square on the board."))
    if not can_stand(layout(act.state), square, taken(act.state, [piece]), big=big):
        act.impossible("no-room", _("There is no room on that square."), "moving")
    return square
