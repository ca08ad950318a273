"""What a place on the table is worth to a unit: the mission, its attacks, and the danger."""

from collections.abc import Iterable
from math import ceil

from rules.klaisus.armies import Keyword
from rules.klaisus.battle.checks import is_unalerted_sentry
from rules.klaisus.battle.sentries import spotting_range
from rules.klaisus.battle.state import MoveKind
from rules.klaisus.battle.table.reach import DECLARED_WITHIN
from rules.klaisus.layout import Point
from rules.klaisus.opponent.harm import Fire, blows, firepower
from rules.klaisus.opponent.objectives import objective, sneaking
from rules.klaisus.opponent.troops import Field, Troop, holds
from rules.klaisus.table.bases import Base
from rules.klaisus.table.sight import sees

_CAUTION = 0.5
"""Losses to come count for less than those inflicted now: the enemy may be dead, or busy."""
_ALARM = 6
"""What it costs to be the one who is spotted."""
_SENTRY_STEP = 3
_AT_LEAST = [sum(6 - abs(7 - n) for n in range(max(2, roll), 13)) / 36 for roll in range(13)]


def at_least(roll: int) -> float:
    """The chance of that roll or more on 2D6."""
    return _AT_LEAST[max(0, roll)]


def charge_chance(gap: float) -> float:
    """The chance of rolling enough on 2D6 to come within 1" of an enemy that far away."""
    return at_least(ceil(gap - 1)) if gap <= DECLARED_WITHIN else 0


def at_range(fire: Iterable[Fire], inches: float, depth: float) -> float:
    """The wounds from a unit whose middle is that far, with ranks ``depth`` either side of it."""
    total = 0.0
    for reach, wounds in fire:
        if (spare := reach - inches) > -depth:
            total += wounds if spare >= depth else wounds * (0.5 + spare / (2 * depth))
    return total


def brawl(troop: Troop, foe: Troop) -> float:
    """The gain from a round of close combat in which the troop strikes first."""
    dealt = blows(troop.strength, foe.strength.typical)
    answer = blows(foe.strength, troop.strength.typical) * max(0.15, 1 - dealt / foe.wounds)
    return foe.loss(dealt) - troop.loss(answer)


def overwatch_cost(field: Field, troop: Troop, foe: Troop, gap: float) -> float:
    if field.state.foes_of(foe.unit) or is_unalerted_sentry(field.state, foe.unit):
        return 0
    fire = firepower(foe.strength, troop.strength.typical, overwatch=True)
    return troop.loss(at_range(fire, gap + foe.spread, foe.spread))


class Survey:
    """One unit's view of the table, asked about many places."""

    def __init__(self, field: Field, troop: Troop) -> None:
        self.field, self.troop, state = field, troop, field.state
        self.objective = objective(field, troop)
        self.shelters = troop.shelters()
        self._walls = [ruin for ruin in state.layout.ruins if ruin.blocks_sight]
        self._others = [friend for friend in field.friends if friend is not troop]
        self._quiet = sneaking(state, field.side)
        self._unseen = self._quiet and not any(map(self._spotted, self._others))
        self._fire: dict[MoveKind | None, list[tuple[Fire, ...]]] = {}
        self._charges = [
            brawl(troop, foe) - overwatch_cost(field, troop, foe, 6) for foe in field.foes
        ]
        victim = troop.strength.typical
        self._dangers = {
            cover: [firepower(foe.strength, victim, cover=cover) for foe in field.foes]
            for cover in (False, True)
        }
        self._maulings = [blows(foe.strength, victim) for foe in field.foes]
        self._screens = [
            min((friend.gap_to(foe) for friend in self._others), default=0)
            for foe in (field.foes if troop.can_hide else ())
        ]

    def value(self, at: Point, move: MoveKind | None) -> float:
        """The score for the unit's middle being there, after that kind of move."""
        gaps = [foe.gap(at) for foe in self.field.foes]
        seen = [
            not self._walls or sees(Base(at, 0), Base(foe.centre, 0), self._walls)
            for foe in self.field.foes
        ]
        value = -self.objective.cost(at)
        if self._quiet:
            return value - self._risk_of_alarm(gaps)
        return (
            value
            + self._shooting(gaps, seen, move)
            + self._charging(gaps, move)
            - _CAUTION * self._danger(at, gaps, seen)
        )

    def _shooting(self, gaps: list[float], seen: list[bool], move: MoveKind | None) -> float:
        troop, foes = self.troop, self.field.foes
        if move is MoveKind.FALL_BACK and not troop.unit.has(Keyword.FLY):
            return 0
        if move not in self._fire:
            self._fire[move] = [
                ()
                if self.field.state.foes_of(foe.unit) not in ((), (troop.unit,))
                else firepower(troop.strength, foe.strength.typical, move, foe.in_cover)
                for foe in foes
            ]
        nearest = min(gaps, default=0)
        losses = (
            foe.loss(at_range(fire, gap - troop.radius, troop.spread))
            for foe, fire, gap, visible in zip(foes, self._fire[move], gaps, seen, strict=True)
            if visible and fire and (gap == nearest or not foe.can_hide)
        )
        return max(losses, default=0)

    def _charging(self, gaps: list[float], move: MoveKind | None) -> float:
        """A charge this turn or, for less, the next."""
        troop, best = self.troop, 0.0
        for gap, gain in zip(gaps, self._charges, strict=True):
            if gain > 0:
                gap -= troop.spread
                now = 0 if move in (MoveKind.ADVANCE, MoveKind.FALL_BACK) else charge_chance(gap)
                best = max(best, gain * max(now, charge_chance(gap - troop.speed) / 2))
        return best

    def _danger(self, at: Point, gaps: list[float], seen: list[bool]) -> float:
        """Each enemy moves up, and shares its attacks among our units."""
        troop, wounds = self.troop, 0.0
        fires = self._dangers[any(holds(room, at) for room in self.shelters)]
        share = min(1, 2 / (len(self._others) + 1))
        for n, foe in enumerate(self.field.foes):
            gap = gaps[n] - troop.spread
            closed = max(1, gap - foe.speed)
            exposed = share
            if self._screens:
                exposed = 0.1 * share if self._screens[n] + 1 < gap else 1
            if seen[n]:
                wounds += exposed * at_range(fires[n], closed + foe.spread, foe.spread)
            wounds += max(share, exposed) * self._maulings[n] * charge_chance(closed) / 2
        return troop.loss(wounds)

    def _risk_of_alarm(self, gaps: list[float]) -> float:
        if not self._unseen or not gaps:
            return 0
        margin = min(gaps) - self.troop.spread - spotting_range(self.troop.unit) - 0.5
        return _ALARM if margin < 0 else _ALARM / 3 * max(0, 1 - margin / _SENTRY_STEP)

    def _spotted(self, friend: Troop) -> bool:
        """Already, in a place that it will not leave."""
        reach = spotting_range(friend.unit)
        placed = friend.unit.activity.move is not None
        return placed and any(friend.gap_to(foe) <= reach for foe in self.field.foes)
