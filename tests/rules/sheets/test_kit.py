from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfReader

from rules.sheets.document import Sheet, build
from rules.sheets.fonts import REPLACEMENT, printable, text_width
from rules.sheets.layout import LEADING, Box, fit, wrap
from rules.sheets.prose import Passage, draw_passages
from rules.sheets.style import Paper, Setup
from tests.rules.sheets.samples import pages, text_of


def printed(text, **setup):
    sheet = Sheet(text, lambda page, box: page.write(box, text, 10))
    return build(text, [sheet], Setup(**setup))


@pytest.mark.parametrize(
    "text", ["Brother <Rex> & Łukasz", "<b>unclosed", "Брат Фёдор", "Ωμέγα", ") Tj (\\", "100%s"]
)
def test_text_prints_as_typed(text):
    document = printed(text)
    assert text in text_of(document.pdf)
    assert document.missing == ()


def test_the_french_narrow_space_prints_and_holds_its_words_together():
    assert printed("Feu\u202f!").missing == ()
    assert wrap("au Feu\u202f!", text_width("au Feu", 10) + 1, 10) == ["au", "Feu\u202f!"]


def test_a_character_that_the_font_lacks_is_marked_and_reported_once():
    document = printed("Rex 漢字漢")
    assert document.missing == ("漢", "字")
    assert f"Rex {REPLACEMENT * 3}" in text_of(document.pdf)
    assert "cannot be printed: U+6F22, U+5B57" in text_of(document.pdf)


def test_right_to_left_letters_are_reported_rather_than_printed_backwards():
    assert printed("דן").missing == ("ד", "ן")


def test_an_accent_typed_apart_joins_its_letter_and_a_line_break_is_a_space():
    assert printable("Re\u0301mi\nII") == ("Rémi II", [])


def test_more_letters_than_one_embedded_font_holds_all_print():
    letters = "".join(
        map(chr, [*range(0x100, 0x17F), *range(0x410, 0x460), *range(0x1E00, 0x1E80)])
    )
    assert letters in text_of(printed(letters).pdf).replace(" ", "")


@pytest.mark.parametrize(("paper", "size"), [(Paper.A4, (595, 842)), (Paper.LETTER, (612, 792))])
def test_paper_sizes(paper, size):
    (page,) = pages(printed("x", paper=paper).pdf)
    assert (round(page.mediabox.width), round(page.mediabox.height)) == size


def test_a_file_states_its_title_and_language_and_bookmarks_its_pages():
    reader = PdfReader(BytesIO(printed("Łukasz (1)", language="fr").pdf))
    assert reader.metadata.title == "Łukasz (1)"
    assert reader.root_object["/Lang"] == "fr"
    assert [entry.title for entry in reader.outline] == ["Łukasz (1)"]


def test_a_file_embeds_the_same_font_whatever_was_printed_before_it():
    def embedded(text):
        (page,) = pages(printed(text).pdf)
        fonts = page["/Resources"]["/Font"].values()
        return [font["/FontDescriptor"]["/FontFile2"].get_data() for font in fonts]

    usual = embedded("Rémi")
    assert embedded("Фёдор") != usual
    assert embedded("Rémi") == usual


def test_documents_built_at_the_same_time_keep_their_own_letters():
    names = ["Łukasz", "Фёдор", "Ωμέγα", "Þórður"] * 3
    with ThreadPoolExecutor(4) as pool:
        for name, document in zip(names, pool.map(printed, names), strict=True):
            assert name in text_of(document.pdf)


@given(st.text(max_size=120), st.floats(20, 300), st.floats(6, 60), st.booleans())
def test_fitted_text_stays_in_its_box_and_loses_nothing(text, width, height, bold):
    text, _ = printable(text)
    lines, size = fit(text, Box(0, 0, width, height), 10, bold)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert len(lines) * size * LEADING <= height
    assert all(text_width(line, size, bold) <= width + 1e-6 for line in lines)


@given(st.text(max_size=40))
def test_any_text_makes_one_page(text):
    assert len(pages(printed(text).pdf)) == 1


def test_a_word_slightly_too_wide_shrinks_rather_than_breaks():
    box = Box(0, 0, text_width("Dreadnought", 9), 40)
    assert fit("Dreadnought", box, 10)[0] == ["Dreadnought"]


def test_prose_that_cannot_fit_is_refused_rather_than_cut():
    endless = [Passage("Saga", ("word " * 200,))]
    sheet = Sheet("Saga", lambda page, box: draw_passages(page, [Box(0, 0, 60, 60)], endless))
    with pytest.raises(ValueError, match="too long"):
        build("Saga", [sheet], Setup())
