"""A figure as the rules of combat see it, and the one place that gathers the effects on it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from rules.crusade.content import effects as fx
from rules.crusade.content.effects import Ability, Covers, Roll, Wanted
from rules.crusade.content.equipment import Equipment, Gear
from rules.crusade.content.orders import Order
from rules.crusade.content.profiles import Profile
from rules.crusade.content.skills import HeldSkill
from rules.crusade.content.sources import Source
from rules.crusade.content.weapons import Weapon
from rules.crusade.dice import RED

_NEED_A_GUN = (fx.NoForcedReroll, fx.AimsAfterMoving, fx.HoldsSnapShot, fx.ReturnsFire)


class Grant(Struct, Generic[Wanted], frozen=True):
    """An effect on a figure, and where it comes from."""

    effect: Wanted
    source: Source


class Fighter(Struct, frozen=True, cache_hash=True):
    kind: Profile
    weapon: Weapon | None = None
    """The weapon that it carries, or fires now. Left out, it is the profile's usual one."""
    skill: HeldSkill | None = None
    equipment: tuple[Gear, ...] = ()
    """All the cards that its squad holds, whomever they cover."""
    order: Order | None = None
    """Its squad's order, unless that names another marine."""
    spent: tuple[Equipment, ...] = ()
    """The cards used once that are at work now."""

    @property
    def gun(self) -> Weapon | None:
        return self.weapon or self.kind.gun

    @property
    def is_marine(self) -> bool:
        return self.kind.race is None

    def grants(self, sort: type[Wanted]) -> tuple[Grant[Wanted], ...]:
        """The effects of this class on it: its cards' by code, then its order's and its skill's."""
        return _grants(self).get(sort, ())

    def has(self, sort: type[fx.Effect]) -> bool:
        return sort in _grants(self)

    def source_of(self, sort: type[fx.Effect]) -> Source | None:
        grants = self.grants(sort)
        return grants[0].source if grants else None

    @property
    def abilities(self) -> tuple[Ability, ...]:
        """The cards, the order and the skill that apply to it. A card held twice counts once."""
        held = (gear for gear in self.equipment if not gear.card.used_once)
        cards = {gear.card for gear in held if self.is_among(gear.card.covers, gear.weapon)}
        cards.update(card for card in self.spent if self.is_among(card.covers))
        order = (self.order,) if self.order and self.obeys(self.order) else ()
        return (*sorted(cards), *order, *((self.skill.talent,) if self.skill else ()))

    @property
    def reminders(self) -> tuple[Ability, ...]:
        """Those of its abilities that are words alone."""
        return _reminders(self)

    def is_among(self, covers: Covers, named: Weapon | None = None) -> bool:
        """Whether a card of its squad covers it. ``named`` is the weapon that the card names."""
        if not self.is_marine:
            return False
        if self.kind.commander:
            return covers in (Covers.SQUAD, Covers.COMMANDER)
        match covers:
            case Covers.BOLTER_MARINES:
                return self.gun is not None and self.gun.counts_as_bolter
            case Covers.HEAVY_MARINES:
                return self.kind.heavy_bearer
            case Covers.FIRERS_OF_WEAPON:
                return self.gun is not None and self.gun.targeter_type is named
            case _:
                return covers is not Covers.COMMANDER

    def obeys(self, order: Order) -> bool:
        return self.is_among(order.covers)

    def gains_from(self, gear: Gear) -> bool:
        """Whether the card covers it, and is words alone or has an effect that it can use."""
        effects = gear.card.effects
        covered = self.is_among(gear.card.covers, gear.weapon)
        return covered and (not effects or any(map(self._can_use, effects)))

    @property
    def fight_cards(self) -> tuple[Equipment, ...]:
        """The cards that it may spend on a fight that it starts."""
        held = dict.fromkeys(gear.card for gear in self.equipment)
        return tuple(card for card in held if card.with_fight and self.is_among(card.covers))

    def spending(self, card: Equipment | None) -> "Fighter":
        return replace(self, spent=(*self.spent, card)) if card else self

    def rerolls(self, roll: Roll, enemy: "Fighter") -> tuple[Grant[Any], ...]:
        """The effects that each let it re-roll one die of this roll."""
        always = tuple(each for each in self.grants(fx.Rerolls) if each.effect.roll is roll)
        hunts = self.skill is not None and self.skill.race is enemy.kind.race
        return always + self.grants(fx.RerollsAgainstRace) if hunts else always

    @property
    def dodge(self) -> Grant[fx.Dodges] | None:
        """Its easiest dodge. It tries only one."""
        return min(self.grants(fx.Dodges), key=lambda each: each.effect.face, default=None)

    @property
    def dodges(self) -> int:
        """On how many of the red die's six sides it dodges."""
        dodge = self.dodge
        return sum(face >= dodge.effect.face for face in RED.faces) if dodge else 0

    @property
    def move(self) -> int:
        return max([self.kind.move, *(each.effect.squares for each in self.grants(fx.MoveAtLeast))])

    @property
    def armour(self) -> int:
        raised = (each.effect.armour for each in self.grants(fx.ArmourAtLeast))
        return max([self.kind.armour, *raised])

    def also_fires(self, carried: Weapon) -> tuple[Weapon, ...]:
        """What it may fire in place of that weapon."""
        effects = (each.effect for each in self.grants(fx.AlsoFiresAs))
        return tuple(each.fired for each in effects if each.carried is carried)

    def _can_use(self, effect: fx.Effect) -> bool:
        match effect:
            case fx.ArmourAtLeast():
                return effect.armour > self.kind.armour
            case fx.MoveAtLeast():
                return effect.squares > self.kind.move
            case fx.AlsoFiresAs():
                return effect.carried is self.gun
            case fx.Rerolls():
                return effect.roll is not Roll.SHOT or self.gun is not None
            case _:
                return self.gun is not None or not isinstance(effect, _NEED_A_GUN)


@lru_cache(maxsize=4096)
def _grants(figure: Fighter) -> Mapping[type[fx.Effect], tuple[Grant[Any], ...]]:
    found: dict[type[fx.Effect], tuple[Grant[Any], ...]] = {}
    for ability in figure.abilities:
        for effect in ability.effects:
            found[type(effect)] = (*found.get(type(effect), ()), Grant(effect, ability.source))
    return found


@lru_cache(maxsize=4096)
def _reminders(figure: Fighter) -> tuple[Ability, ...]:
    return tuple(each for each in figure.abilities if not each.effects)
