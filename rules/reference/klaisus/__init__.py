"""The reference for the Klaisus missions."""

from django.utils.translation import gettext_lazy as _

from rules.reference.entries import Reference
from rules.reference.klaisus import core, effects, missions, on_map, special

REFERENCE = Reference(
    title=_("Klaisus rules"),
    summary=_("The three missions, their campaign, and the core rules of Warhammer 40,000."),
    credit=_(
        "Moon Base Klaisus and Warhammer 40,000 belong to Games Workshop. This unofficial summary "
        "is for private, non-commercial play. Its core rules are those of the 8th edition, taken "
        "from public summaries: on a fine point, trust your rulebook."
    ),
    parts=(core.PART, effects.PART, special.PART, missions.PART, on_map.PART),
)
