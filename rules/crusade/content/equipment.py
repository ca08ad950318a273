"""Equipment cards."""

from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct

from rules.crusade.content import effects as fx
from rules.crusade.content.effects import MAX_EFFECTS, Ability, Covers, Roll
from rules.crusade.content.weapons import HEAVY_BOLTER, PLASMA_GUN, Weapon
from rules.engine.words import gettext_noop as _


class Equipment(Ability):
    covers: Covers = Covers.SQUAD
    effects: Annotated[tuple[fx.EquipmentEffect, ...], Meta(max_length=MAX_EFFECTS)] = ()
    used_once: bool = False
    """It works when its player spends it: for one fight if it goes ``with_fight``, or else until
    the squad's next turn."""

    def check(self) -> None:
        super().check()
        if self.used_once and self.names_weapon:
            raise ValueError("A card that is used once names no weapon - at `$.covers`")
        if self.covers is Covers.ONE_HEAVY_MARINE:
            raise ValueError("Only an order names one marine - at `$.covers`")
        if (self.first(fx.Heals) or self.first(fx.Screens)) and not self.used_once:
            raise ValueError("A card that heals or screens is used once - at `$.used_once`")

    @property
    def names_weapon(self) -> bool:
        return self.covers is Covers.FIRERS_OF_WEAPON

    @property
    def rule(self) -> str:
        return "equipment"

    @cached_property
    def with_fight(self) -> bool:
        """Whether it is spent as a fight starts: it is used once, and serves only an attacker."""
        return self.used_once and bool(self.effects) and all(map(_serves_attacker, self.effects))


def _serves_attacker(effect: fx.Effect) -> bool:
    if isinstance(effect, fx.ExtraMeleeDice | fx.OpponentLosesDie):
        return effect.attacking_only
    return effect == fx.Rerolls(Roll.ATTACK)


class Gear(Struct, frozen=True, omit_defaults=True):
    """An equipment card as a squad takes it: a Targeter names a type of weapon."""

    card: Equipment
    weapon: Weapon | None = None

    @property
    def label(self) -> str:
        return f"{self.card.label} ({self.weapon.label})" if self.weapon else self.card.label

    @property
    def description(self) -> str:
        return self.card.description


TARGETER = Equipment(
    code="targeter",
    name=_("Targeter"),
    text=_("Marines firing the chosen weapon type re-roll one die and suffer no forced re-roll."),
    covers=Covers.FIRERS_OF_WEAPON,
    effects=(fx.Rerolls(Roll.SHOT), fx.NoForcedReroll()),
)
BOLT_PISTOLS = Equipment(
    code="bolt-pistols",
    name=_("Bolt Pistols"),
    text=_("Bolter marines add a white die hand to hand."),
    covers=Covers.BOLTER_MARINES,
    effects=(fx.ExtraMeleeDice(white=1),),
)
BLIND_GRENADES = Equipment(
    code="blind-grenades",
    name=_("Blind Grenades"),
    text=_("Once, at the end of your turn: no alien attacks the squad next turn."),
    effects=(fx.Screens(),),
    used_once=True,
)
MELTA_BOMB = Equipment(
    code="melta-bomb",
    name=_("Melta Bomb"),
    text=_("Once: add two red dice to a hand-to-hand attack."),
    effects=(fx.ExtraMeleeDice(red=2, attacking_only=True),),
    used_once=True,
)
BIONIC_ARM = Equipment(
    code="bionic-arm",
    name=_("Bionic Arm"),
    text=_("One re-roll for the commander when he starts a fight."),
    covers=Covers.COMMANDER,
    effects=(fx.Rerolls(Roll.ATTACK),),
)
CLOSE_ASSAULT_BLADES = Equipment(
    code="close-assault-blades",
    name=_("Close Assault Blades"),
    text=_("Bolter marines can strike diagonally; their opponents lose their strongest die."),
    covers=Covers.BOLTER_MARINES,
    effects=(fx.StrikesDiagonally(), fx.OpponentLosesDie()),
)
FORCE_FIELD = Equipment(
    code="force-field",
    name=_("Force Field"),
    text=_("The commander has armour 3."),
    covers=Covers.COMMANDER,
    effects=(fx.ArmourAtLeast(3),),
)
BIONIC_EYE = Equipment(
    code="bionic-eye",
    name=_("Bionic Eye"),
    text=_("One re-roll for the commander when he fires."),
    covers=Covers.COMMANDER,
    effects=(fx.Rerolls(Roll.SHOT),),
)
COMBI_WEAPON = Equipment(
    code="combi-weapon",
    name=_("Combi-Weapon"),
    text=_("The heavy bolter doubles as a plasma gun."),
    covers=Covers.COMMANDER,
    effects=(fx.AlsoFiresAs(carried=HEAVY_BOLTER, fired=PLASMA_GUN),),
)
SUSPENSORS = Equipment(
    code="suspensors",
    name=_("Suspensors"),
    text=_("Heavy weapons no longer slow their bearers: move 6."),
    covers=Covers.HEAVY_MARINES,
    effects=(fx.MoveAtLeast(6),),
)
BIO_SCANNER = Equipment(
    code="bio-scanner",
    name=_("Bio-Scanner"),
    text=_("Each of your turns starts with a look under 3 blips."),
    effects=(fx.ScansBlips(3),),
)
DIGITAL_WEAPONS = Equipment(
    code="digital-weapons",
    name=_("Digital Weapons"),
    text=_("One re-roll for the commander whenever he attacks."),
    covers=Covers.COMMANDER,
    effects=(fx.Rerolls(Roll.SHOT), fx.Rerolls(Roll.ATTACK)),
)
MEDI_KIT = Equipment(
    code="medi-kit",
    name=_("Medi-Kit"),
    text=_("Once: the commander, if alive, regains all his LP."),
    covers=Covers.COMMANDER,
    effects=(fx.Heals(),),
    used_once=True,
)
