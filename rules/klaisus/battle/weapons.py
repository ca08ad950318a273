"""Which models use which weapons: a command's volleys become groups of models."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rules.engine.words import gettext as _
from rules.klaisus.amounts import amount
from rules.klaisus.armies import Weapon, WeaponType
from rules.klaisus.battle.checks import Act, enemy
from rules.klaisus.battle.commands import MAX_VOLLEYS, Volley
from rules.klaisus.battle.geometry import Group
from rules.klaisus.battle.state import BattleState, BattleUnit, Figure, MoveKind
from rules.klaisus.battle.stored_modifiers import Modifiers
from rules.klaisus.battle.table.measured import nearest_first

PLAIN = Weapon(name="", type=WeaponType.MELEE)
PLAIN_KEY = "plain"


class Arm(NamedTuple):
    """One weapon profile of a unit, and the living models that have it."""

    key: str
    weapon: Weapon
    bearers: tuple[Figure, ...]

    @property
    def name(self) -> str:
        return weapon_name(self.weapon.name)


class Order(NamedTuple):
    """A volley, and the models that make it."""

    volley: Volley
    groups: list[Group]


def weapon_name(name: str) -> str:
    return name or _("Close combat weapon")


def arms(unit: BattleUnit, *, melee: bool) -> list[Arm]:
    carried, found = _carried(unit, melee=melee), dict[str, tuple[Weapon, list[Figure]]]()
    for model in unit.living:
        for key, weapon in carried[model.kind].items():
            found.setdefault(key, (weapon, []))[1].append(model)
    return [Arm(key, weapon, tuple(bearers)) for key, (weapon, bearers) in found.items()]


def _carried(unit: BattleUnit, *, melee: bool) -> list[dict[str, Weapon]]:
    """The weapons of each of its kinds of model, by key."""
    return [
        {
            f"{weapon.profile_of}/{weapon.name}" if weapon.profile_of else weapon.name: weapon
            for weapon in profile.weapons
            if (weapon.type is WeaponType.MELEE) == melee
        }
        | ({PLAIN_KEY: PLAIN} if melee else {})
        for profile in unit.sheet.models
    ]


def may_fire(state: BattleState, unit: BattleUnit, weapon: Weapon) -> bool:
    if state.foes_of(unit):
        return weapon.type is WeaponType.PISTOL and unit.activity.move is not MoveKind.ADVANCE
    return unit.activity.move is not MoveKind.ADVANCE or weapon.type is WeaponType.ASSAULT


def usable(state: BattleState, unit: BattleUnit) -> list[Arm]:
    """The ranged weapons that the unit's move and its enemies leave it."""
    return [arm for arm in arms(unit, melee=False) if may_fire(state, unit, arm.weapon)]


def usual(available: Sequence[Arm]) -> list[Arm]:
    """No grenades, one profile of each weapon, and pistols for those who have nothing else."""
    guns: dict[str, Arm] = {}
    for arm in available:
        if arm.weapon.type not in (WeaponType.GRENADE, WeaponType.PISTOL):
            guns.setdefault(arm.weapon.profile_of or arm.key, arm)
    armed = {model.id for arm in guns.values() for model in arm.bearers}
    for arm in available:
        if arm.weapon.type is WeaponType.PISTOL and {m.id for m in arm.bearers} - armed:
            guns.setdefault(arm.weapon.profile_of or arm.key, arm)
    return list(guns.values()) or list(available[:1])


def assign(
    act: Act, unit: BattleUnit, volleys: Sequence[Volley], modifiers: Modifiers, *, melee: bool
) -> list[Order]:
    """Assign models to volleys: grenades and stated numbers first, then the rest."""
    if len(volleys) > MAX_VOLLEYS:
        act.impossible("volleys", _("That is too many weapons for one attack."))
    known = {arm.key: arm for arm in arms(unit, melee=melee)}
    for volley in volleys:
        _check(act, unit, volley, known)

    def priority(place: int) -> tuple[bool, bool, bool]:
        kind = known[volleys[place].weapon].weapon.type
        counted = volleys[place].models is not None
        return kind is not WeaponType.GRENADE, not counted, kind is WeaponType.PISTOL

    hands = _Hands(act, unit, modifiers, melee=melee)
    groups = {
        place: hands.take(known[volleys[place].weapon], volleys[place])
        for place in sorted(range(len(volleys)), key=priority)
    }
    return [Order(volley, groups[place]) for place, volley in enumerate(volleys) if groups[place]]


