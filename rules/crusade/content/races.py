"""The races of aliens, which a Xenos Hunter or an event card names."""

from enum import StrEnum

from rules.engine.declared import Declared
from rules.engine.words import gettext_noop as _


class Family(StrEnum):
    """The races that share a colour of token, and the event cards that name several."""

    GREENSKIN = "greenskin"
    CHAOS = "chaos"
    MACHINE = "machine"
    BEAST = "beast"


class Race(Declared):
    family: Family = Family.BEAST


GRETCHIN = Race(code="gretchin", name=_("Gretchin"), family=Family.GREENSKIN)
ORK = Race(code="ork", name=_("Ork"), family=Family.GREENSKIN)
CHAOS_MARINE = Race(code="chaos-marine", name=_("Chaos marine"), family=Family.CHAOS)
ANDROID = Race(code="android", name=_("Android"), family=Family.MACHINE)
GENESTEALER = Race(code="genestealer", name=_("Genestealer"), family=Family.BEAST)
DREADNOUGHT = Race(code="dreadnought", name=_("Dreadnought"), family=Family.MACHINE)
