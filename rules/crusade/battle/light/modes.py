"""Switching between the light mode and full refereeing.

The light mode follows no alien. Each kind has one stand-in, which the rules treat as any other
figure, and which a kill leaves on the board. The numbered aliens wait aside.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.crusade.battle.aliens import arm_dreadnought, bring_on
from rules.crusade.battle.apply import apply
from rules.crusade.battle.board.positions import has_board
from rules.crusade.battle.checks import Act, unchanged
from rules.crusade.battle.events import Arrival, ModeSet
from rules.crusade.battle.state import Activity, BattleState, Figure, Status, begin, stand_in
from rules.crusade.battle.turns import will_watch
from rules.crusade.content import BUILT_IN
from rules.crusade.content.profiles import DREADNOUGHT
from rules.crusade.lineup import ALIEN, Muster
from rules.engine.words import gettext as _


def begin_light(muster: Muster) -> BattleState:
    """The start of a battle at a real table."""
    state = begin(muster)
    return apply(state, ModeSet(light=True, figures=tuple(_lightened(state))))


def set_mode(act: Act, *, light: bool) -> None:
    if has_board(act.state):
        act.impossible("on-board", _("The light mode is for a battle on a real table."))
    if light == act.state.light:
        unchanged(act)
    if light:
        act.emit(ModeSet(light=True, figures=tuple(_lightened(act.state))))
    else:
        _referee_fully(act)


def _lightened(state: BattleState) -> Iterator[Figure]:
    stand_ins = {kind: stand_in(kind) for kind in BUILT_IN.aliens}
    for figure in reversed(state.on_board()):
        status = Status.ASIDE if figure.alien else figure.status
        yield replace(figure, status=status, activity=Activity(), on_watch=False)
        if figure.kind is DREADNOUGHT:
            stand_ins[figure.kind] = _in_the_shape_of(figure, stand_in(figure.kind))
    yield from stand_ins.values()


def _referee_fully(act: Act) -> None:
    """Whoever could be on watch is, since nothing says who has attacked."""
    state = act.state
    figures = [
        replace(figure, status=Status.ON_BOARD)
        for figure in state.figures.values()
        if figure.status is Status.ASIDE or (figure.on_board and not figure.alien)
    ]
    known = state.figures[DREADNOUGHT.code]
    waiting = next((each for each in figures if each.kind is DREADNOUGHT), None)
    if waiting or known != stand_in(DREADNOUGHT):
        known = replace(known, weapons=known.weapons + arm_dreadnought(act, known))
    if waiting:
        figures[figures.index(waiting)] = _in_the_shape_of(known, waiting)
    gone = [replace(each, status=Status.REMOVED) for each in state.on_board(ALIEN)]
    posted = [replace(each, on_watch=_may_be_on_watch(state, each)) for each in figures]
    act.emit(ModeSet(light=False, figures=(*gone, *posted)))
    if not waiting and known != stand_in(DREADNOUGHT):
        bring_on(act, DREADNOUGHT, Arrival.PLACED, like=known)


def _in_the_shape_of(model: Figure, figure: Figure) -> Figure:
    return replace(figure, life=model.life, weapons=model.weapons)


def _may_be_on_watch(state: BattleState, figure: Figure) -> bool:
    earlier = state.sides.index(figure.side) < state.sides.index(state.turn)
    has_played = figure.side != state.turn and (earlier or state.round > 1)
    return has_played and will_watch(replace(state, light=False), figure)
