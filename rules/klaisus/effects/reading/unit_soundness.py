"""Whether the engine would carry out an ability's or a power's effect as the sentence meant it."""

from rules.klaisus.effects.effect import Effect, Whom
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.limits import UNIT_CONDITIONS
from rules.klaisus.effects.reading.context import Source
from rules.klaisus.effects.reading.logic import stated

_NEVER_LOWERED_FOR_ITSELF = {
    *(Kind.SAVE_MODIFIER, Kind.ARMOUR_MODIFIER, Kind.TOUGHNESS_MODIFIER, Kind.LEADERSHIP_MODIFIER)
}
"""Such a sentence is about the target of an attack."""
_AT_ONCE = {Kind.SUFFERS_MORTAL_WOUNDS, Kind.REGAINS_WOUNDS}
_SMITE = {Kind.SMITE_RANGE, Kind.SMITE_DAMAGE, Kind.GREATER_SMITE_DAMAGE}


def is_sound_for_a_unit(effect: Effect, source: Source) -> bool:
    kind, to = effect.kind, effect.to
    if kind in _NEVER_LOWERED_FOR_ITSELF and int(effect.value) < 0 and not (to and to.enemy):
        return False
    if kind is Kind.ATTACKS_MODIFIER and not stated(effect.when).keys() <= (
        UNIT_CONDITIONS | {"contact", "melee"}
    ):
        return False
    if kind in (Kind.LENDS_LEADERSHIP, Kind.LENDS_SIZE) and not to:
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
