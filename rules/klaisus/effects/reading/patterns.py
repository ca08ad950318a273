"""The notation that phrases are declared in.

``word``            that word, a synonym of it, or either with a final s
``(this | that)``   one of them; bars also work at the top level and in square brackets
``[words]``         optional
``<symbol>``        a phrase of that symbol, whose meaning is added to this one's
``{symbol}``        the same, but its value is passed as an argument of that name
``{symbol:name}``   passed under another name
``a!``, ``the!``    the next word has that article; otherwise articles are ignored on both sides
``,``               a comma or the like comes next; otherwise those are ignored too
``!a``, ``!,``      it has not that article; no comma comes next
"""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from rules.klaisus.effects.reading.words import ARTICLES, stem

_PIECE = re.compile(r"[()\[\]|]|[^\s()\[\]|]+")


class Literal(NamedTuple):
    stem: str


class Article(NamedTuple):
    article: str
    present: bool = True


class Pause(NamedTuple):
    present: bool = True


class Slot(NamedTuple):
    symbol: str
    argument: str = ""


class Choice(NamedTuple):
    options: tuple[tuple["Node", ...], ...]


Node: TypeAlias = Literal | Article | Pause | Slot | Choice


def compiled(pattern: str) -> Choice:
    """Raises ``ValueError`` if its brackets do not pair."""
    return _choice(iter(_PIECE.findall(pattern)), closer="")


def _choice(pieces: Iterator[str], closer: str) -> Choice:
    options: list[list[Node]] = [[]]
    while (piece := next(pieces, "")) != closer:
        if piece in ("", ")", "]"):
            raise ValueError("The brackets of a pattern do not pair.")
        if piece == "|":
            options.append([])
        elif piece == "(":
            options[-1].append(_choice(pieces, ")"))
        elif piece == "[":
            options[-1].append(Choice((*_choice(pieces, "]").options, ())))
        elif piece not in ARTICLES:
            options[-1].append(_leaf(piece))
    return Choice(tuple(map(tuple, options)))


def _leaf(piece: str) -> Node:
    if piece.startswith("<"):
        return Slot(piece[1:-1])
    if piece.startswith("{"):
        symbol, _, name = piece[1:-1].partition(":")
        return Slot(symbol, name or symbol)
    if piece.startswith("!"):
        return Pause(False) if piece == "!," else Article(ARTICLES[piece[1:]], False)
    if piece.endswith("!"):
        return Article(ARTICLES[piece[:-1]])
    return Pause() if piece == "," else Literal(stem(piece))


def leaves(node: Node) -> Iterator[Node]:
    if isinstance(node, Choice):
        for option in node.options:
            for part in option:
                yield from leaves(part)
    else:
        yield node
