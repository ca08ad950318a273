"""Whether the engine would carry out an effect as the sentence meant it."""

from rules.klaisus.effects.effect import Effect
from rules.klaisus.effects.kinds import Kind, Value
from rules.klaisus.effects.limits import GUARDS, NEEDS_TRIGGER, WEAPON_KINDS, effect_faults
from rules.klaisus.effects.reading.context import Source
from rules.klaisus.effects.reading.unit_soundness import is_sound_for_a_unit

_OF_ONE_WEAPON = {
    *(Kind.EXTRA_ATTACKS, Kind.MOST_ATTACKS, Kind.SHOTS, Kind.STRENGTH),
    *(Kind.ONCE_A_BATTLE, Kind.ONLY_WHEN, Kind.NO_DAMAGE),
}


def is_sound(effect: Effect, source: Source) -> bool:
    kind = effect.kind
    if effect_faults(effect):
        return False
    if source is Source.WEAPON:
        return kind in WEAPON_KINDS - GUARDS and not effect.to and not effect.until
    if kind in _OF_ONE_WEAPON and not effect.when.weapons:
        return False
    return is_sound_for_a_unit(effect, source)


def adds_up(kind: Kind) -> bool:
    """Whether a second effect of the kind leaves the first in force."""
    return kind.takes is Value.MODIFIER or kind in NEEDS_TRIGGER
