"""A mission on a board: the briefing that everybody reads, and the alien's secret orders."""

from collections.abc import Sequence
from functools import partial
from itertools import chain

from rules.crusade.board.mission import Mission, Tokens, goal_text
from rules.crusade.content.profiles import Profile
from rules.crusade.lineup import USUAL_POINTS, ObjectivePoints
from rules.drawing.liveries import Livery
from rules.drawing.outline import Marker, markers
from rules.engine.words import gettext as _
from rules.engine.words import ngettext
from rules.sheets.book.flow import Strip
from rules.sheets.continued import continued, draw_strips, heading, height_of
from rules.sheets.crusade.hulk import draw_hulk, draw_key
from rules.sheets.document import Sheet
from rules.sheets.fonts import printable
from rules.sheets.layout import LEADING, Box, wrap
from rules.sheets.page import Page
from rules.sheets.parts import draw_banner, draw_heading, draw_panel

_STORY_SIZE, _TALLEST_STORY = 9.5, 150
_ROW, _TALLEST_TABLE = 11.5, 200


def briefing_sheet(
    mission: Mission,
    *,
    title: str = "",
    points: ObjectivePoints = USUAL_POINTS,
    campaign: str = "",
    squads: Sequence[Livery] = (),
    announced: bool = False,
    url: str | None = None,
) -> Sheet:
    """The public briefing: no tokens, and no secondary mission unless ``announced``."""
    marks = list(markers(mission.primary, mission.secondary if announced else None))
    label = _("Mission briefing")

    def draw(page: Page, box: Box) -> None:
        banner, box = box.cut_top(66, gap=8)
        draw_banner(page, banner, title=title or mission.name, above=campaign or label, url=url)
        if story := " ".join(mission.story.split()):
            lines = wrap(printable(story)[0], box.width, _STORY_SIZE)
            height = min(len(lines) * _STORY_SIZE * LEADING + 1, _TALLEST_STORY)
            passage, box = box.cut_top(height, gap=8)
            page.write(passage, story, _STORY_SIZE, top=True)
        box = _draw_goals(page, box, mission, points, announced)
        _draw_map(page, box, mission, marks, squads)

    return Sheet(label, draw)


def orders_sheets(mission: Mission) -> list[Sheet]:
    """The tokens are listed above the map, or after it if there are many kinds."""
    marks = list(markers(mission.primary, mission.secondary))
    title = _("For the alien player's eyes only")
    tables = [
        _token_table(_("Blips"), mission.blips),
        _token_table(_("Reinforcements"), mission.reinforcements),
    ]
    height = max(map(height_of, tables))
    above = height <= _TALLEST_TABLE

    def draw(page: Page, box: Box) -> None:
        banner, box = box.cut_top(66, gap=8)
        draw_banner(page, banner, title=mission.name, above=title)
        box = _draw_goals(page, box, mission, USUAL_POINTS, announced=True)
        if above:
            room, box = box.cut_top(height, gap=8)
            for table, column in zip(tables, room.columns(1, 1, gap=14), strict=True):
                draw_strips(page, column, table)
        _draw_map(page, box, mission, marks, ())

    return [Sheet(title, draw), *continued(title, [] if above else chain(*tables))]


def sealed_orders() -> str:
    return _("Sealed until the mothership announces it.")


def draw_objectives(
    page: Page, box: Box, points: ObjectivePoints, primary: str, secondary: str | None
) -> None:
    """A panel for each objective, side by side. A ``secondary`` of None has no panel."""
    goals = [("I", _("Primary mission"), points.primary, primary)]
    if secondary is not None:
        goals.append(("II", _("Secondary mission"), points.secondary, secondary))
    panels = box.columns(*[1] * len(goals), gap=8)
    for (numeral, name, value, orders), panel in zip(goals, panels, strict=True):
        draw_panel(page, panel)
        worth = _("%(points)s points") % {"points": value}
        body = draw_heading(page, panel.inset(8, 4), f"{numeral} · {name}", worth)
        page.write(body, orders, 9, top=True)


def _draw_goals(
    page: Page, box: Box, mission: Mission, points: ObjectivePoints, announced: bool
) -> Box:
    secondary = None
    if mission.secondary:
        secondary = goal_text(mission.secondary) if announced else sealed_orders()
    strip, rest = box.cut_top(62, gap=8)
    draw_objectives(page, strip, points, goal_text(mission.primary), secondary)
    return rest


def _draw_map(
    page: Page, box: Box, mission: Mission, marks: Sequence[Marker], squads: Sequence[Livery]
) -> None:
    key, box = box.cut_bottom(44, gap=6)
    draw_hulk(page, box, mission.plan, marks, squads)
    draw_panel(page, key, tinted=False)
    draw_key(page, key.inset(8, 4), marks, squads)


def _token_table(title: str, pool: Sequence[Sequence[Tokens]]) -> list[Strip]:
    """By kind of alien, how many there are against each number of squads."""
    counts: dict[Profile, list[int]] = {}
    for column, tokens in enumerate(pool):
        for some in tokens:
            counts.setdefault(some.kind, [0] * len(pool))[column] += some.count
    squads = [
        ngettext("%(count)s squad", "%(count)s squads", count) % {"count": count}
        for count in range(1, len(pool) + 1)
    ]
    heads = Strip(_ROW, partial(_draw_row, "", squads, size=6.5), keep=True)
    rows = [(kind.label, [str(count or "·") for count in row]) for kind, row in counts.items()]
    totals = [str(sum(some.count for some in tokens)) for tokens in pool]
    return [
        heading(title),
        heads,
        *(Strip(_ROW, partial(_draw_row, *row), carried=heads) for row in rows),
        Strip(_ROW, partial(_draw_row, _("Total"), totals, bold=True), carried=heads),
    ]


def _draw_row(
    name: str, values: Sequence[str], page: Page, box: Box, *, size: float = 8, bold: bool = False
) -> None:
    first, *cells = box.columns(3.4, *[1] * len(values))
    page.write(first, name, 8, bold=bold)
    for cell, words in zip(cells, values, strict=True):
        page.write(cell, words, size, bold=bold, align="centre")
    if not bold:
        page.rule(box.x, box.bottom, box.width, page.palette.line)
