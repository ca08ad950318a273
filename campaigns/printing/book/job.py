"""The whole book: the standings, a chapter for each mission, the squads, then the figures."""

from collections.abc import Iterator, Sequence
from datetime import date

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from campaigns.chronicle.access import Campaign
from campaigns.chronicle.entries import Episode
from campaigns.chronicle.timeline import timeline
from campaigns.models import CrusadeCampaign
from campaigns.printing.book.figures import figures
from campaigns.printing.book.sides import crusade_sides, klaisus_sides
from campaigns.printing.jobs import Job
from rosters.models import Player
from rules.sheets.book.binding import book_sheets
from rules.sheets.book.contents import Book, Listing, Part, Section, Table, Text


def book_job(campaign: Campaign, me: Player | None = None, *, back: str = "") -> Job:
    story = timeline(campaign)
    episodes = story.episodes
    if isinstance(campaign, CrusadeCampaign):
        sides, winners = crusade_sides(campaign), story.winners
    else:
        sides, winners = klaisus_sides(campaign), ()  # Its standings name each pair's winner.
    unplayed = [] if episodes else [_("No mission has a result yet.")]
    news = [Text(line) for line in (*winners, *unplayed)]
    sections = [
        Section(title=_("Standings"), parts=[*news, sides.standings], new_page=True),
        *map(_chapter, episodes),
        *sides.squads,
        *figures(campaign),
    ]
    book = Book(
        title=campaign.name,
        game=sides.game,
        dates=_dates(episodes),
        outcome=" · ".join(story.winners),
        sides=sides.names,
        sections=sections,
    )
    return Job(
        title=_("%(name)s: campaign book") % {"name": campaign.name},
        lead=_("The standings, every mission with its players' reports, and the figures."),
        sheets=book_sheets(book),
        me=me,
        back=back,
        warnings=unplayed,
    )


def _day(day: date) -> str:
    return date_format(day, "j F Y")


def _dates(episodes: Sequence[Episode]) -> str:
    days = sorted({episode.played_on for episode in episodes})
    return " – ".join(map(_day, days[:1] + days[1:][-1:]))


def _chapter(episode: Episode) -> Section:
    number = _("Mission %(number)s") % {"number": episode.number}
    return Section(
        title=episode.title,
        above=f"{number} · {_day(episode.played_on)} · {episode.outcome}",
        parts=list(_story(episode)),
    )


def _story(episode: Episode) -> Iterator[Part]:
    scored = any(part.score is not None for part in episode.parts)
    yield Table(
        "",
        [_("Squad") if scored else _("Army"), _("Player"), _("Points") if scored else "", ""],
        [
            [
                part.name,
                part.player,
                str(part.score) if scored else part.role,
                "★ " + _("Victory") if part.won else "",
            ]
            for part in episode.parts
        ],
    )
    if facts := (*episode.details, *episode.crowning):
        yield Text("\n".join(facts))
    for part in episode.parts:
        if part.career_events:
            yield Listing(part.name, [event.text for event in part.career_events])
    if episode.notes:
        yield Text(episode.notes, _("Notes"), quoted=True)
    for report in episode.reports:
        yield Text(report.text, _("As told by %(name)s") % {"name": report.author}, quoted=True)
