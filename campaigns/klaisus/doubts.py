"""What is unlikely about a mission as it is about to be recorded."""

from collections.abc import Iterator

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from campaigns.doubts import day_doubts
from campaigns.klaisus.standings import Standing, standing_of
from campaigns.models import KlaisusMission
from rules.klaisus.campaign import Basis
from rules.klaisus.checks import MAX_POWER_LEVEL, MIN_POWER_LEVEL
from rules.klaisus.muster import Side


def new_doubts(mission: KlaisusMission, stored: KlaisusMission | None = None) -> list[str]:
    """Warnings about the mission, except those already accepted in ``stored``."""
    accepted = set(_doubts(stored)) if stored else set()
    return [doubt for doubt in _doubts(mission) if doubt not in accepted]


def _doubts(mission: KlaisusMission) -> Iterator[str]:
    standing = standing_of(mission.pair) if mission.pair else None
    if mission.kind.limits_armies:
        yield from _army_doubts(mission)
    awaited = standing and standing.progress.awaits_first_attacker(mission.scenario)
    if mission.roles.basis is Basis.AGREED and mission.kind.stronger and not awaited:
        text = _("By the rules, %(name)s would have attacked in this mission.")
        yield text % {"name": mission.player(Side.DEFENDER) or _("Guest")}
    if result := mission.result:
        yield from day_doubts(mission.played_on)
        yield from mission.kind.result_doubts(result.attempts)
        yield from _twin_doubts(mission)
        if standing:
            yield from _order_doubts(mission, standing)


def _army_doubts(mission: KlaisusMission) -> Iterator[str]:
    text = _("“%(army)s” is PL %(level)s. The missions call for PL %(least)s to %(most)s.")
    limits = {"least": MIN_POWER_LEVEL, "most": MAX_POWER_LEVEL}
    for army in (mission.muster.force(side).army for side in Side):
        if not MIN_POWER_LEVEL <= army.power_level <= MAX_POWER_LEVEL:
            yield text % {"army": army.name, "level": army.power_level, **limits}


def _twin_doubts(mission: KlaisusMission) -> Iterator[str]:
    """Warn of a mission that looks like the same game, which both players may have logged."""
    twins = KlaisusMission.objects.exclude(pk=mission.pk).filter(
        group_id=mission.group_id,
        result_data__isnull=False,
        played_on=mission.played_on,
        scenario_code=mission.scenario_code,
        own_title=mission.own_title,
        attacker=mission.attacker,
        defender=mission.defender,
    )
    if not mission.pk and twins.exists():
        yield _("These players already have a result for this mission on that day.")


def _order_doubts(mission: KlaisusMission, standing: Standing) -> Iterator[str]:
    for other in standing.missions:
        if other == mission or other.open:
            continue
        facts = {"title": other.title, "day": date_format(other.played_on, "j F Y")}
        if _rank(other) < _rank(mission) and other.played_on > mission.played_on:
            yield _("“%(title)s” comes first, but was played later, on %(day)s.") % facts
        elif _rank(other) > _rank(mission) and other.played_on < mission.played_on:
            yield _("“%(title)s” comes after it, but was played earlier, on %(day)s.") % facts
        elif mission.won and _rank(other) == _rank(mission):
            yield _("“%(title)s” was also won on %(day)s. The later game counts.") % facts


def _rank(mission: KlaisusMission) -> tuple[int, bool]:
    """A drawn mission comes before the replay that is won."""
    return mission.kind.number, mission.won
