"""The figures of the game."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from rules.crusade.content import races, weapons
from rules.crusade.content.races import Race
from rules.crusade.content.weapons import Weapon
from rules.crusade.dice import check_pool, pool
from rules.engine.declared import Declared
from rules.engine.dice import Die
from rules.engine.words import gettext_noop as _

MOST_HEAVY_WEAPONS = 3
"""On one figure. They must differ, and a battle may have no others than the box's three."""


class Glyph(StrEnum):
    """The silhouette on a figure's base."""

    HELMET = "helmet"
    BARRELS = "barrels"
    AXE = "axe"
    SWORD = "sword"
    CREST = "crest"
    HOOD = "hood"
    CRESTED_HOOD = "crested-hood"
    EARS = "ears"
    TUSKS = "tusks"
    HORNS = "horns"
    ROCKET = "rocket"
    CROWN = "crown"
    SKULL = "skull"
    CLAWS = "claws"
    WALKER = "walker"


class Profile(Declared):
    race: Race | None = None
    """None for a space marine."""
    move: Annotated[int, Meta(ge=1, le=12)]
    armour: Annotated[int, Meta(ge=0, le=6)]
    life: Annotated[int, Meta(ge=1, le=12)]
    gun: Weapon | None
    """The usual one."""
    melee: tuple[Die, ...]
    points: Annotated[int, Meta(ge=0, le=100)]
    glyph: Glyph
    in_box: Annotated[int, Meta(ge=0, le=30)] = 0
    """How many of this alien the group owns."""

    size: Literal[1, 2] = 1
    """Its side, in squares. A large figure takes no diagonal step and stops in no doorway."""
    has_facing: bool = True
    may_aim: bool = True
    may_be_blip: bool = True
    """For an alien, whether it has tokens. One that has none comes by the Genestealer card."""
    mounts: Annotated[int, Meta(ge=0, le=3)] = 0
    """How many different heavy weapons an alien is given, besides its gun, as it comes on."""
    loses_weapons: bool = False
    """Each LP that it loses costs it a mounted weapon."""
    fires_all_weapons: bool = False
    """One attack may fire each of its weapons."""
    leader: bool = False
    """An alien that wears a commander's star. No rule depends on it."""

    commander: bool = False
    """It commands a squad of marines."""
    heavy_bearer: bool = False
    """A marine who carries the heavy weapon of his choice, and is slowed by it."""
    terminator: bool = False
    """Armour that a veteran earns. The campaign's options say what a built-in one is worth."""

    def check(self) -> None:
        check_pool(self.melee)
        if self.race and (self.commander or self.heavy_bearer or self.terminator):
            raise ValueError("An alien cannot have a marine's role")
        if self.race and not self.in_box:
            raise ValueError("An alien needs at least one figure - at `$.in_box`")
        if not self.race and (self.size > 1 or self.mounts or self.fires_all_weapons):
            raise ValueError("A marine stands on one square and carries one weapon")
        if self.loses_weapons and not self.mounts:
            raise ValueError("Only mounted weapons are lost with LP - at `$.loses_weapons`")
        if self.mounts + bool(self.gun and self.gun.heavy) > MOST_HEAVY_WEAPONS:
            raise ValueError("A figure carries three heavy weapons at most - at `$.mounts`")

    @property
    def interchangeable(self) -> bool:
        """Whether all such figures are alike in play: none is ever wounded, or armed by choice."""
        return self.life == 1 and not self.mounts

    def mounts_at(self, life: int) -> int:
        """How many mounted weapons it has with so many LP left."""
        return max(0, self.mounts - (self.life - life)) if self.loses_weapons else self.mounts


