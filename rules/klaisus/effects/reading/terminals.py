"""The symbols that are read from the words themselves: numbers, keywords and names."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import TypeAlias

from rules.klaisus.armies import Keyword, WeaponType
from rules.klaisus.effects.effect import When
from rules.klaisus.effects.reading.context import Context, Source
from rules.klaisus.effects.reading.meanings import Mark, meaning
from rules.klaisus.effects.reading.unit_terminals import UnitTerminals
from rules.klaisus.effects.reading.words import Word, stems

Found: TypeAlias = Iterator[tuple[int, Hashable]]
"""Where each match ends, and its value."""
Names: TypeAlias = dict[tuple[str, ...], str]

LONGEST_NAME = 8
COMMON_KEYWORDS = (
    *map(str, Keyword),
    *(
        "TITANIC",
        "BUILDING",
        "BIKER",
        "CAVALRY",
        "BEAST",
        "SWARM",
        "AIRCRAFT",
        "BATTLESUIT",
        "DRONE",
        "TERMINATOR",
    ),
    *("DAEMON", "DAEMON ENGINE", "DAEMON PRINCE", "CHAOS", "IMPERIUM", "AELDARI", "ORK"),
    *("TYRANIDS", "NECRONS", "KHORNE", "NURGLE", "SLAANESH", "TZEENTCH"),
)
_IN_NO_NAME = frozenset(
    stems(
        "enemy friendly other another unit model target opponent you your it its this that each any"
        " all no not only if unless when while until after before and or but with within without in"
        " on at to for from by against can must is was has 's instead except once overwatch"
    )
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


def _by_stems(names: Iterable[str]) -> Names:
    return {stems(name): name for name in names}


class Terminals:
    """``bearer_name`` and ``weapon_name`` give a ``Meaning``, and the others a plain value.

    ``own_word`` is a word of the weapon's name. ``any_name`` is a few words that could be a name:
    use it only where the rest of the pattern leaves no doubt about what is named. ``lacked`` is
    such a name, of something that the bearer is known not to carry.
    """

    SYMBOLS = frozenset(
        {*_SHAPES, "keyword", "bearer_name", "weapon_name", "own_word", "own_type", "any_name"}
        | {"lacked", *UnitTerminals.SYMBOLS}
    )

    def __init__(self, context: Context) -> None:
        self.source, self.gear = context.source, context.gear
        rosters = sorted(map(str.upper, context.keywords))
        self.keywords = _by_stems((*COMMON_KEYWORDS, *rosters, *map(str, Keyword)))
        self.bearers = _by_stems(context.bearers)
        self.weapons = _by_stems(context.weapons)
        self.own_words = {word for name in self.weapons for word in name}
        self.known = {
            word for name in (*self.keywords, *self.bearers, *self.weapons) for word in name
        }
        self.of_units = UnitTerminals(context)
        self.known |= self.of_units.known
        self.own_types = _by_stems([context.weapon_type] if context.weapon_type else WeaponType)

    def match(self, symbol: str, words: Sequence[Word], start: int) -> Found:
        if symbol in _SHAPES:
            shape, convert = _SHAPES[symbol]
            if found := re.fullmatch(shape, words[start].stem, re.ASCII):
                yield start + 1, convert(found[1])
        elif symbol in UnitTerminals.SYMBOLS:
            yield from self.of_units.match(symbol, words, start)
        elif symbol == "keyword":
            yield from self._keyword(words, start)
        elif symbol == "any_name":
            yield from _any_name(words, start)
        elif symbol == "lacked":
            for end, _ in _any_name(words, start):
                if self.gear and all(word.stem not in self.gear for word in words[start:end]):
                    yield end, True
        elif symbol == "own_type":
            yield from _named(self.own_types, words, start)
        elif symbol == "own_word":
            if words[start].stem in self.own_words:
                yield start + 1, words[start].stem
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
            if bare := self.keywords.get(stems(first.stem[1:-1])):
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
        follows = words[end].stem if end < len(words) else ""
        describes = follows.upper() in (*COMMON_KEYWORDS, "UNIT", "MODEL", "KEYWORD")
        may_be_plural = words[end - 1].written.endswith("S") and not describes
        if end > start and len(first.written) > 2 and not may_be_plural:
            yield end, " ".join(word.written for word in words[start:end])


def _any_name(words: Sequence[Word], start: int) -> Found:
    for end, word in enumerate(words[start : start + LONGEST_NAME], start + 1):
        if word.stem in _IN_NO_NAME or not word.stem.replace("'", "").isalpha():
            return
        if end > start + 1 and (word.pause or word.article == "a"):
            return
        yield end, True


def _in_capitals(word: Word) -> bool:
    return word.written.isupper() and word.written.replace("'", "").isalpha()


def _named(names: Names, words: Sequence[Word], start: int) -> Iterator[tuple[int, str]]:
    run: tuple[str, ...] = ()
    for word in words[start : start + LONGEST_NAME]:
        run += (word.stem,)
        if run in names:
            yield start + len(run), names[run]
