"""The words that tell a player which dice to roll, and what to read from them."""

from collections.abc import Callable, Sequence
from itertools import groupby

from rules.engine.dice import Die
from rules.engine.questions import Shown
from rules.engine.words import gettext as _
from rules.engine.words import ngettext
from rules.klaisus.amounts import D3
from rules.klaisus.attacks import Need

_TWO_DICE = range(2, 13)


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def terms(*parts: str) -> str:
    """The figures that a roll's need comes from, as one sentence."""
    return " · ".join(filter(None, parts)) + "."


def modifier(change: int) -> str:
    return _("modifier %(change)s") % {"change": f"{change:+}"} if change else ""


def roll(dice: Sequence[Die]) -> str:
    if len(set(dice)) > 1:
        return sentences(*(roll([die] * len(list(run))) for die, run in groupby(dice)))
    if D3 in dice:
        text = ngettext(
            "Roll %(count)d D3 (a die halved, rounded up).",
            "Roll %(count)d D3 (each die halved, rounded up).",
            len(dice),
        )
    else:
        text = ngettext("Roll %(count)d die.", "Roll %(count)d dice.", len(dice))
    return text % {"count": len(dice)}


def roll_again(dice: Sequence[Shown]) -> str:
    text = ngettext(
        "Re-roll %(count)d die: the %(faces)s.", "Re-roll %(count)d dice: %(faces)s.", len(dice)
    )
    if dice[0].die == D3:
        text = _("Re-roll %(count)d D3 (a die halved, rounded up): the %(faces)s.")
    return text % {"count": len(dice), "faces": ", ".join(str(each.face) for each in dice)}


def count(size: int, need: Need) -> str:
    """What to count in a pool, after any re-roll."""
    figures = {"face": need.face, "most": need.reroll_up_to}
    again = ""
    if need.reroll_up_to == 1:
        again = _("Re-roll any 1 once.")
    elif need.reroll_up_to:
        again = _("Re-roll any %(most)d or less once.") % figures
    if size == 1:
        return sentences(again, _("Tap 1 if it is %(face)d+, or else 0.") % figures)
    return sentences(again, _("How many are %(face)d+?") % figures)


def second_count(size: int, lowest: int, highest: int) -> str:
    """Asks for the successes that show some faces."""
    text = _("How many of those %(count)d dice show %(faces)s?")
    if size == 1:
        text = _("Does that die show %(faces)s? Tap 1 if so, or else 0.")
    return text % {"count": size, "faces": faces_shown(lowest, highest)}


def faces_shown(lowest: int, highest: int) -> str:
    return str(lowest) if lowest == highest else f"{lowest}–{highest}"


def read_faces(size: int) -> str:
    return _("What does it show?") if size == 1 else _("What does each show?")


def total_needed(succeeds: Callable[[int], bool]) -> str:
    """The lowest total of two dice that succeeds."""
    lowest = next(filter(succeeds, _TWO_DICE), None)
    if lowest is None:
        return _("No total is enough.")
    if lowest == _TWO_DICE[0]:
        return _("Any total is enough.")
    return _("It takes a total of %(total)d or more.") % {"total": lowest}


def added(plus: int) -> str:
    return _("Give the dice alone: the app adds %(plus)s.") % {"plus": f"{plus:+}"} if plus else ""


def ability_reroll() -> str:
    return _("An ability grants the re-roll.")


def one_off_reroll() -> str:
    return _("This is the one die that you chose to re-roll.")