MARINE = Profile(
    code="marine",
    name=_("Marine"),
    move=6,
    armour=2,
    life=1,
    gun=weapons.BOLTER,
    melee=pool(white=2),
    points=5,
    glyph=Glyph.HELMET,
)
HEAVY_MARINE = Profile(
    code="heavy-marine",
    name=_("Heavy-weapon marine"),
    move=4,
    armour=2,
    life=1,
    gun=weapons.ASSAULT_CANNON,
    melee=pool(white=2),
    points=10,
    glyph=Glyph.BARRELS,
    heavy_bearer=True,
)
SERGEANT_PISTOL_AXE = Profile(
    code="sergeant-pistol-axe",
    name=_("Commander with pistol and axe"),
    move=6,
    armour=2,
    life=6,
    gun=weapons.BOLT_PISTOL,
    melee=pool(red=2),
    points=10,
    glyph=Glyph.AXE,
    commander=True,
)
SERGEANT_GLOVE_SWORD = Profile(
    code="sergeant-glove-sword",
    name=_("Commander with glove and sword"),
    move=6,
    armour=2,
    life=6,
    gun=None,
    melee=pool(red=2, white=2),
    points=10,
    glyph=Glyph.SWORD,
    commander=True,
)
SERGEANT_HEAVY_BOLTER = Profile(
    code="sergeant-heavy-bolter",
    name=_("Commander with heavy bolter"),
    move=6,
    armour=2,
    life=6,
    gun=weapons.HEAVY_BOLTER,
    melee=pool(white=2),
    points=10,
    glyph=Glyph.CREST,
    commander=True,
)
TERMINATOR = Profile(
    code="terminator",
    name=_("Terminator"),
    move=4,
    armour=3,
    life=1,
    gun=weapons.STORM_BOLTER,
    melee=pool(red=2),
    points=5,
    glyph=Glyph.HOOD,
    terminator=True,
)
TERMINATOR_SERGEANT = Profile(
    code="terminator-sergeant",
    name=_("Terminator commander"),
    move=4,
    armour=3,
    life=6,
    gun=weapons.STORM_BOLTER,
    melee=pool(red=2, white=2),
    points=10,
    glyph=Glyph.CRESTED_HOOD,
    commander=True,
    terminator=True,
)
GRETCHIN = Profile(
    code="gretchin",
    name=_("Gretchin"),
    race=races.GRETCHIN,
    move=8,
    armour=0,
    life=1,
    gun=weapons.ALIEN_GUN,
    melee=pool(white=1),
    points=2,
    glyph=Glyph.EARS,
    in_box=14,
)
ORK = Profile(
    code="ork",
    name=_("Ork"),
    race=races.ORK,
    move=6,
    armour=1,
    life=1,
    gun=weapons.ALIEN_GUN,
    melee=pool(white=2),
    points=3,
    glyph=Glyph.TUSKS,
    in_box=8,
)
CHAOS_MARINE = Profile(
    code="chaos-marine",
    name=_("Chaos marine"),
    race=races.CHAOS_MARINE,
    move=6,
    armour=2,
    life=1,
    gun=weapons.BOLTER,
    melee=pool(white=2),
    points=5,
    glyph=Glyph.HORNS,
    in_box=3,
)
CHAOS_HEAVY_MARINE = Profile(
    code="chaos-heavy-marine",
    name=_("Chaos heavy marine"),
    race=races.CHAOS_MARINE,
    move=4,
    armour=2,
    life=1,
    gun=weapons.MISSILE_LAUNCHER,
    melee=pool(white=2),
    points=10,
    glyph=Glyph.ROCKET,
    in_box=1,
)
CHAOS_COMMANDER = Profile(
    code="chaos-commander",
    name=_("Chaos commander"),
    race=races.CHAOS_MARINE,
    move=6,
    armour=2,
    life=1,
    gun=weapons.HEAVY_BOLTER,
    melee=pool(white=2),
    points=10,
    glyph=Glyph.CROWN,
    in_box=1,
    leader=True,
)
ANDROID = Profile(
    code="android",
    name=_("Android"),
    race=races.ANDROID,
    move=4,
    armour=2,
    life=1,
    gun=weapons.ANDROID_GUN,
    melee=pool(red=2),
    points=10,
    glyph=Glyph.SKULL,
    in_box=4,
)
GENESTEALER = Profile(
    code="genestealer",
    name=_("Genestealer"),
    race=races.GENESTEALER,
    move=8,
    armour=3,
    life=1,
    gun=None,
    melee=pool(red=2),
    points=0,
    glyph=Glyph.CLAWS,
    in_box=3,
    may_be_blip=False,
)
DREADNOUGHT = Profile(
    code="dreadnought",
    name=_("Dreadnought"),
    race=races.DREADNOUGHT,
    move=4,
    armour=4,
    life=3,
    gun=weapons.TWIN_BOLTERS,
    melee=pool(red=2, white=2),
    points=25,
    glyph=Glyph.WALKER,
    in_box=1,
    size=2,
    has_facing=False,
    may_aim=False,
    mounts=2,
    loses_weapons=True,
    fires_all_weapons=True,
)
