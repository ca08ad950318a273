"""Correcting a word that is one typing slip away from a word of the grammar."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from rules.klaisus.effects.reading.words import Word, stem

LENGTHS = range(5, 20)
"""A shorter word is too often one slip away from another real word."""


class Spelling:
    def __init__(self, vocabulary: Collection[str]) -> None:
        self.vocabulary = vocabulary
        self.meant: dict[str, set[str]] = defaultdict(set)
        for word in filter(str.isalpha, vocabulary):
            for slip in _slips(word):
                if len(slip) in LENGTHS:
                    self.meant[slip].add(word)

    def corrected(self, words: Sequence[Word], names: Collection[str]) -> list[Word]:
        return [word if word.stem in names else self._corrected(word) for word in words]

    def _corrected(self, word: Word) -> Word:
        meant = self.meant.get(word.stem, ())
        if len(meant) != 1 or word.stem in self.vocabulary:
            return word
        return word._replace(stem=next(iter(meant)))


def _slips(word: str) -> set[str]:
    """With a letter dropped or doubled, or two exchanged. The first letter is typed right."""
    slips = set()
    for place in range(1, len(word)):
        head, letter, tail = word[:place], word[place], word[place + 1 :]
        slips |= {head + tail, head + letter * 2 + tail, head + tail[:1] + letter + tail[1:]}
    return set(map(stem, slips))
