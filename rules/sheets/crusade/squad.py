"""The squad sheet, filled in or blank."""

from functools import partial

from rules.crusade.awards import MARINE_THRESHOLDS
from rules.crusade.content import BUILT_IN
from rules.crusade.content.chapters import BLOOD_ANGELS, IMPERIAL_FISTS, ULTRAMARINES
from rules.crusade.content.profiles import MARINE, SERGEANT_PISTOL_AXE
from rules.crusade.fighters import Fighter
from rules.crusade.lineup import COMMANDER, USUAL_POINTS, Lineup, ObjectivePoints, Trooper
from rules.crusade.options import Options
from rules.crusade.ranks import TOP_RANK, equipment_cards, marine_rank_label, order_cards
from rules.crusade.scoring import value_of
from rules.engine.words import gettext as _
from rules.engine.words import ngettext, pgettext
from rules.sheets.crusade.hand import draw_hand
from rules.sheets.crusade.profiles import (
    columns_of,
    draw_column_titles,
    draw_dice_key,
    draw_life,
    draw_profile,
)
from rules.sheets.crusade.standing import (
    BANNER,
    SCORE,
    STANDING,
    Occasion,
    awards_hint,
    draw_honours,
    draw_notes,
    draw_rank,
    draw_score,
    draw_write_in,
    joined,
)
from rules.sheets.document import Sheet
from rules.sheets.layout import Box
from rules.sheets.marks import draw_star, squares
from rules.sheets.page import Page
from rules.sheets.parts import HEADING, draw_banner, draw_heading, draw_label, draw_panel
from rules.sheets.style import WHITE, rgb

CHAPTER_COLOURS = {
    BLOOD_ANGELS: rgb(0xB3202A),
    IMPERIAL_FISTS: rgb(0xE8B617),
    ULTRAMARINES: rgb(0x2456B3),
}

_FIGURES = 5
_ROW, _GAP, _TITLES, _KEY, _TALLY = 52, 3, 11, 11, 78
_ROSTER = _TITLES + _FIGURES * (_ROW + _GAP) + _KEY
_FULL_HAND = len(ULTRAMARINES.equipment), order_cards(TOP_RANK)


def squad_sheet(lineup: Lineup, options: Options, occasion: Occasion) -> Sheet:
    return Sheet(lineup.name, partial(_draw_squad, lineup, options, occasion))


def blank_sheet() -> Sheet:
    return Sheet(_("Blank squad sheet"), _draw_blank)


def _draw_squad(lineup: Lineup, options: Options, occasion: Occasion, page: Page, box: Box) -> None:
    banner, box = box.cut_top(BANNER, gap=5)
    draw_banner(
        page,
        banner,
        title=lineup.name,
        above=joined(lineup.chapter.label.upper(), lineup.player),
        below=occasion.caption,
        colour=CHAPTER_COLOURS[lineup.chapter],
        chevrons=lineup.rank + 1,
        url=occasion.url,
    )
    standing, box = box.cut_top(STANDING, gap=3)
    gear, orders = equipment_cards(lineup.badges), order_cards(lineup.rank)
    left, right = standing.columns(1, 1, gap=5)
    gives = ngettext("%(count)d order card", "%(count)d order cards", orders) % {"count": orders}
    draw_rank(page, left, lineup.rank, marine_rank_label(lineup.rank), gives)
    badges = ngettext("%(count)d honour badge", "%(count)d honour badges", lineup.badges)
    gives = ngettext("%(count)d equipment card", "%(count)d equipment cards", gear)
    draw_honours(
        page, right, lineup.badges, badges % {"count": lineup.badges}, gives % {"count": gear}, 5
    )
    roster, box = box.cut_top(_ROSTER)
    rows = _draw_roster(page, roster, _("* Changed by an equipment card"))
    for row, trooper in zip(rows, lineup.troopers, strict=False):
        _draw_trooper(page, row, trooper, lineup, options)
    box = draw_hand(page, box, lineup.equipment, lineup.orders, (gear, orders))
    draw_notes(page, _draw_tally(page, box, occasion.points))


