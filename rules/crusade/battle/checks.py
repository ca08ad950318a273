"""What every rule starts with: finding what a command names, and refusing what it may not do."""

from collections.abc import Iterable
from typing import NoReturn, TypeAlias

from rules.crusade.battle.events import Event
from rules.crusade.battle.state import BattleState, Figure, Squad
from rules.engine.action import Action, Refusal
from rules.engine.storing import declared_in
from rules.engine.words import gettext as _

Act: TypeAlias = Action[BattleState, Event]


def check_content(act: Act, command: object) -> None:
    """A command names only the content that the battle began with, whatever a browser posts."""
    for declared in declared_in(command):
        if declared not in act.state.muster.available:
            reason = _("This battle does not use that: %(name)s.") % {"name": declared.label}
            act.impossible("unknown-content", reason)


def figure_named(act: Act, figure: str) -> Figure:
    if figure not in act.state.figures:
        act.impossible("unknown-figure", _("There is no such figure in this battle."))
    return act.state.figures[figure]


def figure_on_board(act: Act, figure: str) -> Figure:
    found = figure_named(act, figure)
    if not found.on_board:
        reason = _("%(figure)s is no longer on the board.") % {"figure": found.label}
        act.impossible("off-board", reason)
    return found


def distinct_figures(act: Act, ids: tuple[str, ...]) -> tuple[Figure, ...]:
    figures = tuple(figure_on_board(act, figure) for figure in ids)
    if repeats(figures):
        act.impossible("named-twice", _("The same figure is named twice."))
    return figures


def repeats(figures: Iterable[Figure]) -> bool:
    single = [figure.id for figure in figures if not figure.several]
    return len(set(single)) < len(single)


def squad_named(act: Act, side: str) -> Squad:
    if side not in act.state.squads:
        act.impossible("unknown-squad", _("There is no such squad in this battle."))
    return act.state.squads[side]


def within(act: Act, number: int, lowest: int, highest: int) -> None:
    if not lowest <= number <= highest:
        reason = _("The number must be from %(lowest)d to %(highest)d.")
        act.impossible("out-of-range", reason % {"lowest": lowest, "highest": highest})


def unchanged(act: Act) -> NoReturn:
    act.impossible("no-change", _("That would change nothing."))


def enforce(act: Act, refusals: Iterable[Refusal]) -> None:
    for refusal in refusals:
        if not refusal.may_allow:
            act.impossible(refusal.code, refusal.reason, refusal.rule)
        act.refuse(refusal.code, refusal.reason, refusal.rule)


def allows(refusals: Iterable[Refusal]) -> bool:
    return next(iter(refusals), None) is None
