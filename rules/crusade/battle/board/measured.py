"""The facts that the rules need, read from the on-screen board."""

from collections.abc import Collection, Sequence

from rules.crusade.arcs import Arc
from rules.crusade.battle.board import positions as at
from rules.crusade.battle.board.blips import reveal
from rules.crusade.battle.board.events import Placed
from rules.crusade.battle.board.squares import choose_square
from rules.crusade.battle.changes import with_figure
from rules.crusade.battle.checks import Act
from rules.crusade.battle.plans import rule_of
from rules.crusade.battle.state import BattleState, Figure, Status
from rules.crusade.board import areas, paths, sight
from rules.crusade.board.plan import Square
from rules.crusade.content import effects as fx
from rules.crusade.content.weapons import Pattern, Weapon
from rules.engine.words import gettext as _

Figures = Sequence[Figure]


def arc_of(target: Figure, attackers: Figures) -> Arc:
    squares, cover = [square for each in attackers for square in at.cover(each)], at.cover(target)
    touching = [each for each in squares if any(at.distance(each, one) == 1 for one in cover)]
    if len(attackers) == 1 and touching:
        # A large figure at arm's length strikes from the square that touches its target.
        squares = touching
    return sight.best_arc(squares, cover, target.facing)


def fires_beam(weapon: Weapon | None) -> bool:
    return weapon is not None and weapon.pattern is Pattern.BEAM


def may_fire_at(state: BattleState, firer: Figure, target: Figure, weapon: Weapon | None) -> bool:
    if fires_beam(weapon):
        return at.faces(state, firer, at.beam_to(state, firer, at.cover(target))[:1])
    return at.can_shoot(state, firer, at.cover(target))


def may_strike(state: BattleState, attacker: Figure, target: Figure, *, diagonally: bool) -> bool:
    return (
        at.touching(state, attacker, target, diagonally=diagonally)
        and at.faces(state, attacker, at.cover(target))
        and not at.sheltered(state, target, attacker)
    )


class Board:
    """``Geometry`` from the board. It looks each figure up again, as one may have moved since."""

    def __init__(self, act: Act) -> None:
        self._act = act

    def arc(self, target: Figure, attacker: Figure | Square | None, partners: Figures = ()) -> Arc:
        target = self._now(target)
        if isinstance(attacker, Figure):
            return arc_of(target, [self._now(each) for each in (attacker, *partners)])
        if attacker is None:
            return Arc.SIDE
        return sight.best_arc([attacker], at.cover(target), target.facing)

    def targets(self, firer: Figure, figures: Figures, weapon: Weapon | None = None) -> Figures:
        state, firer = self._act.state, self._now(firer)
        return [each for each in figures if may_fire_at(state, firer, self._now(each), weapon)]

    def targets_past(self, firer: Figure, figures: Figures, victim: Figure) -> Figures:
        state = with_figure(self._act.state, victim.id, status=Status.KILLED)
        return [each for each in figures if at.can_shoot(state, self._now(firer), at.cover(each))]

    def in_reach(self, attacker: Figure, target: Figure, *, diagonally: bool) -> bool:
        state = self._act.state
        return may_strike(state, self._now(attacker), self._now(target), diagonally=diagonally)

    def chained(self, firers: Figures, target: Figure) -> bool:
        squares = [at.square_of(self._now(each)) for each in firers]
        return areas.chained(at.layout(self._act.state), squares) and all(
            self.targets(each, [target]) for each in firers
        )

    def clear_line(self, figure: Figure, other: Figure) -> bool:
        squares = at.cover(self._now(other))
        return at.can_shoot(self._act.state, self._now(figure), squares, all_round=True)

    def seeing(self, figure: Figure, watchers: Figures) -> Figures:
        return [each for each in watchers if self.targets(each, [figure])]

    def steps_aside(self, figure: Figure) -> bool:
        state, square = self._act.state, at.square_of(self._now(figure))
        barred = at.taken(state) | at.closed_claws(state, figure.side)
        squares = paths.free_neighbours(at.layout(state), square, barred)
        if squares:
            prompt = _("Where does %(figure)s dodge to?") % {"figure": figure.label}
            key, rule = f"dodge-to:{figure.id}", rule_of(state, figure, fx.Dodges)
            chosen = choose_square(self._act, key, figure.side, prompt, squares, rule)
            self._act.emit(Placed(figure.id, chosen))
        return bool(squares)

    def in_blast(self, centre: Square | None, figures: Figures) -> Figures:
        if centre is None:
            return []
        return self._caught((centre, *areas.blast(at.layout(self._act.state), centre)), figures)

    def on_beam(self, firer: Figure, target: Figure, figures: Figures) -> Figures:
        beam = at.beam_to(self._act.state, self._now(firer), at.cover(self._now(target)))
        return self._caught(beam, figures)

    def in_own_claw(self, marines: Figures) -> Figures:
        state = self._act.state
        return [each for each in marines if self._now(each).square in at.own_claw(state, each.side)]

    def _caught(self, squares: Collection[Square], figures: Figures) -> Figures:
        caught = [each for each in figures if any(one in squares for one in at.cover(each))]
        blips = [blip for blip in self._act.state.board.blips.values() if blip.square in squares]
        return caught + [figure for blip in blips if (figure := reveal(self._act, blip.id))]

    def _now(self, figure: Figure) -> Figure:
        return self._act.state.figures[figure.id]
