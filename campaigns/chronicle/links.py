"""A campaign's read-only link: at most one at a time, and never the same one twice."""

from campaigns.chronicle.access import Campaign, game_of
from campaigns.models import ShareLink


def link_of(campaign: Campaign) -> ShareLink | None:
    return ShareLink.objects.filter(**_to(campaign)).first()


def share(campaign: Campaign) -> ShareLink:
    return ShareLink.objects.get_or_create(defaults=None, **_to(campaign))[0]


def revoke(campaign: Campaign, token: str) -> None:
    """Delete the link if it has this token, so that a late repeat spares its replacement."""
    link = link_of(campaign)
    if link and link.token == token:
        link.delete()


def _to(campaign: Campaign) -> dict[str, Campaign]:
    return {f"{game_of(campaign)}_campaign": campaign}
