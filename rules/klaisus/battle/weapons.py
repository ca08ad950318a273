"""A unit's weapons: who has each, which may be fired, and which usually are."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from rules.engine.words import gettext as _
from rules.klaisus.armies import Weapon, WeaponType
from rules.klaisus.battle.geometry import Group
from rules.klaisus.battle.state import BattleUnit, Figure
from rules.klaisus.battle.wielding import Wielder
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.limits import BACKFIRES
from rules.klaisus.effects.selection import weapon_effects

PLAIN = Weapon(name="", type=WeaponType.MELEE)
PLAIN_KEY = "plain"


class Arm(NamedTuple):
    """One weapon profile of a unit, and the living models that have it."""

    key: str
    weapon: Weapon
    bearers: tuple[Figure, ...]
    blind: bool = False
    """It needs no sight. Only ``loaded`` works that out."""

    @property
    def name(self) -> str:
        return weapon_name(self.weapon.name)


def weapon_name(name: str) -> str:
    return name or _("Close combat weapon")


def arms(unit: BattleUnit, *, melee: bool) -> list[Arm]:
    kits, found = carried(unit, melee=melee), dict[str, tuple[Weapon, list[Figure]]]()
    for model in unit.living:
        for key, weapon in kits[model.kind].items():
            found.setdefault(key, (weapon, []))[1].append(model)
    return [Arm(key, weapon, tuple(bearers)) for key, (weapon, bearers) in found.items()]


def carried(unit: BattleUnit, *, melee: bool) -> list[dict[str, Weapon]]:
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


def loaded(wielder: Wielder, *, melee: bool = False) -> list[Arm]:
    """Its weapons, without the bearers who have used theirs up."""
    found = []
    for arm in arms(wielder.unit, melee=melee):
        if bearers := tuple(m for m in arm.bearers if not wielder.is_spent(m, arm.weapon)):
            blind = bool(wielder.granted(Kind.NEEDS_NO_SIGHT, Group(arm.weapon, bearers)))
            found.append(arm._replace(bearers=bearers, blind=blind))
    return found


def usable(wielder: Wielder, target: BattleUnit | None = None) -> list[Arm]:
    """The ranged weapons that the unit's move and its enemies leave it, for that target or any."""
    found = []
    for arm in loaded(wielder):
        kinds = {model.kind: Group(arm.weapon, (model,)) for model in arm.bearers}
        able = {
            kind
            for kind, group in kinds.items()
            if not wielder.bar(group, target) and (not target or wielder.may_aim(group, target))
        }
        if able:
            found.append(arm._replace(bearers=tuple(m for m in arm.bearers if m.kind in able)))
    return found


def usual(available: Sequence[Arm]) -> list[Arm]:
    """No grenades, one profile of each weapon, and pistols for those who have nothing else.

    A profile that may harm its bearer yields to a safe one. What serves once is a last resort.
    """
    available = sorted(
        available, key=lambda arm: _has(arm, BACKFIRES) and bool(arm.weapon.profile_of)
    )
    again = [arm for arm in available if not _has(arm, {Kind.ONCE_A_BATTLE})]
    guns: dict[str, Arm] = {}
    for arm in again:
        if arm.weapon.type not in (WeaponType.GRENADE, WeaponType.PISTOL):
            guns.setdefault(arm.weapon.profile_of or arm.key, arm)
    armed = {model.id for arm in guns.values() for model in arm.bearers}
    for arm in again:
        if arm.weapon.type is WeaponType.PISTOL and {m.id for m in arm.bearers} - armed:
            guns.setdefault(arm.weapon.profile_of or arm.key, arm)
    return list(guns.values()) or list((again or available)[:1])


def _has(arm: Arm, kinds: Set[Kind]) -> bool:
    return any(named.effect.kind in kinds for named in weapon_effects(arm.weapon))
