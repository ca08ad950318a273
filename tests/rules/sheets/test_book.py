import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.sheets.book.binding import book_sheets
from rules.sheets.book.contents import Book, Chart, Line, Listing, Section, Table, Text
from rules.sheets.book.flow import HEIGHT, paginate
from rules.sheets.book.typesetting import set_section
from rules.sheets.document import build
from rules.sheets.style import Paper, Setup
from tests.rules.sheets.samples import pages, text_of


def bound(*sections, **setup):
    book = Book(
        title="Long Night", game="Space Crusade", dates="", outcome="", sides=[], sections=sections
    )
    return build(book.title, book_sheets(book), Setup(**setup))


def chapter(*parts, title="Cold Welcome"):
    return Section(title=title, parts=parts)


@pytest.mark.parametrize("paper", Paper)
def test_a_long_report_flows_over_pages_and_the_contents_follow(paper):
    words = [f"w{number}" for number in range(2000)]
    pdf = bound(chapter(Text(" ".join(words))), chapter(title="Last Stand"), paper=paper).pdf
    printed = [page.extract_text() for page in pages(pdf)]
    assert re.findall(r"\bw\d+", " ".join(printed)) == words
    assert "Cold Welcome (continued)" in printed[3]
    folio = int(re.search(r"Last Stand\s+(\d+)", printed[1])[1])
    assert "Last Stand" in printed[folio - 1]
    assert f"{folio} / {len(printed)}" in printed[folio - 1]


def test_a_long_table_repeats_its_headers_on_every_page():
    table = Table("Kills", ["Marine", "Tally"], [[f"Brother {n}", str(n)] for n in range(90)])
    printed = [page.extract_text() for page in pages(bound(chapter(table)).pdf)[2:]]
    assert len(printed) == 3
    assert all("Tally" in page for page in printed)


def test_a_wide_table_is_cut_into_several():
    squads = [f"Squad{number}" for number in range(70)]
    text = text_of(bound(chapter(Table("", ["Mission", *squads], [["One", *"7" * 70]]))).pdf)
    assert re.findall(r"Squad\d+", text) == squads


def test_a_report_stays_text_and_its_missing_characters_are_reported():
    document = bound(chapter(Text("<b>Rex</b> & (Łukasz)\r\n\r\nfell 龍", quoted=True)))
    assert "<b>Rex</b> & (Łukasz) fell �" in text_of(document.pdf)
    assert document.missing == ("龍",)
    assert "U+9F8D" in pages(document.pdf)[2].extract_text()


@pytest.mark.parametrize("values", [[0], [None], [-35, None, 120], list(range(100))])
def test_a_chart_takes_any_scores(values):
    chart = Chart("Score", [str(n) for n in range(len(values))], [Line("Aliens", values)])
    assert "Aliens" in text_of(bound(chapter(chart), low_ink=True).pdf)


WORDS = st.text(max_size=200) | st.just("W" * 2000)
PARTS = st.one_of(
    st.builds(Text, WORDS),
    st.builds(Listing, st.just("Deaths"), st.lists(WORDS, max_size=4)),
    st.builds(Table, st.just(""), st.just("abc"), st.lists(st.tuples(*[WORDS] * 3), max_size=6)),
)


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.lists(PARTS, max_size=6))
def test_nothing_runs_off_the_foot_of_a_page(parts):
    for page in paginate([(False, set_section(chapter(*parts)))]):
        assert all(0 <= y <= HEIGHT + 0.01 - strip.height for _section, y, strip in page)
