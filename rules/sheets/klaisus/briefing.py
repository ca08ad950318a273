"""A mission's briefing on one page: who fights, the map, and the rules."""

from rules.engine.words import gettext as _
from rules.klaisus import missions
from rules.klaisus.deployment import deployment_map
from rules.klaisus.muster import Muster, Side
from rules.sheets.document import Sheet
from rules.sheets.klaisus.deployment import draw_key, draw_map
from rules.sheets.klaisus.units import power_level
from rules.sheets.layout import Box
from rules.sheets.page import Page
from rules.sheets.parts import draw_banner, draw_label, draw_panel
from rules.sheets.prose import Passage, draw_passages

_MOST_PARAGRAPHS = 12


def briefing_sheet(muster: Muster, campaign: str = "", url: str | None = None) -> Sheet:
    title = missions.title(muster)
    orders = missions.mission(muster).briefing()
    drawing = deployment_map(muster.scenario, muster.layout)
    passages = [_passage(section.title, section.paragraphs) for section in orders.sections]
    for side in Side:
        if (force := muster.force(side)).reroll:
            bonus = _("%(player)s may re-roll one of their own dice, once in this battle.")
            passages.append(
                Passage(_("Last battle's winner"), (bonus % {"player": force.player_label},))
            )

    def draw(page: Page, box: Box) -> None:
        banner, box = box.cut_top(76, gap=6)
        above = campaign or _("Mission briefing")
        draw_banner(page, banner, title=title, above=above, below=orders.story, url=url)
        forces, box = box.cut_top(38, gap=4)
        for side, panel in zip(Side, forces.columns(1, 1, gap=8), strict=True):
            _draw_force(page, panel, muster, side)
        plan, box = box.cut_top(232, gap=4)
        picture, key = plan.cut_left(325, gap=8)
        caption, key = key.inset(0, 6).cut_top(28, gap=4)
        page.write(caption, drawing.caption, 7.5, colour=page.palette.muted)
        draw_map(page, picture, drawing)
        draw_key(page, key, drawing)
        draw_passages(page, box.columns(1, 1, gap=14), passages, level=True)

    return Sheet(title, draw)


def _passage(title: str, paragraphs: tuple[str, ...]) -> Passage:
    """A group's objective may have more lines than a column: they are then run together."""
    if len(paragraphs) > _MOST_PARAGRAPHS:
        paragraphs = (" ".join(paragraphs),)
    return Passage(title, paragraphs)


def _draw_force(page: Page, box: Box, muster: Muster, side: Side) -> None:
    force = muster.force(side)
    draw_panel(page, box)
    role, box = box.inset(7, 3).cut_top(8)
    player, army = box.cut_top(13)
    draw_label(page, role, side.label)
    page.write(player, force.player_label, 10, bold=True)
    page.write(army, f"{force.army.name} · {power_level(force.army.power_level)}", 8)
