"""Veteran skills."""

from typing import Annotated

from msgspec import Meta, Struct

from rules.crusade.arcs import Arc
from rules.crusade.content import effects as fx
from rules.crusade.content.effect_words import sentence
from rules.crusade.content.effects import MAX_EFFECTS, Ability
from rules.crusade.content.races import Race
from rules.engine.words import gettext_noop as _

VETERAN_BOUNTY = 5
"""What the alien player gains, on top of its value, for killing a figure with a skill."""


class Skill(Ability):
    """One without effects is words alone, which the players apply."""

    effects: Annotated[tuple[fx.SkillEffect, ...], Meta(max_length=MAX_EFFECTS)] = ()

    @property
    def rule(self) -> str:
        return "veterans" if self.own else self.code

    @property
    def description(self) -> str:
        """Its words, or else its effects as sentences."""
        return super().description or " ".join(map(sentence, self.effects))

    @property
    def names_race(self) -> bool:
        return bool(self.first(fx.RerollsAgainstRace))


class HeldSkill(Struct, frozen=True, omit_defaults=True):
    """A skill as one figure holds it, with the race that he chose if it asks for one."""

    talent: Skill
    race: Race | None = None

    def __post_init__(self) -> None:
        if self.talent.names_race != (self.race is not None):
            raise ValueError("A skill against one race names it, and no other skill does.")

    @property
    def code(self) -> str:
        """Its identifier, such as ``calm`` or ``xenos-hunter:ork``."""
        return f"{self.talent}:{self.race}" if self.race else self.talent.code

    @property
    def label(self) -> str:
        return f"{self.talent.label} ({self.race.label})" if self.race else self.talent.label

    @property
    def description(self) -> str:
        return self.talent.description


XENOS_HUNTER = Skill(
    code="xenos-hunter",
    name=_("Xenos Hunter"),
    text=_("One re-roll on every shot or fight against his chosen race."),
    effects=(fx.RerollsAgainstRace(),),
)
CAUTIOUS = Skill(
    code="cautious",
    name=_("Cautious"),
    text=_("His moves draw no snap fire, and his sides count as his front."),
    effects=(fx.MovesUnseen(), fx.ArcCountsAs(Arc.SIDE, Arc.FRONT)),
)
CALM = Skill(
    code="calm",
    name=_("Calm"),
    text=_("May hold a snap shot. Still aims after a move that is 2 squares short."),
    effects=(fx.HoldsSnapShot(), fx.AimsAfterMoving(short_by=2)),
)
LIGHTNING_REFLEXES = Skill(
    code="lightning-reflexes",
    name=_("Lightning Reflexes"),
    text=_(
        "When wounded, a 3 on one red die lets him step away unhurt. Full armour from the rear."
    ),
    effects=(fx.Dodges(face=3), fx.KeepsRearArmour()),
)
COUNTER_ATTACK = Skill(
    code="counter-attack",
    name=_("Counter-attack"),
    text=_("Returns fire once a turn. A tied fight wounds his opponent."),
    effects=(fx.ReturnsFire(), fx.WoundsOnTie()),
)
