"""Whom each clause is about, where its own words leave that to others."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from rules.klaisus.armies import WeaponType
from rules.klaisus.effects.effect import Until, When, Whom
from rules.klaisus.effects.kinds import Kind, Topic
from rules.klaisus.effects.reading.context import Context, Source
from rules.klaisus.effects.reading.doubts import is_doubtful
from rules.klaisus.effects.reading.logic import UnclearError
from rules.klaisus.effects.reading.meanings import NOTHING, Mark, Meaning
from rules.klaisus.effects.reading.words import Word

ROLLED_FOR_THE_UNIT = frozenset(
    {Kind.ADVANCE_MODIFIER, Kind.ADVANCE_REROLL}
    | {kind for kind in Kind if kind.topic in (Topic.CHARGE, Topic.MORALE)}
)
"""With ``When.models``, these serve the whole unit while such a model lives."""
_NAMED = Mark.ANCHORED | Mark.OTHERS
_THE_UNIT = re.compile(r"\b(?:this|its|that|'s) unit\b|\bunit (?:with|that)\b")
_ONE_MODEL = re.compile(r"\b(?:this model|bearer|warlord)\b(?! 's unit)")
_FIGHTS = re.compile(r"(?<!or )\bfight\b(?! phase| or)")
_UNIT_MOVES = re.compile(r"\b(?:if|as|while|which) (?:\S+ ){0,3}unit (?:did|do|has|remain|move)")
_NEEDS_NO_TYPE = {Kind.NO_MOVE_PENALTY, Kind.NO_ADVANCE_PENALTY}
_NEEDS_NO_PHASE = {
    Kind.FIGHTS_FIRST: True,
    **dict.fromkeys((Kind.SHOOTS_AFTER_ADVANCE, Kind.SHOOTS_AFTER_FALL_BACK), False),
    Kind.COUNTS_AS_STATIONARY: False,
}
"""The ``When.melee`` that each implies."""


def scoped(
    meanings: list[Meaning], before: Sequence[Meaning], said: Sequence[Word], context: Context
) -> list[Meaning]:
    """One sentence's clauses, given those that were understood ``before`` it."""
    text = " ".join(word.stem for word in said)
    found = list(before)
    for meaning in meanings:
        if context.source is Source.WEAPON:
            meaning = _of_a_weapon(meaning, text, context)
        elif meaning.effects or meaning.to:
            grant = next((one.when for one in found if one.marks & Mark.GRANTS), None)
            meaning = _untimed(_referred(meaning, found[-1] if found else NOTHING))
            if grant and not meaning.to:
                meaning += Meaning(when=grant)
            meaning = _whoever_moved(meaning, text)
            meaning = _held(meaning, text, context.holders)
        if (meaning.effects or meaning.to) and is_doubtful(meaning, before, text, context):
            raise UnclearError
        found.append(meaning)
    return found[len(before) :]


def _referred(meaning: Meaning, last: Meaning) -> Meaning:
    """With "that unit", or a subject that goes unsaid, taken from the clause before."""
    marks = meaning.marks
    if marks & _NAMED:
        awaited = last.to and not last.effects
        if awaited or marks & _NAMED == _NAMED or (meaning.to and not marks & Mark.OTHERS):
            raise UnclearError
        return replace(meaning, marks=marks & ~Mark.THAT_UNIT)
    if meaning.to:
        raise UnclearError
    was_picked = last.to and last.to.whom is not Whom.AURA
    was_narrowed = not last.to and (last.when.has or last.when.models)
    if not (marks & Mark.THAT_UNIT or was_picked or was_narrowed):
        if last.to:
            raise UnclearError
        return meaning
    if not (last.to or last.marks & (Mark.ANCHORED | Mark.GRANTS | Mark.THAT_UNIT)):
        raise UnclearError
    who = When(has=last.when.has, models=last.when.models)
    meaning += Meaning(when=who, to=last.to, marks=Mark.THAT_UNIT)
    return replace(meaning, until=meaning.until or last.until)


def _of_a_weapon(meaning: Meaning, text: str, context: Context) -> Meaning:
    """A rule that a gun shares with a blade gives the gun nothing for a fight."""
    if _UNIT_MOVES.search(text):
        meaning = _whoever_moved(meaning, text)
    is_gun = context.weapon_type not in (None, WeaponType.MELEE)
    fights = is_gun and meaning.effects and _FIGHTS.search(text)
    return meaning + Meaning(when=When(melee=True)) if fights else meaning


def _untimed(meaning: Meaning) -> Meaning:
    """Without a phase, a type of weapon or an end that its effects or conditions already imply."""
    when = meaning.when
    implied = {_NEEDS_NO_PHASE.get(effect.kind) for effect in meaning.effects}
    if when.melee is not None and implied == {when.melee}:
        meaning = replace(meaning, when=replace(when, melee=None, overwatch=None))
    if {effect.kind for effect in meaning.effects} <= _NEEDS_NO_TYPE:
        meaning = replace(meaning, when=replace(meaning.when, weapon_types=()))
    if when.contact and not meaning.to and meaning.until in (Until.END_OF_TURN, Until.END_OF_PHASE):
        meaning = replace(meaning, until=None)
    return meaning


def _whoever_moved(meaning: Meaning, text: str) -> Meaning:
    """It is the whole unit that must stand still, unless the sentence says it of a model."""
    when = meaning.when
    if when.moved is None or ("model" in text.split() and not _UNIT_MOVES.search(text)):
        return meaning
    return replace(meaning, when=replace(when, moved=None, unit_moved=when.moved))


def _held(meaning: Meaning, text: str, holders: tuple[str, ...]) -> Meaning:
    """An ability of some models is theirs alone, unless its sentence is about their unit."""
    if not holders or meaning.when.models:
        return meaning
    if _THE_UNIT.search(text) and not _ONE_MODEL.search(text) and not meaning.to:
        kinds = {effect.kind for effect in meaning.effects}
        if "'s unit" not in text or not kinds <= ROLLED_FOR_THE_UNIT:
            return meaning
    elif meaning.to and re.search(r"\bof (?:this|any(?: friendly)?) unit\b", text):
        return meaning
    return meaning + Meaning(when=When(models=holders))
