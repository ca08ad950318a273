"""Warnings about a Space Crusade result that is possible, but more likely a typing slip."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date

from django.utils.translation import gettext as _

from campaigns.doubts import day_doubts
from campaigns.models import CrusadeMission
from rosters.models import Player
from rules.crusade.content.profiles import Profile
from rules.crusade.debrief import Debrief
from rules.crusade.lineup import Muster
from rules.crusade.report import Fate

REUSE = 1.5
"""Dead figures can come back as reinforcements, so kills may pass the box's count by this much."""


def result_doubts(muster: Muster, debrief: Debrief, day: date) -> Iterator[str]:
    yield from day_doubts(day)
    killed: Counter[Profile] = Counter()
    for lineup, report in zip(muster.squads, debrief.report.squads, strict=True):
        for kills in report.kills:
            killed[kills.kind] += kills.count
        if debrief.awards[lineup.key].promoted and Fate.SURVIVED not in report.fates:
            yield _("%(squad)s wins with no survivor.") % {"squad": lineup.name}
        if lineup.player == muster.alien.player:
            text = _("%(player)s leads %(squad)s and also plays the aliens.")
            yield text % {"player": lineup.player, "squad": lineup.name}
    for kind in killed:
        if kind.race and killed[kind] > kind.in_box * REUSE:
            text = _("%(kind)s: %(count)d killed, and the box holds %(most)d.")
            yield text % {"kind": kind.label, "count": killed[kind], "most": kind.in_box}


def duplicate_doubts(
    others: Iterable[CrusadeMission], debrief: Debrief, author: Player
) -> Iterator[str]:
    """Warn if one of ``others``, the missions of the same day, looks like the same game."""
    for other in others:
        recorded = other.debrief
        if recorded is None or len(recorded.awards.keys() & debrief.awards.keys()) < 2:
            continue
        if other.logged_by_id not in (None, author.pk) or recorded.report == debrief.report:
            text = _("“%(title)s” is already logged for that day, and this is another mission.")
            yield text % {"title": other.title}
