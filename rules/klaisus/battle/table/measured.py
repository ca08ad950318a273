"""Geometry read from the positions on the screen's table. It asks nothing."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product

from rules.klaisus.armies import Keyword, Weapon, WeaponType
from rules.klaisus.battle.geometry import Group, screens
from rules.klaisus.battle.state import BattleState, BattleUnit, Figure, MoveKind
from rules.klaisus.battle.terms import radius
from rules.klaisus.layout import INCH, Point
from rules.klaisus.muster import Side
from rules.klaisus.table.bases import Base
from rules.klaisus.table.distances import (
    ENGAGEMENT,
    Gap,
    any_within,
    charge_needed,
    closest_gap,
    gap,
    in_contact,
    within,
)
from rules.klaisus.table.sight import crosses, sees
from rules.klaisus.table.zones import beside, in_ruin, ryza_cover, unit_in_ruin


class MeasuredGeometry:
    """The table as it stands in one state. A model that is not set up is near nothing."""

    def __init__(self, state: BattleState) -> None:
        self.state = state
        self._walls = [ruin for ruin in state.layout.ruins if ruin.blocks_sight]
        self._hidden: dict[tuple[str, str], bool] = {}

    def bases(self, unit: BattleUnit, models: Iterable[Figure] | None = None) -> list[Base]:
        """Those of the unit's living models, or of these ones, wherever they now stand."""
        now = self.state.units[unit.id]
        if models is None:
            return list(now.bases.values())
        return [
            base for model in models if (base := now.bases.get(model.id) or self._fallen(model))
        ]

    def distance(self, unit: BattleUnit, other: BattleUnit) -> Gap | None:
        """Between their nearest models, seen or not."""
        own, theirs = self.bases(unit), self.bases(other)
        return closest_gap(own, theirs) if own and theirs else None

    def gaps(
        self, own: Sequence[Base], units: Iterable[BattleUnit], *, seen: bool
    ) -> dict[str, Gap]:
        """How far each unit is from these bases. If it must be ``seen``, along a line of sight."""
        found, walls = {}, self._walls if seen else ()
        for unit in units:
            marks = self.bases(unit)
            if walls:
                if lines := [gap(a, b) for a, b in product(own, marks) if sees(a, b, walls)]:
                    found[unit.id] = min(lines)
            elif own and marks:
                found[unit.id] = closest_gap(own, marks)
        return found

    def reaches(
        self, unit: BattleUnit, model: Figure, target: BattleUnit, length: int, blind: bool = False
    ) -> bool:
        """Whether the model has one of the target's within that many hundredths of an inch.

        Unless it fires ``blind``, it must see that one.
        """
        own, marks = self.bases(unit, [model]), self.state.units[target.id].bases.values()
        if not any_within(own, marks, length):
            return False
        return (
            blind
            or not self._walls
            or (
                not self._walled_off(unit, target)
                and any(within(own[0], m, length) and sees(own[0], m, self._walls) for m in marks)
            )
        )

    def in_range(
        self, unit: BattleUnit, target: BattleUnit, groups: Sequence[Group]
    ) -> list[Group]:
        found = []
        for group in groups:
            able = self._up_to(unit, target, group, group.weapon.range * INCH)[0]
            if group.rapid:
                near, able = self._up_to(unit, target, able, half_range(group.weapon))
                found.append(near._replace(half_range=True))
            found.append(able)
        return [group for group in found if group.models]

    def closer_than(
        self, unit: BattleUnit, target: BattleUnit, groups: Sequence[Group], inches: float
    ) -> list[Group]:
        found = []
        for group in groups:
            near, far = self._up_to(unit, target, group, round(inches * INCH))
            found += [near._replace(within=inches), far._replace(beyond=inches)]
        return [group for group in found if group.models]

    def _up_to(
        self, unit: BattleUnit, target: BattleUnit, group: Group, length: int
    ) -> tuple[Group, Group]:
        return _part(group, lambda model: self.reaches(unit, model, target, length, group.blind))

    def in_cover(
        self, unit: BattleUnit, target: BattleUnit, groups: Sequence[Group]
    ) -> list[Group]:
        marks, ruins = self.bases(target), self.state.layout.ruins
        inside = bool(marks) and unit_in_ruin(marks, ruins)
        shelters = beside(marks, ruins) if marks and target.has(Keyword.INFANTRY) else []

        def screened_from(model: Figure) -> bool:
            firers = self.bases(unit, [model]) if shelters else ()
            return inside or any(ryza_cover(firer, marks, shelters) for firer in firers)

        found = []
        for group in groups:
            screened, clear = _part(group, screened_from)
            found += [screened._replace(cover=True), clear._replace(cover=False)]
        return [group for group in found if group.models]

    def can_fight(
        self, unit: BattleUnit, target: BattleUnit, groups: Sequence[Group]
    ) -> list[Group]:
        marks = self.bases(target)
        front = [base for base in self.bases(unit) if any_within([base], marks, ENGAGEMENT)]

        def fights(model: Figure) -> bool:
            return any_within(self.bases(unit, [model]), front, ENGAGEMENT)

        return [able for group in groups if (able := _part(group, fights)[0]).models]

    def unscreened(
        self, unit: BattleUnit, target: BattleUnit, groups: Sequence[Group]
    ) -> list[Group]:
        rivals = screens(self.state, unit, target)

        def is_clear(model: Figure) -> bool:
            return self._is_closest_to(self.bases(unit, [model]), target, rivals)

        return [able for group in groups if (able := _part(group, is_clear)[0]).models]

    def closest_enemies(self, unit: BattleUnit, inches: int) -> list[BattleUnit]:
        seen = self.gaps(self.bases(unit), self.state.on_table(unit.side.other), seen=True)
        return [
            self.state.units[key]
            for key, far in seen.items()
            if far.length <= inches * INCH and not any(other < far for other in seen.values())
        ]

    def within(
        self, unit: BattleUnit, others: Sequence[BattleUnit], inches: int, *, likely: bool = False
    ) -> list[BattleUnit]:
        own = self.bases(unit, unit.living)
        return [other for other in others if any_within(own, self.bases(other), inches * INCH)]

    def near_an_enemy(self, units: Sequence[BattleUnit], inches: int) -> list[BattleUnit]:
        return [u for u in units if self.within(u, self.state.on_table(u.side.other), inches)]

    def engaged_after(
        self, unit: BattleUnit, kind: MoveKind, candidates: Sequence[BattleUnit]
    ) -> list[BattleUnit]:
        own = self.bases(unit)
        return [other for other in candidates if any_within(own, self.bases(other), ENGAGEMENT)]

    def charge_distance(self, unit: BattleUnit, targets: Sequence[BattleUnit]) -> int:
        own, marks = self.bases(unit), [base for foe in targets for base in self.bases(foe)]
        return charge_needed(own, marks) if own and marks else 0

    def spotted(self, ranges: Mapping[str, int]) -> BattleUnit | None:
        sentries = [unit for unit in self.state.on_table(Side.DEFENDER) if unit.sentry]
        units = (self.state.units[key] for key in ranges)
        return next((u for u in units if self.within(u, sentries, ranges[u.id])), None)

    def touching_cache(self, unit: BattleUnit, kind: MoveKind) -> Figure | None:
        cache = self.state.cache_at
        for model in self.state.units[unit.id].living:
            if cache and any(in_contact(base, cache) for base in self.bases(unit, [model])):
                return model
        return None

    def carrier_near_entry(self, inches: int) -> bool:
        return self._carrier_near(self.state.layout.entry, inches)

    def carrier_near_exit(self, inches: int) -> bool:
        return self._carrier_near(self.state.layout.exit, inches)

    def near_cache(self, side: Side, inches: int) -> int:
        """How many of that side's models are within that distance of the Cache."""
        cache = self.state.cache_at
        bases = (base for unit in self.state.on_table(side) for base in self.bases(unit))
        return sum(within(base, cache, inches * INCH) for base in bases) if cache else 0

    def most_near_cache(self, inches: int) -> Side | None:
        attackers = self.near_cache(Side.ATTACKER, inches)
        defenders = self.near_cache(Side.DEFENDER, inches)
        if attackers == defenders:
            return None
        return Side.ATTACKER if attackers > defenders else Side.DEFENDER

    def _carrier_near(self, point: Point | None, inches: int) -> bool:
        carrier = self.state.carrier
        if carrier is None or point is None:
            return False
        bases = self.bases(self.state.unit_of(carrier), [self.state.model(carrier)])
        return any(within(base, point, inches * INCH) for base in bases)

    def _fallen(self, model: Figure) -> Base | None:
        """Where it last stood: a psyker's Perils spread from there."""
        at = self.state.model(model.id).at
        return Base(at, radius(self.state.unit_of(model.id), model)) if at else None

    def _walled_off(self, unit: BattleUnit, target: BattleUnit) -> bool:
        """A short cut: one wall that parts the boxes round two units parts all their models."""
        pair = unit.id, target.id
        if pair not in self._hidden:
            own, marks = self.bases(unit), self.bases(target)
            self._hidden[pair] = bool(own and marks) and any(
                all(crosses(a, b, wall.area) for a, b in product(_corners(own), _corners(marks)))
                and not any(in_ruin(base, wall) for base in own + marks)
                for wall in self._walls
            )
        return self._hidden[pair]

    def _is_closest_to(
        self, own: Sequence[Base], target: BattleUnit, rivals: Sequence[BattleUnit]
    ) -> bool:
        marks = self.bases(target)
        if not (own and marks):
            return False
        seen = self.gaps(own, rivals, seen=True)
        apart = seen.get(target.id) or closest_gap(own, marks)
        return not any(other < apart for other in seen.values())


