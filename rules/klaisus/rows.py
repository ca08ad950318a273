"""What one wound does to a unit.

Wounds go to one model until it dies, so a unit's whole condition is one number: how far along its
row of wounds the attack has got. A row holds the weight of each place, and a wound moves weight on.
"""

from collections import Counter
from collections.abc import Sequence
from math import gcd
from typing import Generic, TypeAlias

from rules.klaisus.tallies import Effort, Ways, Weight, felt, ways_of
from rules.klaisus.volleys import Blow, Target, Volley, save_against

Moves: TypeAlias = list[tuple[int, Weight]]
"""The wounds that may be lost from one place, with their weights."""


class Wound(Generic[Weight]):
    """For each place on the row, moves whose weights add up to ``out_of``."""

    def __init__(self, moves: list[Moves[Weight]], out_of: Weight) -> None:
        self.moves: list[Moves[Weight]] = moves
        self.out_of: Weight = out_of
        self.products = sum(map(len, moves))

    def after(self, row: list[Weight]) -> list[Weight]:
        after, moves = [row[0] * 0] * len(row), self.moves
        for place, weight in enumerate(row):
            if weight:
                for lost, ways in moves[place]:
                    after[place + lost] += weight * ways
        return after

    @property
    def same_everywhere(self) -> bool:
        """Whether it takes as much wherever it lands. The order of such wounds cannot matter."""
        first, last = self.moves[0], len(self.moves) - 1
        return all(
            [move for move in moves if move[0] < last - place]
            == [move for move in first if move[0] < last - place]
            for place, moves in enumerate(self.moves)
        )


def slain_at(targets: Sequence[Target]) -> list[int]:
    """The number of models slain at each place on the row."""
    wounds = [target.wounds for target in targets for _model in range(target.count)]
    return [slain for slain, left in enumerate(wounds) for _wound in range(left)] + [len(wounds)]


def blow_wound(
    volley: Volley,
    blow: Blow,
    ap: int,
    targets: Sequence[Target],
    effort: Effort,
    chance: tuple[int, int] = (1, 1),
) -> Wound[int]:
    """Its save, its damage and the rolls to ignore that. ``chance`` is that of there being one."""
    facing = [target.facing(blow) for target in targets]
    rolls = blow.damage.highest if any(target.ignore_wounds for target in facing) else 0
    out_of = chance[1] * 36 * 6 ** (len(blow.damage.dice) + rolls)
    places = sum(target.count * target.wounds for target in targets)
    effort.spend(places + sum(target.wounds for target in targets) * blow.damage.highest)
    spilling = _spills(targets, facing, blow.damage.highest, effort) if blow.carries_over else []
    moves: list[Moves[int]] = []
    for target, guard in zip(targets, facing, strict=True):
        through = chance[0] * (36 - save_against(volley, guard, ap).need.in_36)
        damages = [(guard.damage_taken(n), through * w) for n, w in ways_of(blow.damage).items()]
        if spilling:
            for place in range(len(moves), len(moves) + target.count * target.wounds):
                losses = [(spilling[damage][place], ways) for damage, ways in damages]
                moves.append(_capped(_losses(losses, 6**rolls, out_of), places))
        else:
            ignoring = guard.ignoring()
            losses = [(felt(n, ignoring) if rolls else {n: 1}, ways) for n, ways in damages]
            lost = _losses(losses, 6**rolls, out_of)
            moves += [_capped(lost, left) for left in range(target.wounds, 0, -1)] * target.count
    return _reduced(moves, out_of)


def mortal_wound(targets: Sequence[Target]) -> Wound[int]:
    moves: list[Moves[int]] = []
    for target in targets:
        moves += [sorted(felt(1, target.ignoring(mortal=True)).items())] * (
            target.count * target.wounds
        )
    return _reduced(moves, 6)


def in_floats(wound: Wound[int]) -> Wound[float]:
    distinct = {id(moves): moves for moves in wound.moves}
    chances = {
        key: [(lost, ways / wound.out_of) for lost, ways in moves]
        for key, moves in distinct.items()
    }
    return Wound([chances[id(moves)] for moves in wound.moves], 1.0)


def _spills(
    targets: Sequence[Target], facing: Sequence[Target], most: int, effort: Effort
) -> list[list[Ways]]:
    """For each Damage and place, the wounds lost when each point meets whichever model is next."""
    points: list[Ways] = []
    for target, guard in zip(targets, facing, strict=True):
        point = {1: 1} if guard.ignoring().impossible else felt(1, guard.ignoring())
        points += [point] * (target.count * target.wounds)
    effort.spend(4 * len(points) * most * (most if any(0 in point for point in points) else 1))
    ignoring = any(guard.ignore_wounds for guard in facing)
    out_of = 6 if ignoring else 1
    spills: list[list[Ways]] = [[{0: 1}] * (len(points) + 1)]
    for damage in range(1, most + 1):
        rest, here = spills[-1], list[Ways]()
        for place, point in enumerate(points):
            lost: Counter[int] = Counter()
            for first, ways in point.items():
                for more, weight in rest[place + first].items():
                    lost[first + more] += weight * ways * (out_of // sum(point.values()))
            here.append(lost)
        spills.append([*here, {0: out_of**damage}])
    return spills


def _losses(cases: Sequence[tuple[Ways, int]], each_out_of: int, out_of: int) -> Counter[int]:
    """Whatever weight the cases leave is that of losing nothing."""
    losses: Counter[int] = Counter()
    for case, ways in cases:
        scale = ways * each_out_of // sum(case.values())
        for lost, weight in case.items():
            losses[lost] += weight * scale
    losses[0] += out_of - losses.total()
    return losses


def _capped(losses: Counter[int], left: int) -> Moves[int]:
    """Damage beyond ``left`` is lost."""
    moves = sorted(move for move in losses.items() if move[1] and move[0] < left)
    rest = sum(weight for lost, weight in losses.items() if lost >= left)
    return [*moves, (left, rest)] if rest else moves


def _reduced(moves: list[Moves[int]], out_of: int) -> Wound[int]:
    """In its lowest terms, with the last place, where the unit is destroyed."""
    distinct = {id(some): some for some in moves}
    common = gcd(out_of, *(ways for some in distinct.values() for _lost, ways in some))
    for some in distinct.values():
        some[:] = [(lost, ways // common) for lost, ways in some]
    return Wound([*moves, [(0, out_of // common)]], out_of // common)
