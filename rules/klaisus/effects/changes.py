"""The words for what each kind of effect changes. They start in lower case."""

from collections.abc import Callable

from rules.engine.words import gettext, ngettext
from rules.engine.words import gettext_noop as _
from rules.klaisus.effects.kinds import Kind, Value

_PLAIN = {
    Kind.ATTACKS_MODIFIER: _("%(value)s to Attacks"),
    Kind.FULL_SHOTS: _("fires the most shots possible"),
    Kind.BETTER_SHOTS: _("the better of two dice for shots"),
    Kind.RAPID_FIRE_AT_FULL_RANGE: _("Rapid Fire doubles at full range"),
    Kind.ONCE_A_BATTLE: _("once a battle"),
    Kind.BOTH_PROFILES: _("may fire both profiles, at -1 to hit"),
    Kind.ONLY_WHEN: _("usable only"),
    Kind.NEEDS_NO_SIGHT: _("needs no line of sight"),
    Kind.PICKS_CHARACTERS: _("may target any CHARACTER"),
    Kind.FIRES_IN_COMBAT: _("may fire while in combat"),
    Kind.FIRES_INTO_COMBAT: _("may fire at an enemy that is in combat"),
    Kind.HIT_MODIFIER: _("%(value)s to hit"),
    Kind.AUTO_HIT: _("hits automatically"),
    Kind.HIT_REROLL: _("re-roll hit rolls"),
    Kind.HITS_ON: _("hits on %(value)s+"),
    Kind.IGNORES_HIT_MODIFIERS: _("ignores modifiers to hit"),
    Kind.IGNORES_HIT_PENALTIES: _("ignores penalties to hit"),
    Kind.SIXES_HIT: _("an unmodified 6 always hits"),
    Kind.NO_MOVE_PENALTY: _("no penalty to hit for moving"),
    Kind.NO_ADVANCE_PENALTY: _("no penalty to hit for Advancing"),
    Kind.OVERWATCH_HITS_ON: _("Overwatch hits on %(value)s+"),
    Kind.AUTO_WOUND: _("wounds automatically"),
    Kind.BEARER_SLAIN: _("the bearer is slain"),
    Kind.WOUND_MODIFIER: _("%(value)s to wound"),
    Kind.MODEL_STRENGTH_MODIFIER: _("%(value)s to the model's Strength"),
    Kind.STRENGTH_MODIFIER: _("%(value)s to the weapon's Strength"),
    Kind.STRENGTH: _("Strength %(value)s"),
    Kind.WOUNDS_ON: _("wounds on %(value)s+"),
    Kind.ALWAYS_WOUNDS_ON: _("an unmodified %(value)s+ always wounds"),
    Kind.WOUND_REROLL: _("re-roll wound rolls"),
    Kind.NO_DAMAGE: _("does no damage"),
    Kind.AP: _("AP %(value)s"),
    Kind.AP_MODIFIER: _("%(value)s to AP"),
    Kind.IGNORES_COVER: _("ignores cover"),
    Kind.IGNORES_INVULNERABLE: _("ignores invulnerable saves"),
    Kind.DAMAGE: _("Damage %(value)s"),
    Kind.DAMAGE_MODIFIER: _("%(value)s to Damage"),
    Kind.BETTER_DAMAGE: _("the better of two dice for Damage"),
    Kind.LEAST_DAMAGE: _("Damage of at least %(value)s"),
    Kind.DAMAGE_CARRIES_OVER: _("excess damage carries over"),
    Kind.TO_BE_HIT: _("attackers have %(value)s to hit"),
    Kind.TO_BE_WOUNDED: _("attackers have %(value)s to wound"),
    Kind.TOUGHNESS_MODIFIER: _("%(value)s to Toughness"),
    Kind.SAVE_MODIFIER: _("%(value)s to all saves"),
    Kind.ARMOUR_MODIFIER: _("%(value)s to armour saves"),
    Kind.COVER_MODIFIER: _("%(value)s to the bonus for cover"),
    Kind.SAVE_REROLL: _("re-roll saves"),
    Kind.INVULNERABLE: _("%(value)s+ invulnerable save"),
    Kind.IGNORES_WOUNDS: _("ignores each lost wound on %(value)s+"),
    Kind.IGNORES_MORTAL_WOUNDS: _("ignores each mortal wound on %(value)s+"),
    Kind.DAMAGE_REDUCED: _("damage taken is reduced by %(value)s, to no less than 1"),
    Kind.DAMAGE_HALVED: _("damage taken is halved, rounding up"),
    Kind.ARRIVES_LATER: _("may arrive later, more than %(value)s″ from the enemy"),
    Kind.MODELS_RETURN: _("each slain model returns on %(value)s+"),
    Kind.MOVE_MODIFIER: _("%(value)s″ to Move"),
    Kind.ADVANCE_MODIFIER: _("%(value)s to Advance rolls"),
    Kind.ADVANCE_REROLL: _("may re-roll Advance rolls"),
    Kind.FULL_ADVANCE: _("Advances 6″ without rolling"),
    Kind.SHOOTS_AFTER_ADVANCE: _("may shoot after Advancing"),
    Kind.SHOOTS_AFTER_FALL_BACK: _("may shoot after Falling Back"),
    Kind.CHARGES_AFTER_ADVANCE: _("may charge after Advancing"),
    Kind.CHARGES_AFTER_FALL_BACK: _("may charge after Falling Back"),
    Kind.COUNTS_AS_STATIONARY: _("shoots as if it had not moved"),
    Kind.CAST_MODIFIER: _("%(value)s to Psychic tests"),
    Kind.DENY_MODIFIER: _("%(value)s to Deny the Witch"),
    Kind.SMITE_RANGE: _("Smite has a range of %(value)s″"),
    Kind.CHARGE_MODIFIER: _("%(value)s to charge rolls"),
    Kind.CHARGE_REROLL: _("may re-roll charge rolls"),
    Kind.CHARGE_REROLL_EITHER: _("may re-roll one die or both of a charge roll"),
    Kind.INTERVENTION_RANGE: _("Heroic Interventions of %(value)s″"),
    Kind.DRAWS_NO_OVERWATCH: _("draws no Overwatch"),
    Kind.FIGHTS_FIRST: _("fights first"),
    Kind.LEADERSHIP_MODIFIER: _("%(value)s to Leadership"),
    Kind.MORALE_MODIFIER: _("%(value)s to Morale tests"),
    Kind.MORALE_REROLL: _("may re-roll Morale tests"),
    Kind.PASSES_MORALE: _("passes Morale tests automatically"),
    Kind.LEADERSHIP_FROM_SIZE: _("may use its number of models as Leadership"),
    Kind.LENDS_LEADERSHIP: _("may use this unit's Leadership"),
    Kind.LENDS_SIZE: _("may use this unit's number of models as Leadership, if it may use its own"),
}

