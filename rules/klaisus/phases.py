"""The phases of a battle."""

from enum import StrEnum

from rules.engine.words import gettext as _


class Phase(StrEnum):
    DEPLOYMENT = "deployment"
    MOVEMENT = "movement"
    PSYCHIC = "psychic"
    SHOOTING = "shooting"
    CHARGE = "charge"
    FIGHT = "fight"
    MORALE = "morale"
    INTERLUDE = "interlude"
    """An attempt is over, and the Defender may make another."""
    OVER = "over"

    @property
    def label(self) -> str:
        """For deployment and the phases of a turn."""
        return {
            Phase.DEPLOYMENT: _("Deployment"),
            Phase.MOVEMENT: _("Movement phase"),
            Phase.PSYCHIC: _("Psychic phase"),
            Phase.SHOOTING: _("Shooting phase"),
            Phase.CHARGE: _("Charge phase"),
            Phase.FIGHT: _("Fight phase"),
            Phase.MORALE: _("Morale phase"),
        }[self]


TURN = (Phase.MOVEMENT, Phase.PSYCHIC, Phase.SHOOTING, Phase.CHARGE, Phase.FIGHT, Phase.MORALE)
