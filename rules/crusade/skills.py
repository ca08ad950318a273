"""The five veteran skills."""

from enum import StrEnum

from msgspec import Struct

from rules.crusade.profiles import Race
from rules.engine.words import gettext, gettext_noop

VETERAN_BOUNTY = 5
"""What the alien player gains, on top of its value, for killing a figure with a skill."""


class Talent(StrEnum):
    XENOS_HUNTER = "xenos-hunter"
    CAUTIOUS = "cautious"
    CALM = "calm"
    LIGHTNING_REFLEXES = "lightning-reflexes"
    COUNTER_ATTACK = "counter-attack"

    @property
    def label(self) -> str:
        return gettext(_TALENTS[self][0])

    @property
    def effect(self) -> str:
        return gettext(_TALENTS[self][1])


_TALENTS = {
    Talent.XENOS_HUNTER: (
        gettext_noop("Xenos Hunter"),
        gettext_noop("One re-roll on every shot or fight against his chosen race."),
    ),
    Talent.CAUTIOUS: (
        gettext_noop("Cautious"),
        gettext_noop("His moves draw no snap fire, and his sides count as his front."),
    ),
    Talent.CALM: (
        gettext_noop("Calm"),
        gettext_noop("May hold a snap shot. Still aims after a move that is 2 squares short."),
    ),
    Talent.LIGHTNING_REFLEXES: (
        gettext_noop("Lightning Reflexes"),
        gettext_noop(
            "When wounded, a 3 on one red die lets him step away unhurt. Full armour from the rear."
        ),
    ),
    Talent.COUNTER_ATTACK: (
        gettext_noop("Counter-attack"),
        gettext_noop("Returns fire once a turn. A tied fight wounds his opponent."),
    ),
}


class Skill(Struct, frozen=True, omit_defaults=True):
    """A talent as one figure holds it: a Xenos Hunter, and only he, names a race."""

    talent: Talent
    race: Race | None = None

    def __post_init__(self) -> None:
        if (self.talent is Talent.XENOS_HUNTER) != (self.race is not None):
            raise ValueError("A Xenos Hunter names a race, and no other skill does.")

    @classmethod
    def parse(cls, code: str) -> "Skill":
        talent, _, race = code.partition(":")
        return cls(Talent(talent), Race(race) if race else None)

    @property
    def code(self) -> str:
        """Its identifier, such as ``calm`` or ``xenos-hunter:ork``."""
        return f"{self.talent}:{self.race}" if self.race else self.talent.value

    @property
    def label(self) -> str:
        return f"{self.talent.label} ({self.race.label})" if self.race else self.talent.label

    @property
    def effect(self) -> str:
        return self.talent.effect


SKILLS = (
    *(Skill(Talent.XENOS_HUNTER, race) for race in Race),
    *(Skill(talent) for talent in Talent if talent is not Talent.XENOS_HUNTER),
)
