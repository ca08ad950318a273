"""One unit's attacks on one target, as figures. The same ones are rolled, or give the odds."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from rules.klaisus import odds
from rules.klaisus.attacks import Need
from rules.klaisus.battle.geometry import Group
from rules.klaisus.battle.state import BattleUnit, Figure
from rules.klaisus.battle.wielding import Wielder
from rules.klaisus.battle.wounds import expendable_first
from rules.klaisus.effects import planning
from rules.klaisus.effects.conditions import Facts, ranges
from rules.klaisus.effects.effect import Named
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.risks import risk_to_bearer
from rules.klaisus.volleys import (
    ONE,
    Blow,
    OnHit,
    OnWound,
    Salvo,
    Target,
    Throw,
    Volley,
    save_against,
)

_OF_SAVES = (Kind.INVULNERABLE, Kind.ARMOUR_MODIFIER, Kind.COVER_MODIFIER)


class Pool(NamedTuple):
    """The attacks that are rolled together."""

    volley: Volley
    targets: Mapping[int, Target]
    """How each kind of the target's models stands against them."""
    parts: tuple[tuple[Group, planning.Aim], ...]
    acted: tuple[Named, ...]
    """The effects that went into it. Some wait for a trigger."""

    @property
    def name(self) -> str:
        return self.parts[0][0].weapon.name

    @property
    def models(self) -> list[Figure]:
        return [model for group, _aim in self.parts for model in group.models]

    @property
    def toughness(self) -> int:
        return next(iter(self.targets.values())).toughness

    @property
    def wound_needs(self) -> tuple[Need, ...]:
        """One for each roll needed that its Strength may give, easiest first."""
        strength = self.volley.strength
        mights = range(strength.highest, strength.lowest - 1, -1)
        return tuple(dict.fromkeys(self.volley.wound(might, self.toughness) for might in mights))

    def upshot(self, blow: Blow | None) -> object:
        """What the blow does to this target, as something to compare with another's."""
        if blow is None:
            return None
        aps = range(blow.ap.lowest, blow.ap.highest + 1)
        targets = [target.facing(blow) for target in self.targets.values()]
        saves = [save_against(self.volley, one, ap).need for one in targets for ap in aps]
        losses = [(one.ignoring(), one.damage_halved, one.damage_reduced) for one in targets]
        frail = all(one.wounds == 1 and one.ignoring().impossible for one in targets)
        if frail and not blow.carries_over:
            return saves, blow.ap.dice and blow
        return saves, blow.ap.dice and blow, blow.damage, blow.carries_over, losses

    @property
    def deals_mortal_wounds(self) -> bool:
        bands: tuple[OnHit | OnWound, ...] = (*self.volley.on_hit, *self.volley.on_wound)
        return any(band.mortal_wounds.highest for band in bands)

    @property
    def rolls(self) -> object:
        """All that its dice must do, as something to compare with another's."""
        volley, mortal = self.volley, self.deals_mortal_wounds
        return (
            (volley.weapons, volley.shots, volley.hit_rolls, volley.hit, volley.on_hit),
            volley.strength if len(self.wound_needs) > 1 else Throw(ONE),
            self.wound_needs,
            self.upshot(volley.blow),
            [(band.faces, self.upshot(band.blow), band.mortal_wounds) for band in volley.on_wound],
            [target.ignoring(mortal=True) for target in self.targets.values() if mortal],
        )


