"""Every phrase that the reader knows."""

from rules.klaisus.effects.reading.parser import Grammar
from rules.klaisus.effects.reading.phrases import (
    conditions,
    damage,
    glossary,
    nouns,
    numbers,
    profiles,
    rolls,
    targets,
    triggers,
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
    )
)
SPELLING = Spelling(GRAMMAR.vocabulary)
