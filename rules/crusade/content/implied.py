"""The content that a stored field, a flag or an address stands for without giving its code."""

from rules.crusade.content import equipment, orders, profiles, skills, weapons

FIGHT_CARD = equipment.MELTA_BOMB
"""``Fight.melta_bomb``."""
FIGHT_ORDER = orders.PHOTON_GRENADES
"""``Fought.photon_grenades``, and the odds calculator's flag and parameter of that name."""
WEAPON_CARD = equipment.TARGETER
"""``odds fire --targeter``."""
WEAPON_SPELLINGS = {(profiles.DREADNOUGHT, weapons.BOLTER): weapons.TWIN_BOLTERS}
"""What ``odds fire --weapon`` also accepts for a figure's gun."""

# For an event that names no source.
DODGE = skills.LIGHTNING_REFLEXES.source
TIE = skills.COUNTER_ATTACK.source
SCAN = equipment.BIO_SCANNER.source
SCREEN = equipment.BLIND_GRENADES.source
