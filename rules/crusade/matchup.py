"""An attack outside any battle, as someone describes it to the odds calculator."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from rules.crusade.arcs import Arc
from rules.crusade.content import BUILT_IN, Content
from rules.crusade.content import effects as fx
from rules.crusade.content.effects import Ability
from rules.crusade.content.equipment import Equipment, Gear
from rules.crusade.content.orders import Order
from rules.crusade.content.profiles import Profile
from rules.crusade.content.skills import HeldSkill
from rules.crusade.content.weapons import Weapon
from rules.crusade.fighters import Fighter
from rules.crusade.fights import Fight, plan_fight
from rules.crusade.options import Options
from rules.crusade.shots import Shot, can_group, plan_shot
from rules.engine.words import gettext as _

MAX_GROUP = 4
"""The marines of one squad, or every chaos marine in the box."""

_AS_WRITTEN = Options()


class Mode(StrEnum):
    FIRE = "fire"
    MELEE = "melee"


class ImpossibleAttackError(ValueError):
    pass


class Matchup(Struct, frozen=True, kw_only=True):
    mode: Mode
    attacker: Profile
    target: Profile
    arc: Arc = Arc.FRONT
    weapon: Weapon | None = None
    group: int = 1
    aimed: bool = False
    snap: bool = False
    order: Order | None = None
    """The one in force for the attacker."""
    attacker_skill: HeldSkill | None = None
    target_skill: HeldSkill | None = None
    attacker_cards: frozenset[Equipment] = frozenset()
    target_cards: frozenset[Equipment] = frozenset()
    content: Content = BUILT_IN
    """What the attacker's choice of weapons comes from."""

    @property
    def attacking(self) -> Fighter:
        figure = _fighter(self.attacker, self.weapon, self.attacker_skill, self.attacker_cards)
        return replace(figure, order=self.order)

    @property
    def defending(self) -> Fighter:
        return _fighter(self.target, None, self.target_skill, self.target_cards)

    @property
    def may_group(self) -> bool:
        return self.mode is Mode.FIRE and not self.snap and can_group(self.attacking, _AS_WRITTEN)

    def plan(self) -> Shot | Fight:
        """Raises ``ImpossibleAttackError``, with the reason in the reader's language."""
        attacker, target = self.attacking, self.defending
        if any(figure.skill and not figure.is_marine for figure in (attacker, target)):
            raise ImpossibleAttackError(_("Only space marines have veteran skills."))
        self._check_weapon()
        if self.mode is Mode.MELEE:
            return plan_fight(attacker, target, self.arc, _AS_WRITTEN)
        self._check_group()
        return plan_shot(
            attacker,
            target,
            self.arc,
            _AS_WRITTEN,
            aimed=self.aimed,
            snap=self.snap,
            joined_by=[attacker] * (self.group - 1),
        )

    def depends_on(self, field: str, one: object, other: object) -> bool:
        """Whether two values of a field make a different attack, from any arc."""
        return any(
            replace(self, **{"arc": arc, field: one}).plan()
            != replace(self, **{"arc": arc, field: other}).plan()
            for arc in Arc
        )

    def _check_weapon(self) -> None:
        weapons = weapons_of(self.attacker, self.content)
        names = {"figure": self.attacker.label}
        if self.mode is Mode.FIRE and not weapons:
            raise ImpossibleAttackError(
                _("%(figure)s: this figure has no ranged weapon, and only fights hand to hand.")
                % names
            )
        if self.weapon and self.weapon not in weapons:
            raise ImpossibleAttackError(
                _("%(figure)s: this figure cannot carry that weapon (%(weapon)s).")
                % (names | {"weapon": self.weapon.label})
            )

    def _check_group(self) -> None:
        if not 1 <= self.group <= MAX_GROUP:
            raise ImpossibleAttackError(
                _("A group has from 1 to %(most)d firers.") % {"most": MAX_GROUP}
            )
        if self.group > 1 and not self.may_group:
            raise ImpossibleAttackError(
                _("Grouped fire takes a weapon that allows it, and is never a snap shot.")
            )


def weapons_of(kind: Profile, content: Content) -> tuple[Weapon, ...]:
    """What a figure can be given to fire, its usual weapon first."""
    carried = [kind.gun] if kind.gun else []
    if kind.mounts:
        carried += content.heavy_weapons
    elif not (kind.race or kind.commander or kind.terminator):
        carried += [
            each for each in content.weapons if each.issued and each.heavy == kind.heavy_bearer
        ]
    fired = [other for each in carried for other in _in_place_of(each, kind, content)]
    return tuple(dict.fromkeys(carried + fired))


def _in_place_of(weapon: Weapon, kind: Profile, content: Content) -> list[Weapon]:
    """What any skill or card would let the weapon's bearer fire."""
    bearer = Fighter(kind, weapon)
    cards: tuple[Equipment | Order, ...] = (*content.equipment, *content.orders)
    abilities: list[Ability] = [
        each for each in cards if bearer.is_among(each.covers, weapon.targeter_type)
    ]
    if bearer.is_marine:
        abilities += content.skills
    effects = (effect for each in abilities for effect in each.effects_of(fx.AlsoFiresAs))
    return [each.fired for each in effects if each.carried is weapon]


def _fighter(
    kind: Profile, weapon: Weapon | None, skill: HeldSkill | None, cards: frozenset[Equipment]
) -> Fighter:
    """Every card is at work: one that names a weapon names his, and one used once is spent."""
    gun = weapon or kind.gun
    named = gun.targeter_type if gun else None
    gear = tuple(Gear(card, named if card.names_weapon else None) for card in sorted(cards))
    spent = tuple(card for card in sorted(cards) if card.used_once)
    return Fighter(kind, weapon, skill, gear, spent=spent)
