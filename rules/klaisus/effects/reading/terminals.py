"""The symbols that are read from the words themselves: numbers, keywords and names."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TypeAlias

from rules.klaisus.effects.effect import When
from rules.klaisus.effects.reading.context import Context, Source
from rules.klaisus.effects.reading.meanings import Mark, meaning
from rules.klaisus.effects.reading.words import Word, stems

Found: TypeAlias = Iterator[tuple[int, Hashable]]
"""Where each match ends, and its value."""
Names: TypeAlias = dict[tuple[str, ...], str]

LONGEST_NAME = 8
COMMON_KEYWORDS = (
    *("INFANTRY", "VEHICLE", "MONSTER", "PSYKER", "CHARACTER", "TRANSPORT", "FLY", "TITANIC"),
    *("BUILDING", "BIKER", "CAVALRY", "BEAST", "SWARM", "AIRCRAFT", "BATTLESUIT", "DRONE"),
    *("DAEMON", "DAEMON ENGINE", "DAEMON PRINCE", "CHAOS", "IMPERIUM", "AELDARI", "ORK"),
    *("TYRANIDS", "NECRONS", "KHORNE", "NURGLE", "SLAANESH", "TZEENTCH"),
)
_DICE = r"(?:[1-9]?d[36](?:\+[1-9])?|[1-9]\d?)"
_SHAPES: dict[str, tuple[str, Callable[[str], Hashable]]] = {
    "number": (r"([1-9]\d?)", int),
    "amount": (f"({_DICE})", lambda text: re.sub("^1D", "D", text.upper())),
    "plus": (r"\+([1-9])", int),
    "minus": (r"-([1-9])", int),
    "minus_amount": (f"-({_DICE})", str.upper),
    "or_more": (r"([1-9]\d?)\+", int),
    "inches": (r'([1-9]\d{0,2})"', int),
    "times": (r"(x[2-9])", str),
}


@lru_cache(maxsize=4096)
def _stems(name: str) -> tuple[str, ...]:
    return stems(name)


def _by_stems(names: Iterable[str]) -> Names:
    return {_stems(name): name for name in names}


class Terminals:
    """Each symbol here gives a plain value, but for the two names, which give a ``Meaning``."""

    SYMBOLS = frozenset({*_SHAPES, "keyword", "bearer_name", "weapon_name"})

    def __init__(self, context: Context) -> None:
        self.source = context.source
        self.keywords = _by_stems((*COMMON_KEYWORDS, *sorted(map(str.upper, context.keywords))))
        self.bearers = _by_stems(context.bearers)
        self.weapons = _by_stems(context.weapons)

    def match(self, symbol: str, words: Sequence[Word], start: int) -> Found:
        if symbol in _SHAPES:
            shape, convert = _SHAPES[symbol]
            if found := re.fullmatch(shape, words[start].stem, re.ASCII):
                yield start + 1, convert(found[1])
        elif symbol == "keyword":
            yield from self._keyword(words, start)
        elif symbol == "bearer_name":
            for end, _ in _named(self.bearers, words, start):
                yield end, meaning(Mark.ANCHORED)
        else:
            for end, name in _named(self.weapons, words, start):
                own = self.source is Source.WEAPON
                yield end, meaning(Mark.ANCHORED if own else When(weapons=(name,)))

    def _keyword(self, words: Sequence[Word], start: int) -> Found:
        """The longest known keyword, or else words in capitals up to the next known one."""
        if known := list(_named(self.keywords, words, start)):
            yield known[-1]
            return
        first = words[start]
        if first.stem.startswith("<"):
            if bare := self.keywords.get(_stems(first.stem[1:-1])):
                yield start + 1, bare
            return
        if all(word.written.upper() == word.written for word in words):
            return
        if start and _in_capitals(words[start - 1]) and not first.pause:
            return
        end = start
        while end < len(words) and _in_capitals(words[end]):
            if end > start and (words[end].pause or any(_named(self.keywords, words, end))):
                break
            end += 1
        if end > start and len(first.written) > 2:
            yield end, " ".join(word.written for word in words[start:end])


def _in_capitals(word: Word) -> bool:
    return word.written.isupper() and word.written.replace("'", "").isalpha()


def _named(names: Names, words: Sequence[Word], start: int) -> Iterator[tuple[int, str]]:
    run: tuple[str, ...] = ()
    for word in words[start : start + LONGEST_NAME]:
        run += (word.stem,)
        if run in names:
            yield start + len(run), names[run]