def half_range(weapon: Weapon) -> int:
    """Half its range, in hundredths of an inch so that it is exact."""
    return weapon.range * INCH // 2


def nearest_first(
    state: BattleState, unit: BattleUnit, everyone: Group, target: BattleUnit
) -> list[Figure]:
    """On a map, those that can use the weapon on the target lead. The order is otherwise kept."""
    weapon, models = everyone.weapon, everyone.models
    if not state.on_map or len(models) == 1:
        return list(models)
    table = MeasuredGeometry(state)
    measure = table.can_fight if weapon.type is WeaponType.MELEE else table.in_range
    groups = measure(unit, target, [everyone])
    screenable = target.has(Keyword.CHARACTER) or target in state.foes_of(unit)
    if weapon.type is not WeaponType.MELEE and screenable:
        groups = table.unscreened(unit, target, groups) + groups
    able = list(dict.fromkeys(model for group in groups for model in group.models))
    return able + [model for model in models if model not in able]


def _corners(bases: Sequence[Base]) -> list[Point]:
    rim = max(base.radius for base in bases)
    xs, ys = [base.centre.x for base in bases], [base.centre.y for base in bases]
    across, down = (min(xs) - rim, max(xs) + rim), (min(ys) - rim, max(ys) + rim)
    return [Point(x, y) for x in across for y in down]


def _part(group: Group, test: Callable[[Figure], bool]) -> tuple[Group, Group]:
    """The models of which the test is true, and the others."""
    chosen, others = list[Figure](), list[Figure]()
    for model in group.models:
        (chosen if test(model) else others).append(model)
    return group._replace(models=tuple(chosen)), group._replace(models=tuple(others))
