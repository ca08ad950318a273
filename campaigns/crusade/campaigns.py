"""Writes to a campaign as a whole. Each is one transaction; a refusal says why in its message."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from uuid import UUID, uuid4

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaigns.battles.models import Battle
from campaigns.crusade.ledger import Ledger
from campaigns.crusade.missions import require_none_under_way
from campaigns.crusade.revisions import Revision
from campaigns.crusade.standings import enlistments_of, last_mission_in
from campaigns.models import CrusadeCampaign, CrusadeEnlistment, MissionBook
from campaigns.models.crusade import MAX_SQUADS
from rosters.groups.membership import add_player
from rosters.models import Group, Player, Squad
from rosters.squads import careers
from rosters.squads.versions import changing as changing_squad
from rosters.squads.versions import lock_careers
from rosters.versions import RefusedError, Seen, changing, lock
from rules.crusade.careers.alien import AlienStart, rank_purchase
from rules.crusade.careers.records import BuyRank, without_missions
from rules.crusade.options import Options


@dataclass(frozen=True)
class CampaignSettings:
    """What the group agrees on when a campaign starts, and may change later."""

    name: str
    squads: Sequence[Squad]
    alien_player: Player | str | None
    """A name adds somebody to the group. None is the app."""
    options: Options = field(default_factory=Options)
    alien_start: AlienStart = field(default_factory=AlienStart)
    on_board: bool = False
    """Each set-up starts from the next ready mission."""
    book: MissionBook | None = None
    """Each set-up and result starts from its next mission."""
    left_out: Sequence[str] = ()
    """The codes of the group's creations that it does without."""


@transaction.atomic
def create_campaign(
    group: Group, settings: CampaignSettings, token: UUID | None = None
) -> CrusadeCampaign:
    """Create a campaign, or return the one that this token has already created."""
    Group.objects.select_for_update().get(pk=group.pk)
    token = token or uuid4()
    if existing := group.crusade_campaigns.filter(token=token).first():
        return existing
    campaign = CrusadeCampaign(group=group, token=token)
    _adopt(campaign, settings)
    campaign.save()
    _enlist(campaign, settings.squads)
    return campaign


def amend_campaign(
    campaign: CrusadeCampaign, settings: CampaignSettings, seen: Seen | None = None
) -> None:
    """New options apply from the next mission. Squads join and leave only while it is running."""
    with _changing(campaign, seen):
        _adopt(campaign, settings)
        if campaign.running:
            _enlist(campaign, settings.squads)


def change_status(
    campaign: CrusadeCampaign, status: CrusadeCampaign.Status, seen: Seen | None = None
) -> list[Squad]:
    """Gives the squads that a reopened campaign does without, because they now serve in another."""
    with _changing(campaign, seen):
        campaign.status = status
        if not campaign.running:
            require_none_under_way(campaign)
            _release(campaign, enlistments_of(campaign))
            return []
        squads = [one.squad for one in campaign.enlistments.filter(left=False)]
        gone = [one.squad for one in _serving_elsewhere(campaign, squads)]
        campaign.enlistments.filter(squad__in=gone).update(left=True)
        campaign.enlistments.filter(left=False).update(serving=True)
        return gone


def play_on(campaign: CrusadeCampaign, seen: Seen | None = None) -> None:
    with _changing(campaign, seen):
        campaign.plays_on = True


@transaction.atomic
def delete_campaign(campaign: CrusadeCampaign, *, undo_careers: bool = False) -> None:
    """Delete a campaign. The squads keep what they earned in it, unless ``undo_careers``."""
    lock_careers(campaign.group_id)
    lock(campaign)
    squads = [one.squad for one in enlistments_of(campaign)] if undo_careers else []
    played = {mission.reference for mission in campaign.missions.all()}
    Battle.objects.filter(crusade_mission__campaign=campaign).delete()
    campaign.delete()
    for squad in squads:
        with changing_squad(squad):
            squad.history = without_missions(squad.history, played)


def buy_alien_rank(campaign: CrusadeCampaign, seen: Seen | None = None) -> None:
    with _changing(campaign, seen):
        if not campaign.running:
            raise RefusedError(_("This campaign is over, so its table stands."))
        require_none_under_way(campaign)
        career = campaign.alien_career
        if objection := career.objection_to_buying_rank:
            raise RefusedError(objection.label)
        campaign.alien_history = (*campaign.alien_history, rank_purchase(career.latest))


