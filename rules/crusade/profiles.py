"""The figures of the game: their races, weapons and profiles."""

from enum import StrEnum

from msgspec import Struct

from rules.crusade.dice import pool
from rules.engine.dice import Die
from rules.engine.words import gettext, gettext_noop


class Race(StrEnum):
    GRETCHIN = "gretchin"
    ORK = "ork"
    CHAOS_MARINE = "chaos-marine"
    ANDROID = "android"
    GENESTEALER = "genestealer"
    DREADNOUGHT = "dreadnought"

    @property
    def label(self) -> str:
        return Kind(self.value).label


class Weapon(StrEnum):
    BOLTER = "bolter"
    BOLT_PISTOL = "bolt-pistol"
    HEAVY_BOLTER = "heavy-bolter"
    STORM_BOLTER = "storm-bolter"
    ASSAULT_CANNON = "assault-cannon"
    MISSILE_LAUNCHER = "missile-launcher"
    PLASMA_GUN = "plasma-gun"
    ALIEN_GUN = "alien-gun"
    ANDROID_GUN = "android-gun"
    TWIN_BOLTERS = "bolters"

    @property
    def label(self) -> str:
        return gettext(_WEAPONS[self][0])

    @property
    def dice(self) -> tuple[Die, ...]:
        return _WEAPONS[self][1]

    @property
    def heavy(self) -> bool:
        return self in HEAVY_WEAPONS


HEAVY_WEAPONS = (Weapon.ASSAULT_CANNON, Weapon.MISSILE_LAUNCHER, Weapon.PLASMA_GUN)

_WEAPONS = {
    Weapon.BOLTER: (gettext_noop("Bolter"), pool(white=2)),
    Weapon.BOLT_PISTOL: (gettext_noop("Bolt pistol"), pool(white=2)),
    Weapon.HEAVY_BOLTER: (gettext_noop("Heavy bolter"), pool(red=2)),
    Weapon.STORM_BOLTER: (gettext_noop("Storm bolter"), pool(red=1, white=1)),
    Weapon.ASSAULT_CANNON: (gettext_noop("Assault cannon"), pool(red=2)),
    Weapon.MISSILE_LAUNCHER: (gettext_noop("Missile launcher"), pool(red=2)),
    Weapon.PLASMA_GUN: (gettext_noop("Plasma gun"), pool(red=2)),
    Weapon.ALIEN_GUN: (gettext_noop("Gun"), pool(white=2)),
    Weapon.ANDROID_GUN: (gettext_noop("Android gun"), pool(white=3)),
    Weapon.TWIN_BOLTERS: (gettext_noop("Twin bolters"), pool(white=2)),
}


class Kind(StrEnum):
    """The id of a profile."""

    MARINE = "marine"
    HEAVY_MARINE = "heavy-marine"
    SERGEANT_PISTOL_AXE = "sergeant-pistol-axe"
    SERGEANT_GLOVE_SWORD = "sergeant-glove-sword"
    SERGEANT_HEAVY_BOLTER = "sergeant-heavy-bolter"
    TERMINATOR = "terminator"
    TERMINATOR_SERGEANT = "terminator-sergeant"
    GRETCHIN = "gretchin"
    ORK = "ork"
    CHAOS_MARINE = "chaos-marine"
    CHAOS_HEAVY_MARINE = "chaos-heavy-marine"
    CHAOS_COMMANDER = "chaos-commander"
    ANDROID = "android"
    GENESTEALER = "genestealer"
    DREADNOUGHT = "dreadnought"

    @property
    def profile(self) -> "Profile":
        return PROFILES[self]

    @property
    def label(self) -> str:
        return gettext(self.profile.name)


class Profile(Struct, frozen=True):
    name: str
    move: int
    armour: int
    life: int
    weapon: Weapon | None
    """The usual one. A heavy marine chooses his, and the dreadnought adds two heavy weapons."""
    melee: tuple[Die, ...]
    points: int
    race: Race | None = None
    """None for a space marine."""
    in_box: int = 0
    commander: bool = False


_2W, _2R, _2R2W = pool(white=2), pool(red=2), pool(red=2, white=2)

# fmt: off
PROFILES = {
    Kind.MARINE: Profile(gettext_noop("Marine"), 6, 2, 1, Weapon.BOLTER, _2W, 5),
    Kind.HEAVY_MARINE: Profile(
        gettext_noop("Heavy-weapon marine"), 4, 2, 1, Weapon.ASSAULT_CANNON, _2W, 10),
    Kind.SERGEANT_PISTOL_AXE: Profile(
        gettext_noop("Commander with pistol and axe"),
        6, 2, 6, Weapon.BOLT_PISTOL, _2R, 10, commander=True),
    Kind.SERGEANT_GLOVE_SWORD: Profile(
        gettext_noop("Commander with glove and sword"), 6, 2, 6, None, _2R2W, 10, commander=True),
    Kind.SERGEANT_HEAVY_BOLTER: Profile(
        gettext_noop("Commander with heavy bolter"),
        6, 2, 6, Weapon.HEAVY_BOLTER, _2W, 10, commander=True),
    Kind.TERMINATOR: Profile(gettext_noop("Terminator"), 4, 3, 1, Weapon.STORM_BOLTER, _2R, 5),
    Kind.TERMINATOR_SERGEANT: Profile(
        gettext_noop("Terminator commander"),
        4, 3, 6, Weapon.STORM_BOLTER, _2R2W, 10, commander=True),
    Kind.GRETCHIN: Profile(
        gettext_noop("Gretchin"), 8, 0, 1, Weapon.ALIEN_GUN, pool(white=1), 2, Race.GRETCHIN, 14),
    Kind.ORK: Profile(gettext_noop("Ork"), 6, 1, 1, Weapon.ALIEN_GUN, _2W, 3, Race.ORK, 8),
    Kind.CHAOS_MARINE: Profile(
        gettext_noop("Chaos marine"), 6, 2, 1, Weapon.BOLTER, _2W, 5, Race.CHAOS_MARINE, 3),
    Kind.CHAOS_HEAVY_MARINE: Profile(
        gettext_noop("Chaos heavy marine"),
        4, 2, 1, Weapon.MISSILE_LAUNCHER, _2W, 10, Race.CHAOS_MARINE, 1),
    Kind.CHAOS_COMMANDER: Profile(
        gettext_noop("Chaos commander"),
        6, 2, 1, Weapon.HEAVY_BOLTER, _2W, 10, Race.CHAOS_MARINE, 1),
    Kind.ANDROID: Profile(
        gettext_noop("Android"), 4, 2, 1, Weapon.ANDROID_GUN, _2R, 10, Race.ANDROID, 4),
    Kind.GENESTEALER: Profile(
        gettext_noop("Genestealer"), 8, 3, 1, None, _2R, 0, Race.GENESTEALER, 3),
    Kind.DREADNOUGHT: Profile(
        gettext_noop("Dreadnought"), 4, 4, 3, Weapon.TWIN_BOLTERS, _2R2W, 25, Race.DREADNOUGHT, 1),
}
# fmt: on

ALIENS = tuple(kind for kind in Kind if kind.profile.race is not None)
TERMINATORS = (Kind.TERMINATOR, Kind.TERMINATOR_SERGEANT)
