"""A result in words, and what correcting or removing it would change."""

from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from itertools import zip_longest

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.battles import repairs
from campaigns.klaisus.record import changed_missions, reworked
from campaigns.klaisus.standings import Standing
from campaigns.models import KlaisusMission
from rules.klaisus.battle import game
from rules.klaisus.muster import Attempt, Result, Side


@dataclass(frozen=True)
class Difference:
    subject: str
    before: str
    after: str


def attempts_in_words(mission: KlaisusMission, result: Result | None) -> list[str]:
    return [_in_words(mission, attempt) for attempt in result.attempts] if result else []


def differences(stored: KlaisusMission, corrected: KlaisusMission | None) -> list[Difference]:
    """What would change if the mission were corrected like this, or removed."""
    corrected = copy(corrected)
    standings = reworked(stored, corrected)
    found = list(_attempt_differences(stored, corrected))
    if corrected:
        found += _compared(_caption(stored), _caption(corrected))
    for before, after in standings:
        prefix = f"{before.pair} · " if len(standings) > 1 else ""
        found += _compared(_prospects(before), _prospects(after), prefix)
        for old, new in changed_missions(before, after):
            if old != stored:
                found += _compared(_terms(old), _terms(new), f"{prefix}{old.title} · ")
    return [one for one in found if one.before != one.after]


def battle_differences(mission: KlaisusMission) -> list[str]:
    """Where the record no longer agrees with the battle that the app refereed."""
    if not (state := repairs.state_if_readable(mission.battle)):
        return []
    found = []
    for side in Side:
        force = mission.muster.force(side)
        fought = [
            unit.sheet for unit in state.units.values() if unit.side is side and not unit.sentry
        ]
        if fought != list(force.army.units):
            text = _("%(side)s: the battle was refereed with another army, of PL %(level)s.")
            found.append(
                text % {"side": side.label, "level": sum(one.power_level for one in fought)}
            )
    result = mission.result
    if result and state.over and game.result(state).winners != result.winners:
        found.append(_("The battle's log ends with another result."))
    return found


def _attempt_differences(
    stored: KlaisusMission, corrected: KlaisusMission | None
) -> Iterator[Difference]:
    told = zip_longest(
        attempts_in_words(stored, stored.result),
        attempts_in_words(corrected, corrected.result) if corrected else [],
        fillvalue=_("Not played"),
    )
    several = stored.kind.attempts > 1
    for number, (before, after) in enumerate(told, 1):
        subject = _("Attempt %(number)s") % {"number": number} if several else stored.title
        yield Difference(subject, before, after)


def _compared(
    before: Mapping[str, str], after: Mapping[str, str], prefix: str = ""
) -> list[Difference]:
    return [Difference(prefix + key, before[key], after[key]) for key in before if key in after]


def _caption(mission: KlaisusMission) -> dict[str, str]:
    facts = {_("Played on"): date_format(mission.played_on, "j F Y")}
    for side in Side:
        army = mission.muster.force(side).army
        level = _("PL %(level)s") % {"level": army.power_level}
        facts[side.label] = f"{mission.player_name(side)} · {army.name} · {level}"
    return facts | {_("Re-roll"): _reroller(mission), _("Notes"): mission.notes or "–"}


def _terms(mission: KlaisusMission) -> dict[str, str]:
    attacker = mission.player_name(Side.ATTACKER)
    return {Side.ATTACKER.label: attacker, _("Re-roll"): _reroller(mission)}


def _reroller(mission: KlaisusMission) -> str:
    names = (mission.player_name(side) for side in Side if mission.muster.force(side).reroll)
    return next(names, _("Nobody"))


def _prospects(standing: Standing) -> dict[str, str]:
    facts = {_("The campaign"): standing.summary}
    if not standing.under_way:
        facts[_("Re-roll in the next battle")] = _reroll(standing)
    return facts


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
