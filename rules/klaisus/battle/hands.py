"""Which models use which weapons: a command's volleys become groups of models."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rules.engine.words import gettext as _
from rules.klaisus.armies import Weapon, WeaponType
from rules.klaisus.battle.checks import Act, enemy
from rules.klaisus.battle.commands import MAX_VOLLEYS, Volley
from rules.klaisus.battle.geometry import Group
from rules.klaisus.battle.state import BattleUnit, Figure
from rules.klaisus.battle.stored_modifiers import takes_every_attack
from rules.klaisus.battle.table.measured import nearest_first
from rules.klaisus.battle.weapons import Arm, arms, carried
from rules.klaisus.battle.wielding import Wielder
from rules.klaisus.effects import planning
from rules.klaisus.effects.effect import Named
from rules.klaisus.effects.kinds import Kind


class Order(NamedTuple):
    """A volley, and the models that make it."""

    volley: Volley
    groups: list[Group]


def assign(act: Act, wielder: Wielder, volleys: Sequence[Volley], *, melee: bool) -> list[Order]:
    """Assign models to volleys: grenades and stated numbers first, then the rest."""
    if len(volleys) > MAX_VOLLEYS:
        act.impossible("volleys", _("That is too many weapons for one attack."))
    known = {arm.key: arm for arm in arms(wielder.unit, melee=melee)}
    for volley in volleys:
        _check(act, wielder, volley, known)

    def priority(place: int) -> tuple[bool, bool, bool]:
        kind = known[volleys[place].weapon].weapon.type
        counted = volleys[place].models is not None
        return kind is not WeaponType.GRENADE, not counted, kind is WeaponType.PISTOL

    hands = _Hands(act, wielder, melee=melee)
    taken = {
        place: hands.take(known[volleys[place].weapon], volleys[place])
        for place in sorted(range(len(volleys)), key=priority)
    }
    orders = (Order(volley, hands.grouped(taken[place])) for place, volley in enumerate(volleys))
    return [order for order in orders if order.groups]


def _check(act: Act, wielder: Wielder, volley: Volley, known: dict[str, Arm]) -> None:
    unit = wielder.unit
    target = enemy(act, unit, volley.target)
    if volley.weapon not in known:
        act.impossible("weapon", _("%(unit)s has no such weapon.") % {"unit": unit.name})
    arm = known[volley.weapon]
    most = len(arm.bearers)
    if not 0 <= (volley.models or 0) <= most or not 0 <= (volley.half_range or 0) <= most:
        act.impossible(
            "bearers",
            _("%(weapon)s: the number of models must be from 0 to %(most)s.")
            % {"weapon": arm.name, "most": most},
        )
    if volley.attacks is not None and volley.attacks < (not gives_extra(wielder, arm, target)):
        act.impossible("attacks", _("A model makes at least one attack."))


def gives_extra(wielder: Wielder, arm: Arm, target: BattleUnit | None) -> bool:
    """Whether the weapon gives attacks that its bearer would not have with another."""
    group = Group(arm.weapon, arm.bearers)
    extra = wielder.granted(Kind.EXTRA_ATTACKS, group, target)
    own = wielder.effects(arm.bearers[0])
    return any(named not in own or named.effect.when.weapons for named in extra)


class _Hands:
    """What each model has used so far in this attack."""

    def __init__(self, act: Act, wielder: Wielder, *, melee: bool) -> None:
        self.act, self.wielder, self.unit, self.melee = act, wielder, wielder.unit, melee
        self.carried = carried(self.unit, melee=melee)
        self.fired: dict[str, list[Weapon]] = {model.id: [] for model in self.unit.living}
        self.struck: dict[str, Counter[Weapon]] = {m.id: Counter() for m in self.unit.living}
        self.rolled = set[str]()
        """The models whose Attacks are dice, and have gone to one weapon."""
        self.extras: dict[str, tuple[Named, ...]] = {}

    def take(self, arm: Arm, volley: Volley) -> list[Group]:
        """One group for each model."""
        state, target = self.act.state, self.act.state.units[volley.target]
        # Those with the fewest weapons go first, which leaves the others their choice.
        bearers = sorted(arm.bearers, key=lambda model: len(self.carried[model.kind]))
        counted = volley.models is not None or volley.half_range is not None or state.by_hand
        if counted or arm.weapon.type is WeaponType.GRENADE:
            everyone = self._group(bearers[0], arm.key, target)._replace(models=tuple(bearers))
            bearers = nearest_first(state, self.unit, everyone, target)
        bearers.sort(key=lambda model: self._pairs(model, arm.weapon))
        offers = [self._group(model, arm.key, target) for model in bearers]
        free = [group for group in offers if self._free(group, target)]
        if arm.weapon.type is WeaponType.GRENADE:
            thrown = any(w.type is WeaponType.GRENADE for ws in self.fired.values() for w in ws)
            free = [] if thrown else free[:1]
        if volley.models is not None:
            if volley.models > len(free):
                self._refuse(arm, len(free))
            free = (free + [group for group in offers if group not in free])[: volley.models]
        if self.melee:
            free = [self._strike(group, target, volley.attacks) for group in free]
        for group in free:
            self.fired[group.models[0].id].append(group.weapon)
        return free

    def grouped(self, singles: Sequence[Group]) -> list[Group]:
        """Like models together, once it is known who fires both profiles of a weapon."""
        groups: dict[tuple[Group, int], list[Figure]] = {}
        for single in singles:
            (model,), weapon = single.models, single.weapon
            key = single._replace(models=(), both_profiles=self._pairs(model, weapon)), model.kind
            groups.setdefault(key, []).append(model)
        return [group._replace(models=tuple(models)) for (group, _kind), models in groups.items()]

    def _group(self, model: Figure, key: str, target: BattleUnit) -> Group:
        group = Group(self.carried[model.kind][key], (model,))
        if model.id in self.unit.activity.stayed:
            conditions = self.wielder.conditions(group, target)
            heavy = group.weapon.type is WeaponType.HEAVY
            stayed = heavy or any(when.moved is not None for when in conditions)
            group = group._replace(stayed=stayed)
        return group._replace(blind=bool(self.wielder.granted(Kind.NEEDS_NO_SIGHT, group, target)))

    def _free(self, group: Group, target: BattleUnit) -> bool:
        (model,), weapon = group.models, group.weapon
        if self.wielder.is_spent(model, weapon) or not self.wielder.could_use(group, target):
            return False
        if self.melee:
            return self._left(group, target) != 0 or bool(self._new_extras(group, target))
        used = self.fired[model.id]
        profiles = [w for w in used if weapon.profile_of and w.profile_of == weapon.profile_of]
        if profiles and not (len(profiles) == 1 and self._pairs(model, weapon)):
            return False
        return not any(
            other == weapon
            or WeaponType.GRENADE in (other.type, weapon.type)
            or (other.type is WeaponType.PISTOL) != (weapon.type is WeaponType.PISTOL)
            for other in used
        )

    def _pairs(self, model: Figure, weapon: Weapon) -> bool:
        """Whether the model also fires the other gun of this combi-weapon."""
        return any(fire_together(self.wielder, model, weapon, w) for w in self.fired[model.id])

    def _new_extras(self, group: Group, target: BattleUnit) -> list[Named]:
        made = self.extras.get(group.models[0].id, ())
        return [n for n in self.wielder.granted(Kind.EXTRA_ATTACKS, group, target) if n not in made]

    def _left(self, group: Group, target: BattleUnit) -> int | None:
        """How many of its own attacks the model can still make with the weapon.

        None when they are dice: those cannot be shared between weapons.
        """
        (model,), struck = group.models, self.struck[group.models[0].id]
        unit = self.wielder.unit
        if takes_every_attack(unit.modifiers, unit.profile(model)):
            return 0
        facts, effects = self.wielder.facts(group, target), self.wielder.effects(model)
        dice, own = planning.own_attacks(facts, effects)
        extra, most = planning.allowance(facts, effects)
        room = None if most is None else most - extra.lowest - struck[group.weapon]
        if dice:
            return 0 if model.id in self.rolled or (room is not None and room < 1) else None
        left = own - struck.total()
        return max(0, left if room is None else min(left, room))

    def _strike(self, group: Group, target: BattleUnit, wanted: int | None) -> Group:
        model, new = group.models[0], self._new_extras(group, target)
        left = self._left(group, target)
        if left == 0 and not new:
            # The referee has let it strike again.
            self.struck[model.id].clear()
            self.rolled.discard(model.id)
            left = self._left(group, target)
        made = left if wanted is None or (left is None and wanted) else min(left or 0, wanted)
        if made is None:
            self.rolled.add(model.id)
        self.struck[model.id][group.weapon] += made or 0
        before = self.extras.get(model.id, ())
        self.extras[model.id] = (*before, *new)
        used = (n for n in self.wielder.granted(Kind.EXTRA_ATTACKS, group, target) if n in before)
        return group._replace(attacks=made, used=tuple(used))

    def _refuse(self, arm: Arm, free: int) -> None:
        if self.melee:
            reason = _("%(weapon)s: models with attacks left for it: %(free)s.")
        else:
            reason = _(
                "%(weapon)s: models free to fire it: %(free)s. A model fires its pistols or its "
                "other weapons, each once; one model may throw a grenade instead."
            )
        rule = "fight" if self.melee else "shooting"
        self.act.refuse("hands-full", reason % {"weapon": arm.name, "free": free}, rule)


def fire_together(wielder: Wielder, model: Figure, one: Weapon, other: Weapon) -> bool:
    """Whether these are the two guns of a combi-weapon, whose rule may be on any of its profiles.

    Two settings of one gun share their type, range, shots and AP.
    """
    guns = {(weapon.type, weapon.range, weapon.shots, weapon.ap) for weapon in (one, other)}
    if not one.profile_of or one.profile_of != other.profile_of or len(guns) == 1:
        return False
    return one.type is not WeaponType.MELEE and any(
        wielder.granted(Kind.BOTH_PROFILES, Group(profile, (model,)))
        for profile in wielder.unit.profile(model).weapons
        if profile.profile_of == one.profile_of
    )
