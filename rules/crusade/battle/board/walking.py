"""Moving on the board, a step at a time: doors open, blips are revealed, watchers fire."""

from collections.abc import Sequence

from rules.crusade.battle import allowance
from rules.crusade.battle.board import events as ev
from rules.crusade.battle.board import positions as at
from rules.crusade.battle.board import strides
from rules.crusade.battle.board.apply import apply_board
from rules.crusade.battle.board.blips import blip_named, note_entry, reveal_seen
from rules.crusade.battle.board.commands import MoveBlip
from rules.crusade.battle.board.squares import free_square
from rules.crusade.battle.board.state import BLIP_MOVE, Blip
from rules.crusade.battle.checks import Act, enforce, figure_on_board
from rules.crusade.battle.commands import Dock, Move
from rules.crusade.battle.events import Arrived, Left, Moved
from rules.crusade.battle.geometry import NO, YES, geometry
from rules.crusade.battle.reactions import draw_fire_by_moving, watchers_of
from rules.crusade.battle.state import BattleState, Figure, Status
from rules.crusade.board import paths
from rules.crusade.board.layout import footprint
from rules.crusade.board.plan import Square
from rules.engine.questions import Choice, Option, Topic
from rules.engine.words import gettext as _

MAX_PATH = 80


def move(act: Act, command: Move) -> None:
    figure, path = figure_on_board(act, command.figure), command.path
    state, done = act.state, figure.activity
    stride, short = done.stride, False
    last_move = strides.steps_left(state, figure) <= stride
    going_on = stride > 0 and (len(path) <= stride or last_move)
    if going_on:
        enforce(act, allowance.against_acting(state, figure))
    else:
        slowly = allowance.squares_while_aiming(state, figure)
        short = slowly > 0 and len(path) <= slowly and not done.moves
        enforce(act, allowance.against_moving(state, figure, short=short))
        stride += allowance.next_move(state, figure) if short else allowance.squares(state, figure)
    _check_path(act, figure, path, stride)
    act.emit(ev.Activated(figure.id) if going_on else Moved(figure.id, short))
    walk = _Walk(act, figure, path, stride)
    if draw_fire_by_moving(act, figure, walk.next_to_spot):
        walk.next_to_spot(())
    walk.come_to_rest()
    moved = act.state.figures[figure.id]
    if not moved.on_board:
        return
    claw = at.own_claw(state, figure.side)
    if moved.square in claw and figure.square not in claw:
        act.emit(Left(figure.id, Status.DOCKED))
    elif command.facing not in (None, moved.facing):
        act.emit(ev.Turned(figure.id, command.facing or moved.facing))


def dock(act: Act, command: Dock) -> None:
    """A marine who is not in his claw takes the shortest way there."""
    state, figure = act.state, figure_on_board(act, command.figure)
    if figure.alien:
        act.impossible("not-a-marine", _("Aliens never enter a docking claw."), "moving")
    claw = at.own_claw(state, figure.side)
    if figure.square in claw:
        enforce(act, allowance.against_acting(state, figure, joining=True))
        act.emit(Left(figure.id, Status.DOCKED))
        return
    ways = paths.reachable(at.layout(state), strides.mover(state, figure, MAX_PATH))
    path = next((path for square, path in ways.items() if square in claw), None)
    if path is None:
        act.impossible("no-way-home", _("No way leads to the docking claw."), "moving")
    move(act, Move(figure.id, path=path))


def _check_path(act: Act, piece: Figure | Blip, path: Sequence[Square], steps: int) -> None:
    state, ground = act.state, at.layout(act.state)
    mover = strides.mover(state, piece, steps)
    if not 0 < len(path) <= MAX_PATH or not ground.floor.issuperset(path):
        act.impossible("no-path", _("Choose a path over the squares of the board."), "moving")
    if fault := paths.path_fault(ground, mover, path):
        if not paths.can_stand(ground, path[-1], at.taken(state, [piece.id]), big=mover.big):
            act.impossible("no-room", fault, "moving")
        act.refuse("too-far" if len(path) > steps else "bad-path", fault, "moving")
    free_square(act, path[-1], big=mover.big, piece=piece.id)
    if isinstance(piece, Figure) and not piece.alien:
        crossed = (each.side for each in at.marines(state) if each.square in path)
        for side in dict.fromkeys(crossed):
            if side != piece.side and not _consents(act, side, piece):
                act.refuse("no-consent", _("The other squad does not let him through."), "moving")


def _consents(act: Act, side: str, figure: Figure) -> bool:
    prompt = _("%(squad)s: do you let %(figure)s through?")
    question = Choice(
        key=f"consent:{side}",
        player=side,
        prompt=prompt % {"squad": act.state.side_label(side), "figure": figure.label},
        rule="moving",
        options=(Option(YES, _("Yes")), Option(NO, _("No"))),
        likely=YES,
        topic=Topic.CONSENT,
    )
    return act.choose(question) == YES


def _open_doors(act: Act, piece: str, here: Square, there: Square, *, big: bool = False) -> bool:
    doors = paths.doors_to_open(at.layout(act.state), here, there, big=big) or ()
    for door in doors:
        act.emit(ev.DoorSet(door, open=True, by=piece))
    return bool(doors)


