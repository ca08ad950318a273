"""Whether the engine would carry out an effect as the sentence meant it."""

from rules.klaisus.effects.effect import Effect, Step
from rules.klaisus.effects.kinds import Kind, Topic
from rules.klaisus.effects.reading.context import Source

_OF_AN_ATTACK = {Topic.NUMBER, Topic.TARGET, Topic.HIT, Topic.WOUND, Topic.SAVE, Topic.DAMAGE}
_MISHAPS = {Kind.BEARER_SLAIN, Kind.BEARER_WOUNDED, Kind.BEARER_WOUNDED_ONCE}
_ON_A_HIT = {Kind.EXTRA_HITS, Kind.FURTHER_ATTACKS, Kind.AUTO_WOUND}
_ON_EITHER_ROLL = {Kind.MORTAL_WOUNDS, Kind.MORTAL_WOUNDS_INSTEAD}
_MAY_BE_ON_A_WOUND = {Kind.AP, Kind.AP_MODIFIER, Kind.DAMAGE, Kind.DAMAGE_MODIFIER}


def is_sound(effect: Effect, source: Source) -> bool:
    if source is Source.WEAPON and (
        effect.kind.topic not in _OF_AN_ATTACK or effect.to or effect.until
    ):
        return False
    on = effect.on
    if on is None:
        return effect.kind not in _MISHAPS | _ON_A_HIT | _ON_EITHER_ROLL
    if on.or_less:
        return on.step is Step.HIT and effect.kind in _MISHAPS
    return effect.kind in _ON_EITHER_ROLL | (
        _ON_A_HIT if on.step is Step.HIT else _MAY_BE_ON_A_WOUND
    )
