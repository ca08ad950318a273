"""Corrections to a figure's LP and fate, with what follows from them.

Points are read from the figures, and ``goals.judge`` reviews the objectives after every command.
"""

from rules.crusade.battle import commands as cmd
from rules.crusade.battle import events as ev
from rules.crusade.battle.aliens import against_box
from rules.crusade.battle.checks import (
    Act,
    enforce,
    figure_named,
    figure_on_board,
    unchanged,
    within,
)
from rules.crusade.battle.deck.attacks import lure
from rules.crusade.battle.goals.judge import return_relic
from rules.crusade.battle.state import BattleState, Ending, Figure, Status
from rules.crusade.battle.wounds import regain_weapons, shed_weapons, take_off
from rules.crusade.content.event_figures import LURED_AS
from rules.crusade.lineup import ALIEN
from rules.engine.questions import REFEREE, Choice, Number, Option
from rules.engine.words import gettext as _

NOBODY = "nobody"
_FOR_WANT_OF_MARINES = (Ending.ALL_DOCKED, Ending.WIPED_OUT)


def set_life(act: Act, command: cmd.SetLife) -> None:
    figure = figure_on_board(act, command.figure)
    within(act, command.life, 0, figure.kind.life)
    if command.life == figure.life:
        unchanged(act)
    if command.life:
        act.emit(ev.LifeSet(figure.id, command.life))
        _match_weapons(act, figure, command.life - figure.life)
    else:
        take_off(act, figure, Status.KILLED, _killer(act, figure) if figure.alien else None)


def remove(act: Act, command: cmd.RemoveFigure) -> None:
    """Naming a killer makes it a kill. A marine who was docked by mistake can be removed too."""
    figure = figure_named(act, command.figure)
    if figure.status is not Status.DOCKED or command.removal is cmd.Removal.LURED:
        figure_on_board(act, figure.id)
    killer = None if command.killer is None else figure_named(act, command.killer).id
    if command.removal is cmd.Removal.LURED:
        _lure(act, figure, killer)
    elif killer or command.removal is cmd.Removal.KILLED:
        take_off(act, figure, Status.KILLED, killer)
    else:
        take_off(act, figure, Status.REMOVED)


def status_on_return(state: BattleState, figure: Figure) -> Status:
    """A marine resumes a mission that ended for want of marines. After any other end he is safe."""
    safe = state.over and not figure.alien and state.ending not in _FOR_WANT_OF_MARINES
    return Status.DOCKED if safe else Status.ON_BOARD


def restore(act: Act, figure: Figure) -> None:
    state, status = act.state, status_on_return(act.state, figure)
    resumes = state.over and not figure.alien and status is Status.ON_BOARD
    if figure.status is status or figure.stand_in:
        unchanged(act)
    known = figure.life or figure.fell_with
    life = known or (_life_on_return(act, figure) if resumes or not state.over else 1)
    for convert in state.on_board(ALIEN):
        if convert.lured_from == figure.id:
            act.emit(ev.Left(convert.id, Status.REMOVED))
    watching = figure.left_on_watch and status is Status.ON_BOARD and not state.light
    act.emit(ev.Restored(figure.id, life, status, watching))
    if resumes:
        act.emit(ev.MissionResumed())
    if not figure.life:
        _match_weapons(act, figure, life - _life_by_weapons(figure))
    return_relic(act, figure)


def _lure(act: Act, figure: Figure, killer: str | None) -> None:
    if figure.alien:
        act.impossible("not-a-marine", _("Only a marine can be lured by Chaos."), "events")
    if killer:
        act.impossible("no-killer", _("A marine who is lured by Chaos has no killer."), "events")
    if figure.commander:
        act.refuse("commander", _("Chaos cannot lure a commander."), "events")
    enforce(act, against_box(act.state, LURED_AS, 1))
    lure(act, figure)


def _match_weapons(act: Act, figure: Figure, life_gained: int) -> None:
    if life_gained > 0:
        regain_weapons(act, figure, life_gained)
    elif life_gained < 0:
        shed_weapons(act, figure, -life_gained)


def _killer(act: Act, alien: Figure) -> str | None:
    """Asks who scores for it, offering first the marine who is acting."""
    state = act.state
    marines = [each for each in state.figures.values() if not each.alien]
    marines.sort(key=lambda each: (each.side != state.turn, not each.on_board))
    acting = (each.id for each in marines if each.activity.begun and not each.activity.finished)
    question = Choice(
        key=f"killer:{alien.id}",
        player=REFEREE,
        prompt=_("Who killed %(figure)s, and scores for it?") % {"figure": alien.label},
        rule="scoring",
        options=(
            *(Option(each.id, each.label, state.side_label(each.side)) for each in marines),
            Option(NOBODY, _("Nobody")),
        ),
        likely=next(acting, marines[0].id),
    )
    chosen = act.choose(question)
    return None if chosen == NOBODY else chosen


def _life_on_return(act: Act, figure: Figure) -> int:
    question = Number(
        key=f"life:{figure.id}",
        player=REFEREE,
        prompt=_("With how many LP does %(figure)s come back?") % {"figure": figure.label},
        rule="figures",
        lowest=1,
        highest=figure.kind.life,
        likely=_life_by_weapons(figure),
    )
    return act.number(question)


def _life_by_weapons(figure: Figure) -> int:
    """The LP that a dead figure's weapons stand for: a killing blow takes none of them."""
    kind = figure.kind
    return max(1, kind.life - kind.mounts + len(figure.mounted)) if kind.loses_weapons else 1
