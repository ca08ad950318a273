"""The fullest squad sheet against bare reportlab pages that embed the same font."""

from itertools import count

from reportlab import rl_config
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from rules.crusade.cards import Chapter
from rules.crusade.options import Options
from rules.sheets.crusade.squad import squad_sheet
from rules.sheets.crusade.standing import Occasion
from rules.sheets.document import build
from rules.sheets.fonts import font
from rules.sheets.style import Setup
from tests.benchmarks.timing import in_turns
from tests.rules.sheets.samples import veterans

_numbers = count()


def measure(rounds):
    # These two settings make the bare page quicker than reportlab's defaults would.
    rl_config.useA85 = 0
    pdfmetrics.registerFont(load_the_font())
    times = in_turns({"ms": sheet, "baseline_ms": lambda: bare_page(1)}, 2 * rounds)
    others = {
        "full_page_ms": lambda: bare_page(50),
        "loading_the_font_ms": bare_page_loading_its_font,
    }
    times |= in_turns(others, rounds // 4)
    return times | {"ratio": times["ms"] / times["baseline_ms"]}


def sheet():
    """Each has names and an address of its own, as if no squad were ever printed twice."""
    number = next(_numbers)
    occasion = Occasion(url=f"https://club.example/squads/{number}/")
    squad = veterans(Chapter.BLOOD_ANGELS, f"Łukasz {number}")
    build(squad.name, [squad_sheet(squad, Options(), occasion)], Setup())


def bare_page(lines):
    canvas = Canvas("")
    canvas.setFont("Bare", 10)
    for line in range(lines):
        canvas.drawString(50, 780 - 14 * line, f"{line}. Brother Łukasz holds the corridor. " * 2)
    canvas.getpdfdata()


def bare_page_loading_its_font():
    load_the_font()
    bare_page(1)


def load_the_font():
    loaded = TTFont("Bare", font(False).face.filename, asciiReadable=False)
    loaded.face.name = b"Bare"  # Or reportlab would take it for the product's, caches and all.
    return loaded
