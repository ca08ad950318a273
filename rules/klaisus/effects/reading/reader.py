"""Reading a rule's text, sentence by sentence, into effects and reminders."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import reduce

from rules.klaisus.effects.reading import unread
from rules.klaisus.effects.reading.composing import Statement, clauses, followed, leans
from rules.klaisus.effects.reading.context import Context, Source
from rules.klaisus.effects.reading.grammar import GRAMMAR
from rules.klaisus.effects.reading.logic import UnclearError
from rules.klaisus.effects.reading.meanings import Effects, Mark, Meaning
from rules.klaisus.effects.reading.parser import Parser
from rules.klaisus.effects.reading.soundness import is_sound
from rules.klaisus.effects.reading.terminals import Terminals
from rules.klaisus.effects.reading.words import Word, sentences, stems, words
from rules.klaisus.effects.rules import Reminder, Rule

MOST_CLAUSES_TOGETHER = 12
_PLAIN_WEAPON = Context()


def read_rule(text: str, context: Context = _PLAIN_WEAPON, *, name: str = "") -> Rule:
    """The effects of the sentences that are understood whole, and the others as reminders."""
    passages = _Reader(context).read(text)
    applied = [passage for passage in passages if passage.understood]
    phases = {s.meaning.phase for passage in applied for s in passage.statements} - {None}
    return Rule(
        name=name,
        text=text.strip(),
        effects=tuple(dict.fromkeys(effect for passage in applied for effect in passage.effects)),
        reminders=tuple(
            Reminder(sentence, unread.phase_named(words(sentence)))
            for passage in passages
            if not passage.understood
            for sentence in passage.sentences
        ),
        phase=phases.pop() if len(phases) == 1 else None,
    )


@dataclass
class _Passage:
    """Sentences that stand or fall together. It has no statements if they were not understood."""

    sentences: list[str]
    statements: tuple[Statement, ...] = ()

    @property
    def effects(self) -> Effects:
        return tuple(effect for statement in self.statements for effect in statement.effects)

    @property
    def understood(self) -> bool:
        """One that picks a unit and then does nothing to it is not."""
        picks = any(statement.meaning.to for statement in self.statements)
        return bool(self.effects or (self.statements and not picks))


@dataclass
class _Reader:
    context: Context
    passages: list[_Passage] = field(default_factory=list)
    closed: bool = False
    """An unread sentence may govern all that follows."""

    def __post_init__(self) -> None:
        self.terminals = Terminals(self.context)
        self.named = {stems(name): text for name, text in self.context.rules.items()}

    def read(self, text: str) -> list[_Passage]:
        for sentence in sentences(text):
            said = words(sentence)
            if self.closed or not (self._look_up(said) or self._understand(sentence, said)):
                self._leave(sentence, said)
        return self.passages

    def _look_up(self, said: tuple[Word, ...]) -> bool:
        """Reads the roster's rule that a sentence names. That rule's own names are not followed."""
        name = tuple(word.stem for word in said if word.stem not in ("see", "rule", "ability"))
        if name not in self.named:
            return False
        text, self.named[name] = self.named[name], ""
        named, self.named = self.named, {}
        self.read(text)
        self.named = named
        return True

    def _understand(self, sentence: str, said: tuple[Word, ...]) -> bool:
        """Only if every way to parse it gives the same effects."""
        readings: dict[tuple[bool, frozenset[object]], _Passage] = {}
        for row in Parser(GRAMMAR, self.terminals, said).rows():
            with suppress(UnclearError):
                meanings = clauses(row)
                passage = self._passage(sentence, meanings)
                readings[leans(meanings[0]), frozenset(passage.effects)] = passage
        if len(readings) != 1:
            return False
        [((joined, _), passage)] = readings.items()
        if joined:
            self.passages.pop()
        self.passages.append(passage)
        return True

    def _passage(self, sentence: str, meanings: list[Meaning]) -> _Passage:
        last = self.passages[-1] if self.passages else None
        anchored = any(meaning.marks & Mark.ANCHORED for meaning in meanings)
        if last and not last.statements and not anchored:
            raise UnclearError
        start = last if last and leans(meanings[0]) else _Passage([])
        passage = _Passage(
            [*start.sentences, sentence], reduce(followed, meanings, start.statements)
        )
        if max(len(passage.statements), len(passage.sentences)) > MOST_CLAUSES_TOGETHER:
            raise UnclearError
        if not all(is_sound(effect, self.context.source) for effect in passage.effects):
            raise UnclearError
        return passage

    def _leave(self, sentence: str, said: tuple[Word, ...]) -> None:
        if self.passages and unread.may_limit(said):
            self.passages[-1].statements = ()
        self.passages.append(_Passage([sentence]))
        self.closed |= unread.opens_a_list(said) or (
            self.context.source is not Source.WEAPON and unread.sets_a_scene(said)
        )
