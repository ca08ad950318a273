"""A shot or a fight as a small game of re-rolls, solved exactly.

Each player maximises his chance of wounding less his chance of being wounded, then his chance of
wounding, then the LP that he expects to take less those that he expects to lose, counting only LP
that the figures have. A shot's side effect settles what is still level: stopping the target, or
points for other figures. When nothing is to be gained he keeps the roll.

Chances are whole numbers of equally likely cases, which is many times quicker than fractions.
Every turn multiplies the number of cases by six, whether or not a die is rolled in it.
A position lists only the dice that may yet be re-rolled, which keeps large handfuls within reach.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from rules.crusade.dice import RED, WHITE
from rules.crusade.fights import Fight, Losses
from rules.crusade.shots import Shot
from rules.engine.dice import Die

SIDES = 6
_SETTLED = "settled"
"""Stands as a die for all the others: the attacker's faces less the defender's."""
_CASES = {die.name: Counter(die.faces) for die in (RED, WHITE)}

Rolled: TypeAlias = tuple[str, int]
"""A die's name and the face that it shows."""
Roll: TypeAlias = tuple[Rolled, ...]
"""Sorted, so that the order in which the dice fell makes no new position."""


class Turn(IntEnum):
    ATTACKER = 0
    DEFENDER = 1
    FORCED = 2
    """The defender picks one of the attacker's white dice."""


Position: TypeAlias = tuple[Roll, Roll, tuple[Turn, ...]]


class Prospect(NamedTuple):
    defender_wounded: int
    attacker_wounded: int
    life_gained: int
    """The defender's lost LP less the attacker's."""
    side_effect: int

    def rank(self, turn: Turn) -> tuple[int, int, int, int]:
        lead = self.defender_wounded - self.attacker_wounded
        if turn is Turn.ATTACKER:
            return lead, self.defender_wounded, self.life_gained, self.side_effect
        return -lead, self.attacker_wounded, -self.life_gained, -self.side_effect


class Contest:
    def __init__(self, combat: Shot | Fight) -> None:
        self._combat = combat
        self._solved: dict[Position, tuple[Prospect, Rolled | None]] = {}
        self._lives: tuple[int | None, int | None]
        self.defence: tuple[Die, ...] = ()
        if isinstance(combat, Shot):
            self.attack = combat.dice
            self._turns = (Turn.ATTACKER,) * combat.rerolls
            self._turns += (Turn.FORCED,) * combat.forced_reroll
            dodges = (0, combat.target_dodges)
            self._lives = (None, combat.target_life)
        else:
            self.attack, self.defence = combat.attacker.dice, combat.defender.dice
            self._turns = (Turn.ATTACKER,) * combat.attacker.rerolls
            self._turns += (Turn.DEFENDER,) * combat.defender.rerolls
            dodges = (combat.attacker.dodges, combat.defender.dodges)
            self._lives = (combat.attacker.life, combat.defender.life)
        self.attacker_stays, self.defender_stays = (SIDES - sides for sides in dodges)
        """In how many cases of six a wounded figure fails to dodge."""

    def best(self, attack: Roll, defence: Roll, turns: tuple[Turn, ...]) -> Rolled | None:
        return self._solve(_position(attack, defence, turns))[1]

    def outcomes(self) -> Counter[Losses]:
        """The cases that end in each result, before dodges, when both players play their best."""
        positions: Counter[Position] = Counter()
        attacks: Counter[Roll] = Counter()
        defences: Counter[tuple[Roll, Roll]] = Counter()
        for attack, cases in _rolls(self.attack).items():
            attacks[_position(attack, (), self._turns)[0]] += cases
        for defence, cases in _rolls(self.defence).items():
            defences[_position((), defence, self._turns)[:2]] += cases
        for attack, attack_cases in attacks.items():
            for (settled, defence), cases in defences.items():
                positions[_position(attack + settled, defence, self._turns)] += attack_cases * cases
        ends: Counter[Losses] = Counter()
        while positions:
            playing, positions = positions, Counter()
            for position, cases in playing.items():
                if not position[2]:
                    ends[self._losses(position)] += cases
                    continue
                for following, ways in _play(position, self._solve(position)[1]):
                    positions[following] += cases * ways
        return ends

    def _losses(self, position: Position) -> Losses:
        attack, defence = _total(position[0]), _total(position[1])
        if isinstance(self._combat, Shot):
            return Losses(0, self._combat.loss(attack))
        return self._combat.losses(attack, defence)

    def _solve(self, position: Position) -> tuple[Prospect, Rolled | None]:
        if position not in self._solved:
            turns = position[2]
            if turns:
                plays = [(self._prospect(position, die), die) for die in _choices(position)]
                self._solved[position] = max(plays, key=lambda play: play[0].rank(turns[0]))
            else:
                self._solved[position] = self._result(position), None
        return self._solved[position]

    def _prospect(self, position: Position, die: Rolled | None) -> Prospect:
        defender = attacker = life = side_effect = 0
        for following, ways in _play(position, die):
            prospect = self._solve(following)[0]
            defender += ways * prospect.defender_wounded
            attacker += ways * prospect.attacker_wounded
            life += ways * prospect.life_gained
            side_effect += ways * prospect.side_effect
        return Prospect(defender, attacker, life, side_effect)

    def _result(self, position: Position) -> Prospect:
        combat = self._combat
        lost = Losses(*map(_at_most, self._losses(position), self._lives))
        return Prospect(
            self.defender_stays * (lost.defender > 0),
            self.attacker_stays * (lost.attacker > 0),
            self.defender_stays * lost.defender - self.attacker_stays * lost.attacker,
            combat.side_effect(_total(position[0])) if isinstance(combat, Shot) else 0,
        )


