"""Writes to a campaign as a whole. Each is one transaction; a refusal says why in its message."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from uuid import UUID, uuid4

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.battles.models import Battle
from campaigns.models import KlaisusCampaign
from campaigns.models.klaisus import MAX_PAIRS
from campaigns.models.shared import APP
from rosters.groups.membership import add_player
from rosters.models import Group, Player
from rosters.versions import RefusedError, Seen, changing, lock
from rules.klaisus.campaign import Options


@dataclass(frozen=True)
class CampaignSettings:
    """What the group agrees on when a campaign starts, and may change later."""

    name: str
    joining: Sequence[tuple[str, str | None]] = ()
    """New pairs, by name. A name that the group does not know adds a player. None is the app."""
    options: Options = field(default_factory=Options)
    leaving: Sequence[int] = ()
    """The ids of pairs that withdraw."""


@transaction.atomic
def create_campaign(
    group: Group, settings: CampaignSettings, token: UUID | None = None
) -> KlaisusCampaign:
    """Create a campaign, or return the one that this token has already created."""
    Group.objects.select_for_update().get(pk=group.pk)
    token = token or uuid4()
    if existing := group.klaisus_campaigns.filter(token=token).first():
        return existing
    campaign = KlaisusCampaign(group=group, token=token, name=settings.name)
    campaign.options = settings.options
    campaign.save()
    _pair_up(campaign, settings.joining)
    return campaign


def amend_campaign(
    campaign: KlaisusCampaign, settings: CampaignSettings, seen: Seen | None = None
) -> None:
    """New options apply to the missions that are still to be set up."""
    with changing(campaign, seen):
        leaving = campaign.pairs.filter(pk__in=settings.leaving)
        if started := leaving.filter(missions__isnull=False).first():
            text = _("%(pair)s: remove this pair's missions before withdrawing it.")
            raise RefusedError(text % {"pair": started})
        leaving.delete()
        _pair_up(campaign, settings.joining)
        campaign.name, campaign.options = settings.name, settings.options


def set_archived(campaign: KlaisusCampaign, archived: bool, seen: Seen | None = None) -> None:
    with changing(campaign, seen):
        campaign.archived = archived


@transaction.atomic
def delete_campaign(campaign: KlaisusCampaign) -> None:
    lock(campaign)
    Battle.objects.filter(klaisus_mission__pair__campaign=campaign).delete()
    campaign.delete()


def _pair_up(campaign: KlaisusCampaign, joining: Sequence[tuple[str, str | None]]) -> None:
    paired = [{pair.first_id, pair.second_id} for pair in campaign.pairs.all()]
    if not 1 <= len(paired) + len(joining) <= MAX_PAIRS:
        raise RefusedError(_("A campaign has from 1 to %(most)s pairs.") % {"most": MAX_PAIRS})
    for name, opponent in joining:
        first = _player_called(campaign.group, name)
        second = None if opponent is None else _player_called(campaign.group, opponent)
        pair = {first.pk, second.pk if second else None}
        if first == second:
            raise RefusedError(_("%(name)s needs somebody else to play against.") % {"name": first})
        if pair in paired:
            text = _("%(first)s and %(second)s are already a pair.")
            raise RefusedError(text % {"first": first, "second": second or APP})
        campaign.pairs.create(first=first, second=second)
        paired.append(pair)


def _player_called(group: Group, name: str) -> Player:
    known = next(
        (one for one in group.players.all() if one.name.casefold() == name.casefold()), None
    )
    if known and known.archived:
        text = _("%(name)s is archived. An organiser can restore this player.")
        raise RefusedError(text % {"name": known})
    try:
        return known or add_player(group, name)
    except ValidationError as error:
        raise RefusedError(error.messages[0]) from None
