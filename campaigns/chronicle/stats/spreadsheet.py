"""A table as a CSV file that a spreadsheet opens correctly, and in which it runs nothing."""

import csv
import re
from codecs import BOM_UTF8
from io import StringIO

from django.utils.formats import get_format
from django.utils.text import slugify

from campaigns.chronicle.stats.tables import Cell, Table, worded

# A spreadsheet set to another language splits on another separator, and then ignores our quotes.
_FORMULA = re.compile(r"(^|[,;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")


def csv_of(table: Table) -> bytes:
    """Where the decimal mark is a comma, spreadsheets expect semicolons between cells."""
    text = StringIO()
    writer = csv.writer(text, delimiter=";" if get_format("DECIMAL_SEPARATOR") == "," else ",")
    writer.writerows(map(_inert, row) for row in (table.columns, *table.rows))
    return BOM_UTF8 + text.getvalue().encode()


def file_name(campaign_name: str, table: Table) -> str:
    return slugify(f"{campaign_name} {table.title}") + ".csv"


def _inert(cell: Cell) -> str:
    """An apostrophe makes text of what would be a formula. Negative figures stay figures."""
    return _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else worded(cell)
