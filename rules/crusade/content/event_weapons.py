"""The weapons that the alien's event cards bring into play."""

from rules.crusade.content.weapons import BOLTER, MISSILE_LAUNCHER, PLASMA_GUN
from rules.crusade.event_cards import EventCard

LENT = {
    EventCard.GRETCHIN_BOMBER: MISSILE_LAUNCHER,
    EventCard.ORK_MEKANIAK: PLASMA_GUN,
}
"""What these cards let an alien fire for one turn."""

TRAP = MISSILE_LAUNCHER
"""What a Booby Trap goes off as."""

SPARE = BOLTER
"""What replaces a heavy weapon that is out of ammo."""
