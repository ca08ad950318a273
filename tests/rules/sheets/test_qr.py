import pytest
from reportlab.graphics.barcode.qrencoder import QR8bitByte, QRCode, QRErrorCorrectLevel

from rules.sheets.qr import encode


@pytest.mark.parametrize("length", [0, 5, 6, 7, 40, 60, 110, 160, 161, 300])
def test_a_code_has_the_squares_that_reportlab_would_give_it(length):
    url = "https://club.example" + "".join(f"/é{number}" for number in range(99))[:length]
    theirs = QRCode(None, QRErrorCorrectLevel.M)
    theirs.addData(QR8bitByte(url.encode()))
    theirs.version = theirs.calculate_version()
    theirs.makeImpl(False, 2)
    width, runs = encode(url)
    assert width == len(theirs.modules) + 8
    assert {(x + step - 4, y - 4) for x, y, size in runs for step in range(size)} == {
        (x, y) for y, row in enumerate(theirs.modules) for x, dark in enumerate(row) if dark
    }
