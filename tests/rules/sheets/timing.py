"""``python -m tests.rules.sheets.timing`` compares the fullest squad sheet with bare pages."""

from itertools import count
from statistics import median
from time import process_time

from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from rules.crusade.cards import Chapter
from rules.crusade.options import Options
from rules.sheets.crusade.squad import squad_sheet
from rules.sheets.crusade.standing import Occasion
from rules.sheets.document import build
from rules.sheets.fonts import font
from rules.sheets.style import Setup
from tests.rules.sheets.samples import veterans

_squad_ids = count()


def sheet():
    """Each has an address of its own, so that no QR code comes from the cache."""
    occasion = Occasion(url=f"https://club.example/squads/{next(_squad_ids)}/")
    build("Squad", [squad_sheet(veterans(Chapter.BLOOD_ANGELS), Options(), occasion)], Setup())


def bare_page(lines):
    canvas = Canvas("")
    canvas.setFont(font(False).fontName, 10)
    for line in range(lines):
        canvas.drawString(50, 780 - 14 * line, f"{line}. Brother Łukasz holds the corridor. " * 2)
    canvas.getpdfdata()


def bare_page_loading_its_font():
    TTFont("Fresh", font(False).face.filename)
    bare_page(1)


def main():
    jobs = {
        "squad sheet": sheet,
        "one line, loading the font": bare_page_loading_its_font,
        "50 lines, font already loaded": lambda: bare_page(50),
        "one line, font already loaded": lambda: bare_page(1),
    }
    times = {name: [] for name in jobs}
    for _ in range(60):
        for name, job in jobs.items():
            start = process_time()
            job()
            times[name].append(process_time() - start)
    for name, taken in times.items():
        ratio = median(times["squad sheet"]) / median(taken)
        print(f"{name:32}{median(taken) * 1000:5.1f} ms   sheet = {ratio:.1f}×")


if __name__ == "__main__":
    main()
