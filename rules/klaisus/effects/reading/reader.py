"""Reading a rule's text, sentence by sentence, into effects and reminders."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import reduce

from rules.klaisus.effects.effect import Keywords
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.limits import GUARDS, MAX_EFFECTS
from rules.klaisus.effects.reading import unread
from rules.klaisus.effects.reading.composing import Statement, clauses, followed, leans
from rules.klaisus.effects.reading.context import Context, Source
from rules.klaisus.effects.reading.grammar import GRAMMAR, SPELLING
from rules.klaisus.effects.reading.logic import ALWAYS, UnclearError, stated
from rules.klaisus.effects.reading.meanings import Effects, Mark, Meaning
from rules.klaisus.effects.reading.parser import Parser
from rules.klaisus.effects.reading.phrases.glossary import is_restated
from rules.klaisus.effects.reading.scope import scoped
from rules.klaisus.effects.reading.soundness import adds_up, is_sound
from rules.klaisus.effects.reading.terminals import Terminals
from rules.klaisus.effects.reading.words import Word, sentences, stems, words
from rules.klaisus.effects.rules import Reminder, Rule

MOST_SENTENCES = 40
"""Nothing is applied of a text that has more."""
MOST_CLAUSES_TOGETHER = 12
MOST_LISTED = 3
"""Words in the name of a rule, and commas, in a list of such names."""
MOST_LOOKED_UP = 3000
"""Characters of the roster's rules that are read for one text."""
_BEST_COUNTS = {Kind.INVULNERABLE, Kind.IGNORES_WOUNDS}
_PROTECTS = re.compile(r"(?i)^(?=.*\b(?:bearer|model)\b).*\b(?:saves?|saving|loses?)\b")
_PLAIN_WEAPON = Context()


def read_rule(text: str, context: Context = _PLAIN_WEAPON, *, name: str = "") -> Rule:
    """The effects of the sentences that are understood whole, and the others as reminders."""
    passages = _Reader(context).read(text)
    if sum(len(passage.effects) for passage in passages) > MAX_EFFECTS:
        passages = [_Passage(passage.sentences) for passage in passages]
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


def granted_to(text: str, context: Context) -> Keywords:
    """The units that an army's rule opens by giving itself to, whether or not the rest is read."""
    said = words(next(iter(sentences(text)), ""))
    openings = Parser(GRAMMAR, Terminals(context), said).openings()
    return next((one.when.has for one in openings if one.marks & Mark.GRANTS), ())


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
        if any(statement.meaning.marks & Mark.UNFINISHED for statement in self.statements):
            return False
        picks = any(statement.meaning.to for statement in self.statements)
        return bool(self.effects or (self.statements and not picks))

    def can_precede(self, meanings: list[Meaning]) -> bool:
        """False if the next sentence may depend on this one in a way that it does not state."""
        if leans(meanings[0]):
            return bool(self.statements)
        if self.statements and self.statements[-1].meaning.marks & Mark.UNFINISHED:
            return False
        if any(meaning.marks & (Mark.ANCHORED | Mark.OTHERS) for meaning in meanings):
            return True
        if not self.statements:
            return False
        ours, theirs = self.statements[-1].meaning, meanings[0]
        parallel = ours.when == ALWAYS or stated(ours.when).keys() & stated(theirs.when).keys()
        return bool(theirs.on or theirs.to or (parallel and not ours.on and not ours.to))


