"""Parses characteristics, which are free text, with a notice for each that it has to replace."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from rosters.armies.importing.notices import Code, Notice
from rosters.armies.importing.tree import tidy
from rules.klaisus import amounts

NOTHING = ("-", "n/a")
_PLAIN = str.maketrans({"–": "-", "—": "-", "−": "-", "‑": "-", "×": "x", " ": None})


def plain(text: str) -> str:
    return text.translate(_PLAIN).lower()


@dataclass(frozen=True)
class Reading:
    """The characteristics of one model, or of one of its weapons."""

    notices: list[Notice]
    model: str
    weapon: str = ""

    def unreadable(self, field: str, found: str, used: object) -> None:
        self.notices.append(
            Notice(
                code=Code.UNREADABLE,
                model=self.model,
                weapon=self.weapon,
                field=field,
                found=tidy(found, 30),
                used=str(used),
            )
        )

    def number(self, field: str, text: str, default: int, least: int = 1, most: int = 99) -> int:
        """The first number in the text. Anything beside it is reported."""
        found = re.match(r"([0-9]+)(?![0-9d])", plain(text))
        if not found or not least <= int(found[1]) <= most:
            self.unreadable(field, text, default)
            return default
        if plain(text)[found.end() :].strip("+\"'”″"):
            self.unreadable(field, text, found[1])
        return int(found[1])

    def inches(self, field: str, text: str, default: int, most: int) -> int:
        """A distance. For a span, such as a flyer's ``20-60"``, the far end."""
        span = re.fullmatch(r"[0-9]+\"?-([0-9]+\"?)", plain(text))
        return self.number(field, span[1] if span else text, default, least=0, most=most)

    def roll(self, field: str, text: str, default: int) -> int | None:
        """A skill or a save. A dash, or more than a die can show, is none."""
        if plain(text) in (*NOTHING, "7+", "7"):
            return None
        return self.number(field, text, default, least=2, most=6)

    def amount(self, field: str, text: str) -> str:
        code = re.sub(r"^([0-9]+)\+([0-9]*D[36])$", r"\2+\1", plain(text).upper())
        return self._checked(field, text, code, amounts.amount, "1")

    def strength(self, text: str) -> str:
        code = re.sub(r"^(?:user|s)(?=[+x-])", "", plain(text))
        code = re.sub(r"^([1-9])x$", r"x\1", code).replace("d", "D")
        code = "User" if code in ("user", "asuser", "s", "+0") else code
        return self._checked("strength", text, code, _check_strength, "User")

    def _checked(
        self, field: str, text: str, code: str, check: Callable[[str], object], default: str
    ) -> str:
        """The code, less any footnote mark, if the rules can use it."""
        used = code.rstrip("*")
        try:
            check(used)
        except ValueError:
            used = default
        if used != code:
            self.unreadable(field, text, used)
        return used


def _check_strength(code: str) -> None:
    if not amounts.strength(code, 1).mean:
        raise ValueError("No attack has Strength 0.")
