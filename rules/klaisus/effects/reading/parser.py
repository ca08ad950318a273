"""Finding every way in which a sentence's words make a row of phrases."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.reading.logic import UnclearError
from rules.klaisus.effects.reading.meanings import NOTHING, Link, Meaning, Phrase, meaning
from rules.klaisus.effects.reading.patterns import (
    Article,
    Choice,
    Literal,
    Node,
    Pause,
    Slot,
    leaves,
)
from rules.klaisus.effects.reading.terminals import Terminals
from rules.klaisus.effects.reading.words import Word

MOST_WORDS = 90
STEPS_PER_WORD = 800
"""Several times what real sentences take."""
MOST_ROWS = 100


class Part(NamedTuple):
    meaning: Meaning
    is_clause: bool


Row: TypeAlias = tuple[Part | Link, ...]


def _longer(row: Row, parts: Row) -> Row:
    """Qualifiers that touch become one, so rows that only divide them differently are equal."""
    match (*row[-1:], *parts):
        case Part(first, False), Part(second, False):
            return (*row[:-1], Part(first + second, is_clause=False))
    return row + parts


class _Match(NamedTuple):
    """A pattern matched so far."""

    end: int
    arguments: tuple[tuple[str, Hashable], ...] = ()
    meaning: Meaning = NOTHING


class _TooManyStepsError(Exception):
    pass


class Grammar:
    """Phrases by symbol and first word. No phrase may begin with its own symbol."""

    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self.phrases = tuple(phrases)
        self.vocabulary = frozenset(
            leaf.stem
            for phrase in self.phrases
            for leaf in leaves(phrase.pattern)
            if isinstance(leaf, Literal)
        )
        self._by_symbol: dict[str, list[Phrase]] = defaultdict(list)
        self._by_start: dict[tuple[str, str], list[Phrase]] = defaultdict(list)
        self._firsts: dict[str, set[str]] = {symbol: {""} for symbol in Terminals.SYMBOLS}
        for phrase in self.phrases:
            self._by_symbol[phrase.symbol].append(phrase)
        for phrase in self.phrases:
            for first in self._starts([phrase.pattern])[0]:
                self._by_start[phrase.symbol, first].append(phrase)

    def starting(self, symbol: str, word: str) -> Iterable[Phrase]:
        found = (*self._by_start.get((symbol, word), ()), *self._by_start.get((symbol, ""), ()))
        return {id(phrase): phrase for phrase in found}.values()

    def _starts(self, nodes: Sequence[Node]) -> tuple[set[str], bool]:
        """The words that these can begin with ("" for any), and whether they can be empty."""
        firsts: set[str] = set()
        for node in nodes:
            if isinstance(node, Literal):
                return firsts | {node.stem}, False
            if isinstance(node, Slot):
                if node.symbol not in self._firsts:
                    wordings = tuple((phrase.pattern,) for phrase in self._by_symbol[node.symbol])
                    self._firsts[node.symbol] = self._starts([Choice(wordings)])[0]
                return firsts | self._firsts[node.symbol], False
            if isinstance(node, Choice):
                options = [self._starts(option) for option in node.options]
                firsts.update(*(words for words, _ in options))
                if not any(empty for _, empty in options):
                    return firsts, False
        return firsts, True


class Parser:
    """Reads one sentence. Each symbol is tried once at each word, and ``steps`` is capped."""

    def __init__(self, grammar: Grammar, terminals: Terminals, words: Sequence[Word]) -> None:
        self.grammar, self.terminals, self.words = grammar, terminals, words
        self.steps = 0
        self._stems = [*(word.stem for word in words), ""]
        self._found: dict[tuple[str, int], set[tuple[int, Hashable]]] = {}

    def rows(self) -> set[Row]:
        """The rows of clauses, qualifiers and links that use every word."""
        if len(self.words) > MOST_WORDS:
            return set()
        reaching: dict[int, set[Row]] = defaultdict(set, {0: {()}})
        try:
            for start in range(len(self.words)):
                for end, parts in self._parts(start) if reaching[start] else ():
                    for row in reaching[start]:
                        self._step(1 + len(row))
                        with suppress(UnclearError):
                            reaching[end].add(_longer(row, parts))
                    if len(reaching[end]) > MOST_ROWS:
                        return set()
        except _TooManyStepsError:
            return set()
        return reaching[len(self.words)]

    def openings(self) -> list[Meaning]:
        """The clauses that the sentence can begin with."""
        with suppress(_TooManyStepsError):
            return [meaning(found) for _, found in self._symbol("clause", 0)]
        return []

    def mentions(self) -> set[Kind]:
        """The kinds of effect of any clauses that are somewhere in the sentence."""
        kinds: set[Kind] = set()
        with suppress(_TooManyStepsError):
            for start in range(min(len(self.words), MOST_WORDS)):
                for _, found in self._symbol("clause", start):
                    kinds.update(effect.kind for effect in meaning(found).effects)
        return kinds

    def _parts(self, start: int) -> Iterable[tuple[int, Row]]:
        pause = self.words[start].pause
        before: Row = {"": (), ",": (Link.COMMA,), ";": (Link.SEMICOLON,)}[pause]
        link = {"": Link.AND, ",": Link.COMMA_AND, ";": Link.SEMICOLON}[pause]
        for end, value in self._symbol("link", start):
            yield end, (link, Part(meaning(value), is_clause=False))
        for symbol in ("qualifier", "clause"):
            for end, value in self._symbol(symbol, start):
                yield end, (*before, Part(meaning(value), is_clause=symbol == "clause"))

    def _step(self, count: int = 1) -> None:
        self.steps += count
        if self.steps > STEPS_PER_WORD * len(self.words):
            raise _TooManyStepsError

    def _symbol(self, symbol: str, start: int) -> set[tuple[int, Hashable]]:
        if start == len(self.words):
            return set()
        if (symbol, start) not in self._found:
            self._found[symbol, start] = set(
                self.terminals.match(symbol, self.words, start)
                if symbol in Terminals.SYMBOLS
                else self._phrases(symbol, start)
            )
        return self._found[symbol, start]

    def _phrases(self, symbol: str, start: int) -> Iterable[tuple[int, Hashable]]:
        for phrase in self.grammar.starting(symbol, self.words[start].stem):
            if self.terminals.source not in phrase.sources:
                continue
            for match in self._node(phrase.pattern, _Match(start)):
                with suppress(UnclearError):
                    gives = phrase.gives
                    value = gives(**dict(match.arguments)) if callable(gives) else gives
                    if value is not None and match.end > start:
                        yield match.end, value if phrase.plain else match.meaning + meaning(value)

    def _node(self, node: Node, match: _Match) -> list[_Match]:
        self._step()
        if isinstance(node, Choice):
            return [longer for option in node.options for longer in self._all(option, match)]
        if match.end == len(self.words):
            return []
        word = self.words[match.end]
        if isinstance(node, Literal):
            return [_Match(match.end + 1, *match[1:])] if word.stem == node.stem else []
        if isinstance(node, Article):
            return [match] if (word.article == node.article) == node.present else []
        if isinstance(node, Pause):
            return [match] if bool(word.pause) == node.present else []
        return self._slot(node, match)

    def _all(self, nodes: Sequence[Node], match: _Match) -> list[_Match]:
        if (
            nodes
            and isinstance(first := nodes[0], Literal)
            and first.stem != self._stems[match.end]
        ):
            return []
        matches = [match]
        for node in nodes:
            matches = [longer for match in matches for longer in self._node(node, match)]
            if not matches:
                break
        return matches

    def _slot(self, slot: Slot, match: _Match) -> list[_Match]:
        matches = []
        for end, value in self._symbol(slot.symbol, match.end):
            self._step()
            if slot.argument:
                arguments = (*match.arguments, (slot.argument, value))
                matches.append(_Match(end, arguments, match.meaning))
            else:
                with suppress(UnclearError):
                    added = value if isinstance(value, Meaning) else NOTHING
                    matches.append(_Match(end, match.arguments, match.meaning + added))
        return matches
