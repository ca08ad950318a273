"""The alien player's sheet. It shows the squads' figures, and none of their cards."""

from collections.abc import Sequence
from functools import partial

from rules.crusade.awards import ALIEN_THRESHOLDS
from rules.crusade.content import BUILT_IN
from rules.crusade.content.profiles import TERMINATOR, Profile
from rules.crusade.content.skills import VETERAN_BOUNTY, HeldSkill
from rules.crusade.fighters import Fighter
from rules.crusade.lineup import AlienLineup, Lineup
from rules.crusade.options import Options
from rules.crusade.ranks import alien_rank_label, extra_reinforcements, held_event_cards
from rules.crusade.scoring import value_of
from rules.engine.words import gettext as _
from rules.engine.words import ngettext, pgettext
from rules.sheets.crusade.profiles import (
    columns_of,
    draw_column_titles,
    draw_dice_key,
    draw_life,
    draw_profile,
)
from rules.sheets.crusade.squad import CHAPTER_COLOURS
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
    joined,
)
from rules.sheets.document import Sheet
from rules.sheets.layout import Box
from rules.sheets.marks import draw_tick_boxes, squares
from rules.sheets.page import Page
from rules.sheets.parts import HEADING, draw_banner, draw_heading, draw_label, draw_panel
from rules.sheets.style import rgb

_COLOUR = rgb(0x63388F)
_EVENT_CARDS = 28
_ROW, _TARGET = 30, 27


def alien_sheet(
    alien: AlienLineup, squads: Sequence[Lineup], options: Options, occasion: Occasion
) -> Sheet:
    return Sheet(_("Alien player"), partial(_draw, alien, squads, options, occasion))


def _draw(
    alien: AlienLineup,
    squads: Sequence[Lineup],
    options: Options,
    occasion: Occasion,
    page: Page,
    box: Box,
) -> None:
    banner, box = box.cut_top(BANNER, gap=5)
    draw_banner(
        page,
        banner,
        title=alien.player or _("The app"),
        above=_("Alien player").upper(),
        below=occasion.caption,
        colour=_COLOUR,
        chevrons=alien.rank + 1,
        url=occasion.url,
    )
    standing, box = box.cut_top(STANDING, gap=3)
    _draw_standing(page, standing, alien)
    box = _draw_aliens(page, box, options)
    box = _draw_event_track(page, box)
    if squads:
        box = _draw_targets(page, box, squads, options)
    tally, box = box.cut_top(HEADING + SCORE, gap=4)
    marks = [ngettext("%(count)d mark", "%(count)d marks", n) % {"count": n} for n in (1, 2, 3)]
    worth = occasion.points
    draw_score(
        page,
        draw_heading(page, tally, _("Mission tally"), awards_hint(ALIEN_THRESHOLDS, marks)),
        [
            ("", pgettext("score", "Marines slain")),
            ("+", _("Primary denied (%(points)d)") % {"points": worth.primary}),
            ("+", _("Secondary announced and denied (%(points)d)") % {"points": worth.secondary}),
        ],
    )
    draw_notes(page, box)


def _draw_standing(page: Page, box: Box, alien: AlienLineup) -> None:
    left, right = box.columns(1, 1, gap=5)
    cards, tokens = held_event_cards(alien.rank), extra_reinforcements(alien.marks)
    gives = ngettext("%(count)d event card in hand", "%(count)d event cards in hand", cards)
    draw_rank(page, left, alien.rank, alien_rank_label(alien.rank), gives % {"count": cards})
    marks = ngettext("%(count)d mark of Chaos", "%(count)d marks of Chaos", alien.marks)
    gives = ngettext(
        "%(count)d extra reinforcement token", "%(count)d extra reinforcement tokens", tokens
    )
    draw_honours(
        page, right, alien.marks, marks % {"count": alien.marks}, gives % {"count": tokens}, 8
    )


def _draw_aliens(page: Page, box: Box, options: Options) -> Box:
    titles, box = box.cut_top(11)
    draw_column_titles(page, titles, pgettext("sheet column", "Figure"), _("In the box"))
    table, box = box.cut_top(len(BUILT_IN.aliens) * (_ROW + 2) - 2, gap=3)
    for row, kind in zip(table.rows(len(BUILT_IN.aliens), gap=2), BUILT_IN.aliens, strict=True):
        draw_panel(page, row)
        columns = columns_of(row.inset(0, 2))
        page.write(columns.name, kind.label, 9.5, bold=True)
        draw_profile(page, columns, Fighter(kind), options)
        if kind.life > 1:
            draw_life(page, columns.life, kind.life)
        else:
            page.write(columns.life, "1", 9, align="centre")
        page.write(columns.points, str(kind.points), 9, align="centre")
        page.write(columns.last, str(kind.in_box), 9, align="centre")
    key, box = box.cut_top(11, gap=2)
    dice, note = key.cut_right(124, gap=6)
    words = _("The dreadnought also has two heavy weapons, and loses one with each LP.")
    draw_label(page, note, words)
    draw_dice_key(page, dice)
    return box


def _draw_event_track(page: Page, box: Box) -> Box:
    track, rest = box.cut_top(HEADING + 17, gap=4)
    hint = _("After the last card, each squad has one more turn")
    track = draw_heading(page, track, _("Event cards drawn"), hint)
    places = squares(track, _EVENT_CARDS, 17)
    draw_tick_boxes(page, places)
    for number, place in enumerate(places, 1):
        draw_label(page, place, str(number), "centre")
    return rest


def _draw_targets(page: Page, box: Box, squads: Sequence[Lineup], options: Options) -> Box:
    figures = max(len(squad.troopers) for squad in squads)
    targets, rest = box.cut_top(HEADING + 24 + figures * _TARGET, gap=4)
    hint = _("Points for a veteran include his bounty of %(points)d") % {"points": VETERAN_BOUNTY}
    targets = draw_heading(page, targets, _("Your targets"), hint if options.veterans else "")
    shares = [1] * len(squads)
    for column, squad in zip(targets.columns(*shares, gap=5), squads, strict=True):
        draw_panel(page, column, tinted=False)
        if not page.low_ink:
            page.rectangle(column.cut_top(3)[0], fill=CHAPTER_COLOURS[squad.chapter])
        title, column = column.inset(5, 3).cut_top(18)
        page.write(title, squad.name, 9, bold=True)
        for row, trooper in zip(column.rows(figures), squad.troopers, strict=False):
            page.rule(row.x, row.y, row.width, page.palette.line)
            skill = trooper.skill if options.veterans else None
            facts, row = row.inset(0, 1).cut_bottom(9)
            points, name = row.cut_right(28, gap=2)
            page.write(name, trooper.name, 8, bold=True)
            value = value_of(trooper.kind, options) + (VETERAN_BOUNTY if skill else 0)
            page.write(points, _("%(points)d pts") % {"points": value}, 7.5, align="right")
            life = trooper.kind.life
            boxes, facts = facts.cut_right(life * 8.4 - 1.4, gap=3)
            draw_tick_boxes(page, squares(boxes, life, 7))
            draw_label(page, facts, _description(trooper.kind, skill))
    return rest


def _description(kind: Profile, skill: HeldSkill | None) -> str:
    """A veteran is known by his skill, and by his armour if he is a Terminator."""
    if skill is None:
        return kind.label
    return joined(TERMINATOR.label if kind.terminator else "", skill.label)
