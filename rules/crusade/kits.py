"""What one member of a squad can take the field with: a profile and a weapon."""

from msgspec import Struct

from rules.crusade.content import Content, standard
from rules.crusade.content.profiles import Profile
from rules.crusade.content.weapons import Weapon
from rules.engine.words import gettext as _


class Kit(Struct, frozen=True):
    kind: Profile
    weapon: Weapon | None

    @classmethod
    def carrying(cls, weapon: Weapon) -> "Kit":
        """That of an ordinary marine, whose profile follows from his weapon."""
        return cls(standard.HEAVY_TROOPER if weapon.heavy else standard.LIGHT_TROOPER, weapon)

    @classmethod
    def of(cls, kind: Profile) -> "Kit":
        return cls(kind, kind.gun)

    @property
    def ordinary(self) -> bool:
        return self.weapon is not None and self == Kit.carrying(self.weapon)

    @property
    def code(self) -> str:
        """Its identifier among the kits on offer to one man."""
        if self.ordinary:
            return str(self.weapon)
        if self.kind in standard.COMMANDERS:
            return self.kind.code
        return f"{self.kind}:{self.weapon or ''}"

    @property
    def label(self) -> str:
        if self.kind in standard.COMMANDERS:
            return _(standard.COMMANDERS[self.kind])
        if self.weapon is None or not (self.ordinary or self.kind.heavy_bearer):
            return self.kind.label
        return self.weapon.label if self.ordinary else f"{self.kind.label} · {self.weapon.label}"

    @property
    def arms(self) -> str:
        """Its weapon, after its profile if that is the group's own."""
        if self.weapon is None:
            return self.label
        return f"{self.kind.label} · {self.weapon.label}" if self.kind.own else self.weapon.label


def kits_for(content: Content, *, commander: bool, terminator: bool) -> tuple[Kit, ...]:
    """All that the content offers to such a man, ordinary marines first."""
    issued = [Kit.carrying(weapon) for weapon in content.weapons if weapon.issued]
    kits = [] if commander or terminator else issued
    for kind in content.profiles:
        if suits(kind, commander=commander, terminator=terminator):
            heavy = [kit.weapon for kit in issued if kit.kind.heavy_bearer and kind.heavy_bearer]
            kits = [*kits, *(Kit(kind, weapon) for weapon in (kind.gun, *heavy))]
    return tuple(dict.fromkeys(kits))


def suits(kind: Profile, *, commander: bool, terminator: bool) -> bool:
    return kind.race is None and (kind.commander, kind.terminator) == (commander, terminator)
