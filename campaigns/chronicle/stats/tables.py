"""A table of figures as plain values, from which the page, the CSV file and the book all draw."""

from dataclasses import dataclass
from decimal import Decimal

from django.utils.formats import number_format

from rules.drawing.charts import Chart

Cell = str | int | Decimal | None


@dataclass(frozen=True)
class Table:
    key: str
    """Names it in addresses, in every language."""
    title: str
    note: str
    columns: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]
    """The first cell of each names the row."""
    chart: Chart

    @property
    def numeric(self) -> tuple[bool, ...]:
        """For each column, whether it holds figures."""
        return tuple(
            not any(isinstance(row[place], str) for row in self.rows)
            for place in range(len(self.columns))
        )

    @property
    def text_rows(self) -> tuple[tuple[str, ...], ...]:
        return tuple(tuple(worded(cell) or "–" for cell in row) for row in self.rows)


def worded(cell: Cell) -> str:
    """A cell as text, with the decimal mark of the reader's language."""
    if cell is None:
        return ""
    return cell if isinstance(cell, str) else number_format(cell)


def tenths(figure: float) -> Decimal:
    return Decimal(round(figure * 10)).scaleb(-1)
