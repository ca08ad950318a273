import re
from itertools import combinations
from math import hypot
from pathlib import Path

import pytest
from defusedxml.ElementTree import fromstring
from django.contrib.staticfiles import finders
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rules.crusade.content import BUILT_IN
from rules.crusade.content.chapters import BLOOD_ANGELS, Emblem
from rules.crusade.content.profiles import MARINE, Glyph
from rules.crusade.lineup import ALIEN
from rules.drawing import colours, glyphs
from rules.drawing.badges import badge
from rules.drawing.colours import BLACK, WHITE, contrast
from rules.drawing.emblems import EMBLEMS
from rules.drawing.liveries import ALIENS, Livery, told_apart
from rules.drawing.pieces import figure
from tests.rules.crusade.homemade import LURKER, WARDENS

seeded = settings(derandomize=True, max_examples=150, deadline=None)
any_colour = st.sampled_from([BLACK, WHITE, "#777777", ALIENS.colour]) | st.builds(
    lambda value: f"#{value.hex()}", st.binary(min_size=3, max_size=3)
)
any_livery = st.builds(Livery, any_colour, any_colour, st.sampled_from(Emblem))
BASE_CSS = Path(finders.find("site/base.css")).read_text()
BACKGROUNDS = [WHITE, *re.findall(r"--(?:page|surface|sunken): (#\w{6})", BASE_CSS)]


def without_colour(svg):
    return re.sub(r'#[0-9a-f]{6}|livery[^"]*', "", svg)


@pytest.mark.parametrize(
    ("colour", "ratio"), [(BLACK, 21), (WHITE, 1), ("#767676", 4.54), ("#0000ff", 8.59)]
)
def test_contrast_with_white_is_wcags(colour, ratio):
    assert contrast(colour, WHITE) == pytest.approx(ratio, abs=0.005)


@seeded
@given(any_livery)
@example(Livery("#777777", "#777777", Emblem.STAR))
@example(Livery(WHITE, WHITE, Emblem.STAR))
@example(Livery(BLACK, BLACK, Emblem.STAR))
def test_any_two_colours_are_readable(livery):
    assert contrast(livery.ink, livery.colour) >= 4.5
    assert contrast(livery.detail, livery.colour) >= 4.5
    if contrast(livery.trim, livery.colour) >= 4.5:
        assert livery.detail == livery.trim
    assert len(BACKGROUNDS) == 7
    assert min(contrast(livery.line, ground) for ground in BACKGROUNDS) >= 3


@seeded
@given(st.lists(any_livery, min_size=1, max_size=3), st.data())
def test_the_sides_of_a_battle_differ_in_colour_and_without_it(usual, data):
    squads = {f"s{n}": data.draw(st.sampled_from(usual)) for n in range(3)}
    worn = told_apart(squads)
    assert told_apart(dict(reversed(squads.items()))) == worn
    assert not any(colours.near(a.colour, b.colour) for a, b in combinations(worn.values(), 2))
    assert len({without_colour(badge(livery)) for livery in worn.values()}) == 4
    pieces = {without_colour(figure(MARINE, (0, 0), None, worn[key])) for key in squads}
    assert len(pieces) == 3


def test_any_number_of_squads_of_one_chapter_have_badges_of_their_own():
    worn = told_apart({f"s{n}": Livery.of(BLOOD_ANGELS) for n in range(30)})
    assert len({without_colour(badge(livery)) for livery in worn.values()}) == 31


def test_a_chapter_keeps_its_colours_unless_another_side_has_them():
    chapters = [BLOOD_ANGELS, *BUILT_IN.chapters, WARDENS]
    worn = told_apart({f"s{n}": Livery.of(chapter) for n, chapter in enumerate(chapters)})
    red, yellow, blue = (chapter.colour for chapter in BUILT_IN.chapters)
    assert worn.pop(ALIEN) == ALIENS
    first, second, *others = worn.values()
    assert [livery.colour for livery in (first, *others)] == [red, yellow, blue, WARDENS.colour]
    assert second.trim == red != second.colour
    assert [livery.number for livery in worn.values()] == [1, 2, 1, 1, 1]


def test_every_emblem_and_glyph_is_drawn_and_no_emblem_leaves_its_badge():
    assert set(glyphs.FIGURES) == set(Glyph)
    assert set(EMBLEMS) == set(Emblem)
    points = [point for shapes in EMBLEMS.values() for shape in shapes for point in shape]
    assert max(hypot(*point) for point in points) <= 12


def test_a_groups_own_figure_is_drawn_from_its_glyph_and_size():
    brute = LURKER.replace(size=2, glyph=Glyph.SKULL)
    piece = figure(brute, (4, 6), None)
    assert fromstring(piece).get("transform") == "translate(5 7) scale(0.05)"
    assert glyphs.FIGURES[Glyph.SKULL] in piece
    assert glyphs.CORNERED_BASE in piece
