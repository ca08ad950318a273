"""The reference for Space Crusade."""

from django.utils.translation import gettext_lazy as _

from rules.reference.crusade import basics, board, campaign, cards, combat, house_rules, veterans
from rules.reference.entries import Reference

REFERENCE = Reference(
    title=_("Space Crusade rules"),
    summary=_("The base game, the cards, the house rules, veterans and the campaign."),
    credit=_(
        "The house rules and the veterans are the work of Fanfoué. Space Crusade belongs to MB "
        "and Games Workshop. This unofficial summary is for private, non-commercial play by "
        "people who own the game."
    ),
    parts=(
        basics.PART,
        combat.PART,
        house_rules.PART,
        veterans.PART,
        cards.PART,
        board.PART,
        campaign.PART,
    ),
)
