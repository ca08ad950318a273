"""Rules on a card: the player's words, what the app applies, and what it leaves to the table."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from textwrap import wrap

from rules.engine.words import gettext as _
from rules.klaisus.armies import Unit
from rules.klaisus.effects.showing import Section, Shown, ability_sections
from rules.sheets.cards import Cell, Row

_SIZE = 7
_NAME, _TEXT = 1, 4
_SHORT = 90
"""A text of so many characters takes one line, as a pointer to it would."""
_MOST_CHARACTERS = 1500
"""In one row, since a card can run on to the next page only between rows."""


def shared_rules(units: Iterable[Unit]) -> list[Shown]:
    """The long abilities and powers that several units have."""
    counts = Counter(
        rule for unit in units for section in ability_sections(unit) for rule in section.rules
    )
    return [rule for rule, count in counts.items() if count > 1 and len(rule.text) > _SHORT]


def section_rows(sections: Iterable[Section], shared: Container[Shown]) -> Iterator[Row]:
    for section in sections:
        yield Row([Cell(section.title)], 6.5, muted=True, ruled=True)
        yield from rule_rows(_pointer(rule) if rule in shared else rule for rule in section.rules)


def rule_rows(rules: Iterable[Shown]) -> Iterator[Row]:
    for rule in rules:
        applied = _labelled(_("The app applies:"), sentences(rule.applied))
        first, *others = [*_text(rule), *applied, *_left(rule)] or [_row("")]
        name = Cell(" · ".join(filter(None, (rule.title, rule.terms))), _NAME, bold=True)
        yield first._replace(cells=[name, first.cells[1]], muted=False, ruled=True)
        yield from others


def weapon_text_rows(rule: Shown) -> list[Row]:
    """The weapon's own row has its name and what is applied."""
    return [*_text(rule), *_left(rule)]


def sentences(phrases: Iterable[str]) -> str:
    return " ".join(f"{phrase}." for phrase in phrases)


def _pointer(rule: Shown) -> Shown:
    see = _("see “Shared rules”.")
    return rule._replace(text="", left=(see,) if rule.left or rule.all_left else (), all_left=False)


def _text(rule: Shown) -> list[Row]:
    return _rows(f"{_left_label()} {rule.text}" if rule.all_left else rule.text)


def _left(rule: Shown) -> list[Row]:
    return _labelled(_left_label(), " ".join(rule.left))


def _left_label() -> str:
    return _("Left to the table:")


def _labelled(label: str, text: str) -> list[Row]:
    return [row._replace(muted=True) for row in _rows(f"{label} {text}")] if text else []


def _rows(text: str) -> list[Row]:
    return [_row(part) for line in text.splitlines() for part in wrap(line, _MOST_CHARACTERS)]


def _row(text: str) -> Row:
    return Row([Cell("", _NAME), Cell(text, _TEXT)], _SIZE)
