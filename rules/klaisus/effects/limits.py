"""What makes an effect or a rule valid. Whatever stores one checks it here, so battles trust it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict, astuple

from rules.engine.words import gettext as _
from rules.klaisus import amounts
from rules.klaisus.armies import MAX_MODELS_IN_UNIT, MAX_NAME_LENGTH, WeaponType
from rules.klaisus.attacks import Reroll
from rules.klaisus.effects.effect import PICKED, Effect, Keywords, Reach, Step, When, Whom
from rules.klaisus.effects.kinds import Kind, Topic, Value
from rules.klaisus.effects.rules import Power, Rule, Stratagem

MAX_RULES = 100
"""In one list: a unit's abilities or powers, an army's abilities or stratagems."""
MAX_TEXT_LENGTH = 10_000
MAX_EFFECTS = 30
"""Of one rule."""
MAX_WORDS = 30
"""Keywords or names in one condition."""

INCHES = range(1, 481)
VALUES = {
    Value.MODIFIER: range(-12, 13),
    Value.NUMBER: range(1, 21),
    Value.ROLL: range(2, 7),
    Value.INCHES: INCHES,
}
MAX_AMOUNT = 36
"""The most that a number or a roll may give."""
FACES = range(1, 10)
"""With a bonus, a roll can pass 6."""
CONDITIONS = {
    "most_damage": range(1, 21),
    "enemy_least_models": range(1, MAX_MODELS_IN_UNIT + 1),
    "enemy_most_models": range(1, MAX_MODELS_IN_UNIT + 1),
    "enemy_worst_save": range(2, 7),
    "within": INCHES,
    "beyond": INCHES,
    "least_models": range(1, MAX_MODELS_IN_UNIT + 1),
    "first_round": range(1, 21),
    "last_round": range(1, 21),
}
"""The fields of ``When`` that hold a number."""
WARP_CHARGES = range(2, 13)
POWER_RANGES = range(INCHES.stop)
COSTS = range(10)

_OF_AN_ATTACK = {Topic.NUMBER, Topic.TARGET, Topic.HIT, Topic.WOUND, Topic.SAVE, Topic.DAMAGE}
GUARDS = frozenset(
    {Kind.INVULNERABLE, Kind.SAVE_MODIFIER, Kind.ARMOUR_MODIFIER}
    | {Kind.IGNORES_WOUNDS, Kind.IGNORES_MORTAL_WOUNDS}
)
"""In a weapon's rule, these protect its bearer."""
WEAPON_KINDS = GUARDS | {
    Kind.SHOOTS_AFTER_ADVANCE,
    *(kind for kind in Kind if kind.topic in _OF_AN_ATTACK),
}
"""Those that mean something in a weapon's rule."""
BACKFIRES = frozenset({Kind.BEARER_SLAIN, Kind.BEARER_WOUNDED, Kind.BEARER_WOUNDED_ONCE})
"""A low roll triggers these, and a high roll any other."""
_MORTAL = (Kind.MORTAL_WOUNDS, Kind.GREATER_MORTAL_WOUNDS, Kind.MORTAL_WOUNDS_INSTEAD)
NEEDS_TRIGGER = BACKFIRES | {Kind.EXTRA_HITS, Kind.FURTHER_ATTACKS, Kind.AUTO_WOUND, *_MORTAL}
TRIGGER_STEPS: dict[Kind, tuple[Step, ...]] = {
    **dict.fromkeys(NEEDS_TRIGGER, (Step.HIT,)),
    **dict.fromkeys(_MORTAL, (Step.HIT, Step.WOUND)),
    **dict.fromkeys((Kind.AP, Kind.AP_MODIFIER, Kind.DAMAGE, Kind.DAMAGE_MODIFIER), (Step.WOUND,)),
}
"""The rolls that can trigger each kind. The kinds that are not here take no trigger."""
_WHOSE = {"weapons", "models"}
UNIT_CONDITIONS = {
    "has",
    "models",
    "least_models",
    "first_round",
    "last_round",
    "moved",
    "unit_moved",
    "advanced",
}
_JUDGED = {
    **{kind: UNIT_CONDITIONS for kind in Kind if kind.topic not in {*_OF_AN_ATTACK, Topic.DEFENCE}},
    **dict.fromkeys(
        (
            *(Kind.CHARGE_MODIFIER, Kind.CHARGE_REROLL, Kind.CHARGE_REROLL_EITHER),
            *(Kind.DRAWS_NO_OVERWATCH, Kind.SMITE_DAMAGE),
        ),
        UNIT_CONDITIONS | {"enemy_has", "enemy_lacks"},
    ),
    Kind.DENY_MODIFIER: UNIT_CONDITIONS | {"enemy_has", "enemy_lacks", "within"},
    Kind.COUNTS_AS_STATIONARY: UNIT_CONDITIONS | {"weapon_types"},
    Kind.FIGHTS_FIRST: UNIT_CONDITIONS | {"contact"},
    Kind.ONLY_WHEN: _WHOSE | {"moved", "unit_moved", "advanced", "contact", "overwatch"},
    Kind.ONCE_A_BATTLE: _WHOSE,
    Kind.BOTH_PROFILES: _WHOSE,
}
"""The only conditions that a battle can judge for these kinds, which act outside an attack."""