def _check(act: Act, unit: BattleUnit, volley: Volley, known: dict[str, Arm]) -> None:
    enemy(act, unit, volley.target)
    if volley.weapon not in known:
        act.impossible("weapon", _("%(unit)s has no such weapon.") % {"unit": unit.name})
    most = len(known[volley.weapon].bearers)
    if not 0 <= (volley.models or 0) <= most or not 0 <= (volley.half_range or 0) <= most:
        act.impossible(
            "bearers",
            _("%(weapon)s: the number of models must be from 0 to %(most)s.")
            % {"weapon": known[volley.weapon].name, "most": most},
        )
    if volley.attacks is not None and volley.attacks < 1:
        act.impossible("attacks", _("A model makes at least one attack."))


class _Hands:
    """What each model has used so far in this attack."""

    def __init__(self, act: Act, unit: BattleUnit, modifiers: Modifiers, *, melee: bool) -> None:
        self.act, self.unit, self.melee = act, unit, melee
        self.carried = _carried(unit, melee=melee)
        self.extra_attacks = modifiers.attacks
        self.fired: dict[str, list[Weapon]] = {model.id: [] for model in unit.living}
        self.struck: Counter[str] = Counter()

    def take(self, arm: Arm, volley: Volley) -> list[Group]:
        # Those with the fewest weapons go first, which leaves the others their choice.
        bearers = sorted(arm.bearers, key=lambda model: len(self._weapons(model)))
        state = self.act.state
        counted = volley.models is not None or volley.half_range is not None or state.by_hand
        if counted or arm.weapon.type is WeaponType.GRENADE:
            target = state.units[volley.target]
            bearers = nearest_first(state, self.unit, bearers, target, arm.weapon)
        free = [model for model in bearers if self._free(model, arm.key)]
        if arm.weapon.type is WeaponType.GRENADE:
            thrown = any(w.type is WeaponType.GRENADE for ws in self.fired.values() for w in ws)
            free = [] if thrown else free[:1]
        if volley.models is not None:
            if volley.models > len(free):
                self._refuse(arm, len(free))
            free = (free + [model for model in bearers if model not in free])[: volley.models]
        groups: dict[tuple[Weapon, int, int | None, bool], list[Figure]] = {}
        for model in free:
            weapon = self._weapons(model)[arm.key]
            attacks = self._strike(model, volley.attacks) if self.melee else None
            self.fired[model.id].append(weapon)
            stayed = weapon.type is WeaponType.HEAVY and model.id in self.unit.activity.stayed
            groups.setdefault((weapon, model.kind, attacks, stayed), []).append(model)
        return [
            Group(weapon, tuple(models), attacks=attacks, stayed=stayed)
            for (weapon, _kind, attacks, stayed), models in groups.items()
        ]

    def _weapons(self, model: Figure) -> dict[str, Weapon]:
        return self.carried[model.kind]

    def _attacks(self, model: Figure) -> int | None:
        """None when they are dice: those cannot be shared between weapons."""
        dice, fixed = amount(self.unit.profile(model).attacks)
        return None if dice else max(0, fixed + self.extra_attacks)

    def _free(self, model: Figure, key: str) -> bool:
        weapon, used = self._weapons(model)[key], self.fired[model.id]
        if self.melee:
            attacks = self._attacks(model)
            return not used if attacks is None else self.struck[model.id] < attacks
        return not any(
            other == weapon
            or WeaponType.GRENADE in (other.type, weapon.type)
            or (other.type is WeaponType.PISTOL) != (weapon.type is WeaponType.PISTOL)
            or (weapon.profile_of and other.profile_of == weapon.profile_of)
            for other in used
        )

    def _strike(self, model: Figure, wanted: int | None) -> int | None:
        attacks = self._attacks(model)
        if attacks is None:
            return None
        left = attacks - self.struck[model.id] or attacks
        made = min(left, wanted or left)
        self.struck[model.id] = min(attacks, self.struck[model.id] + made)
        return made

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
