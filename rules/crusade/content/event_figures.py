"""The aliens that event cards name. A group's own is one of them by its race, or by its family."""

from rules.crusade.content import profiles, races
from rules.crusade.content.profiles import Profile
from rules.crusade.content.races import Family, Race
from rules.crusade.event_cards import EventCard

NAMED: dict[EventCard, Race | Family] = {
    EventCard.FRENZY: Family.GREENSKIN,
    EventCard.MECHANICAL_ASSAULT: Family.MACHINE,
    EventCard.GRETCHIN_BOMBER: races.GRETCHIN,
    EventCard.ORK_MEKANIAK: races.ORK,
    EventCard.SUICIDE_ANDROID: races.ANDROID,
    EventCard.ANDROID_FAULT: Family.MACHINE,
    EventCard.PSYCHIC_ATTACK: Family.GREENSKIN,
}
"""The only aliens that these cards concern."""

LURED_AS = profiles.CHAOS_MARINE
"""What the Lure of Chaos makes of a marine."""


def concerns(card: EventCard, kind: Profile) -> bool:
    """Whether the card can fall on such a figure. Most cards name no race."""
    if card not in NAMED:
        return True
    return kind.race is not None and NAMED[card] in (kind.race, kind.race.family)
