"""Cutting a text into sentences, and a sentence into words in one spelling."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

MOST_CHARACTERS = 800
ARTICLES = {"a": "a", "an": "a", "the": "the"}
_PAUSES = {",": ",", "(": ",", ")": ",", "-": ",", ";": ";", ":": ";"}
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_SYNONYMS = {
    **{word: str(number) for number, word in enumerate(_NUMBERS.split(), 1)},
    "single": "1",
    "may": "can",
    "are": "is",
    "were": "was",
    "have": "has",
    "does": "do",
    "dice": "die",
    "extra": "additional",
    "whilst": "while",
    "upon": "on",
    "every": "each",
    "he": "it",
    "she": "it",
    "they": "it",
    "him": "it",
    "them": "it",
    "his": "its",
    "her": "its",
    "their": "its",
    "armor": "armour",
    "enemies": "enemy",
    "abilities": "ability",
    "penalties": "penalty",
    "bonuses": "bonus",
    "ld": "leadership",
    "dmg": "damage",
    "targetting": "targeting",
    "targetted": "targeted",
    "ot": "to",
    "nto": "not",
    "teh": "the",
    "thie": "this",
    "interveition": "intervention",
    "uint": "unit",
    "untis": "unit",
    "charachteristic": "characteristic",
}
_RESPELLINGS = tuple(
    (re.compile(pattern, re.IGNORECASE), spelling)
    for pattern, spelling in (
        (r"[’‘`]", "'"),
        (r"[“”]|''|′′", '"'),
        (r"[‐‑–—−]", "-"),
        (r"×", "x"),
        (r"[\u200b\ufeff\u00ad*^]", ""),
        (r"[(\[] ?(?:see )?(?:p|pg|page)\.? ?\d{1,3} ?[)\]]", " "),
        (r",? (?:see |on )?(?:pg|page)\.? ?\d{1,3}\b", " "),
        (r"\((?:e\.?g\.|i\.?e\.|for example|as specified)[^()]{0,200}\)", " "),
        (r"\betc\.", "etc"),
        (r"(?-i:(?<=[A-Z]{4})(?=(?:with|and|or) ))", " "),
        (r"(?<=boy)z\b", "s"),
        (r"\byoucan\b", "you can"),
        (r"\bre[- ]{1,2}roll", "reroll"),
        (r"\bcan(?:'t|not)\b", "can not"),
        (r"n't\b", " not"),
        (r"\bit's(?= not\b)", "it is"),
        (r"\bit's\b|\bit(?= target\W*$)", "its"),
        (r"\bone(?= an? )", "on"),
        (r"\bone single\b", "1"),
        (r"\b1[/⁄]2\b", "half"),
        (r"(?<=\d) inch(?:es)?\b", '"'),
        (r"\bap ?- ?(?=d?\d)", "ap -"),
        (r"\bap(?=\d)", "ap "),
        (r"'(\d\+?)'", r"\1"),
        (r"(?<=\d) ?- ?(?=\d)", " to "),
        (r"(?<=[a-z]{2})-(?=[a-z])", " "),
    )
)
_WORD = re.compile(
    r"""<[^<>]{1,40}> | \d+" | [+-]?\d*d[36](?:\+\d+)?\b | [+-]?\d+\+? | x\d\b
    | 's\b | [^\W\d_]+(?:'(?!s\b)[^\W\d_]+)* | \S""",
    re.IGNORECASE | re.VERBOSE,
)
_SENTENCE_END = re.compile(
    r"(?<!\.\.)(?<!\bp)(?<!\bpg)(?<!\be\.g)(?<!\bi\.e)(?<!\bie)(?<!\beg)"
    r"""(?!(?<=\betc)\. [a-z])[.!?]["”)]?(?=\s|[A-Z][a-z])"""
)


class Word(NamedTuple):
    stem: str
    written: str
    article: str = ""
    """``a`` or ``the`` if one came before it. Articles are not words."""
    pause: str = ""
    """``,`` or ``;`` if such a mark came before it. Brackets and dashes count as commas."""


CUT_SHORT = Word("…", "…")
"""Ends the words of a sentence that is too long to read."""


def sentences(text: str) -> list[str]:
    """The sentences as they were written, with single spaces."""
    text = " ".join(text.split())
    ends = [end.end() for end in _SENTENCE_END.finditer(text)]
    pieces = (text[start:end] for start, end in zip([0, *ends], [*ends, len(text)], strict=True))
    return [piece.strip() for piece in pieces if any(map(str.isalnum, piece))]


def stem(written: str) -> str:
    """One spelling for a word's synonyms, and for its forms with and without a final s."""
    word = written.lower()
    if word not in _SYNONYMS and len(word) > 3 and not word.endswith(("ss", "is", "us")):
        word = word.removesuffix("s")
    return _SYNONYMS.get(word, word)


def words(sentence: str) -> tuple[Word, ...]:
    if len(sentence) > MOST_CHARACTERS:
        return (*words(sentence[:MOST_CHARACTERS]), CUT_SHORT)
    text = unicodedata.normalize("NFKC", sentence)
    for pattern, spelling in _RESPELLINGS:
        text = pattern.sub(spelling, text)
    found = []
    article = pause = ""
    for written in _WORD.findall(re.sub(r"(?<!\.)[.!](?=[\")]? ?$)", "", text)):
        word = stem(written)
        if word in ARTICLES:
            article = ARTICLES[word]
        elif word in _PAUSES:
            pause = max(pause, _PAUSES[word])
        elif word not in "\"'":
            found.append(Word(word, written, article, pause))
            article = pause = ""
    if article:
        found.append(Word(article, article))
    return tuple(found)


@lru_cache(maxsize=4096)
def stems(text: str) -> tuple[str, ...]:
    return tuple(word.stem for word in words(text))
