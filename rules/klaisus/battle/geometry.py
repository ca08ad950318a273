"""Every fact of distance and sight that a rule needs. No rule measures anything itself."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple, Protocol

from rules.klaisus.armies import Weapon, WeaponType
from rules.klaisus.battle.state import BattleState, BattleUnit, Figure, MoveKind
from rules.klaisus.effects.effect import Named
from rules.klaisus.muster import Side


class Group(NamedTuple):
    """Models of one kind that use one weapon on one target."""

    weapon: Weapon
    models: tuple[Figure, ...]
    half_range: bool = False
    cover: bool = False
    attacks: int | None = None
    """In a fight, how many each makes, when it is not all of its Attacks."""
    stayed: bool = False
    """They stood still while their unit moved."""
    within: float | None = None
    beyond: float = 0
    """With ``within``, what is known of their distance from the target, in inches."""
    full_rate: bool = False
    """Their Rapid Fire weapon rolls alike at any range."""
    blind: bool = False
    """They need no sight."""
    both_profiles: bool = False
    used: tuple[Named, ...] = ()
    """The effects whose extra attacks they have already made in this fight."""

    @property
    def rapid(self) -> bool:
        """Whether it must be known which of them are within half range."""
        return self.weapon.type is WeaponType.RAPID_FIRE and not self.full_rate

    @property
    def distance(self) -> float:
        """The farthest that they may be. A fight is within 1"."""
        reach = max(1, self.weapon.range / 2 if self.half_range else self.weapon.range)
        return min(reach, self.within or reach)

    def cases(self) -> list["Group"]:
        """The same models near and far, against cover or not, moving or still."""
        if self.weapon.type is WeaponType.MELEE:
            return [self]
        return [
            self._replace(within=within, cover=cover, stayed=stayed)
            for within, cover, stayed in product((None, 1), (False, True), (False, True))
        ]

    def split(self, count: int) -> tuple["Group", "Group"]:
        return self._replace(models=self.models[:count]), self._replace(models=self.models[count:])


def screens(state: BattleState, unit: BattleUnit, target: BattleUnit) -> tuple[BattleUnit, ...]:
    """The target, and the enemies that may be closer. In a combat, only those of the combat."""
    foes = state.foes_of(unit)
    return foes if any(foe.id == target.id for foe in foes) else state.on_table(target.side)


class Geometry(Protocol):
    """Lengths are inches. A method that takes groups returns them divided, never reordered."""

    def in_range(
        self, unit: BattleUnit, target: BattleUnit, groups: Sequence[Group]
    ) -> list[Group]:
        """The models with range and sight. Rapid Fire groups say which are at half range."""

    def closer_than(
        self, unit: BattleUnit, target: BattleUnit, groups: Sequence[Group], inches: float
    ) -> list[Group]:
        """Marks each model as ``within`` that distance of the target, or ``beyond`` it."""

    def in_cover(
        self, unit: BattleUnit, target: BattleUnit, groups: Sequence[Group]
    ) -> list[Group]:
        """Marks the firing models against which the target has cover, Ryza ruins included."""

    def can_fight(
        self, unit: BattleUnit, target: BattleUnit, groups: Sequence[Group]
    ) -> list[Group]:
        """The models within 1" of the target, or of a squad-mate who is."""

    def unscreened(
        self, unit: BattleUnit, target: BattleUnit, groups: Sequence[Group]
    ) -> list[Group]:
        """The models to which the target is the closest visible one of its ``screens``."""

    def closest_enemies(self, unit: BattleUnit, inches: int) -> list[BattleUnit]:
        """The closest visible enemy within that distance, and any that are as close."""

    def within(
        self, unit: BattleUnit, others: Sequence[BattleUnit], inches: int, *, likely: bool
    ) -> list[BattleUnit]:
        """Those of ``others`` within that distance of the unit."""

    def near_an_enemy(self, units: Sequence[BattleUnit], inches: int) -> list[BattleUnit]: ...

    def engaged_after(
        self, unit: BattleUnit, kind: MoveKind, candidates: Sequence[BattleUnit]
    ) -> list[BattleUnit]:
        """The candidates within 1" of the unit, now that it has made that move."""

    def charge_distance(self, unit: BattleUnit, targets: Sequence[BattleUnit]) -> int:
        """The whole inches that the unit must move to come within 1" of one of them."""

    def spotted(self, ranges: Mapping[str, int]) -> BattleUnit | None:
        """One of these units that is within its range of a sentry."""

    def touching_cache(self, unit: BattleUnit, kind: MoveKind) -> Figure | None:
        """The model that came into contact with the Cache during that move."""

    def carrier_near_entry(self, inches: int) -> bool: ...

    def carrier_near_exit(self, inches: int) -> bool: ...

    def most_near_cache(self, inches: int) -> Side | None:
        """The side with more models within that distance of the Cache."""
