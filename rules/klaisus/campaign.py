"""The campaign: two players, three missions in order, and the third decides."""

from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum

from msgspec import Struct

from rules.engine.words import gettext as _
from rules.klaisus.armies import Army
from rules.klaisus.muster import Attempt, Muster, Result, Scenario, Side

MISSIONS = (Scenario.THE_CACHE, Scenario.DEATH_RUN, Scenario.HOLD_FAST)
MAX_ATTEMPTS = 3
HOLD_FAST_ROUNDS = 3
SHORTEST_RANDOM_BATTLE = 5
LONGEST_RANDOM_BATTLE = 7

Survivors = tuple[tuple[int, ...], ...]


class Rival(StrEnum):
    """One of a pair, whichever side they take in a mission."""

    FIRST = "first"
    SECOND = "second"

    @property
    def other(self) -> "Rival":
        return Rival.SECOND if self is Rival.FIRST else Rival.FIRST


class Options(Struct, frozen=True, kw_only=True):
    carry_over: bool = True
    """A battle's winner may re-roll one of their own dice, once, in the next."""
    keep_attacker: bool = False
    """Mission 1's Attacker stays the Attacker, whatever the Power Levels."""
    late_arrivals: bool = False
    """Units may arrive by an ability in the three missions, though they say where all start."""


class Basis(StrEnum):
    POWER_LEVEL = "power-level"
    KEPT = "kept"
    ROLL_OFF = "roll-off"
    AGREED = "agreed"


class Roles(Struct, frozen=True, omit_defaults=True):
    attacker: Rival
    basis: Basis
    rolls: tuple[tuple[int, int], ...] = ()
    """The first's die and the second's, ties included, if the app rolled off."""

    def rival(self, side: Side) -> Rival:
        return self.attacker if side is Side.ATTACKER else self.attacker.other


class Played(Struct, frozen=True):
    scenario: Scenario
    attacker: Rival
    winner: Rival | None


def roles_by_power(scenario: Scenario, first: int, second: int) -> Roles | None:
    """The stronger army attacks in The Cache and defends afterwards. Equals must roll off."""
    if first == second:
        return None
    stronger = Rival.FIRST if first > second else Rival.SECOND
    return Roles(stronger if scenario is Scenario.THE_CACHE else stronger.other, Basis.POWER_LEVEL)


def roll_off(d6: Callable[[], int]) -> Roles:
    """The higher die attacks. A tie is rolled again."""
    rolls = [(d6(), d6())]
    while rolls[-1][0] == rolls[-1][1]:
        rolls.append((d6(), d6()))
    first, second = rolls[-1]
    return Roles(Rival.FIRST if first > second else Rival.SECOND, Basis.ROLL_OFF, tuple(rolls))


class Progress(Struct, frozen=True):
    """How far a pair has come."""

    played: tuple[Played, ...] = ()
    options: Options = Options()

    def latest(self, scenario: Scenario) -> Played | None:
        return next((one for one in reversed(self.played) if one.scenario is scenario), None)

    @property
    def winner(self) -> Rival | None:
        third = self.latest(Scenario.HOLD_FAST)
        return third.winner if third else None

    @property
    def drawn(self) -> bool:
        return self.latest(Scenario.HOLD_FAST) is not None and self.winner is None

    @property
    def next_scenario(self) -> Scenario | None:
        """The first that has no result, or Hold Fast again after a draw."""
        missing = next((one for one in MISSIONS if self.latest(one) is None), None)
        return missing or (Scenario.HOLD_FAST if self.drawn else None)

    @property
    def first_attacker(self) -> Rival | None:
        opening = self.latest(Scenario.THE_CACHE)
        return opening.attacker if opening else None

    def awaits_first_attacker(self, scenario: Scenario) -> bool:
        """Whether this mission's roles depend on mission 1, which has no result."""
        return self.options.keep_attacker and scenario in MISSIONS[1:] and not self.first_attacker

    def roles(self, scenario: Scenario, first: int, second: int) -> Roles | None:
        """Given the two Power Levels. None calls for a roll-off."""
        opening = self.latest(Scenario.THE_CACHE)
        if self.options.keep_attacker and opening and scenario is not Scenario.THE_CACHE:
            return Roles(opening.attacker, Basis.KEPT)
        return roles_by_power(scenario, first, second)

    def roles_as_played(
        self, scenario: Scenario, attacker: Rival, first: int, second: int
    ) -> Roles:
        """Roles that the rules would not have given were agreed by the players."""
        if scenario is Scenario.OWN or self.awaits_first_attacker(scenario):
            return Roles(attacker, Basis.AGREED)
        due = self.roles(scenario, first, second) or Roles(attacker, Basis.ROLL_OFF)
        return due if due.attacker is attacker else Roles(attacker, Basis.AGREED)

    def reroll(self, scenario: Scenario) -> Rival | None:
        """Who earned a re-roll in the battle before. A replay follows a draw, so it has none."""
        if not self.options.carry_over or scenario not in MISSIONS[1:] or self.latest(scenario):
            return None
        before = self.latest(MISSIONS[MISSIONS.index(scenario) - 1])
        return before.winner if before else None


