"""The campaign's charts and tables, as the book's last section."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaigns.chronicle.access import Campaign
from campaigns.chronicle.stats.figures import tables_of
from rules.drawing import charts
from rules.sheets.book.contents import Bar, Bars, Chart, Line, Part, Section, Table


def figures(campaign: Campaign) -> list[Section]:
    """The statistics section, or nothing before the first result."""
    parts = list(_parts(campaign))
    return (
        [Section(title=_("The campaign in figures"), parts=parts, new_page=True)] if parts else []
    )


def _parts(campaign: Campaign) -> Iterator[Part]:
    for table in tables_of(campaign):
        title, chart = table.title, table.chart
        if isinstance(chart, charts.Lines):
            steps = [str(number) for number in range(1, len(table.rows) + 1)]
            lines = [Line(one.name, one.values, one.livery) for one in chart.series]
            yield Chart(title, steps, lines)
        elif isinstance(chart, charts.Bars):
            most = max([chart.at_least, *(bar.value for bar in chart.bars)])
            bars = [Bar(bar.name, bar.value / most, bar.figure, bar.livery) for bar in chart.bars]
            yield Bars(title, bars)
        heading = title if isinstance(chart, charts.Swings) else ""
        yield Table(heading, table.columns, table.text_rows, table.note)
