"""A campaign's place in the book that it follows, worked out from its results."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from campaigns.models import CrusadeCampaign, CrusadeMission
from rules.crusade.books import BookEntry, Tick, ticks


def ticks_of(
    campaign: CrusadeCampaign | None, missions: Iterable[CrusadeMission] | None = None
) -> list[Tick]:
    """Empty without a book. A caller that has read the campaign's ``missions`` saves a query."""
    if campaign is None or campaign.book is None:
        return []
    if missions is None:
        finished = campaign.missions.filter(debrief_data__isnull=False)
        return ticks(campaign.book.book, list(finished.values_list("book_entry", flat=True)))
    return ticks(campaign.book.book, [one.book_entry for one in missions if not one.open])


def upcoming(listed: Iterable[Tick]) -> BookEntry | None:
    return next((tick.entry for tick in listed if tick.is_next), None)


def option_value(code: str) -> str:
    """Names an entry in a list that also offers board missions."""
    return f"book-{code}"


def options(listed: Iterable[Tick]) -> list[tuple[str, str]]:
    """The entries as a list offers them, with those played and the next one marked."""
    offered = []
    for number, tick in enumerate(listed, 1):
        label = f"{number}. {tick.entry.title}"
        if tick.plays:
            label = _("%(name)s (played)") % {"name": label}
        elif tick.is_next:
            label = _("%(name)s (next)") % {"name": label}
        offered.append((option_value(tick.entry.code), label))
    return offered


def picked_entry(listed: Iterable[Tick], value: str) -> BookEntry | None:
    return next((tick.entry for tick in listed if option_value(tick.entry.code) == value), None)
