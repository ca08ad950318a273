"""Who fought a campaign and where they stand, for each game."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from campaigns.crusade import standings as crusade
from campaigns.klaisus import standings as klaisus
from campaigns.models import CrusadeCampaign, KlaisusCampaign
from rosters.models import Squad
from rules.crusade.careers.records import Result
from rules.crusade.careers.state import Career, Marine
from rules.crusade.careers.wording import fate_label
from rules.drawing.liveries import Livery
from rules.sheets.book.contents import Section, Table, Text


class Sides(NamedTuple):
    game: str
    names: Sequence[str]
    standings: Table
    squads: Sequence[Section] = ()


def crusade_sides(campaign: CrusadeCampaign) -> Sides:
    sides = crusade.standings(campaign, crusade.enlistments_of(campaign))
    headers = [_("Squad"), _("Player"), _("Rank"), _("Missions"), _("Wins"), _("Points")]
    rows = [
        [one.name, one.player.name, one.rank_label, *map(str, (one.missions, one.wins, one.points))]
        for one in sides
    ]
    squads = [
        (side.squad, side.livery, side.career) for side in sides if side.squad and side.career
    ]
    played = {one.reference for one in campaign.alien_history if isinstance(one, Result)}
    return Sides(
        game="Space Crusade",
        names=[f"{side.name} · {side.player.name}" for side in sides],
        standings=Table("", headers, rows),
        squads=[_squad(*squad, played, new_page=squad is squads[0]) for squad in squads],
    )


def klaisus_sides(campaign: KlaisusCampaign) -> Sides:
    rows = [[str(one.pair), one.summary] for one in klaisus.standings(campaign)]
    return Sides(
        game="Klaisus",
        names=[pair for pair, _summary in rows],
        standings=Table("", [_("Players"), _("Result")], rows),
    )


def _squad(
    squad: Squad, livery: Livery, career: Career, played: Container[str], *, new_page: bool
) -> Section:
    """Its members as the campaign leaves them, and those whom it lost in its missions."""
    headers = [_("Name"), _("Status"), _("Missions"), _("Kills")]
    living = Table("", headers, [_record(marine) for marine in career.members])
    fallen = [
        [*_record(marine), f"{fate_label(marine.tours[-1].fate)} · {marine.tours[-1].title}"]
        for marine in career.fallen
        if marine.tours[-1].reference in played
    ]
    title = _("Roll of honour")
    roll = Table(title, [*headers, _("Last mission")], fallen)
    return Section(
        title=squad.name,
        above=f"{squad.chapter_label} · {career.rank_label} · {squad.player.name}",
        livery=livery,
        parts=[living, roll if fallen else Text(_("Nobody has fallen."), title)],
        new_page=new_page,
    )


def _record(marine: Marine) -> list[str]:
    status = f"{marine.status} · {marine.skill.label}" if marine.skill else marine.status
    return [marine.name, status, str(marine.missions), str(marine.kill_count)]
