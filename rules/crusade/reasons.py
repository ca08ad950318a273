"""Why an attack has the odds that it has: notes taken as it is planned, and worded on demand."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec import Struct

from rules.crusade.content.effects import Ability
from rules.crusade.content.sources import Source
from rules.engine.declared import Declared
from rules.engine.words import gettext
from rules.engine.words import gettext_noop as _

ATTACKER_REROLLS = _("The attacker may re-roll a die: %(source)s.")
TARGET_REROLLS = _("The target may re-roll a die: %(source)s.")


class Reason(NamedTuple):
    text: str
    rule: str
    """The id of an entry of the rules reference."""


class Note(Struct, frozen=True):
    """A reason that is not yet translated or filled in."""

    words: str
    rule: str
    values: Mapping[str, Declared | int] = {}

    @classmethod
    def of(cls, source: Source, words: str, **numbers: int) -> "Note":
        return cls(words, source.rule, {"source": source, **numbers})

    def worded(self) -> Reason:
        values = {
            name: value.label if isinstance(value, Declared) else value
            for name, value in self.values.items()
        }
        return Reason(gettext(self.words) % values, self.rule)


class Why(Struct, frozen=True, kw_only=True, eq=False):
    """The causes of a plan's numbers.

    All are equal, so that plans with the same numbers are equal, and share their cached odds.
    """

    notes: tuple[Note, ...] = ()
    reminders: tuple[Ability, ...] = ()
    """What the two figures have that is words alone."""
    rerolls: tuple[Source, ...] = ()
    """One for each re-roll, in the order in which they are offered."""
    dice: tuple[Source, ...] = ()
    """In a fight, what changed this figure's dice."""
    tie: tuple[Source, ...] = ()
    """In a fight, the effect by which this figure wounds on a tie."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Why)

    def __hash__(self) -> int:
        return 0

    @property
    def reasons(self) -> tuple[Reason, ...]:
        """A sentence for each rule in play, in the reader's language."""
        return (*(note.worded() for note in self.notes), *self.to_remember)

    @property
    def to_remember(self) -> tuple[Reason, ...]:
        return tuple(Reason(reminder(each), each.rule) for each in self.reminders)


def reminder(ability: Ability) -> str:
    """The words of a skill or a card that the players apply themselves."""
    names = {"source": ability.label, "text": ability.description}
    return (gettext("Remember %(source)s: %(text)s") % names).rstrip(": \N{NO-BREAK SPACE}")


def notes_of(sources: Iterable[Source], words: str) -> list[Note]:
    return [Note.of(source, words) for source in sources]
