"""QR codes."""

from functools import cache, lru_cache
from itertools import groupby

from reportlab.graphics.barcode.qrencoder import QRCode, QRErrorCorrectLevel, QRUtil

from rules.sheets.layout import Box
from rules.sheets.page import Page
from rules.sheets.style import BLACK, WHITE

_QUIET_ZONE = 4
# Any of the eight masks is valid, and scoring them all would take longer than the whole sheet.
_MASK = 2

# It depends on the code's size alone, and reportlab multiplies it out again for every block.
QRUtil.getErrorCorrectPolynomial = staticmethod(  # type: ignore[method-assign]
    cache(QRUtil.getErrorCorrectPolynomial)
)


@lru_cache(maxsize=64)
def _encode(url: str) -> tuple[int, tuple[tuple[int, int, int], ...]]:
    """The code's width in squares, and the x, y and length of each dark run; margin included."""
    code = QRCode(None, QRErrorCorrectLevel.M)
    code.addData(url)
    code.version = code.calculate_version()  # type: ignore[no-untyped-call]
    code.makeImpl(False, _MASK)
    runs = []
    for y, row in enumerate(code.modules, _QUIET_ZONE):
        x = _QUIET_ZONE
        for dark, run in groupby(row, bool):
            length = len(list(run))
            if dark:
                runs.append((x, y, length))
            x += length
    return len(code.modules) + 2 * _QUIET_ZONE, tuple(runs)


def draw_qr_code(page: Page, box: Box, url: str) -> None:
    """Fill a square box with the code and its white margin. On screen it is also a link."""
    width, runs = _encode(url)
    page.rectangle(box, fill=WHITE, radius=2)
    page.mosaic(box, width, runs, BLACK)
    page.link(box, url)
