"""Every phrase that the reader knows."""

from rules.klaisus.effects.reading.parser import Grammar
from rules.klaisus.effects.reading.phrases import conditions, nouns, rolls

GRAMMAR = Grammar(
    (
        *nouns.PHRASES,
        *conditions.PHRASES,
        *rolls.PHRASES,
    )
)
