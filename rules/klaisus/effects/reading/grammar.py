"""Every phrase that the reader knows."""

from rules.klaisus.effects.reading.parser import Grammar
from rules.klaisus.effects.reading.phrases import (
    characteristics,
    conditions,
    damage,
    glossary,
    manoeuvres,
    morale,
    nouns,
    numbers,
    profiles,
    protections,
    psychic,
    recoveries,
    rolls,
    set_up,
    subjects,
    targets,
    times,
    triggers,
    volleys,
)
from rules.klaisus.effects.reading.spelling import Spelling

GRAMMAR = Grammar(
    (
        *nouns.PHRASES,
        *conditions.PHRASES,
        *triggers.PHRASES,
        *numbers.PHRASES,
        *targets.PHRASES,
        *rolls.PHRASES,
        *profiles.PHRASES,
        *damage.PHRASES,
        *glossary.PHRASES,
        *subjects.PHRASES,
        *times.PHRASES,
        *characteristics.PHRASES,
        *protections.PHRASES,
        *recoveries.PHRASES,
        *manoeuvres.PHRASES,
        *volleys.PHRASES,
        *morale.PHRASES,
        *psychic.PHRASES,
        *set_up.PHRASES,
    )
)
SPELLING = Spelling(GRAMMAR.vocabulary)
