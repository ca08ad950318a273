"""The best re-roll: the index of the die to roll again, or ``None`` to keep the roll.

Keeping the roll gives up all of that player's remaining re-rolls. ``left`` counts the re-rolls
that he still has, this one included.
"""

from collections.abc import Sequence

from rules.crusade.contest import Turn, contest_of, rolled
from rules.crusade.fights import Fight
from rules.crusade.shots import Shot


def best_for_firer(shot: Shot, faces: Sequence[int], left: int) -> int | None:
    turns = (Turn.ATTACKER,) * left + (Turn.FORCED,) * shot.forced_reroll
    return _best(shot, faces, (), turns)


def best_to_force(shot: Shot, faces: Sequence[int]) -> int | None:
    """The white die that the target's player should have re-rolled."""
    return _best(shot, faces, (), (Turn.FORCED,))


def best_for_attacker(
    fight: Fight, attack: Sequence[int], defence: Sequence[int], left: int
) -> int | None:
    turns = (Turn.ATTACKER,) * left + (Turn.DEFENDER,) * fight.defender.rerolls
    return _best(fight, attack, defence, turns)


def best_for_defender(
    fight: Fight, attack: Sequence[int], defence: Sequence[int], left: int
) -> int | None:
    return _best(fight, attack, defence, (Turn.DEFENDER,) * left)


def _best(
    combat: Shot | Fight, attack: Sequence[int], defence: Sequence[int], turns: tuple[Turn, ...]
) -> int | None:
    contest = contest_of(combat)
    attacking, defending = rolled(contest.attack, attack), rolled(contest.defence, defence)
    die = contest.best(tuple(sorted(attacking)), tuple(sorted(defending)), turns)
    if die is None:
        return None
    return (defending if turns[0] is Turn.DEFENDER else attacking).index(die)
