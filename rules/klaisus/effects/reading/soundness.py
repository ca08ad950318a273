"""Whether the engine would carry out an effect as the sentence meant it."""

from rules.klaisus.effects.effect import Effect
from rules.klaisus.effects.kinds import Kind, Topic, Value
from rules.klaisus.effects.limits import NEEDS_TRIGGER, effect_faults
from rules.klaisus.effects.reading.context import Source
from rules.klaisus.effects.reading.logic import stated
from rules.klaisus.effects.reading.unit_soundness import is_sound_for_a_unit

_OF_AN_ATTACK = {Topic.NUMBER, Topic.TARGET, Topic.HIT, Topic.WOUND, Topic.SAVE, Topic.DAMAGE}
_OF_ONE_WEAPON = {
    *(Kind.EXTRA_ATTACKS, Kind.MOST_ATTACKS, Kind.SHOTS, Kind.STRENGTH),
    *(Kind.ONCE_A_BATTLE, Kind.ONLY_WHEN, Kind.NO_DAMAGE),
}
_KNOWN_BEFORE_A_TARGET = {"moved", "advanced", "contact", "overwatch"}


def is_sound(effect: Effect, source: Source) -> bool:
    kind, conditions = effect.kind, stated(effect.when).keys()
    if effect_faults(effect):
        return False
    if kind is Kind.ONLY_WHEN and not (conditions and conditions <= _KNOWN_BEFORE_A_TARGET):
        return False
    if kind in (Kind.ONCE_A_BATTLE, Kind.BOTH_PROFILES) and conditions - {"weapons"}:
        return False
    if source is Source.WEAPON:
        of_a_weapon = kind.topic in _OF_AN_ATTACK or kind is Kind.SHOOTS_AFTER_ADVANCE
        return of_a_weapon and not effect.to and not effect.until
    if kind in _OF_ONE_WEAPON and not effect.when.weapons:
        return False
    return is_sound_for_a_unit(effect, source)


def adds_up(kind: Kind) -> bool:
    """Whether a second effect of the kind leaves the first in force."""
    return kind.takes is Value.MODIFIER or kind in NEEDS_TRIGGER
