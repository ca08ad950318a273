"""Whether the engine would carry out an ability's or a power's effect as the sentence meant it."""

from rules.klaisus.effects.effect import Effect, Whom
from rules.klaisus.effects.kinds import Kind, Topic
from rules.klaisus.effects.reading.context import Source
from rules.klaisus.effects.reading.logic import stated

_OF_THE_UNIT = frozenset(
    {"has", "models", "least_models", "first_round", "last_round", "moved", "advanced"}
)
_OF_THE_ENEMY = frozenset({"enemy_has", "enemy_lacks"})
_OUTSIDE_ATTACKS = {Topic.TURN, Topic.MOVEMENT, Topic.PSYCHIC, Topic.CHARGE, Topic.MORALE}
_ALSO_JUDGED = {
    Kind.CHARGE_MODIFIER: _OF_THE_ENEMY,
    Kind.CHARGE_REROLL: _OF_THE_ENEMY,
    Kind.DRAWS_NO_OVERWATCH: _OF_THE_ENEMY,
    Kind.SMITE_DAMAGE: _OF_THE_ENEMY,
    Kind.FIGHTS_FIRST: frozenset({"contact"}),
}
_NEVER_LOWERED_FOR_ITSELF = {
    *(Kind.SAVE_MODIFIER, Kind.ARMOUR_MODIFIER, Kind.TOUGHNESS_MODIFIER, Kind.LEADERSHIP_MODIFIER)
}
"""Such a sentence is about the target of an attack."""
_AT_ONCE = {Kind.SUFFERS_MORTAL_WOUNDS, Kind.REGAINS_WOUNDS}
_SMITE = {Kind.SMITE_RANGE, Kind.SMITE_DAMAGE, Kind.GREATER_SMITE_DAMAGE}


def is_sound_for_a_unit(effect: Effect, source: Source) -> bool:
    kind, to = effect.kind, effect.to
    judged = _OF_THE_UNIT | _ALSO_JUDGED.get(kind, frozenset())
    if kind.topic in _OUTSIDE_ATTACKS and not stated(effect.when).keys() <= judged:
        return False
    if kind in _NEVER_LOWERED_FOR_ITSELF and int(effect.value) < 0 and not (to and to.enemy):
        return False
    if kind is Kind.ATTACKS_MODIFIER and not stated(effect.when).keys() <= (
        _OF_THE_UNIT | {"contact", "melee"}
    ):
        return False
    if source is Source.SMITE:
        return kind in _SMITE
    return _is_timed_right(effect, source)


def _is_timed_right(effect: Effect, source: Source) -> bool:
    """What is given must end, and nothing else may. A power's aura would not follow its psyker."""
    whom = effect.to.whom if effect.to else None
    is_given = source is Source.POWER or whom in (Whom.CHOSEN, Whom.CLOSEST)
    if effect.kind in _AT_ONCE and is_given:
        return effect.until is None and stated(effect.when).keys() <= {"models"}
    if effect.kind is Kind.SUFFERS_MORTAL_WOUNDS or (effect.until and whom is Whom.AURA):
        return False
    return is_given == (effect.until is not None)
