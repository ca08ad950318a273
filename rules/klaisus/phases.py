"""The phases of a battle."""

from enum import StrEnum


class Phase(StrEnum):
    DEPLOYMENT = "deployment"
    MOVEMENT = "movement"
    PSYCHIC = "psychic"
    SHOOTING = "shooting"
    CHARGE = "charge"
    FIGHT = "fight"
    MORALE = "morale"
    INTERLUDE = "interlude"
    """Hold Fast: an attempt is over, and the Defender may make another."""
    OVER = "over"


TURN = (Phase.MOVEMENT, Phase.PSYCHIC, Phase.SHOOTING, Phase.CHARGE, Phase.FIGHT, Phase.MORALE)
