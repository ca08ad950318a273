import csv
import re
from decimal import Decimal
from io import StringIO

import pytest
from defusedxml.ElementTree import fromstring
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from campaigns.chronicle.stats.spreadsheet import csv_of, file_name
from campaigns.chronicle.stats.tables import Table
from rules.drawing.charts import Bar, Bars, Lines, Series, Swings
from rules.drawing.liveries import ALIENS


def table(*row):
    return Table("key", "Dés", "", tuple(map(str, row)), (row,), Bars(()))


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1+1", "@A1", "\t=1", " =1", "a;=1", "a,=1"])
@pytest.mark.parametrize("separator", [",", ";"])
def test_no_name_becomes_a_formula_whichever_separator_is_read(name, separator):
    rows = csv.reader(StringIO(csv_of(table(name)).decode("utf-8-sig")), delimiter=separator)
    assert not [cell for row in rows for cell in row if re.match(r"\s*[=+\-@]", cell)]


@pytest.mark.parametrize(("language", "line"), [("en", "Zoé,-5,1.5,"), ("fr", "Zoé;-5;1,5;")])
def test_figures_stay_figures_in_the_reader_s_spreadsheet(language, line):
    with translation.override(language):
        content = csv_of(table("Zoé", -5, Decimal("1.5"), None))
    assert content.startswith(b"\xef\xbb\xbf")
    assert content.decode().splitlines()[1] == line


def test_a_file_name_is_plain():
    assert file_name('../"Été"\r\n', table("a")) == "ete-des.csv"


@given(st.lists(st.none() | st.integers(-999, 9999), min_size=1, max_size=60))
def test_every_score_is_drawn_inside_the_chart_even_in_french(scores):
    with translation.override("fr"):
        svg = Lines((Series("Red", ALIENS, tuple(scores)),), "Mission").svg("Scores")
    *points, _legend_marker, _legend_badge = re.findall(r"translate\(([\d.]+) ([\d.]+)\)", svg)
    assert len(points) == sum(score is not None for score in scores)
    assert all(32 <= float(x) <= 288 and 12 <= float(y) <= 152 for x, y in points)


def test_names_stay_text_in_charts():
    name = '<b>"Rex" & co'
    bars = (Bar(name, 0, "0"),)
    lines = Lines((Series(name, ALIENS, (0,)),), "")
    for chart in (Bars(bars), Swings(bars, ("a", "b", "c")), lines):
        drawing = fromstring(chart.svg(name))
        assert drawing.get("aria-label") == name
        assert name in drawing.itertext()
