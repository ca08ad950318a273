"""What a revision changes, in words: winners, then each mission, then each career."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from campaigns.crusade.ledger import Ledger
from campaigns.crusade.results import SideResult, results_of
from campaigns.crusade.revisions import Revision
from campaigns.crusade.standings import standings, victory
from campaigns.models import CrusadeEnlistment, CrusadeMission
from rules.crusade.careers.alien import alien_differences
from rules.crusade.careers.differences import differences as squad_differences
from rules.crusade.careers.wording import change
from rules.drawing.liveries import ALIENS, Livery


@dataclass(frozen=True)
class Difference:
    name: str
    livery: Livery | None
    """A side's, or None for a mission or a campaign."""
    lines: list[str]


def differences(revision: Revision, *, apart_from: str = "") -> list[Difference]:
    """What the revision changes, without the career of the squad whose key is ``apart_from``."""
    before, after = revision.before, revision.after
    changed = [key for key in after.squads if after.stored_career(key) != before.stored_career(key)]
    found = list(_winners(revision, {after.squads[key].pk for key in changed}))
    was, now = before.numbers(), after.numbers()
    for reference in dict.fromkeys((*after.order, *after.missions)):
        old, new = before.missions.get(reference), after.missions[reference]
        changes = list(_mission(old, new, was.get(reference), now.get(reference)))
        found.append(Difference(new.title, None, changes))
    for key in (key for key in changed if key != apart_from):
        lines = squad_differences(before.career(key), after.career(key))
        found.append(Difference(after.squads[key].name, after.squads[key].livery, list(lines)))
    for pk, campaign in after.campaigns.items():
        lines = alien_differences(before.alien_career(pk), after.alien_career(pk))
        found.append(Difference(" · ".join((_("Aliens"), campaign.name)), ALIENS, list(lines)))
    return [difference for difference in found if difference.lines]


def _mission(
    old: CrusadeMission | None, new: CrusadeMission, was: int | None, now: int | None
) -> Iterator[str]:
    if old is None or (old.open and not new.open):
        yield _("It goes in as mission %(number)d.") % {"number": now or 1}
        for side in results_of(new):
            yield _("%(side)s scored %(score)d.") % {"side": side.name, "score": side.award.score}
        return
    if was != now:
        yield _("Mission %(was)d becomes mission %(now)d.") % {"was": was, "now": now}
    if old.played_on != new.played_on:
        days = (date_format(one.played_on, "j F Y") for one in (old, new))
        yield from change(_("Played on"), *days)
    if old.book_entry != new.book_entry:
        ticked = _("It now ticks this mission of the book.")
        yield ticked if new.book_entry else _("It no longer ticks a mission of the book.")
    if (old.muster_data, old.debrief_data) == (new.muster_data, new.debrief_data):
        return
    if new.open and old.muster.squads != new.muster.squads:
        yield _("It has not begun, so its line-up follows the careers.")
    before, after = ({side.key: side for side in results_of(one)} for one in (old, new))
    yield from change(_("Winner"), _victors(before), _victors(after))
    for key in before | after:
        yield from _side(before.get(key), after.get(key), awarded=new.campaign_id is not None)


def _victors(sides: dict[str, SideResult]) -> str:
    return ", ".join(side.name for side in sides.values() if side.award.promoted) or _("nobody")


def _side(before: SideResult | None, after: SideResult | None, *, awarded: bool) -> Iterator[str]:
    if before and after:
        name = {"side": after.name}
        yield from change(_("Player of %(side)s") % name, before.player, after.player)
        yield from change(_("Score of %(side)s") % name, before.award.score, after.award.score)
        if awarded:
            gains = (", ".join(side.gains) or _("nothing") for side in (before, after))
            yield from change(_("Award of %(side)s") % name, *gains)
    elif after:
        text = _("%(side)s played after all, and scored %(score)d.")
        yield text % {"side": after.name, "score": after.award.score}
    elif before:
        yield _("%(side)s did not play after all.") % {"side": before.name}


def _winners(revision: Revision, squad_ids: set[int]) -> Iterator[Difference]:
    """For the campaigns of these squads."""
    before, after = revision.before, revision.after
    enlistments = list(CrusadeEnlistment.objects.filter(campaign__in=list(after.campaigns)))
    for pk, campaign in after.campaigns.items():
        enlisted = [one for one in enlistments if one.campaign_id == pk]
        if any(one.squad_id in squad_ids for one in enlisted):
            winners = (_winner(ledger, pk, enlisted) for ledger in (before, after))
            yield Difference(campaign.name, None, change(_("Winner of the campaign"), *winners))


def _winner(ledger: Ledger, campaign_id: int, enlistments: list[CrusadeEnlistment]) -> str:
    by_id = {squad.pk: squad for squad in ledger.squads.values()}
    enlistments = [copy(one) for one in enlistments]
    for enlistment in enlistments:
        enlistment.squad = by_id[enlistment.squad_id]
    sides = standings(ledger.campaigns[campaign_id], enlistments)
    won = victory(sides, ledger.results_of(campaign_id))
    return ", ".join(side.name for side in won.winners) if won else _("nobody yet")
