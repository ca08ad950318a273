"""The typed modifiers of stored battles, and the effects that they stand for."""

from msgspec import Struct
from msgspec.structs import replace

from rules.klaisus.amounts import amount, is_relative
from rules.klaisus.armies import Model, Weapon, WeaponType
from rules.klaisus.attacks import Reroll
from rules.klaisus.effects.effect import Effect, When
from rules.klaisus.effects.kinds import Kind


class Modifiers(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Stored states, events and commands hold these. No screen makes any."""

    hit: int = 0
    wound: int = 0
    strength: int = 0
    ap: int = 0
    attacks: int = 0
    reroll_hits: Reroll = Reroll.NONE
    reroll_wounds: Reroll = Reroll.NONE
    ignores_cover: bool = False
    to_be_hit: int = 0
    save: int = 0
    reroll_saves: Reroll = Reroll.NONE
    invulnerable: int | None = None
    ignore_wounds: int | None = None
    move: int = 0
    charge: int = 0
    reroll_charges: bool = False
    psychic: int = 0
    leadership: int = 0
    reroll_morale: bool = False
    fearless: bool = False
    picks_casualties: bool = False


_OF_ITS_ATTACKS = (
    *("hit", "wound", "strength", "ap", "attacks"),
    *("reroll_hits", "reroll_wounds", "ignores_cover"),
)


def for_one_attack(own: Modifiers, stated: Modifiers) -> Modifiers:
    """A unit's modifiers, when a command states those of its attack."""
    return replace(own, **{name: getattr(stated, name) for name in _OF_ITS_ATTACKS})


def on_fixed_strength(modifiers: Modifiers, weapon: Weapon) -> tuple[Effect, ...]:
    """A typed bonus also went to a melee weapon that does not use its bearer's Strength."""
    if modifiers.strength and weapon.type is WeaponType.MELEE and not is_relative(weapon.strength):
        return (Effect(Kind.STRENGTH_MODIFIER, str(modifiers.strength)),)
    return ()


def takes_every_attack(modifiers: Modifiers, profile: Model) -> bool:
    """A typed penalty could leave a model no attack, where an effect leaves it one."""
    dice, fixed = amount(profile.attacks)
    return not dice and 0 < fixed <= -modifiers.attacks


def effects_of(modifiers: Modifiers) -> tuple[Effect, ...]:
    """In an attack's own modifiers, those of ``Topic.DEFENCE`` are for its target."""
    values: dict[Kind, int | Reroll | None] = {
        Kind.HIT_MODIFIER: modifiers.hit,
        Kind.WOUND_MODIFIER: modifiers.wound,
        Kind.AP_MODIFIER: modifiers.ap,
        Kind.ATTACKS_MODIFIER: modifiers.attacks,
        Kind.HIT_REROLL: modifiers.reroll_hits,
        Kind.WOUND_REROLL: modifiers.reroll_wounds,
        Kind.IGNORES_COVER: modifiers.ignores_cover,
        Kind.TO_BE_HIT: modifiers.to_be_hit,
        Kind.SAVE_MODIFIER: modifiers.save,
        Kind.SAVE_REROLL: modifiers.reroll_saves,
        Kind.INVULNERABLE: modifiers.invulnerable,
        Kind.IGNORES_WOUNDS: modifiers.ignore_wounds,
        Kind.MOVE_MODIFIER: modifiers.move,
        Kind.CHARGE_MODIFIER: modifiers.charge,
        Kind.CHARGE_REROLL: modifiers.reroll_charges,
        Kind.CAST_MODIFIER: modifiers.psychic,
        Kind.LEADERSHIP_MODIFIER: modifiers.leadership,
        Kind.MORALE_REROLL: modifiers.reroll_morale,
        Kind.PASSES_MORALE: modifiers.fearless,
    }
    effects = [
        Effect(kind, "" if value is True else str(value))
        for kind, value in values.items()
        if value and value is not Reroll.NONE
    ]
    if modifiers.strength:
        bonus = str(modifiers.strength)
        effects += [
            Effect(Kind.MODEL_STRENGTH_MODIFIER, bonus, when=When(melee=True)),
            Effect(Kind.STRENGTH_MODIFIER, bonus, when=When(melee=False)),
        ]
    return tuple(effects)
