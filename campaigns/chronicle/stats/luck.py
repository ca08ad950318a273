"""What dice came to, against what they should have, and how unusual that is."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import copysign, sqrt
from statistics import NormalDist, fmean
from typing import TypeAlias

from django.utils.translation import gettext as _

from campaigns.chronicle.stats.tables import Table, tenths, worded
from rules.drawing.charts import Bar, Swings
from rules.drawing.liveries import Livery
from rules.engine.dice import Die
from rules.engine.questions import Pool, Value, figure_of
from rules.klaisus.amounts import D6

FEWEST_DICE = 20
"""Below this, the normal curve is too poor a guide to give a verdict."""

RAREST = 1000


@dataclass(frozen=True)
class Luck:
    """A sum of throws. A re-roll is one more throw, so a skill is never mistaken for luck."""

    dice: int = 0
    rolled: int = 0
    expected: float = 0
    variance: float = 0

    def __add__(self, other: "Luck") -> "Luck":
        return Luck(
            self.dice + other.dice,
            self.rolled + other.rolled,
            self.expected + other.expected,
            self.variance + other.variance,
        )

    @classmethod
    def of_face(cls, die: Die, face: int) -> "Luck":
        mean = fmean(die.faces)
        return cls(1, face, mean, fmean([(each - mean) ** 2 for each in die.faces]))

    @classmethod
    def of_pool(cls, pool: Pool, need: int, value: Value) -> "Luck":
        """The luck of one pool. A typed count includes its re-rolls, so more is expected of it."""
        chance = fmean([face >= need for face in D6.faces])
        successes = figure_of(value)
        if successes is None:
            successes = sum(int(face) >= need for face in value)
        else:
            again = pool.reroll_up_to
            chance = fmean([chance if face <= again else face >= need for face in D6.faces])
        return cls(pool.size, successes, pool.size * chance, pool.size * chance * (1 - chance))

    @property
    def swing(self) -> float:
        """The distance from the average in standard deviations, with a continuity correction."""
        gap = self.rolled - self.expected
        return copysign(max(abs(gap) - 0.5, 0), gap) / sqrt(self.variance) if self.variance else 0

    @property
    def verdict(self) -> str:
        if self.dice < FEWEST_DICE:
            return _("Too few dice to tell")
        if abs(self.swing) < 1:
            return _("Ordinary luck")
        chance, lucky = NormalDist().cdf(-abs(self.swing)), self.swing > 0
        if chance < 1 / RAREST:
            if lucky:
                return _("Blessed: fair dice do this well less than 1 time in 1,000")
            return _("Cursed: fair dice do this badly less than 1 time in 1,000")
        if lucky:
            words = _("Lucky: fair dice do this well about 1 time in %(times)d")
        else:
            words = _("Unlucky: fair dice do this badly about 1 time in %(times)d")
        times = 1 / chance
        return words % {"times": round(times, 0 if times < 20 else -1 if times < 200 else -2)}


Roller: TypeAlias = tuple[str, Livery | None, Luck]
"""A name, its livery if it has one, and its luck."""


def luck_table(
    note: str,
    headings: tuple[str, str],
    sides: Iterable[Roller],
    damaged: Iterable[object] = (),
) -> Table:
    """The headings are of the names and the results."""
    if titles := ", ".join(map(str, damaged)):
        note += " " + _("Left out, because the log is damaged: %(titles)s.") % {"titles": titles}
    ranked = sorted(sides, key=lambda side: -side[2].swing)
    bars = tuple(
        Bar(name, luck.swing, _signed(luck.rolled - luck.expected), livery)
        for name, livery, luck in ranked
    )
    return Table(
        "luck",
        _("Dice luck"),
        note,
        (headings[0], _("Dice"), headings[1], _("Expected"), _("How unusual")),
        tuple(
            (name, luck.dice, luck.rolled, tenths(luck.expected), luck.verdict)
            for name, _livery, luck in ranked
        ),
        Swings(bars, (_("Unlucky"), _("Ordinary"), _("Lucky"))),
    )


def _signed(gap: float) -> str:
    figure = tenths(gap)
    return ("+" if figure > 0 else "−" if figure < 0 else "") + worded(abs(figure))