def faults(muster: Muster, result: Result) -> list[str]:
    """Why a result cannot have happened. A valid one has none."""
    attempts = result.attempts
    if muster.scenario is Scenario.HOLD_FAST:
        if not 1 <= len(attempts) <= MAX_ATTEMPTS:
            return [_("Hold Fast has one, two or three attempts.")]
        return list(_hold_fast_faults(muster, attempts))
    if len(attempts) != 1:
        return [_("This mission is a single battle.")]
    if result.winner is None and muster.scenario is not Scenario.OWN:
        return [_("This mission cannot be drawn: the Defender wins unless the Attacker does.")]
    return []


def result_doubts(muster: Muster, result: Result) -> Iterator[str]:
    """What is unlikely about a result that has no faults. A referee's ruling could explain each."""
    if muster.scenario is Scenario.HOLD_FAST:
        yield from _hold_fast_doubts(result.attempts)
    elif muster.scenario is not Scenario.OWN:
        last = result.attempts[-1]
        if last.winner is Side.DEFENDER and _ended_before(last, SHORTEST_RANDOM_BATTLE):
            yield _("The Defender won before round 5, and nobody conceded.")


def may_try_again(scenario: Scenario, result: Result) -> bool:
    """Whether Hold Fast's Defender has not won, and has an attempt left."""
    left = scenario is Scenario.HOLD_FAST and len(result.attempts) < MAX_ATTEMPTS
    return left and result.winner is not Side.DEFENDER


def full_strength(army: Army) -> Survivors:
    return tuple(tuple(model.count for model in unit.models) for unit in army.units)


def survivors_after(army: Army, attempts: Sequence[Attempt]) -> Survivors:
    """The latest count of survivors, or full strength if there is none."""
    counts = (attempt.survivors for attempt in reversed(attempts) if attempt.survivors)
    return next(counts, full_strength(army))


def _ended_before(attempt: Attempt, last_round: int) -> bool:
    return not attempt.conceded and 0 < (attempt.rounds or 0) < last_round


def _hold_fast_doubts(attempts: Sequence[Attempt]) -> Iterator[str]:
    for number, attempt in enumerate(attempts, 1):
        named = {"number": number}
        wiped_out = attempt.survivors is not None and not any(map(any, attempt.survivors))
        if wiped_out and attempt.winner is Side.ATTACKER:
            yield _("The Attacker won attempt %(number)s with no survivors.") % named
        elif wiped_out and number < len(attempts):
            yield (
                _("The Attacker had no survivors after attempt %(number)s, yet played on.") % named
            )
        if attempt.winner is not Side.DEFENDER and _ended_before(attempt, HOLD_FAST_ROUNDS):
            yield (
                _("Attempt %(number)s ended before round 3 without the Cache being taken.") % named
            )


def _hold_fast_faults(muster: Muster, attempts: Sequence[Attempt]) -> Iterator[str]:
    unused, alive = set(muster.layout.defender_edges), full_strength(muster.attacker.army)
    for number, attempt in enumerate(attempts, 1):
        named = {"number": number}
        if attempt.winner is Side.DEFENDER and number < len(attempts):
            yield _("The Defender won attempt %(number)s, so no other follows it.") % named
        if attempt.edge in unused:
            unused.remove(attempt.edge)
        elif attempt.edge is not None:
            yield _("Attempt %(number)s needs an edge that the Defender has not used yet.") % named
        if attempt.survivors is None:
            continue
        if list(map(len, attempt.survivors)) != list(map(len, alive)):
            yield _("The survivors of attempt %(number)s are not of the Attacker's army.") % named
            continue
        for unit, now, before in zip(
            muster.attacker.army.numbered_units, attempt.survivors, alive, strict=True
        ):
            if not all(0 <= left <= began for left, began in zip(now, before, strict=True)):
                text = _("%(unit)s has more survivors in attempt %(number)s than began it.")
                yield text % {"unit": unit.name, **named}
        alive = attempt.survivors