def _draw_blank(page: Page, box: Box) -> None:
    banner, box = box.cut_top(BANNER, gap=5)
    draw_banner(page, banner, title="", above=_("Squad").upper())
    standing, box = box.cut_top(STANDING, gap=3)
    left, right = standing.columns(1, 1, gap=5)
    draw_rank(page, left, None, _("Rank"), _("1 order card for each rank, up to 4"))
    gives = _("4 equipment cards, +1 for each badge, up to 8")
    draw_honours(page, right, 0, _("Honour badges"), gives, 5)
    roster, box = box.cut_top(_ROSTER)
    for slot, row in enumerate(_draw_roster(page, roster, "")):
        _draw_blank_trooper(page, row, commander=slot == COMMANDER)
    box = draw_hand(page, box, (), (), _FULL_HAND)
    draw_notes(page, _draw_tally(page, box, USUAL_POINTS))


def _draw_roster(page: Page, box: Box, footnote: str) -> list[Box]:
    """The table's titles and key. Returns its rows."""
    titles, box = box.cut_top(_TITLES)
    draw_column_titles(page, titles, _("Name"), _("Kills"))
    key, box = box.cut_bottom(_KEY, gap=_GAP)
    dice, note = key.cut_right(124)
    draw_label(page, note, footnote)
    draw_dice_key(page, dice)
    return box.rows(_FIGURES, _GAP)


def _draw_trooper(page: Page, row: Box, trooper: Trooper, lineup: Lineup, options: Options) -> None:
    draw_panel(page, row)
    if not page.low_ink:
        page.rectangle(row.cut_left(3)[0], fill=CHAPTER_COLOURS[lineup.chapter])
    skill = trooper.skill if options.veterans else None
    foot, body = row.inset(0, 2).cut_bottom(11)
    columns = columns_of(body if skill else body._replace(y=body.y + 6))
    kind, name = columns.name.cut_top(33)[0].cut_bottom(9)
    page.write(name, trooper.name, 11.5, bold=True)
    draw_label(page, kind, trooper.kind.label)
    figure = Fighter(trooper.kind, trooper.weapon, skill, lineup.equipment)
    draw_profile(page, columns, figure, options)
    draw_life(page, columns.life, trooper.kind.life)
    page.write(columns.points, str(value_of(trooper.kind, options)), 9, align="centre")
    kills = columns_of(row.inset(0, 4)).last
    page.rectangle(kills, fill=WHITE, stroke=page.palette.line, radius=2)
    if skill:
        star, foot = foot.inset(6).cut_right(kills.width, gap=3)[1].cut_left(7, gap=3)
        draw_star(page, squares(star, 1, 7)[0], page.palette.trim)
        title = page.write(foot, skill.label, 7.5, bold=True, colour=page.palette.trim)
        page.write(foot.cut_left(title.width, gap=5)[1], skill.description, 7.5)


def _draw_blank_trooper(page: Page, row: Box, *, commander: bool) -> None:
    draw_panel(page, row, tinted=False)
    columns = columns_of(row.inset(0, 5))
    name, skill = columns.name.rows(2)
    draw_write_in(page, name, _("Commander") if commander else MARINE.label)
    draw_write_in(page, skill, _("Skill"))
    for cell in (*columns[1:5], columns.points, columns.last):
        page.rectangle(cell, stroke=page.palette.line, radius=2)
    usual = SERGEANT_PISTOL_AXE if commander else MARINE
    draw_life(page, columns.life, usual.life)


def _draw_tally(page: Page, box: Box, worth: ObjectivePoints) -> Box:
    """A panel for each alien, with what it takes to kill it. Returns the room under the score."""
    tally, rest = box.cut_top(HEADING + _TALLY + 4 + SCORE, gap=4)
    badges = [ngettext("%(count)d badge", "%(count)d badges", n) % {"count": n} for n in (1, 2, 3)]
    tally = draw_heading(page, tally, _("Mission tally"), awards_hint(MARINE_THRESHOLDS, badges))
    aliens, score = tally.cut_top(_TALLY, gap=4)
    for cell, kind in zip(aliens.grid(4, 2, _GAP), BUILT_IN.aliens, strict=True):
        draw_panel(page, cell, tinted=False)
        name, facts = cell.inset(5, 2).cut_top(19)[0].cut_top(10)
        page.write(name, kind.label, 7.5, bold=True)
        words = _("%(points)d pts · armour %(armour)d")
        words %= {"points": kind.points, "armour": kind.armour}
        draw_label(page, facts, words)
    draw_score(
        page,
        score,
        [
            ("", pgettext("score", "Aliens killed")),
            ("+", _("Primary (%(points)d)") % {"points": worth.primary}),
            ("+", _("Secondary (%(points)d)") % {"points": worth.secondary}),
            ("−", pgettext("score", "Marines lost")),
        ],
    )
    return rest