class Fault(NamedTuple):
    part: str
    """The field at fault, such as ``value``, ``on.face``, ``when.within`` or ``to.inches``."""
    text: str


def effect_faults(effect: Effect) -> list[Fault]:
    """Why the effect cannot be stored, in the reader's language. Empty if it can."""
    return [
        *_value_faults(effect.kind.takes, effect.value),
        *_trigger_faults(effect),
        *_condition_faults(effect.when),
        *_unjudged_faults(effect),
        *(_reach_faults(effect.to) if effect.to else ()),
    ]


def rule_faults(rule: Rule) -> list[Fault]:
    """Those of a weapon's rule, an ability, a power or a stratagem, and of its effects."""
    if len(rule.effects) > MAX_EFFECTS:
        return [Fault("effects", _("A rule has %(most)d effects at most.") % {"most": MAX_EFFECTS})]
    faults = [
        *_too_long("name", rule.name, MAX_NAME_LENGTH),
        *_too_long("text", rule.text, MAX_TEXT_LENGTH),
        *_too_long("reminders", "".join(one.text for one in rule.reminders), MAX_TEXT_LENGTH),
        *(fault for effect in rule.effects for fault in effect_faults(effect)),
    ]
    if isinstance(rule, Power):
        faults += _outside("warp_charge", rule.warp_charge, WARP_CHARGES)
        faults += _outside("range", rule.range, POWER_RANGES)
    if isinstance(rule, Stratagem):
        faults += _outside("cost", rule.cost, COSTS)
    return faults


def faults_within(value: object) -> Iterator[Fault]:
    """Those of every rule and effect in an army, a battle's state, an event or a list of them."""
    if isinstance(value, Rule):
        yield from rule_faults(value)
    elif isinstance(value, Effect):
        yield from effect_faults(value)
    elif isinstance(value, Struct):
        yield from faults_within(astuple(value))
    elif isinstance(value, dict):
        yield from faults_within(list(value.values()))
    elif isinstance(value, list | tuple):
        if len(value) > MAX_RULES and isinstance(value[0], Rule):
            yield Fault("rules", _("A list has %(most)d rules at most.") % {"most": MAX_RULES})
        for item in value:
            yield from faults_within(item)


def _value_faults(takes: Value, value: str) -> Iterator[Fault]:
    if takes in VALUES:
        number = int(value) if re.fullmatch(r"[+-]?[0-9]{1,3}", value) else None
        yield from _outside("value", number, VALUES[takes])
    elif takes is Value.AMOUNT and not _is_amount(value):
        text = _("Give a number or a roll, such as 2, D3 or D6+1, of %(most)d at most.")
        yield Fault("value", text % {"most": MAX_AMOUNT})
    elif takes is Value.STRENGTH and not _is_strength(value):
        yield Fault("value", _("Give a Strength such as 5, +1 or x2."))
    elif takes is Value.REROLL and (value not in list(Reroll) or value == Reroll.NONE):
        yield Fault("value", _("Choose which dice are re-rolled."))
    elif takes is Value.NONE and value:
        yield Fault("value", _("This effect takes no value."))