@lru_cache(maxsize=32)
def contest_of(combat: Shot | Fight) -> Contest:
    return Contest(combat)


def rolled(dice: Sequence[Die], faces: Sequence[int]) -> list[Rolled]:
    return [(die.name, face) for die, face in zip(dice, faces, strict=True)]


def _at_most(lost: int, life: int | None) -> int:
    return lost if life is None else min(lost, life)


def _total(roll: Roll) -> int:
    return sum(face for _name, face in roll)


def _position(attack: Roll, defence: Roll, turns: tuple[Turn, ...]) -> Position:
    """Only the difference between the totals counts, apart from the dice that can still change."""
    attack, gained = _settle(attack, turns.count(Turn.ATTACKER), Turn.FORCED in turns)
    defence, lost = _settle(defence, turns.count(Turn.DEFENDER), False)
    return (*attack, (_SETTLED, gained - lost)), defence, turns


@lru_cache(maxsize=2**15)
def _settle(roll: Roll, rerolls: int, forced: bool) -> tuple[Roll, int]:
    """The dice that may yet be re-rolled, and the total of the others.

    With so many re-rolls, a player touches only so many of his lowest dice of each colour.
    """
    live: list[Rolled] = []
    for die in (RED, WHITE):
        dice = sorted(each for each in roll if each[0] == die.name)
        live += dice if forced and die is WHITE else dice[:rerolls]
    return tuple(live), _total(roll) - _total(tuple(live))


def _choices(position: Position) -> list[Rolled | None]:
    attack, defence, turns = position
    dice = dict.fromkeys(defence if turns[0] is Turn.DEFENDER else attack[:-1])
    if turns[0] is Turn.FORCED:
        return [None, *(die for die in dice if die[0] == WHITE.name)]
    if Turn.FORCED in turns:
        return [None, *dice]
    lowest: dict[str, Rolled] = {}
    for die in dice:
        lowest.setdefault(die[0], die)
    return [None, *lowest.values()]


def _play(position: Position, die: Rolled | None) -> Iterator[tuple[Position, int]]:
    """The positions that re-rolling this die, or none, leads to, each with its cases."""
    attack, defence, turns = position
    if die is None:
        later = tuple(turn for turn in turns if turn is not turns[0])
        yield _position(attack, defence, later), SIDES ** (len(turns) - len(later))
        return
    defending = turns[0] is Turn.DEFENDER
    kept = list(defence if defending else attack)
    kept.remove(die)
    for face, ways in _CASES[die[0]].items():
        roll = (*kept, (die[0], face))
        rolls = (attack, roll) if defending else (roll, defence)
        yield _position(*rolls, turns[1:]), ways


def _rolls(dice: Sequence[Die]) -> Counter[Roll]:
    rolls: Counter[Roll] = Counter({(): 1})
    for die in dice:
        before, rolls = rolls, Counter()
        for roll, cases in before.items():
            for face, ways in _CASES[die.name].items():
                rolls[tuple(sorted([*roll, (die.name, face)]))] += cases * ways
    return rolls
