"""A recorded line-up beside the one that the careers now give."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaigns.models import CrusadeMission
from rosters.models import Squad
from rosters.squads import careers
from rules.crusade.careers.renewal import renewed_career
from rules.crusade.careers.state import Career
from rules.crusade.careers.wording import change
from rules.crusade.content.parts import extended
from rules.crusade.lineup import COMMANDER, Lineup, Muster, Trooper
from rules.crusade.loadout import carried_by, lineup_of, loadout_for, renewed_loadout
from rules.crusade.ranks import marine_rank_label


def with_career(lineup: Lineup, squad: Squad, career: Career, muster: Muster) -> Lineup:
    """The men, rank and badges of this career, with the line-up's weapons and cards.

    The group's own content is as the muster froze it or, if the muster lacks it, as it is now.
    """
    content = extended(muster.content, squad.content)
    career, last = renewed_career(career, content), squad.last_loadout
    usual = loadout_for(career, lineup.chapter, last and renewed_loadout(last, content))
    carried = carried_by(lineup, usual)
    return lineup_of(
        career,
        loadout_for(career, lineup.chapter, carried),
        key=lineup.key,
        name=lineup.name,
        player=lineup.player,
        chapter=lineup.chapter,
        options=muster.options,
    )


def with_career_changes(
    lineup: Lineup, squad: Squad, was: Career, now: Career, muster: Muster
) -> Lineup:
    """The line-up with what differs between these two careers changed, and nothing else."""
    old, new = (with_career(lineup, squad, career, muster) for career in (was, now))
    troopers = tuple(map(_followed, lineup.troopers, old.troopers, new.troopers))
    same_standing = (old.rank, old.badges) == (new.rank, new.badges)
    return replace(lineup if same_standing else new, troopers=troopers)


def role_of(trooper: Trooper) -> str:
    """What tells his miniature from the others, in a word or two."""
    if trooper.slot == COMMANDER and not (trooper.kind.terminator or trooper.kind.own):
        return _("Commander")
    return trooper.kit.label


def role_and_skill(trooper: Trooper) -> str:
    if trooper.skill:
        return f"{role_of(trooper)} · {trooper.skill.label}"
    return " · ".join((role_of(trooper), _("Veteran"))) if trooper.skill_owed else role_of(trooper)


def career_mismatches(mission: CrusadeMission) -> list[tuple[Lineup, list[str]]]:
    """For each squad that did not fight as its career now says, what differs."""
    if mission.campaign_id is None:
        return []
    muster, found = mission.muster, []
    squads = Squad.objects.filter(group_id=mission.group_id, key__in=mission.squad_keys)
    by_key = {squad.key: squad for squad in squads}
    for lineup in muster.squads:
        squad = by_key[lineup.key]
        career = careers.career(squad).on_the_eve_of(mission.reference)
        if lines := list(_departures(lineup, with_career(lineup, squad, career, muster))):
            found.append((lineup, lines))
    return found


def _followed(recorded: Trooper, was: Trooper, now: Trooper) -> Trooper:
    if replace(was, name=now.name) != now:
        return now
    return recorded if was.name == now.name else replace(recorded, name=now.name)


def _departures(fought: Lineup, career: Lineup) -> Iterator[str]:
    yield from change(_("Rank"), marine_rank_label(fought.rank), marine_rank_label(career.rank))
    yield from change(_("Honour badges"), fought.badges, career.badges)
    text = _("%(fought)s (%(as)s) fought where the careers now have %(name)s (%(role)s).")
    for was, now in zip(fought.troopers, career.troopers, strict=True):
        if was != now:
            roles = {"as": role_and_skill(was), "role": role_and_skill(now)}
            yield text % {"fought": was.name, "name": now.name, **roles}
