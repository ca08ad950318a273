"""The set that one tap adds, in the language of whoever taps."""

from django.utils.translation import gettext as _

from campaigns.library.sets import ContentSet
from rules.crusade.books import Book, BookEntry
from rules.crusade.content import Content, equipment, orders
from rules.crusade.content import effects as fx
from rules.crusade.content.chapters import Chapter, Emblem
from rules.crusade.content.profiles import MARINE, Glyph, Profile
from rules.crusade.content.races import Family, Race
from rules.crusade.content.skills import Skill
from rules.crusade.content.weapons import Pattern, Weapon
from rules.crusade.dice import pool
from rules.crusade.lineup import ObjectivePoints

CHAPTER_CODE = "own-lanternguard"
"""A group that has this has added the example."""


def example_set() -> ContentSet:
    return ContentSet(Content.of((*_marines(), *_aliens())), (_book(),))


def _marines() -> tuple[Chapter, Weapon, Profile, Skill, Skill]:
    chapter = Chapter(
        code=CHAPTER_CODE,
        name=_("Lantern Guard"),
        colour="#1f6b45",
        trim="#ffd97a",
        emblem=Emblem.FLAME,
        equipment=(
            equipment.TARGETER,
            equipment.TARGETER,
            equipment.BOLT_PISTOLS,
            equipment.BLIND_GRENADES,
            equipment.MELTA_BOMB,
            equipment.BIONIC_EYE,
            equipment.BIO_SCANNER,
            equipment.FORCE_FIELD,
        ),
        orders=(orders.FIRE, orders.MOVE_IT, orders.BY_SECTIONS, orders.PHOTON_GRENADES),
    )
    lance = Weapon(
        code="own-cuttinglance",
        name=_("Cutting lance"),
        dice=pool(red=1, white=2),
        pattern=Pattern.BEAM,
        heavy=True,
        issued=True,
    )
    outrider = MARINE.replace(code="own-ductrunner", name=_("Duct runner"), move=8, armour=1)
    bulwark = Skill(
        code="own-doorkeeper",
        name=_("Doorkeeper"),
        effects=(fx.Rerolls(fx.Roll.DEFENCE), fx.KeepsRearArmour()),
    )
    listener = Skill(
        code="own-hulllistener",
        name=_("Hull Listener"),
        text=_("Once a mission, the alien player says whether a blip of your choice has a gun."),
    )
    return chapter, lance, outrider, bulwark, listener


def _aliens() -> tuple[Profile, Profile]:
    race = Race(code="own-rustbrood", name=_("Rust brood"), family=Family.BEAST)
    spit = Weapon(
        code="own-rustspit", name=_("Corrosive spit"), dice=pool(white=2), pattern=Pattern.BLAST
    )
    mite = Profile(
        code="own-rustmite",
        name=_("Rust mite"),
        race=race,
        move=9,
        armour=0,
        life=1,
        gun=None,
        melee=pool(white=2),
        points=2,
        glyph=Glyph.CLAWS,
        in_box=6,
    )
    mother = mite.replace(
        code="own-rustmother",
        name=_("Rust mother"),
        move=4,
        armour=3,
        life=2,
        gun=spit,
        melee=pool(red=2, white=1),
        points=15,
        glyph=Glyph.TUSKS,
        in_box=1,
    )
    return mite, mother


def _book() -> Book:
    return Book(
        name=_("The Rusting Hulk"),
        entries=(
            BookEntry(
                code="rust-1",
                title=_("Something in the Ducts"),
                primary=_("Kill four rust mites."),
                secondary=_("Bring every marine back to the airlock."),
            ),
            BookEntry(
                code="rust-2",
                title=_("The Nest"),
                primary=_("Kill the rust mother."),
                secondary=_("End a turn with a marine in the farthest room."),
                points=ObjectivePoints(primary=40, secondary=15),
            ),
        ),
    )
