"""Switching between the light mode and full refereeing.

The light mode follows no alien. Each kind has a stand-in, which the rules treat as any other
figure, and which a kill leaves on the board. A kind with several LP, or with mounts, has one for
each figure in the box. The numbered aliens wait aside.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.crusade.battle.aliens import arm, bring_on
from rules.crusade.battle.apply import apply
from rules.crusade.battle.board.positions import has_board
from rules.crusade.battle.checks import Act, unchanged
from rules.crusade.battle.events import Arrival, ModeSet
from rules.crusade.battle.state import Activity, BattleState, Figure, Status, begin, stand_ins
from rules.crusade.battle.turns import will_watch
from rules.crusade.content.profiles import Profile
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
    for figure in reversed(state.on_board()):
        status = Status.ASIDE if figure.alien else figure.status
        yield replace(figure, status=status, activity=Activity(), on_watch=False)
    for kind in state.muster.available.aliens:
        models = (each for each in state.on_board(ALIEN) if each.kind is kind)
        for fresh in stand_ins(kind):
            yield fresh if kind.interchangeable else _in_the_shape_of(next(models, fresh), fresh)


def _referee_fully(act: Act) -> None:
    """Whoever could be on watch is, since nothing says who has attacked."""
    state = act.state
    figures = {
        figure.id: replace(figure, status=Status.ON_BOARD)
        for figure in state.figures.values()
        if figure.status is Status.ASIDE or (figure.on_board and not figure.alien)
    }
    newcomers: list[Figure] = []
    for kind in state.muster.available.aliens:
        if not kind.interchangeable:
            waiting = [each for each in figures.values() if each.kind is kind]
            known = [
                replace(each, weapons=each.weapons + arm(act, each))
                for each in _in_play(state, kind, len(waiting))
            ]
            for model, figure in zip(known, waiting, strict=False):
                figures[figure.id] = _in_the_shape_of(model, figure)
            newcomers += known[len(waiting) :]
    gone = [replace(each, status=Status.REMOVED) for each in state.on_board(ALIEN)]
    posted = [replace(each, on_watch=_may_be_on_watch(state, each)) for each in figures.values()]
    act.emit(ModeSet(light=False, figures=(*gone, *posted)))
    for model in newcomers:
        bring_on(act, model.kind, Arrival.PLACED, like=model)


def _in_play(state: BattleState, kind: Profile, at_least: int) -> list[Figure]:
    """The stand-ins that bear a mark, with enough others to make up that number, in order."""
    marked = [each for each in state.stand_ins_of(kind) if not each.unmarked]
    others = [each for each in state.stand_ins_of(kind) if each.unmarked]
    chosen = marked + others[: max(0, at_least - len(marked))]
    return sorted(chosen, key=lambda each: each.place)


def _in_the_shape_of(model: Figure, figure: Figure) -> Figure:
    return replace(figure, life=model.life, weapons=model.weapons)


def _may_be_on_watch(state: BattleState, figure: Figure) -> bool:
    earlier = state.sides.index(figure.side) < state.sides.index(state.turn)
    has_played = figure.side != state.turn and (earlier or state.round > 1)
    return has_played and will_watch(replace(state, light=False), figure)
