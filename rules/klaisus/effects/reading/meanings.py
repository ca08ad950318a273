"""What a phrase means, and the functions that declare phrases."""

from collections.abc import Callable, Collection, Hashable
from enum import Enum, Flag, auto
from typing import NamedTuple, TypeAlias, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.klaisus.effects.effect import Effect, Reach, Trigger, Until, When, Whom
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.reading.context import Source
from rules.klaisus.effects.reading.logic import ALWAYS, UnclearError, both
from rules.klaisus.effects.reading.patterns import Choice, compiled
from rules.klaisus.phases import Phase

T = TypeVar("T")
Effects: TypeAlias = tuple[Effect, ...]
Revision: TypeAlias = Callable[[Effects], Effects]
"""Changes or checks the effects of the clause before. May raise ``UnclearError``."""


class Mark(Flag):
    NONE = 0
    ANCHORED = auto()
    """Names its own weapon, model or unit, so it can follow a sentence that was not read."""
    DEFENDING = auto()
    """Is about attacks made against the unit."""
    INSTEAD = auto()
    """Replaces the same kind of effect in the clause before, where its own conditions hold."""
    OTHERWISE = auto()
    """Holds where the conditions of the clause before do not."""
    IN_THAT_CASE = auto()
    """Holds where the exception to the clause before does."""
    TARGET_AS_SUBJECT = auto()
    """Starts "if the target", after which "it" may be the target."""
    IT = auto()
    UNFINISHED = auto()
    """Is understood only if a sequel follows."""
    OTHERS = auto()
    """Names other units than its own: "friendly units"."""
    THAT_UNIT = auto()
    """Is about the units that were last picked or named, whatever was said of them."""
    VISIBLE = auto()
    """The unit that is picked must be in sight."""
    GRANTS = auto()
    """Says which units have the ability, for all that follows."""


class Link(Enum):
    """What stands between two clauses. The first of these that is there divides them."""

    SEMICOLON = auto()
    COMMA_AND = auto()
    AND = auto()
    COMMA = auto()


class Meaning(Struct, frozen=True):
    """Some effects, and what the words say about all the effects of their clause."""

    effects: Effects = ()
    when: When = ALWAYS
    unless: When | None = None
    on: Trigger | None = None
    to: Reach | None = None
    until: Until | None = None
    phase: Phase | None = None
    """When the player gives the effects: ``Rule.phase``."""
    marks: Mark = Mark.NONE
    revisions: tuple[Revision, ...] = ()

    def __add__(self, other: "Meaning") -> "Meaning":
        if self is NOTHING or other is NOTHING:
            return other if self is NOTHING else self
        return Meaning(
            self.effects + other.effects,
            both(self.when, other.when),
            _agreed(self.unless, other.unless),
            _agreed(self.on, other.on),
            _joined(self.to, other.to),
            _agreed(self.until, other.until),
            _agreed(self.phase, other.phase),
            self.marks | other.marks,
            self.revisions + other.revisions,
        )


NOTHING = Meaning()


def _agreed(first: T | None, second: T | None) -> T | None:
    if first is not None and second is not None and first != second:
        raise UnclearError
    return second if first is None else first


def _joined(first: Reach | None, second: Reach | None) -> Reach | None:
    """An aura's units and its range may be said apart."""
    if not (first and second) or first == second:
        return first or second
    ranged, named = (first, second) if first.inches else (second, first)
    if named.inches or ranged != Reach(whom=Whom.AURA, inches=ranged.inches, wholly=ranged.wholly):
        raise UnclearError
    if named.whom is not Whom.AURA or not ranged.inches:
        raise UnclearError
    return replace(named, inches=ranged.inches, wholly=ranged.wholly)


def meaning(value: object) -> Meaning:
    """Lets a phrase give just a kind, an effect, a condition or the like, or a tuple of them."""
    match value:
        case Meaning():
            return value
        case Kind():
            return Meaning((Effect(value),))
        case Effect():
            return Meaning((value,))
        case When():
            return Meaning(when=value)
        case Trigger():
            return Meaning(on=value)
        case Reach():
            return Meaning(to=value)
        case Until():
            return Meaning(until=value)
        case Phase():
            return Meaning(phase=value)
        case Mark():
            return Meaning(marks=value)
        case tuple():
            return sum(map(meaning, value), NOTHING)
    raise TypeError(value)


Gives: TypeAlias = Hashable | Callable[..., Hashable]
"""A value, or a function of the pattern's ``{slots}``. None refuses the match."""


class Phrase(NamedTuple):
    symbol: str
    pattern: Choice
    gives: Gives
    sources: Collection[Source]
    plain: bool = False
    """Its value is passed on as it is, and is not a ``Meaning``."""


EVERYWHERE = frozenset(Source)


def phrase(
    symbol: str, pattern: str, gives: Gives = NOTHING, *, only: Collection[Source] = EVERYWHERE
) -> Phrase:
    """One wording of ``symbol``. It means what it gives, plus what its ``<slots>`` mean."""
    return Phrase(symbol, compiled(pattern), gives, only)


def term(
    symbol: str, pattern: str, gives: Gives, *, only: Collection[Source] = EVERYWHERE
) -> Phrase:
    """One wording of a plain value, such as a number, for other patterns' ``{slots}``."""
    return Phrase(symbol, compiled(pattern), gives, only, plain=True)


def clause(
    pattern: str, gives: Gives = NOTHING, *, only: Collection[Source] = EVERYWHERE
) -> Phrase:
    """What happens. A sentence has at least one clause."""
    return phrase("clause", pattern, gives, only=only)


def qualifier(
    pattern: str, gives: Gives = NOTHING, *, only: Collection[Source] = EVERYWHERE
) -> Phrase:
    """A subject, condition, trigger or duration, which may stand before or after any clause."""
    return phrase("qualifier", pattern, gives, only=only)


def sequel(pattern: str, revision: Revision, *, only: Collection[Source] = EVERYWHERE) -> Phrase:
    """A clause that revises the one before, in this sentence or the last."""
    return clause(pattern, Meaning(revisions=(revision,)), only=only)


def after(*kinds: Kind) -> Revision:
    """For a sequel that only restates what one of these kinds already does."""

    def check(effects: Effects) -> Effects:
        if not any(effect.kind in kinds for effect in effects):
            raise UnclearError
        return effects

    return check
