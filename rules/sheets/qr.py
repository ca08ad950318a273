"""QR codes. reportlab lays one out; its error correction is worked out here, many times quicker."""

import re
from functools import cache, lru_cache
from itertools import chain, islice, zip_longest
from typing import Any

from reportlab.graphics.barcode import qrencoder

from rules.sheets.layout import Box
from rules.sheets.page import Page
from rules.sheets.style import BLACK, WHITE

_qr: Any = qrencoder
_LEVEL = _qr.QRErrorCorrectLevel.M
_QUIET_ZONE = 4
# Any of the eight masks is valid, and scoring them all would take longer than the whole sheet.
_MASK = 2
_DARK_RUN = re.compile(b"\1+")


def draw_qr_code(page: Page, box: Box, url: str) -> None:
    """Fill a square box with the code and its white margin. On screen it is also a link."""
    width, runs = encode(url)
    page.rectangle(box, fill=WHITE, radius=2)
    page.mosaic(box, width, runs, BLACK)
    page.link(box, url)


@lru_cache(maxsize=64)
def encode(url: str) -> tuple[int, tuple[tuple[int, int, int], ...]]:
    """The code's width in squares, and the x, y and length of each dark run; margin included."""
    code, data = _qr.QRCode(None, _LEVEL), url.encode()
    code.addData(_qr.QR8bitByte(data))
    code.version = code.calculate_version()
    code.dataCache = _codewords(data, code.version)
    code.makeImpl(False, _MASK)
    runs = (
        (_QUIET_ZONE + run.start(), y, len(run[0]))
        for y, row in enumerate(code.modules, _QUIET_ZONE)
        for run in _DARK_RUN.finditer(bytes(row))
    )
    return len(code.modules) + 2 * _QUIET_ZONE, tuple(runs)


def _codewords(data: bytes, version: int) -> list[int]:
    """Byte mode: a half-byte 4, the length, the data, a half-byte 0, then padding."""
    length = len(data).to_bytes(1 if version < 10 else 2)
    blocks = _qr.QRRSBlock.getRSBlocks(version, _LEVEL)
    room = sum(block.dataCount for block in blocks)
    stream = iter(bytes.fromhex(f"4{length.hex()}{data.hex()}0") + b"\xec\x11" * room)
    parts = [bytes(islice(stream, block.dataCount)) for block in blocks]
    checks = [_remainder(part, blocks[0].totalCount - blocks[0].dataCount) for part in parts]
    columns = chain(*zip_longest(*parts), *zip(*checks, strict=True))
    return [byte for byte in columns if byte is not None]


def _remainder(part: bytes, size: int) -> bytes:
    """Reed-Solomon division, with the remainder held as one number."""
    multiples, remainder = _multiples(size), 0
    for byte in part:
        leading, rest = divmod(remainder << 8, 256**size)
        remainder = rest ^ multiples[leading ^ byte]
    return remainder.to_bytes(size)


@cache
def _multiples(size: int) -> list[int]:
    """The generator polynomial, without its leading term, times each byte."""
    log, power = _qr.QRMath.glog, _qr.QRMath.gexp
    terms = _qr.QRUtil.getErrorCorrectPolynomial(size).num[1:]
    products = (bytes(power(log(term) + log(byte)) for term in terms) for byte in range(1, 256))
    return [0, *map(int.from_bytes, products)]
