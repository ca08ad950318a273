"""What a mission earns each side: promotion, badges or marks, or a return to the lowest rank."""

from bisect import bisect_right
from collections.abc import Mapping

from msgspec import Struct

from rules.crusade.lineup import ALIEN, COMMANDER, Muster
from rules.crusade.report import Fate, Report
from rules.crusade.scoring import scores

MARINE_THRESHOLDS = (11, 31, 51)
"""The lowest scores that earn one, two and three badges."""

ALIEN_THRESHOLDS = (30, 61, 81)
"""The lowest scores that earn one, two and three marks."""


class Award(Struct, frozen=True, kw_only=True):
    """What one side earns. A career applies the promotion and the honours, then any reset."""

    score: int = 0
    promoted: bool = False
    honours: int = 0
    """Honour badges for a squad, marks of Chaos for the alien."""
    reset: bool = False
    """Back to the lowest rank with no honours: after a low score, or a commander's death."""


class Overruling(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The referee's override of one side's award. A field left at None follows the rules."""

    promoted: bool | None = None
    honours: int | None = None
    reset: bool | None = None


def winner(totals: Mapping[str, int]) -> str | None:
    """The side with the single highest score. A tie has no winner."""
    best = max(totals.values())
    leaders = [side for side, total in totals.items() if total == best]
    return leaders[0] if len(leaders) == 1 else None


def honours_for(side: str, score: int) -> int:
    return bisect_right(ALIEN_THRESHOLDS if side == ALIEN else MARINE_THRESHOLDS, score)


def leaderless(muster: Muster, report: Report) -> set[str]:
    """The squads that start again from the lowest rank because their commander was lost."""
    if not muster.options.commander_death_resets:
        return set()
    return {squad.key for squad in report.squads if squad.fates[COMMANDER] is not Fate.SURVIVED}


def awards(
    muster: Muster, report: Report, overrulings: Mapping[str, Overruling] | None = None
) -> dict[str, Award]:
    """Every side's award: the squads by key, in turn order, then ``ALIEN``."""
    totals = {side: score.total for side, score in scores(muster, report).items()}
    victor, bereft = winner(totals), leaderless(muster, report)
    result = {}
    for side, total in totals.items():
        word, honours = (overrulings or {}).get(side, Overruling()), honours_for(side, total)
        # Honours that the referee grants make up for a low score, never for a lost commander.
        too_low = muster.options.low_score_resets and not (honours or word.honours)
        result[side] = Award(
            score=total,
            promoted=side == victor if word.promoted is None else word.promoted,
            honours=honours if word.honours is None else word.honours,
            reset=(too_low or side in bereft) if word.reset is None else word.reset,
        )
    return result
