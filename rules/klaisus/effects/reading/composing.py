"""From a row of clauses and qualifiers to effects: which words govern which clause."""

from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from rules.klaisus.effects.effect import Effect
from rules.klaisus.effects.kinds import Kind, Topic
from rules.klaisus.effects.reading.logic import ALWAYS, UnclearError, both, stated, without
from rules.klaisus.effects.reading.meanings import NOTHING, Effects, Link, Mark, Meaning
from rules.klaisus.effects.reading.parser import Part, Row

LEANING = Mark.INSTEAD | Mark.OTHERWISE | Mark.IN_THAT_CASE | Mark.THAT_UNIT
_PROFILE = {Kind.SHOTS, Kind.STRENGTH, Kind.AP, Kind.DAMAGE, Kind.WOUNDS_ON}
_A_TARGET_COULD_DO = {Kind.HIT_MODIFIER, Kind.WOUND_MODIFIER, Kind.ATTACKS_MODIFIER, Kind.ONLY_WHEN}
_SEEN_BY_THE_TARGET = {Kind.HIT_MODIFIER: Kind.TO_BE_HIT, Kind.WOUND_MODIFIER: Kind.TO_BE_WOUNDED}


class Statement(NamedTuple):
    """A clause with all that governs it, and the effects that come of it."""

    meaning: Meaning
    effects: Effects


def clauses(row: Row) -> list[Meaning]:
    """Each clause with its qualifiers. Those that precede a clause govern the later ones too."""
    places = [place for place, part in enumerate(row) if isinstance(part, Part) and part.is_clause]
    if not places:
        raise UnclearError
    cuts = [0, *(_cut(row, *pair) for pair in pairwise(places)), len(row)]
    found: list[Meaning] = []
    carried = last_trailing = NOTHING
    for place, (start, end) in zip(places, pairwise(cuts), strict=True):
        own, trailing = _sum(row[place : place + 1]), _sum(row[place + 1 : end])
        leading = _sum(row[start:place])
        if _lists_conditions(row[start:place]) or _lists_conditions(row[place:end]):
            raise UnclearError
        marks = (leading + own + trailing).marks
        if marks & (Mark.OTHERWISE | Mark.IN_THAT_CASE):
            carried = carried if _narrows(last_trailing) else NOTHING
        elif found and row[start] is Link.AND and not own.revisions:
            only_the_last = not _narrows(last_trailing) and not _narrows(leading)
            answered = trailing.unless and _sum(row[end : end + 2]).marks & Mark.IN_THAT_CASE
            if only_the_last and _narrows(trailing) and not answered:
                raise UnclearError  # In "X and Y if Z", Z may govern X or not.
        carried = _carry(carried, leading)
        found.append(carried + own + trailing)
        carried = replace(carried, marks=carried.marks & ~Mark.INSTEAD)
        last_trailing = trailing
    return found


def _sum(parts: Row) -> Meaning:
    return sum((part.meaning for part in parts if isinstance(part, Part)), NOTHING)


def _narrows(meaning: Meaning) -> bool:
    return replace(meaning, marks=meaning.marks & Mark.DEFENDING) != NOTHING


def _lists_conditions(parts: Row) -> bool:
    """In "against X and against Y", either may be enough."""
    return any(
        part in (Link.AND, Link.COMMA_AND)
        and _sum(parts[:place]).when != ALWAYS
        and _sum(parts[place:]).when != ALWAYS
        for place, part in enumerate(parts)
    )


def _cut(row: Row, clause: int, next_clause: int) -> int:
    """Where the words of one clause end and those of the next begin."""
    for link in Link:
        if places := [place for place in range(clause, next_clause) if row[place] is link]:
            if link is Link.COMMA and _narrows(_sum(row[places[0] : places[-1]])):
                raise UnclearError
            return places[0]
    raise UnclearError


def _carry(carried: Meaning, leading: Meaning) -> Meaning:
    """A new trigger replaces the one before. A second condition of one sort may or may not."""
    alike = stated(carried.when).keys() & stated(leading.when).keys()
    if alike and carried.when != leading.when and not leading.marks & Mark.INSTEAD:
        raise UnclearError
    return (replace(carried, on=None) if leading.on else carried) + leading