def withdrawable_places(campaign: CrusadeCampaign) -> list[int]:
    """The alien's purchases that are no longer earned, and his last if no mission followed it."""
    career = campaign.alien_career
    places = [step.place for step in career.flagged]
    bought = career.steps and isinstance(career.steps[-1].record, BuyRank)
    if bought and campaign.running and not campaign.missions.under_way().exists():
        places.append(career.steps[-1].place)
    return places


def withdraw_alien_rank(campaign: CrusadeCampaign, place: int, seen: Seen | None = None) -> None:
    with _changing(campaign, seen):
        if place not in withdrawable_places(campaign):
            raise RefusedError(_("That rank can no longer be given back."))
        history = campaign.alien_history
        campaign.alien_history = (*history[:place], *history[place + 1 :])


def allow_alien_rank(campaign: CrusadeCampaign, place: int, seen: Seen | None = None) -> None:
    """The referee lets a purchase stand although a correction has left it unearned."""
    with _changing(campaign, seen):
        if place not in (flag.place for flag in campaign.alien_career.flagged):
            raise RefusedError(_("That rank is already settled."))
        history = list(campaign.alien_history)
        history[place] = replace(history[place], allowed=True)
        campaign.alien_history = tuple(history)


@contextmanager
def _changing(campaign: CrusadeCampaign, seen: Seen | None) -> Iterator[None]:
    """As ``changing``, and its missions follow a change to the alien's career."""
    with transaction.atomic():
        lock_careers(campaign.group_id)
        with changing(campaign, seen):
            alien = (campaign.alien_start, campaign.alien_history)
            yield
            if (campaign.alien_start, campaign.alien_history) != alien:
                revision = Revision(Ledger.load(campaign.group_id))
                revision.change_campaign(campaign)
                revision.save()


def _release(campaign: CrusadeCampaign, enlistments: Iterable[CrusadeEnlistment]) -> None:
    """These squads stop serving. What they buy from now on is no part of this campaign's table."""
    for enlistment in (one for one in enlistments if one.serving):
        last = last_mission_in(campaign, enlistment.squad)
        enlistment.serving = False
        enlistment.last_purchases = len(careers.career(enlistment.squad).purchases_after(last))
        enlistment.save()


def _adopt(campaign: CrusadeCampaign, settings: CampaignSettings) -> None:
    alien = settings.alien_player
    try:
        campaign.alien_player = (
            add_player(campaign.group, alien) if isinstance(alien, str) else alien
        )
    except ValidationError as error:
        raise RefusedError(error.messages[0]) from None
    if (book := settings.book) and not MissionBook.objects.filter(pk=book.pk).exists():
        raise RefusedError(_("That book is no longer on offer."))
    campaign.name, campaign.on_board, campaign.book = settings.name, settings.on_board, book
    campaign.left_out = list(settings.left_out)
    campaign.options, campaign.alien_start = settings.options, settings.alien_start


def _enlist(campaign: CrusadeCampaign, squads: Sequence[Squad]) -> None:
    """Make these the campaign's squads. One that leaves before playing leaves no trace."""
    if not 1 <= len(squads) <= MAX_SQUADS:
        raise RefusedError(_("Pick one, two or three squads."))
    if busy := _serving_elsewhere(campaign, squads):
        text = _("%(squad)s is already serving in “%(campaign)s”.")
        raise RefusedError(text % {"squad": busy[0].squad, "campaign": busy[0].campaign})
    fielded = {key for mission in campaign.missions.all() for key in mission.squad_keys}
    leavers = campaign.enlistments.exclude(squad__in=squads)
    leavers.exclude(squad__key__in=fielded).delete()
    _release(campaign, leavers.select_related("squad"))
    leavers.update(left=True)
    for squad in squads:
        campaign.enlistments.update_or_create(
            squad=squad, defaults={"left": False, "serving": True}
        )


def _serving_elsewhere(
    campaign: CrusadeCampaign, squads: Sequence[Squad]
) -> list[CrusadeEnlistment]:
    """The squads stay locked, so that no other campaign can take them before this one does."""
    locked = list(Squad.objects.select_for_update().filter(pk__in=[one.pk for one in squads]))
    serving = CrusadeEnlistment.objects.filter(squad__in=locked, serving=True)
    return list(serving.exclude(campaign=campaign).select_related("squad", "campaign"))