class Strike:
    def __init__(self, wielder: Wielder, target: BattleUnit) -> None:
        self.wielder, self.unit, self.target = wielder, wielder.unit, target
        self._pools: dict[Group, Pool] = {}

    def pools(self, groups: Sequence[Group]) -> list[Pool]:
        """Groups that need the same dice roll them together."""
        merged: dict[object, Pool] = {}
        for pool in map(self.pool, groups):
            key = (pool.name, replace(pool.volley, weapons=1), tuple(pool.targets.values()))
            if before := merged.get(key):
                weapons = before.volley.weapons + pool.volley.weapons
                acted = tuple(dict.fromkeys(before.acted + pool.acted))
                volley = replace(pool.volley, weapons=weapons)
                pool = Pool(volley, pool.targets, before.parts + pool.parts, acted)
            merged[key] = pool
        return [pool for pool in merged.values() if pool.volley.weapons]

    def pool(self, group: Group) -> Pool:
        if group not in self._pools:
            self._pools[group] = self._plan(group)
        return self._pools[group]

    def expected(self, groups: Sequence[Group]) -> odds.Expected:
        return odds.expected_casualties(self.salvos(groups))

    def risks(self, groups: Sequence[Group]) -> Iterator[tuple[Figure, odds.Expected]]:
        """What each weapon that overheats does to each of its bearers, on average."""
        wielder = self.wielder
        for group in groups:
            volley = self.pool(group).volley
            for model in group.models if volley.harms_bearer else ():
                facts = Facts(enemy=wielder.facts(group).own, round=wielder.state.round)
                whole = planning.plan_target(
                    self.unit.profile(model), facts, wielder.effects(model)
                ).target
                yield model, risk_to_bearer(volley, replace(whole, wounds=model.wounds))

    def salvos(self, groups: Sequence[Group]) -> list[Salvo]:
        return [
            Salvo(
                pool.volley,
                tuple(
                    replace(pool.targets[kind], wounds=wounds, count=count)
                    for kind, wounds, count in self._line
                ),
            )
            for pool in self.pools(groups)
        ]

    def differ(self, one: Group, other: Group) -> bool:
        return self.pool(one).rolls != self.pool(other).rolls

    def cover_matters(self, groups: Sequence[Group]) -> bool:
        return any(self.differ(g._replace(cover=True), g._replace(cover=False)) for g in groups)

    def limits(self, group: Group) -> list[float]:
        """The distances, not yet judged, within which the group rolls otherwise. Nearest first."""
        named = ranges(self.wielder.conditions(group, self.target))
        open_ = {d for d in (*named, group.weapon.range / 2) if group.beyond < d < group.distance}
        steps = [*sorted(open_), group.distance]
        return [
            near
            for near, far in pairwise(steps)
            if any(
                self.differ(case._replace(within=near), case._replace(within=far))
                for case in (group._replace(cover=True), group._replace(cover=False))
            )
        ]

    def prospect(self, groups: Sequence[Group]) -> object:
        """All that the groups might roll, wherever they stand, as something to compare."""
        wielder = self.wielder
        return [
            (wielder.leave(group, self.target), [self.pool(case).rolls for case in group.cases()])
            for group in groups
        ]

    @cached_property
    def kinds(self) -> dict[int, Figure]:
        """One model of each kind in the target, the commonest first."""
        commonest = sorted(self.target.living, key=lambda one: -self.target.profile(one).count)
        return {model.kind: model for model in commonest}

    @cached_property
    def _line(self) -> list[tuple[int, int, int]]:
        """Each run of like models, in the order of their loss: its kind, wounds and length."""
        line = expendable_first(self.wielder.state, self.target)
        return [(*key, len(list(run))) for key, run in groupby(line, lambda m: (m.kind, m.wounds))]

    def _plan(self, group: Group) -> Pool:
        wielder, target = self.wielder, self.target
        facts = wielder.facts(group, target)
        effects = wielder.on_attacks(group)
        defences = wielder.effects(next(iter(self.kinds.values())), target)
        plan = planning.plan_volley(
            facts, effects, defences, models=len(group.models), attacks=group.attacks
        )
        targets, theirs = self._targets(facts, plan.volley)
        acted = [*wielder.leave(group, target), *plan.acted, *theirs]
        if facts.melee and group.attacks:
            acted += wielder.granted(Kind.ATTACKS_MODIFIER, group, target)
        return Pool(plan.volley, targets, ((group, plan.aim),), tuple(dict.fromkeys(acted)))

    def _targets(self, facts: Facts, volley: Volley) -> tuple[dict[int, Target], list[Named]]:
        """All have the Toughness of most of the unit's models; on a tie, the higher."""
        target = self.target
        planned = {
            kind: planning.plan_target(
                target.profile(model), facts, self.wielder.effects(model, target), volley
            )
            for kind, model in self.kinds.items()
        }
        counts = Counter(planned[model.kind].target.toughness for model in target.living)
        toughness = max(counts, key=lambda value: (counts[value], value))
        targets = {kind: replace(one.target, toughness=toughness) for kind, one in planned.items()}
        acted = (n for one in planned.values() for n in one.acted if _used(n, volley, one.target))
        return targets, list(acted)


def _used(named: Named, volley: Volley, target: Target) -> bool:
    """False for an effect on a save that is not the one taken."""
    if named.effect.kind not in _OF_SAVES:
        return True
    saves = (save_against(volley, target.facing(blow), blow.ap.highest) for blow in volley.blows)
    return any(save.invulnerable == (named.effect.kind is Kind.INVULNERABLE) for save in saves)