_COUNTED: dict[Kind, Callable[[int], str]] = {
    Kind.EXTRA_ATTACKS: lambda n: ngettext(
        "%(value)s extra attack with the weapon", "%(value)s extra attacks with the weapon", n
    ),
    Kind.MOST_ATTACKS: lambda n: ngettext(
        "at most %(value)s attack with the weapon", "at most %(value)s attacks with the weapon", n
    ),
    Kind.HIT_ROLLS: lambda n: ngettext(
        "%(value)s hit roll for each attack", "%(value)s hit rolls for each attack", n
    ),
    Kind.SHOTS: lambda n: ngettext("fires %(value)s shot", "fires %(value)s shots", n),
    Kind.LEAST_SHOTS: lambda n: ngettext("at least %(value)s shot", "at least %(value)s shots", n),
    Kind.EXTRA_HITS: lambda n: ngettext("%(value)s extra hit", "%(value)s extra hits", n),
    Kind.FURTHER_ATTACKS: lambda n: ngettext(
        "%(value)s further attack", "%(value)s further attacks", n
    ),
    Kind.BEARER_WOUNDED: lambda n: ngettext(
        "the bearer suffers %(value)s mortal wound", "the bearer suffers %(value)s mortal wounds", n
    ),
    Kind.BEARER_WOUNDED_ONCE: lambda n: ngettext(
        "the bearer suffers %(value)s mortal wound in all",
        "the bearer suffers %(value)s mortal wounds in all",
        n,
    ),
    Kind.MORTAL_WOUNDS: lambda n: ngettext(
        "%(value)s mortal wound as well", "%(value)s mortal wounds as well", n
    ),
    Kind.GREATER_MORTAL_WOUNDS: lambda n: ngettext(
        "%(value)s mortal wound in place of those of a lower roll",
        "%(value)s mortal wounds in place of those of a lower roll",
        n,
    ),
    Kind.MORTAL_WOUNDS_INSTEAD: lambda n: ngettext(
        "%(value)s mortal wound instead", "%(value)s mortal wounds instead", n
    ),
    Kind.REGAINS_WOUNDS: lambda n: ngettext(
        "regains %(value)s wound", "regains %(value)s wounds", n
    ),
    Kind.SUFFERS_MORTAL_WOUNDS: lambda n: ngettext(
        "suffers %(value)s mortal wound", "suffers %(value)s mortal wounds", n
    ),
    Kind.SMITE_DAMAGE: lambda n: ngettext(
        "Smite inflicts %(value)s mortal wound", "Smite inflicts %(value)s mortal wounds", n
    ),
    Kind.GREATER_SMITE_DAMAGE: lambda n: ngettext(
        "Smite inflicts %(value)s mortal wound after a test of 11 or more",
        "Smite inflicts %(value)s mortal wounds after a test of 11 or more",
        n,
    ),
    Kind.MOST_FLEE: lambda n: ngettext(
        "at most %(value)s model flees", "at most %(value)s models flee", n
    ),
}

_NARROWER_REROLLS = {
    (Kind.HIT_REROLL, "ones"): _("re-roll hit rolls of 1"),
    (Kind.HIT_REROLL, "failed"): _("re-roll failed hit rolls"),
    (Kind.WOUND_REROLL, "ones"): _("re-roll wound rolls of 1"),
    (Kind.WOUND_REROLL, "failed"): _("re-roll failed wound rolls"),
    (Kind.SAVE_REROLL, "ones"): _("re-roll saves of 1"),
    (Kind.SAVE_REROLL, "failed"): _("re-roll failed saves"),
}


def change(kind: Kind, value: str) -> str:
    """The value may be a placeholder, such as ``X``."""
    if kind in _COUNTED:
        message = _COUNTED[kind](int(value) if value.isdecimal() else 2)
    else:
        message = gettext(_NARROWER_REROLLS.get((kind, value), _PLAIN[kind]))
    return message % {"value": _shown(kind, value)}


def _shown(kind: Kind, value: str) -> str:
    if kind.takes is Value.MODIFIER and value.isdecimal():
        return f"+{value}"
    if kind is Kind.AP and value != "0":
        return f"-{value}"
    if kind.takes is Value.STRENGTH and value.lower() == "user":
        return gettext("of the bearer")
    return value
