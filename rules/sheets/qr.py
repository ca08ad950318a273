"""QR codes."""

from itertools import groupby

from reportlab.graphics.barcode.qrencoder import QRCode, QRErrorCorrectLevel

from rules.sheets.layout import Box
from rules.sheets.page import Page
from rules.sheets.style import BLACK, WHITE

_QUIET_ZONE = 4
# Any of the eight masks is valid, and scoring them all would take longer than the whole sheet.
_MASK = 2


def modules(url: str) -> list[list[bool]]:
    """The code's squares, row by row; True is dark."""
    code = QRCode(None, QRErrorCorrectLevel.M)
    code.addData(url)
    code.version = code.calculate_version()
    code.makeImpl(False, _MASK)
    return [[bool(module) for module in row] for row in code.modules]


def draw_qr_code(page: Page, box: Box, url: str) -> None:
    """Fill a square box with the code and its white margin. On screen it is also a link."""
    rows = modules(url)
    unit = box.width / (len(rows) + 2 * _QUIET_ZONE)
    runs = []
    for y, row in enumerate(rows, _QUIET_ZONE):
        x = _QUIET_ZONE
        for dark, run in groupby(row):
            length = len(list(run))
            if dark:
                runs.append(Box(box.x + x * unit, box.y + y * unit, length * unit, unit))
            x += length
    page.rectangle(box, fill=WHITE, radius=2)
    page.rectangles(runs, BLACK)
    page.link(box, url)