@dataclass
class _Reader:
    context: Context
    passages: list[_Passage] = field(default_factory=list)
    looked_up: int = 0
    closed: bool = False
    """An unread sentence may govern all that follows."""

    def __post_init__(self) -> None:
        self.terminals = Terminals(self.context)
        self.named = {stems(name): text for name, text in self.context.rules.items() if text}

    def read(self, text: str) -> list[_Passage]:
        found = sentences(text)
        if len(found) > MOST_SENTENCES:
            self.passages.append(_Passage(found))
            return self.passages
        for sentence in (piece for whole in found for piece in self._listed(whole)):
            said = words(sentence)
            if not said or (not self.closed and self._look_up(sentence, said)):
                continue
            parser = Parser(GRAMMAR, self.terminals, SPELLING.corrected(said, self.terminals.known))
            if self.closed or not (self._understand(sentence, parser) or self._guard(sentence)):
                self._leave(sentence, parser)
        return self.passages

    def _listed(self, sentence: str) -> list[str]:
        """The items of a short list that names one of the roster's rules, or else the sentence."""
        items = sentence.split(", ", MOST_LISTED)
        names = [tuple(word.stem for word in words(item)) for item in items]
        is_list = all(len(name) <= MOST_LISTED for name in names)
        return items if is_list and not self.named.keys().isdisjoint(names) else [sentence]

    def _look_up(self, sentence: str, said: tuple[Word, ...]) -> bool:
        """Reads the roster's rule that a sentence names. That rule's own names are not followed.

        One that cannot be read whole is left to the glossary, if it has the same figures.
        """
        name = tuple(word.stem for word in said if word.stem not in ("see", "rule", "ability"))
        if name not in self.named:
            return False
        self.looked_up += len(self.named[name])
        if self.looked_up > MOST_LOOKED_UP:
            self.passages.append(_Passage([sentence]))
            return True
        text, self.named[name] = self.named[name], ""
        if is_restated(name, text) and not read_rule(text, replace(self.context, rules={})).applied:
            del self.named[name]
            return False
        named, self.named = self.named, {}
        self.read(text)
        self.named = named
        return True

    def _understand(self, sentence: str, parser: Parser) -> bool:
        """Only if every way to parse it gives the same effects."""
        readings: dict[tuple[bool, frozenset[object]], _Passage] = {}
        for row in parser.rows():
            with suppress(UnclearError):
                before = [s.meaning for one in self.passages for s in one.statements]
                meanings = scoped(clauses(row), before, parser.words, self.context)
                passage = self._passage(sentence, meanings)
                readings[len(passage.sentences) > 1, frozenset(passage.effects)] = passage
        if len(readings) != 1:
            return False
        [((joined, _), passage)] = readings.items()
        if joined:
            self.passages.pop()
        self.passages.append(passage)
        return True

    def _guard(self, sentence: str) -> bool:
        """Reads what a weapon does to protect its bearer, which is worded as an ability."""
        context, last = self.context, self.passages[-1:]
        if context.source is not Source.WEAPON or not _PROTECTS.search(sentence):
            return False
        items = dict.fromkeys(("this weapon", *context.weapons), ())
        rule = read_rule(sentence, Context(Source.ABILITY, bearers=context.bearers, items=items))
        is_own = all(one.kind in GUARDS and not one.to for one in rule.effects)
        if not (rule.applied and rule.effects and is_own and all(one.understood for one in last)):
            return False
        meaning = Meaning(rule.effects, marks=Mark.ANCHORED)
        self.passages.append(_Passage([sentence], (Statement(meaning, rule.effects),)))
        return True

    def _passage(self, sentence: str, meanings: list[Meaning]) -> _Passage:
        last = self.passages[-1] if self.passages else None
        if last and not last.can_precede(meanings):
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

    def _leave(self, sentence: str, parser: Parser) -> None:
        """Keeps it as a reminder, with the sentences that it may limit or replace."""
        said = parser.words
        mentioned = parser.mentions() if any(one.effects for one in self.passages) else ()
        restated = {kind for kind in mentioned if not adds_up(kind)}
        limits_all, limits_last = unread.may_limit_all(said), unread.may_limit(said)
        for passage in self.passages:
            kinds = {effect.kind for effect in passage.effects}
            # "Instead" after "no damage" says what happens in place of the damage.
            harmless = kinds == {Kind.NO_DAMAGE} and said[0].stem == "instead"
            is_last = passage is self.passages[-1] and not harmless
            if kinds and kinds <= _BEST_COUNTS and unread.only_forbids_stacking(said):
                continue
            if limits_all or kinds & restated or (limits_last and is_last):
                passage.statements = ()
        self.passages.append(_Passage([sentence]))
        self.closed |= unread.opens_a_list(said) or unread.sets_a_scene(said)
        self.closed |= self.context.source is not Source.WEAPON and unread.calls_for_a_roll(said)
