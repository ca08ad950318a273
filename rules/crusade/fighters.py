"""A figure as the combat rules see it, and the reasons why it may re-roll a die."""

from enum import StrEnum

from msgspec import Struct

from rules.crusade.content import BUILT_IN, skills
from rules.crusade.content.equipment import (
    FORCE_FIELD,
    SUSPENSORS,
    TARGETER,
    Equipment,
    Gear,
)
from rules.crusade.content.profiles import HEAVY_MARINE, Profile
from rules.crusade.content.skills import HeldSkill, Skill
from rules.crusade.content.weapons import Weapon
from rules.crusade.options import Options
from rules.engine.words import gettext as _

DODGE_FACE = 3
"""What Lightning Reflexes needs on one red die."""

SUSPENSOR_MOVE = 6


class Reroll(StrEnum):
    """Why a die may be re-rolled. Each source gives one re-roll."""

    AIMED = "aimed"
    TARGETER = "targeter"
    XENOS_HUNTER = "xenos-hunter"
    REAR = "rear"
    BIONIC_ARM = "bionic-arm"
    BIONIC_EYE = "bionic-eye"
    DIGITAL_WEAPONS = "digital-weapons"

    @property
    def label(self) -> str:
        match self:
            case Reroll.AIMED:
                return _("Aimed fire")
            case Reroll.REAR:
                return _("Unarmoured target shot from the rear")
            case Reroll.XENOS_HUNTER:
                return skills.XENOS_HUNTER.label
            case _:
                return BUILT_IN.card(self.value).label

    @property
    def rule(self) -> str:
        """The id of the entry of the rules reference that grants it."""
        entries = {
            Reroll.AIMED: "aimed-fire",
            Reroll.REAR: "facing",
            Reroll.XENOS_HUNTER: "xenos-hunter",
        }
        return entries.get(self, "equipment")


class Fighter(Struct, frozen=True):
    kind: Profile
    weapon: Weapon | None = None
    """The weapon that it carries, or fires now. Left out, it is the profile's usual one."""
    skill: HeldSkill | None = None
    equipment: tuple[Gear, ...] = ()
    """All the cards that its squad has in play: the rules know whom each one covers."""

    @property
    def gun(self) -> Weapon | None:
        return self.weapon or self.kind.gun

    @property
    def is_marine(self) -> bool:
        return self.kind.race is None

    @property
    def is_commander(self) -> bool:
        return self.kind.commander

    @property
    def is_bolter_marine(self) -> bool:
        return self.is_marine and bool(self.gun and self.gun.counts_as_bolter)

    def has(self, talent: Skill, options: Options) -> bool:
        return options.veterans and self.skill is not None and self.skill.talent is talent

    def hunts(self, enemy: "Fighter", options: Options) -> bool:
        quarry = self.skill.race if self.skill and options.veterans else None
        return quarry is not None and quarry is enemy.kind.race

    def carries(self, card: Equipment) -> bool:
        return self.is_marine and any(gear.card is card for gear in self.equipment)

    def commands_with(self, card: Equipment) -> bool:
        return self.is_commander and self.carries(card)

    @property
    def has_targeter(self) -> bool:
        covered = self.is_marine and not self.is_commander
        return bool(
            covered and self.gun and Gear(TARGETER, self.gun.targeter_type) in self.equipment
        )

    @property
    def move(self) -> int:
        lightened = self.kind is HEAVY_MARINE and self.carries(SUSPENSORS)
        return SUSPENSOR_MOVE if lightened else self.kind.move

    @property
    def armour(self) -> int:
        armour = self.kind.armour
        return max(armour, 3) if self.commands_with(FORCE_FIELD) else armour
