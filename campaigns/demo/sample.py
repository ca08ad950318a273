"""The sample campaign: three squads, three typed missions, a refereed one, and battles to try."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import timedelta
from itertools import count
from uuid import UUID, uuid5

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.boards.library import ready_listing
from campaigns.crusade import campaigns, missions, recording
from campaigns.crusade.revisions import Submission
from campaigns.demo.klaisus import add_klaisus_sample, remove_klaisus_sample
from campaigns.demo.skirmish import Skirmish
from campaigns.models import CrusadeCampaign, CrusadeMission
from rosters.groups.membership import add_player, remove_player
from rosters.models import Group, Player, Squad
from rosters.squads import careers
from rosters.squads.writes import is_protected
from rules.crusade.careers.alien import AlienCareer
from rules.crusade.careers.records import BecomeTerminator, BuySkill, Choice, KeepSkill, TakeSkill
from rules.crusade.careers.state import Marine
from rules.crusade.content import BUILT_IN, races
from rules.crusade.content.chapters import BLOOD_ANGELS, IMPERIAL_FISTS, ULTRAMARINES, Chapter
from rules.crusade.content.profiles import (
    ANDROID,
    CHAOS_MARINE,
    DREADNOUGHT,
    GENESTEALER,
    GRETCHIN,
    ORK,
)
from rules.crusade.content.skills import (
    CALM,
    CAUTIOUS,
    COUNTER_ATTACK,
    LIGHTNING_REFLEXES,
    XENOS_HUNTER,
    HeldSkill,
)
from rules.crusade.options import Options
from rules.crusade.report import Fate, Kills, Report, SquadReport

TOKEN = UUID("5a3b1e00-0000-4000-8000-000000000001")
"""That of both sample campaigns. Those of the Space Crusade missions derive from it."""

MISSIONS = 4
_PLAYERS = r"^(Alice|Bruno|Chloé|Damien)( [0-9]+)?$"
_ONE_OFF = uuid5(TOKEN, "one-off")
_ON_BOARD = uuid5(TOKEN, "on-board")
_SOLO = uuid5(TOKEN, "solo")
_SKILLS = (
    HeldSkill(CAUTIOUS),
    HeldSkill(XENOS_HUNTER, races.ORK),
    HeldSkill(LIGHTNING_REFLEXES),
    HeldSkill(CALM),
)
_WAVES = (
    ((GRETCHIN, 6), (ORK, 4), (CHAOS_MARINE, 2)),
    ((ORK, 4), (ANDROID, 3), (GENESTEALER, 2), (DREADNOUGHT, 1)),
)


def is_sample(campaign: CrusadeCampaign) -> bool:
    return campaign.token == TOKEN


@transaction.atomic
def add_sample_campaign(group: Group) -> CrusadeCampaign:
    """Worded in the active language. A group that already has the sample gets no second one."""
    Group.objects.select_for_update().get(pk=group.pk)
    if existing := group.crusade_campaigns.filter(token=TOKEN).first():
        return existing
    squads = [
        _squad(group, "Alice", _("Crimson Vigil"), BLOOD_ANGELS),
        _squad(group, "Bruno", _("The Bastion"), IMPERIAL_FISTS),
        _squad(group, "Chloé", _("Azure Lance"), ULTRAMARINES),
    ]
    alien = _player(group, "Damien")
    settings = campaigns.CampaignSettings(_("The Silent Hulk (sample)"), squads, alien)
    campaign = campaigns.create_campaign(group, settings, TOKEN)
    _play_typed_missions(campaign, *squads)
    _play_refereed_mission(campaign, squads)
    _leave_a_battle_to_try(campaign, squads[0])
    _leave_a_board_to_try("dead-air", squads[1], alien, _ON_BOARD)
    add_klaisus_sample(group, [*(squad.player for squad in squads), alien], TOKEN)
    _leave_a_board_to_try("cold-welcome", squads[2], None, _SOLO)
    return campaign


@transaction.atomic
def remove_sample_campaign(campaign: CrusadeCampaign) -> None:
    """Delete the sample, with those of its squads and players that nothing else uses."""
    group, first = campaign.group, _token(1).hex
    squads = [
        squad
        for squad in group.squads.select_related("player")
        if any(one.result.reference == first for one in careers.career(squad).missions[:1])
    ]
    cast = group.players.filter(name__regex=_PLAYERS, user=None)
    players = {campaign.alien_player, *(squad.player for squad in squads)} & set(cast)
    for mission in group.crusade_missions.filter(token__in=(_ONE_OFF, _ON_BOARD, _SOLO)):
        recording.remove_mission(mission)
    campaigns.delete_campaign(campaign)
    remove_klaisus_sample(group, TOKEN)
    for squad in squads:
        if not is_protected(squad) and squad.player in players:
            squad.delete()
    for player in players:
        if player:
            with suppress(ValidationError):
                remove_player(player)


def _play_typed_missions(campaign: CrusadeCampaign, red: Squad, yellow: Squad, blue: Squad) -> None:
    squads = [red, yellow, blue]
    goal = _("Reach the bridge and recover the ship's log.")
    _type_in(
        _start(campaign, 1, _("First contact"), goal, squads),
        _told(red, [4], gretchin=5, ork=3, android=1, primary=True),
        _told(yellow, [2], gretchin=4, ork=3, chaos_marine=2),
        _told(blue, [], gretchin=3, ork=2, android=1),
    )
    goal = _("Destroy the dreadnought that guards the foundry.")
    _type_in(
        _start(campaign, 2, _("The foundry"), goal, [yellow, red, blue]),
        _told(yellow, [3], ork=2, dreadnought=1, primary=True),
        _told(red, [3], gretchin=4, ork=3, android=2, chaos_marine=1),
        _told(blue, [0, 2], gretchin=6, chaos_marine=2, android=1),
    )
    red.refresh_from_db()
    career, skill = careers.career(red), HeldSkill(COUNTER_ATTACK)
    careers.record_choice(red, BuySkill(skill, marine=career.commander.id, after=career.latest))
    goal = _("Seal the three air vents.")
    _type_in(
        _start(campaign, 3, _("The lower decks"), goal, [blue, red]),
        _told(blue, [2, 3, 4], gretchin=5, ork=4, android=2),
        _told(red, [3, 4], gretchin=4, ork=3, chaos_marine=3),
    )


def _play_refereed_mission(campaign: CrusadeCampaign, squads: Sequence[Squad]) -> None:
    goal = _("Shut down the beacon, and get out.")
    mission = _start(campaign, MISSIONS, _("The beacon"), goal, squads, refereed=True)
    assert mission.battle is not None
    skirmish = Skirmish(mission.battle, seed=1)
    skirmish.referee_fully()
    for wave in _WAVES:
        skirmish.reveal(wave)
        for _side in skirmish.state.sides:
            skirmish.play_turn()
    for _squad in squads:
        skirmish.play_turn()
    skirmish.finish(achiever=squads[0].key)
    _record(mission, missions.known_facts(mission))


def _leave_a_battle_to_try(campaign: CrusadeCampaign, squad: Squad) -> None:
    briefing = missions.Briefing(
        title=_("Training exercise (sample)"),
        primary=_("Clear the deck."),
        squads=[squad],
        alien_player=campaign.alien_player,
        refereed=True,
        token=_ONE_OFF,
    )
    missions.start_one_off(campaign.group, briefing, Options(), AlienCareer())


def _leave_a_board_to_try(key: str, squad: Squad, alien: Player | None, token: UUID) -> None:
    briefing = missions.Briefing(
        board=ready_listing(key),
        squads=[squad],
        alien_player=alien,
        refereed=True,
        token=token,
    )
    missions.start_one_off(squad.group, briefing, Options(), AlienCareer())


def _start(
    campaign: CrusadeCampaign,
    number: int,
    title: str,
    primary: str,
    squads: Sequence[Squad],
    *,
    refereed: bool = False,
) -> CrusadeMission:
    """The survivors take their rewards, and the mission begins."""
    for squad in squads:
        squad.refresh_from_db()
        for marine in careers.career(squad).undecided:
            careers.record_choice(squad, _reward(marine))
    briefing = missions.Briefing(
        title=title,
        primary=primary,
        squads=squads,
        alien_player=campaign.alien_player,
        refereed=refereed,
        token=_token(number),
    )
    return missions.start_mission(campaign, briefing)


def _reward(marine: Marine) -> Choice:
    who, after = marine.id, marine.rewards_due[0]
    if marine.skill is None:
        skill = _SKILLS[(marine.slot - 1 + marine.terminator) % len(_SKILLS)]
        return TakeSkill(skill, marine=who, after=after)
    if marine.slot == 1 and not marine.terminator:
        return BecomeTerminator(marine=who, after=after)
    return KeepSkill(marine=who, after=after)


def _told(
    squad: Squad, lost: Collection[int], *, primary: bool = False, **kills: int
) -> SquadReport:
    return SquadReport(
        key=squad.key,
        fates=tuple(Fate.KILLED if slot in lost else Fate.SURVIVED for slot in range(5)),
        kills=tuple(
            Kills(BUILT_IN.profile(name.replace("_", "-")), number)
            for name, number in kills.items()
        ),
        primary=primary,
    )


def _type_in(mission: CrusadeMission, *squads: SquadReport) -> None:
    _record(mission, Report(squads=squads))


def _record(mission: CrusadeMission, report: Report) -> None:
    """Missions are dated a week apart, the last one today."""
    assert mission.campaign is not None
    day = timezone.localdate() - timedelta(weeks=MISSIONS - mission.campaign.missions.count())
    recording.record_result(mission, Submission(report=report, played_on=day))


def _token(number: int) -> UUID:
    return uuid5(TOKEN, str(number))


def _player(group: Group, name: str) -> Player:
    return add_player(group, _free(name, [player.name for player in group.players.all()]))


def _squad(group: Group, player: str, name: str, chapter: Chapter) -> Squad:
    name = _free(name, [squad.name for squad in group.squads.all()])
    return careers.create_squad(_player(group, player), name, chapter)


def _free(name: str, taken: Collection[str]) -> str:
    used = {one.casefold() for one in taken}
    numbered = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(one for one in numbered if one.casefold() not in used)
