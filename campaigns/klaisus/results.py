"""A result in words, and what correcting or removing it would change."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass
from itertools import zip_longest

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.klaisus.missions import recast
from campaigns.klaisus.standings import Standing, standing_of
from campaigns.models import KlaisusMission
from rosters.models import Player
from rules.klaisus.muster import Attempt, Result, Scenario, Side


@dataclass(frozen=True)
class Difference:
    subject: str
    before: str
    after: str


def attempts_in_words(mission: KlaisusMission, result: Result | None) -> list[str]:
    return [_in_words(mission, attempt) for attempt in result.attempts] if result else []


def differences(
    mission: KlaisusMission,
    result: Result | None,
    players: Mapping[Side, Player | None] | None = None,
) -> list[Difference]:
    """What would change if the mission had this result instead, or none, and these players."""
    corrected = copy(mission)
    corrected.result = result
    recast(corrected, players or {})
    nothing = _("Not played")
    told = zip_longest(
        attempts_in_words(mission, mission.result),
        attempts_in_words(corrected, result),
        fillvalue=nothing,
    )
    several = mission.scenario is Scenario.HOLD_FAST
    found = [
        Difference(
            _("Attempt %(number)s") % {"number": number} if several else mission.title, *pair
        )
        for number, pair in enumerate(told, 1)
    ]
    found.append(Difference(_("Who played"), mission.players, corrected.players))
    if mission.pair:
        before = standing_of(mission.pair)
        missions = [corrected if one == mission else one for one in before.missions]
        after = Standing(mission.pair, missions)
        found.append(Difference(_("The campaign"), before.summary, after.summary))
        if result and not before.under_way:
            found.append(
                Difference(_("Re-roll in the next battle"), *map(_reroll, (before, after)))
            )
    return [one for one in found if one.before != one.after]


def _reroll(standing: Standing) -> str:
    scenario = standing.progress.next_scenario
    rival = standing.progress.reroll(scenario) if scenario else None
    return standing.pair.player(rival).name if rival else _("Nobody")


def _in_words(mission: KlaisusMission, attempt: Attempt) -> str:
    parts = [mission.verdict(attempt.winner)]
    if attempt.conceded:
        parts.append(_("by concession"))
    if attempt.rounds:
        parts.append(_("round %(number)s") % {"number": attempt.rounds})
    if attempt.edge:
        parts.append(_("edge: %(edge)s") % {"edge": attempt.edge.label})
    if attempt.survivors is not None:
        count = sum(map(sum, attempt.survivors))
        parts.append(
            ngettext("%(count)s survivor", "%(count)s survivors", count) % {"count": count}
        )
    return " · ".join(parts)
