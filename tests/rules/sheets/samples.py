"""Squads to print, and ways to read a PDF back."""

from io import BytesIO

from msgspec.structs import replace
from pypdf import PdfReader

from rules.crusade.cards import Chapter, Equipment, Gear, Order
from rules.crusade.lineup import MAX_NAME_LENGTH, Lineup, Trooper
from rules.crusade.profiles import Kind, Weapon
from rules.crusade.skills import Skill

WIDEST_NAME = "W" * MAX_NAME_LENGTH

RECRUITS = Lineup(
    key="1",
    name="Squad Invictus",
    player="Camille",
    chapter=Chapter.ULTRAMARINES,
    troopers=(
        Trooper(slot=0, name="Cassian", kind=Kind.SERGEANT_PISTOL_AXE, weapon=Weapon.BOLT_PISTOL),
        Trooper(slot=1, name="Brother <Rex> & Łukasz", kind=Kind.MARINE, weapon=Weapon.BOLTER),
        Trooper(slot=2, name="Брат Фёдор", kind=Kind.MARINE, weapon=Weapon.BOLTER),
        Trooper(slot=3, name="<b>Titus (1\\2)", kind=Kind.MARINE, weapon=Weapon.BOLTER),
        Trooper(slot=4, name="Varro", kind=Kind.HEAVY_MARINE, weapon=Weapon.PLASMA_GUN),
    ),
    equipment=(Gear(Equipment.MELTA_BOMB), Gear(Equipment.MEDI_KIT)),
    orders=(Order.FIRE,),
)


def veterans(chapter, name=None):
    """A squad with every card and five skills. ``name`` is given to everybody and everything."""
    figures = [
        ("Cassian", Kind.SERGEANT_HEAVY_BOLTER, Weapon.HEAVY_BOLTER, "xenos-hunter:chaos-marine"),
        ("Orsino", Kind.TERMINATOR, Weapon.STORM_BOLTER, "lightning-reflexes"),
        ("Lucan", Kind.MARINE, Weapon.BOLTER, "calm"),
        ("Titus", Kind.HEAVY_MARINE, Weapon.MISSILE_LAUNCHER, "cautious"),
        ("Varro", Kind.HEAVY_MARINE, Weapon.ASSAULT_CANNON, "counter-attack"),
    ]
    return replace(
        RECRUITS,
        name=name or "The Unbroken",
        player=name or RECRUITS.player,
        chapter=chapter,
        rank=4,
        badges=27,
        troopers=tuple(
            Trooper(slot=slot, name=name or own, kind=kind, weapon=weapon, skill=Skill.parse(skill))
            for slot, (own, kind, weapon, skill) in enumerate(figures)
        ),
        equipment=(
            Gear(Equipment.TARGETER, Weapon.BOLTER),
            Gear(Equipment.TARGETER, Weapon.MISSILE_LAUNCHER),
            *map(Gear, chapter.equipment[2:]),
        ),
        orders=chapter.orders,
    )


def pages(pdf):
    return PdfReader(BytesIO(pdf)).pages


def text_of(pdf):
    """All of the text, with every run of white space as one space."""
    return " ".join(" ".join(page.extract_text() for page in pages(pdf)).split())