def leans(meaning: Meaning) -> bool:
    """Whether it needs the clause before."""
    return bool(meaning.marks & LEANING or (meaning.revisions and not meaning.effects))


def followed(before: tuple[Statement, ...], meaning: Meaning) -> tuple[Statement, ...]:
    """The statements so far, once this clause is added to them."""
    if not leans(meaning):
        return (*before, _statement(meaning))
    if not before:
        if meaning.marks & LEANING == Mark.INSTEAD and _changes_the_profile(meaning):
            return (_statement(meaning),)
        raise UnclearError
    *earlier, last = before
    if not meaning.effects:
        return (*earlier, _revised(last, meaning))
    if meaning.marks & Mark.OTHERWISE:
        negated = stated(last.meaning.when).keys() - stated(meaning.when).keys()
        if len(negated) != 1 or last.meaning.on != meaning.on or last.meaning.unless:
            raise UnclearError
        meaning += Meaning(unless=last.meaning.when, to=last.meaning.to, until=last.meaning.until)
    elif meaning.marks & Mark.IN_THAT_CASE:
        if not last.meaning.unless:
            raise UnclearError
        meaning += replace(last.meaning, effects=(), unless=None, marks=Mark.NONE)
        meaning += Meaning(when=last.meaning.unless)
    elif meaning.marks & Mark.INSTEAD:
        return (*earlier, *_replacing(last, meaning))
    return (*before, _statement(meaning))


def _changes_the_profile(meaning: Meaning) -> bool:
    return bool(meaning.effects) and all(effect.kind in _PROFILE for effect in meaning.effects)


def _statement(meaning: Meaning) -> Statement:
    effects = tuple(case for effect in meaning.effects for case in _governed(effect, meaning))
    for revision in meaning.revisions:
        effects = revision(effects)
    return Statement(meaning, effects)


def _governed(effect: Effect, meaning: Meaning) -> list[Effect]:
    kind = effect.kind
    if (Mark.TARGET_AS_SUBJECT | Mark.IT) in meaning.marks and kind in _A_TARGET_COULD_DO:
        raise UnclearError
    if meaning.marks & Mark.DEFENDING:
        kind = _SEEN_BY_THE_TARGET.get(kind, kind)
        if kind.topic is not Topic.DEFENCE:
            raise UnclearError
    whole = Meaning(when=effect.when, on=effect.on, to=effect.to, until=effect.until) + meaning
    if kind is Kind.EXTRA_ATTACKS and whole.on:
        kind = Kind.FURTHER_ATTACKS
    if kind is Kind.HITS_ON and whole.when.overwatch:
        kind, whole = (
            Kind.OVERWATCH_HITS_ON,
            replace(whole, when=replace(whole.when, overwatch=None)),
        )
    cases = without(whole.when, whole.unless) if whole.unless else [whole.when]
    if not cases:
        raise UnclearError
    return [Effect(kind, effect.value, whole.on, when, whole.to, whole.until) for when in cases]


def _revised(last: Statement, sequel: Meaning) -> Statement:
    """A sequel may repeat the conditions of the clause that it revises, but add none."""
    bare = replace(last.meaning, marks=Mark.NONE, revisions=())
    if not sequel.revisions or bare + replace(sequel, marks=Mark.NONE, revisions=()) != bare:
        raise UnclearError
    effects = last.effects
    for revision in sequel.revisions:
        effects = revision(effects)
    return Statement(replace(last.meaning, marks=last.meaning.marks & ~Mark.UNFINISHED), effects)


def _replacing(last: Statement, meaning: Meaning) -> tuple[Statement, Statement]:
    kinds = {effect.kind for effect in meaning.effects}
    replaced = [effect for effect in last.effects if effect.kind in kinds]
    if not replaced or meaning.when == ALWAYS or meaning.on != last.meaning.on or meaning.unless:
        raise UnclearError
    meaning += Meaning(to=last.meaning.to, until=last.meaning.until)
    if not stated(last.meaning.when).keys() & stated(meaning.when).keys():
        meaning = replace(meaning, when=both(last.meaning.when, meaning.when))
    kept = tuple(
        replace(effect, when=when)
        for effect in last.effects
        for when in (without(effect.when, meaning.when) if effect in replaced else [effect.when])
    )
    return Statement(last.meaning, kept), _statement(meaning)
