"""Aliens join the battle as their blips are revealed, or as reinforcements."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from rules.crusade.battle.board.positions import facing_the_marines, has_board, is_big
from rules.crusade.battle.board.squares import free_square
from rules.crusade.battle.checks import Act, enforce, within
from rules.crusade.battle.commands import MAX_ARRIVALS, MAX_FIGURES, Reveal
from rules.crusade.battle.events import Arrival, Arrived
from rules.crusade.battle.state import Activity, BattleState, Figure, stand_in
from rules.crusade.board.plan import Square
from rules.crusade.content.profiles import Profile
from rules.crusade.content.weapons import Weapon
from rules.crusade.lineup import ALIEN
from rules.engine.action import Refusal
from rules.engine.questions import Option, Pick
from rules.engine.words import gettext as _
from rules.engine.words import ngettext

REINFORCEMENTS_A_TURN = 6


def spare(state: BattleState, kind: Profile) -> int:
    """The figures of this kind in the box, to which the dead return."""
    out = sum(each.kind is kind and not each.stand_in for each in state.on_board(ALIEN))
    return max(0, kind.in_box - out)


def reveal(act: Act, command: Reveal) -> None:
    within(act, command.count, 1, MAX_ARRIVALS)
    check_alien(act, command.kind, command.weapons)
    enforce(act, against_box(act.state, command.kind, command.count))
    if command.reinforcement:
        enforce(act, against_reinforcing(act.state, command.kind, command.count))
    if len(set(command.weapons)) < len(command.weapons):
        reason = _("The heavy weapons of one figure must differ.")
        act.refuse("same-weapons", reason, "dreadnought")
    arrival = Arrival.REINFORCEMENT if command.reinforcement else Arrival.REVEALED
    bring_on(act, command.kind, arrival, command.count, command.weapons)


def check_alien(act: Act, kind: Profile, weapons: tuple[Weapon, ...]) -> None:
    if not kind.race:
        act.impossible("not-an-alien", _("Only aliens can join a battle."), "figures")
    if weapons and not (
        len(weapons) == kind.mounts
        and set(weapons).issubset(act.state.muster.available.mountable(kind))
    ):
        reason = _("%(kind)s takes one heavy weapon for each of its mounts, and has %(mounts)d.")
        names = {"kind": kind.label, "mounts": kind.mounts}
        act.impossible("wrong-weapons", reason % names, "dreadnought")


def against_box(state: BattleState, kind: Profile, count: int) -> Iterator[Refusal]:
    left = spare(state, kind)
    if count > left:
        reason = _("%(kind)s: the box has %(spare)d to spare.")
        yield Refusal("box-empty", reason % {"kind": kind.label, "spare": left}, "blips")


def bring_on(
    act: Act,
    kind: Profile,
    arrival: Arrival,
    count: int = 1,
    weapons: tuple[Weapon, ...] = (),
    *,
    square: Square | None = None,
    so_far: Callable[[Figure], Activity] | None = None,
    like: Figure | None = None,
    lured_from: str | None = None,
) -> tuple[Figure, ...]:
    """On the board, one figure comes on at a ``square``, having done ``so_far`` as a blip.

    ``like`` gives its LP and weapons, if it is no fresh figure. The light mode only tells of it.
    """
    if act.state.light:
        figures: tuple[Figure, ...] = (act.state.figures.get(kind.code) or stand_in(kind),)
        act.emit(Arrived(figures, arrival))
        return figures
    check_room(act, count)
    model = like or stand_in(kind)
    armed = [weapons or arm(act, model, kind.label) for _figure in range(count)]
    before = sum(each.kind is kind and each.number > 0 for each in act.state.figures.values())
    figures = tuple(
        replace(
            model,
            id=f"{kind}-{number}",
            number=number,
            weapons=model.weapons + mounted,
            built_with=mounted,
            lured_from=lured_from,
            activity=Activity(waiting=arrival is Arrival.REINFORCEMENT),
        )
        for number, mounted in enumerate(armed, before + 1)
    )
    if has_board(act.state):
        (figure,) = figures
        square = free_square(act, square, big=is_big(kind))
        figure = replace(figure, square=square, facing=facing_the_marines(act.state, square))
        figures = (replace(figure, activity=so_far(figure)) if so_far else figure,)
    act.emit(Arrived(figures, arrival))
    return figures


def check_room(act: Act, more: int) -> None:
    if sum(not each.stand_in for each in act.state.figures.values()) + more > MAX_FIGURES:
        reason = _("A battle holds %(most)d figures at most, the dead included.")
        act.impossible("too-many-figures", reason % {"most": MAX_FIGURES})


def reinforcements_left(state: BattleState) -> int:
    """How many more may come this turn."""
    brought = sum(figure.activity.waiting for figure in state.figures_of(ALIEN))
    return max(0, REINFORCEMENTS_A_TURN - brought)


def against_reinforcing(state: BattleState, kind: Profile, count: int) -> Iterator[Refusal]:
    if state.turn != ALIEN:
        yield Refusal(
            "out-of-turn", _("Reinforcements come at the end of the alien turn."), "blips"
        )
    if not kind.may_be_blip:
        reason = _("%(kind)s has no token, and comes by event card only.")
        yield Refusal("no-token", reason % {"kind": kind.label}, "blips")
    if count > reinforcements_left(state):
        reason = _("At most %(most)d reinforcements come in one turn.")
        yield Refusal("too-many-reinforcements", reason % {"most": REINFORCEMENTS_A_TURN}, "blips")


def unknown_weapons(figure: Figure) -> int:
    """How many mounted weapons a stand-in carries without having fired them."""
    if not (figure.kind.mounts and figure.stand_in):
        return 0
    return max(0, figure.kind.mounts_at(figure.life) - len(figure.mounted))


def arm(act: Act, figure: Figure, name: str = "") -> tuple[Weapon, ...]:
    """Ask for a stand-in's mounted weapons that are not yet known. ``name`` replaces its label."""
    missing = unknown_weapons(figure)
    if not missing:
        return ()
    content = act.state.muster.available
    others = [each for each in content.mountable(figure.kind) if each not in figure.weapons]
    if figure.mounted:
        prompt = ngettext(
            "Which heavy weapon has %(figure)s not fired yet?",
            "Which heavy weapons has %(figure)s not fired yet?",
            missing,
        )
    else:
        prompt = ngettext(
            "Which heavy weapon does %(figure)s carry?",
            "Which heavy weapons does %(figure)s carry?",
            missing,
        )
    question = Pick(
        key="dreadnought-weapons",
        player=ALIEN,
        prompt=prompt % {"figure": name or figure.label},
        rule="dreadnought",
        options=tuple(Option(weapon.code, weapon.label) for weapon in others),
        likely=tuple(weapon.code for weapon in others[:missing]),
        at_least=missing,
        at_most=missing,
    )
    return tuple(content.weapon(value) for value in act.pick(question))
