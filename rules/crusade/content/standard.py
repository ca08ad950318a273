"""What a squad has, or is offered first, when its player has chosen nothing else."""

from rules.crusade.content import profiles, races, weapons
from rules.engine.words import gettext_noop as _

LIGHT_TROOPER = profiles.MARINE
HEAVY_TROOPER = profiles.HEAVY_MARINE
ARMOURED_TROOPER = profiles.TERMINATOR
ARMOURED_COMMANDER = profiles.TERMINATOR_SERGEANT

COMMANDERS = {
    profiles.SERGEANT_PISTOL_AXE: _("Pistol and axe"),
    profiles.SERGEANT_GLOVE_SWORD: _("Glove and sword"),
    profiles.SERGEANT_HEAVY_BOLTER: _("Heavy bolter"),
}
"""Each with his arms, which name him in a loadout."""

WEAPONS = (weapons.BOLTER, weapons.BOLTER, weapons.MISSILE_LAUNCHER, weapons.ASSAULT_CANNON)
"""The same for every squad, so that no marine's weapon depends on his comrades' careers."""

QUARRY = races.ORK
