"""What the Attacker has left for the Defender's next attempt."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from rules.engine.words import gettext as _
from rules.klaisus.armies import Army, Unit
from rules.klaisus.missions import mission
from rules.klaisus.muster import Attempt, Muster, survivors_after
from rules.sheets.cards import Card, Cell, Row, deal
from rules.sheets.document import Sheet
from rules.sheets.klaisus.units import unit_card
from rules.sheets.parts import draw_banner


def survivors_sheets(
    muster: Muster, played: Sequence[Attempt], url: str | None = None
) -> list[Sheet]:
    """A roll call, then a card for each unit that has models left, with boxes for those only."""
    army, title = muster.attacker.army, _("Survivors")
    left = _last_counted(army, played)
    rows = [Row([Cell(line)], 8.5) for line in _situation(muster, played)]
    for before, after in zip(army.numbered_units, left, strict=True):
        count = _("%(left)d of %(size)d") % {"left": after.size, "size": before.size}
        models = ", ".join(f"{model.count}×\xa0{model.name}" for model in after.models)
        cells = [
            Cell(before.name, 4, bold=bool(models)),
            Cell(count, 1.2, "centre", bold=bool(models)),
            Cell(models or _("Wiped out"), 7),
        ]
        rows.append(Row(cells, muted=not models, ruled=True))
    total = _("%(left)d of %(size)d") % {
        "left": sum(unit.size for unit in left),
        "size": sum(unit.size for unit in army.units),
    }
    cards = [Card(_("Roll call"), total, rows), *(unit_card(unit) for unit in left if unit.models)]
    banner = partial(
        draw_banner,
        title=title,
        above=mission(muster).name,
        below=f"{army.name} · {muster.attacker.player_label}",
        url=url,
    )
    return deal(title, banner, cards)


def _last_counted(army: Army, played: Sequence[Attempt]) -> Sequence[Unit]:
    units = []
    for unit, counts in zip(army.numbered_units, survivors_after(army, played), strict=True):
        kinds = zip(unit.models, counts, strict=True)
        models = tuple(replace(model, count=count) for model, count in kinds if count)
        units.append(replace(unit, models=models))
    return units


def _situation(muster: Muster, played: Sequence[Attempt]) -> list[str]:
    if not played:
        return [_("No attempt has ended yet: the army is at full strength.")]
    if not mission(muster).may_try_again(played):
        lines = [_("The Defender has no further attempt to make.")]
    else:
        used = {attempt.edge for attempt in played}
        edges = ", ".join(edge.label for edge in muster.layout.defender_edges if edge not in used)
        lines = [
            _("For attempt %(number)d of 3. Survivors, those that fled included, have full wounds.")
            % {"number": len(played) + 1}
        ]
        if None not in used:
            lines.append(_("Edges left to the Defender: %(edges)s.") % {"edges": edges.lower()})
    if played[-1].survivors is None:
        lines.append(_("The last attempt's losses were not recorded: cross them off by hand."))
    return lines
