"""Sentences that parse, but whose words may mean something else than what was read."""

import re
from collections.abc import Sequence

from rules.klaisus.effects.kinds import Kind, Topic
from rules.klaisus.effects.reading.context import Context, Source
from rules.klaisus.effects.reading.meanings import Mark, Meaning
from rules.klaisus.effects.reading.words import stems

# These are searched for in the sentence's stems, joined by spaces.
_IT_AFTER_A_TARGET = re.compile(
    r"\b(?:against|target|targeting|attacking)(?: (?!this (?:model|unit)|bearer)\S+)*? it"
    r" (?:must|(?:has |did not |do not |was |is )?(?:move|advance|charge|remain|made charge"
    r"|perform|slain|destroyed|killed))"
)
_EARLIER_ATTACK = re.compile(r"\b(?:that|this) (?:attack|hit)\b")
_THE_WEAPON = re.compile(r"\b(?:weapon|profile|with)\b")
_BEARERS_ROLLS = re.compile(r"\b(?:for|by) (?:bearer|this model)\b|\bbearer can (?:reroll|add)\b")
_ITS_ATTACKS = re.compile(r"\b(?:attack|weapon) (?:is )?made\b|\bmake (?:\w+ )?attack\b")
_ANY_ATTACK = re.compile(r"\b(?:attack|weapon|shoot|shooting|ignore)\b")
_MODIFIERS = {Kind.HIT_MODIFIER, Kind.WOUND_MODIFIER}
_OF_ROLLS = {*_MODIFIERS, Kind.HIT_REROLL, Kind.WOUND_REROLL}
_DENIALS = {Kind.IGNORES_COVER, Kind.IGNORES_INVULNERABLE}


def is_doubtful(meaning: Meaning, before: Sequence[Meaning], text: str, context: Context) -> bool:
    """Of one clause, given the clauses of earlier sentences and the stems of its own."""
    if not meaning.marks & Mark.DEFENDING and (
        _IT_AFTER_A_TARGET.search(text) or _is_a_price(meaning, text)
    ):
        return True
    if context.source is Source.WEAPON:
        return _is_for_other_attacks(meaning, before, text)
    return _is_for_the_other_side(meaning, text, context)


def _is_a_price(meaning: Meaning, text: str) -> bool:
    """A penalty that a player may take is there to pay for something."""
    hinders = any(one.kind in _MODIFIERS and int(one.value) < 0 for one in meaning.effects)
    return hinders and not meaning.to and "can subtract" in text


def _is_for_other_attacks(meaning: Meaning, before: Sequence[Meaning], text: str) -> bool:
    """For all of the bearer's attacks, or only for the extra one that was just given."""
    if _THE_WEAPON.search(text):
        return False
    if any(one.kind in _OF_ROLLS for one in meaning.effects) and _BEARERS_ROLLS.search(text):
        return True
    earlier = {effect.kind for one in before for effect in one.effects}
    some_are_extra = Kind.EXTRA_ATTACKS in earlier and Kind.MOST_ATTACKS not in earlier
    return some_are_extra and bool(meaning.effects and _EARLIER_ATTACK.search(text))


def _is_for_the_other_side(meaning: Meaning, text: str, context: Context) -> bool:
    """A penalty "against" its name is its enemy's, and its own attacks give it no defence.

    A save that is denied to a unit is no gift to that unit's attacks.
    """
    targets = {stems(keyword) for group in meaning.when.enemy_has for keyword in group}
    hinders = all(effect.value.startswith("-") for effect in meaning.effects)
    if hinders and not targets.isdisjoint(map(stems, context.bearers)):
        return True
    kinds = {effect.kind for effect in meaning.effects}
    if kinds & _DENIALS and ((meaning.to and meaning.to.enemy) or not _ANY_ATTACK.search(text)):
        return True
    defends = any(kind.topic is Topic.DEFENCE for kind in kinds)
    return defends and not meaning.marks & Mark.DEFENDING and bool(_ITS_ATTACKS.search(text))
