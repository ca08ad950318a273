"""What a correction does to a mission and to the pair's others. Nothing here saves."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field
from datetime import date

from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaigns.klaisus.matchups import held_by
from campaigns.klaisus.standings import Standing, standing_of
from campaigns.models import KlaisusMission, KlaisusPair
from campaigns.models.shared import APP, App
from rosters.models import Player
from rosters.versions import RefusedError
from rules.klaisus.armies import Army
from rules.klaisus.campaign import Basis, Progress, Rival, Roles
from rules.klaisus.missions import OPENING, mission_for
from rules.klaisus.muster import Result, Side


@dataclass(frozen=True)
class MissionDetails:
    """A mission's date, notes, players and armies. Sides are named as they were recorded."""

    played_on: date
    notes: str = ""
    players: Mapping[Side, Player | None] = field(default_factory=dict)
    """Who really held these sides. None is a guest."""
    armies: Mapping[Side, Army] = field(default_factory=dict)
    swapped: bool = False
    """Whether the roles were really the other way round."""


def amend(mission: KlaisusMission, result: Result, details: MissionDetails | None = None) -> None:
    """Change the mission in memory. Its battle's log keeps the names, armies and score it had."""
    recorded = mission.result
    mission.declined &= recorded is not None and recorded.winners == result.winners
    mission.result = result
    if not details:
        return
    mission.played_on, mission.notes = details.played_on, details.notes
    before = mission.muster, mission.attacker_id, mission.defender_id
    recast(mission, details.players)
    for side, army in details.armies.items():
        _change_force(mission, side, army=army)
    if details.swapped:
        _swap_roles(mission)
    if before != (mission.muster, mission.attacker_id, mission.defender_id):
        _dismiss_idle_sentries(mission)
        _settle_roles(mission)


def result_faults(stored: KlaisusMission, amended: KlaisusMission) -> list[str]:
    """The faults that the change adds. Those already recorded may be a referee's ruling."""
    result, recorded = amended.result, stored.result
    accepted = list(stored.kind.result_faults(stored.muster, recorded.attempts)) if recorded else []
    found = amended.kind.result_faults(amended.muster, result.attempts) if result else ()
    return [one for one in found if one not in accepted]


def recast(mission: KlaisusMission, players: Mapping[Side, Player | App | None]) -> None:
    """Give these sides to other players."""
    for side, player in players.items():
        if player == mission.player(side):
            continue
        if player is APP:
            mission.automatic = (*mission.automatic, side)
        else:
            setattr(mission, side.value, player)
        force = held_by(mission.muster.force(side), player)
        mission.muster = replace(mission.muster, **{side.value: force})


def reworked(
    stored: KlaisusMission | None, amended: KlaisusMission | None
) -> list[tuple[Standing, Standing]]:
    """Each pair concerned, before and after ``amended`` takes the place of ``stored``.

    A mission that has no battle follows the change, ``amended`` included.
    """
    found = []
    for pair in dict.fromkeys(one.pair for one in (stored, amended) if one and one.pair):
        before = Standing(pair, pair.missions.with_battle_status())
        missions = [copy(one) for one in before.missions if one != stored]
        after = Standing(
            pair, [*missions, amended] if amended and amended.pair == pair else missions
        )
        for mission in after.missions:
            if not mission.battle_id:
                _follow_opening(mission, before, after)
                _follow_reroll(mission, before, after)
        found.append((before, Standing(pair, after.missions)))
    return found


def changed_missions(
    before: Standing, after: Standing
) -> list[tuple[KlaisusMission, KlaisusMission]]:
    """Those whose roles or re-roll differ, each as it was and as it becomes."""
    return [
        (old, new)
        for old in before.missions
        for new in after.missions
        if old == new and (old.muster, old.roles) != (new.muster, new.roles)
    ]


def _follow_opening(mission: KlaisusMission, before: Standing, after: Standing) -> None:
    """Mission 1's Attacker may stay the Attacker. A mission that was played keeps its roles."""
    roles, kept = mission.roles, after.progress.first_attacker
    applies = roles.basis is Basis.KEPT or after.progress.options.keep_attacker
    changed = kept is not before.progress.first_attacker
    if not (applies and changed) or mission.kind is OPENING:
        return
    if mission.open and kept is roles.attacker.other:
        _swap_roles(mission)
    attacker = mission.roles.attacker
    mission.roles = Roles(attacker, Basis.KEPT if attacker is kept else Basis.AGREED)


def _follow_reroll(mission: KlaisusMission, before: Standing, after: Standing) -> None:
    """A mission that was given none although one was earned was played without the option."""
    given = any(mission.muster.force(side).reroll for side in Side)
    withheld = any(one == mission and before.earned_reroll(one) for one in before.missions)
    if given or (after.progress.options.carry_over and not withheld):
        earner = after.earned_reroll(mission)
        for side in Side:
            _change_force(mission, side, reroll=mission.roles.rival(side) is earner)


def _change_force(mission: KlaisusMission, side: Side, **changes: object) -> None:
    muster = mission.muster
    mission.muster = replace(muster, **{side.value: replace(muster.force(side), **changes)})


def _swap_roles(mission: KlaisusMission) -> None:
    muster = mission.muster
    mission.muster = replace(muster, attacker=muster.defender, defender=muster.attacker)
    mission.attacker, mission.defender = mission.defender, mission.attacker
    mission.automatic = tuple(side.other for side in mission.automatic)
    mission.roles = Roles(mission.roles.attacker.other, mission.roles.basis)


def _dismiss_idle_sentries(mission: KlaisusMission) -> None:
    muster = mission.muster
    for side in Side:
        if side is Side.ATTACKER or not mission_for(muster.scenario, muster.own).sentries:
            _change_force(mission, side, army=replace(muster.force(side).army, sentries=None))


def _settle_roles(mission: KlaisusMission) -> None:
    """After a change of players or armies: whose mission it is, and why its roles are so."""
    attacker, progress = mission.roles.attacker, Progress()
    if mission.pair:
        pair = mission.pair = _pair_of(mission, mission.pair)
        attacker = Rival.FIRST if mission.attacker_id == pair.first_id else Rival.SECOND
        progress = standing_of(pair).progress
    levels = [mission.muster.force(side).army.power_level for side in Side]
    first, second = levels if attacker is Rival.FIRST else reversed(levels)
    roles = progress.roles_as_played(mission.scenario, attacker, first, second)
    if roles != replace(mission.roles, rolls=()):
        mission.roles = roles


def _pair_of(mission: KlaisusMission, recorded: KlaisusPair) -> KlaisusPair:
    players = {mission.attacker_id, mission.defender_id}
    for pair in recorded.campaign.pairs.select_related("first", "second"):
        if {pair.first_id, pair.second_id} == players:
            if pair != recorded and mission.scenario not in standing_of(pair).loggable:
                text = _("%(pair)s: this pair already has “%(title)s”.")
                raise RefusedError(text % {"pair": pair, "title": mission.title})
            return pair
    text = _("%(pair)s is not a pair of this campaign. Add it in the campaign's settings first.")
    raise RefusedError(text % {"pair": mission.players})