def already_seeing(state: BattleState, figure: Figure, watchers: Sequence[Figure]) -> list[Figure]:
    """Those who see it, other than through a door that it has opened since its last step."""
    for door in figure.activity.opened:
        state = apply_board(state, ev.DoorSet(door, open=False))
    return [each for each in watchers if at.can_shoot(state, each, at.cover(figure))]


def spotters(before: Sequence[Figure], after: Sequence[Figure], *, any_step: bool) -> list[Figure]:
    """Of the watchers who see a figure after a step, those whom the step triggers."""
    already = set() if any_step else {watcher.id for watcher in before}
    return [watcher for watcher in after if watcher.id not in already]


class _Walk:
    """A figure's way along its path, which pauses wherever a watcher may fire."""

    def __init__(self, act: Act, figure: Figure, path: Sequence[Square], stride: int) -> None:
        self._act = act
        self._id = figure.id
        self._big = at.is_big(figure.kind)
        self._ahead = list(path)
        self._trail = [at.square_of(figure)]
        self._stride = stride
        self._known = set(act.state.figures)
        self._look_round()

    @property
    def _figure(self) -> Figure:
        return self._act.state.figures[self._id]

    def next_to_spot(self, watchers: Sequence[Figure]) -> Sequence[Figure]:
        board, any_step = geometry(self._act), self._act.state.muster.options.snap_on_any_step
        while self._ahead:
            before = already_seeing(self._act.state, self._figure, watchers)
            if not self._step():
                break
            if found := spotters(before, board.seeing(self._figure, watchers), any_step=any_step):
                return found
        return ()

    def come_to_rest(self) -> None:
        """Stopped where no move may end, it falls back to the last square where one may."""
        state, figure = self._act.state, self._figure
        ground, taken = at.layout(state), at.taken(state, [self._id])
        here = at.square_of(figure)
        if not figure.on_board or paths.can_stand(ground, here, taken, big=self._big):
            return
        back = [each for each in self._trail if paths.can_stand(ground, each, taken, big=self._big)]
        places = back[-1:] or paths.nearest_places(ground, here, taken, big=self._big)
        self._act.emit(ev.Placed(self._id, places[0]))

    def _step(self) -> bool:
        act, here, there = self._act, self._trail[-1], self._ahead.pop(0)
        if _open_doors(act, self._id, here, there, big=self._big):
            self._look_round()
        if self._barred_by_a_newcomer(there):
            self._ahead.clear()
            return False
        figure = self._figure
        self._stride = max(0, self._stride - 1)
        done = figure.activity
        cost = allowance.aiming_costs(act.state, figure) or 0
        hurried = done.hurried or (not done.aimed and self._stride < cost)
        facing = at.heading(here, there, figure.facing)
        act.emit(ev.Stepped(self._id, there, facing, self._stride, hurried))
        self._trail.append(there)
        if not figure.alien:
            note_entry(act, self._figure)
        self._look_round()
        return True

    def _barred_by_a_newcomer(self, square: Square) -> bool:
        """A large figure, once revealed, covers more than its blip did."""
        return any(
            each.id not in self._known
            and each.is_enemy_of(self._figure)
            and square in at.cover(each)
            for each in self._act.state.on_board()
        )

    def _look_round(self) -> None:
        reveal_seen(self._act, moving=self._id)


def move_blip(act: Act, command: MoveBlip) -> None:
    blip = blip_named(act, command.blip)
    enforce(act, strides.against_blip(act.state, blip))
    _check_path(act, blip, command.path, max(0, BLIP_MOVE - blip.steps))
    act.emit(ev.Activated(blip.id))
    here = blip.square
    for there in command.path:
        before = act.state
        if _open_doors(act, blip.id, here, there):
            reveal_seen(act)
        stepped = blip.id in act.state.board.blips
        if stepped:
            act.emit(ev.BlipStepped(blip.id, there, first=here is blip.square))
            reveal_seen(act)
        if blip.id not in act.state.board.blips:
            figure = _revealed_as(act, blip.id)
            if figure and stepped:
                watchers = watchers_of(before, figure)
                seen_by = [each for each in watchers if at.can_shoot(before, each, footprint(here))]
                _draw_fire_on_appearing(act, figure, seen_by)
            return
        here = there
    _make_way(act, blip.id)


def _revealed_as(act: Act, blip: str) -> Figure | None:
    for event, following in zip(act.events, act.events[1:], strict=False):
        if isinstance(event, ev.BlipRevealed) and event.blip == blip:
            return following.figures[0] if isinstance(following, Arrived) else None
    return None


def _draw_fire_on_appearing(act: Act, figure: Figure, before: Sequence[Figure]) -> None:
    any_step = act.state.muster.options.snap_on_any_step

    def next_to_spot(watchers: Sequence[Figure]) -> Sequence[Figure]:
        return spotters(before, geometry(act).seeing(figure, watchers), any_step=any_step)

    draw_fire_by_moving(act, figure, next_to_spot)


def _make_way(act: Act, blip: str) -> None:
    """A large figure revealed on the way may have taken the square where the blip was going."""
    state, square = act.state, act.state.board.blips[blip].square
    if square in (taken := at.taken(state, [blip])):
        ground = at.layout(state)
        act.emit(
            ev.Placed(blip, paths.nearest_places(ground, square, taken | ground.claw_squares)[0])
        )
