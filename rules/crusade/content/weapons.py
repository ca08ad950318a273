"""Ranged weapons."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from rules.crusade.dice import check_pool, pool
from rules.engine.declared import Declared
from rules.engine.dice import Die
from rules.engine.words import gettext_noop as _


class Pattern(StrEnum):
    """Whom a roll reaches."""

    SINGLE = "single"
    SHARED = "shared"
    """The total is shared out among visible targets."""
    BLAST = "blast"
    """A square, even an empty one, takes the total, and its neighbours the highest die."""
    BEAM = "beam"
    """Every figure on a row, a column or a diagonal takes the total."""

    @property
    def rule(self) -> str:
        """The id of the entry of the rules reference that describes it."""
        return {
            Pattern.SINGLE: "firing",
            Pattern.SHARED: "assault-cannon",
            Pattern.BLAST: "missile-launcher",
            Pattern.BEAM: "plasma-gun",
        }[self]

    @property
    def covers_squares(self) -> bool:
        """Whether it hits whoever stands there, friend or foe."""
        return self in (Pattern.BLAST, Pattern.BEAM)


class Weapon(Declared):
    dice: tuple[Die, ...]
    shots: Annotated[int, Meta(ge=1, le=3)] = 1
    """How many times one attack fires it. Each shot has its own target and roll."""
    pattern: Pattern = Pattern.SINGLE
    heavy: bool = False
    """It makes a heavy-weapon marine of its bearer, fits a mount, jams and runs out of ammo."""
    issued: bool = False
    """A squad's marines may pick it for a mission."""
    counts_as_bolter: bool = False
    """A marine who carries it is a "bolter marine" for equipment and orders."""
    grouped_fire: bool = False
    rapid_fire: bool = False
    targeted_as: "Weapon | None" = None
    """The weapon whose Targeter covers it, if it has none of its own."""

    def check(self) -> None:
        check_pool(self.dice)
        if (self.grouped_fire or self.rapid_fire) and self.pattern is not Pattern.SINGLE:
            raise ValueError("Grouped and rapid fire are for weapons with one target")
        if self.targeted_as and self.targeted_as.targeted_as:
            raise ValueError("No Targeter names that weapon - at `$.targeted_as`")

    @property
    def targeter_type(self) -> "Weapon":
        """What a Targeter must name to cover it."""
        return self.targeted_as or self

    def grouped_dice(self, firers: int) -> tuple[Die, ...]:
        """What so many firers roll as one: each after the first adds its weakest die."""
        return self.dice + self.dice[-1:] * (firers - 1)


BOLTER = Weapon(
    code="bolter",
    name=_("Bolter"),
    dice=pool(white=2),
    issued=True,
    counts_as_bolter=True,
    grouped_fire=True,
    rapid_fire=True,
)
BOLT_PISTOL = Weapon(code="bolt-pistol", name=_("Bolt pistol"), dice=pool(white=2))
HEAVY_BOLTER = Weapon(code="heavy-bolter", name=_("Heavy bolter"), dice=pool(red=2))
STORM_BOLTER = Weapon(
    code="storm-bolter",
    name=_("Storm bolter"),
    dice=pool(red=1, white=1),
    rapid_fire=True,
    targeted_as=BOLTER,
)
ASSAULT_CANNON = Weapon(
    code="assault-cannon",
    name=_("Assault cannon"),
    dice=pool(red=2),
    pattern=Pattern.SHARED,
    heavy=True,
    issued=True,
)
MISSILE_LAUNCHER = Weapon(
    code="missile-launcher",
    name=_("Missile launcher"),
    dice=pool(red=2),
    pattern=Pattern.BLAST,
    heavy=True,
    issued=True,
)
PLASMA_GUN = Weapon(
    code="plasma-gun",
    name=_("Plasma gun"),
    dice=pool(red=2),
    pattern=Pattern.BEAM,
    heavy=True,
    issued=True,
)
ALIEN_GUN = Weapon(code="alien-gun", name=_("Gun"), dice=pool(white=2))
ANDROID_GUN = Weapon(code="android-gun", name=_("Android gun"), dice=pool(white=3))
TWIN_BOLTERS = Weapon(code="bolters", name=_("Twin bolters"), dice=pool(white=2))