def _is_amount(text: str) -> bool:
    try:
        return amounts.amount(text).highest <= MAX_AMOUNT
    except ValueError:
        return False


def _is_strength(text: str) -> bool:
    try:
        strength = amounts.strength(text, 1)
    except ValueError:
        return False
    return strength.lowest >= 1 and strength.highest <= MAX_AMOUNT


def _trigger_faults(effect: Effect) -> Iterator[Fault]:
    kind, on = effect.kind, effect.on
    steps = TRIGGER_STEPS.get(kind, ())
    if on is None:
        if kind in NEEDS_TRIGGER:
            yield Fault("on.face", _("Choose the roll that triggers this effect."))
        return
    yield from _outside("on.face", on.face, FACES)
    if on.step not in steps:
        yield Fault("on.step", _("That roll cannot trigger this effect."))
    elif on.or_less != (kind in BACKFIRES):
        yield Fault("on.face", _("A low roll harms the bearer, and a high roll gives a bonus."))
    elif on.unmodified and on.face > max(amounts.D6.faces):
        yield Fault("on.face", _("An unmodified roll is never more than 6."))


def _condition_faults(when: When) -> Iterator[Fault]:
    for name, allowed in CONDITIONS.items():
        if (number := getattr(when, name)) is not None:
            yield from _outside(f"when.{name}", number, allowed)
    for name, low, high in (
        ("enemy_most_models", when.enemy_least_models, when.enemy_most_models),
        ("last_round", when.first_round, when.last_round),
        ("within", when.beyond and when.beyond + 1, when.within),
    ):
        if low and high and low > high:
            yield Fault(f"when.{name}", _("These conditions can never hold together."))
    if not set(when.weapon_types) <= set(WeaponType):
        yield Fault("when.weapon_types", _("That is not a type of weapon."))
    yield from _word_faults("when.weapons", when.weapons)
    yield from _word_faults("when.models", when.models)
    yield from _word_faults("when.enemy_lacks", when.enemy_lacks)
    yield from _keyword_faults("when.enemy_has", when.enemy_has)
    yield from _keyword_faults("when.has", when.has)


def _unjudged_faults(effect: Effect) -> Iterator[Fault]:
    unasked = asdict(When())
    stated = [name for name, value in asdict(effect.when).items() if value != unasked[name]]
    if effect.kind is Kind.ONLY_WHEN and not set(stated) - _WHOSE:
        yield Fault("kind", _("Give the condition on which the weapon can be used."))
    for name in stated:
        if name not in _JUDGED.get(effect.kind, stated):
            yield Fault(f"when.{name}", _("This effect cannot depend on that."))


def _reach_faults(reach: Reach) -> Iterator[Fault]:
    if reach.inches is not None:
        yield from _outside("to.inches", reach.inches, INCHES)
    elif reach.whom is Whom.AURA:
        yield Fault("to.inches", _("An aura needs a range."))
    if reach.visible and reach.whom not in PICKED:
        yield Fault("to.visible", _("Only a chosen unit, or the closest, can need sight."))
    yield from _keyword_faults("to.keywords", reach.keywords)


def _keyword_faults(part: str, groups: Keywords) -> Iterator[Fault]:
    yield from _word_faults(part, [word for group in groups for word in group or ("",)])


def _word_faults(part: str, words: Sequence[str]) -> Iterator[Fault]:
    if len(words) > MAX_WORDS or not all(0 < len(word) <= MAX_NAME_LENGTH for word in words):
        text = _("Give up to %(most)d names or keywords, of 1 to %(length)d characters each.")
        yield Fault(part, text % {"most": MAX_WORDS, "length": MAX_NAME_LENGTH})


def _outside(part: str, number: int | None, allowed: range) -> Iterator[Fault]:
    if number not in allowed:
        text = _("Give a whole number from %(least)d to %(most)d.")
        yield Fault(part, text % {"least": allowed[0], "most": allowed[-1]})


def _too_long(part: str, text: str, most: int) -> Iterator[Fault]:
    if len(text) > most:
        yield Fault(part, _("This text has %(most)d characters at most.") % {"most": most})
