"""The three chapters, with their equipment and order cards."""

from enum import StrEnum

from msgspec import Struct

from rules.crusade.profiles import Weapon
from rules.engine.words import gettext, gettext_noop


class Equipment(StrEnum):
    TARGETER = "targeter"
    BOLT_PISTOLS = "bolt-pistols"
    BLIND_GRENADES = "blind-grenades"
    MELTA_BOMB = "melta-bomb"
    BIONIC_ARM = "bionic-arm"
    CLOSE_ASSAULT_BLADES = "close-assault-blades"
    FORCE_FIELD = "force-field"
    BIONIC_EYE = "bionic-eye"
    COMBI_WEAPON = "combi-weapon"
    SUSPENSORS = "suspensors"
    BIO_SCANNER = "bio-scanner"
    DIGITAL_WEAPONS = "digital-weapons"
    MEDI_KIT = "medi-kit"

    @property
    def label(self) -> str:
        return gettext(_EQUIPMENT[self][0])

    @property
    def effect(self) -> str:
        return gettext(_EQUIPMENT[self][1])

    @property
    def used_once(self) -> bool:
        return self in (Equipment.BLIND_GRENADES, Equipment.MELTA_BOMB, Equipment.MEDI_KIT)


_EQUIPMENT = {
    Equipment.TARGETER: (
        gettext_noop("Targeter"),
        gettext_noop(
            "Marines firing the chosen weapon type re-roll one die and suffer no forced re-roll."
        ),
    ),
    Equipment.BOLT_PISTOLS: (
        gettext_noop("Bolt Pistols"),
        gettext_noop("Bolter marines add a white die hand to hand."),
    ),
    Equipment.BLIND_GRENADES: (
        gettext_noop("Blind Grenades"),
        gettext_noop("Once, at the end of your turn: no alien attacks the squad next turn."),
    ),
    Equipment.MELTA_BOMB: (
        gettext_noop("Melta Bomb"),
        gettext_noop("Once: add two red dice to a hand-to-hand attack."),
    ),
    Equipment.BIONIC_ARM: (
        gettext_noop("Bionic Arm"),
        gettext_noop("One re-roll for the commander when he starts a fight."),
    ),
    Equipment.CLOSE_ASSAULT_BLADES: (
        gettext_noop("Close Assault Blades"),
        gettext_noop(
            "Bolter marines can strike diagonally; their opponents lose their strongest die."
        ),
    ),
    Equipment.FORCE_FIELD: (
        gettext_noop("Force Field"),
        gettext_noop("The commander has armour 3."),
    ),
    Equipment.BIONIC_EYE: (
        gettext_noop("Bionic Eye"),
        gettext_noop("One re-roll for the commander when he fires."),
    ),
    Equipment.COMBI_WEAPON: (
        gettext_noop("Combi-Weapon"),
        gettext_noop("The heavy bolter doubles as a plasma gun."),
    ),
    Equipment.SUSPENSORS: (
        gettext_noop("Suspensors"),
        gettext_noop("Heavy weapons no longer slow their bearers: move 6."),
    ),
    Equipment.BIO_SCANNER: (
        gettext_noop("Bio-Scanner"),
        gettext_noop("Each of your turns starts with a look under 3 blips."),
    ),
    Equipment.DIGITAL_WEAPONS: (
        gettext_noop("Digital Weapons"),
        gettext_noop("One re-roll for the commander whenever he attacks."),
    ),
    Equipment.MEDI_KIT: (
        gettext_noop("Medi-Kit"),
        gettext_noop("Once: the commander, if alive, regains all his LP."),
    ),
}


class Order(StrEnum):
    FIRE = "fire"
    MOVE_IT = "move-it"
    BY_SECTIONS = "by-sections"
    CLOSE_ASSAULT = "close-assault"
    PHOTON_GRENADES = "photon-grenades"
    HEAVY_WEAPON = "heavy-weapon"

    @property
    def label(self) -> str:
        return gettext(_ORDERS[self][0])

    @property
    def effect(self) -> str:
        return gettext(_ORDERS[self][1])


_ORDERS = {
    Order.FIRE: (
        gettext_noop("Fire!"),
        gettext_noop("Two shots and one move for every marine, in any order."),
    ),
    Order.MOVE_IT: (
        gettext_noop("Move It!"),
        gettext_noop("Two moves and one attack for every marine, in any order."),
    ),
    Order.BY_SECTIONS: (
        gettext_noop("By Sections!"),
        gettext_noop("Every marine picks two moves or two shots."),
    ),
    Order.CLOSE_ASSAULT: (
        gettext_noop("Close Assault!"),
        gettext_noop("Bolter marines get both a shot and a fight."),
    ),
    Order.PHOTON_GRENADES: (
        gettext_noop("Photon Grenades!"),
        gettext_noop("Aliens lose their strongest die in fights that you start."),
    ),
    Order.HEAVY_WEAPON: (
        gettext_noop("Heavy Weapon!"),
        gettext_noop("Two moves and two shots for one heavy-weapon marine."),
    ),
}


class Gear(Struct, frozen=True, omit_defaults=True):
    """An equipment card as a squad takes it: a Targeter names a type of weapon."""

    card: Equipment
    weapon: Weapon | None = None

    @property
    def label(self) -> str:
        return f"{self.card.label} ({self.weapon.label})" if self.weapon else self.card.label

    @property
    def effect(self) -> str:
        return self.card.effect


class Chapter(StrEnum):
    BLOOD_ANGELS = "blood-angels"
    IMPERIAL_FISTS = "imperial-fists"
    ULTRAMARINES = "ultramarines"

    @property
    def label(self) -> str:
        return gettext(_CHAPTERS[self].name)

    @property
    def equipment(self) -> tuple[Equipment, ...]:
        """The chapter's eight cards, the Targeter twice."""
        return _COMMON_EQUIPMENT + _CHAPTERS[self].equipment

    @property
    def orders(self) -> tuple[Order, ...]:
        return (Order.FIRE, Order.MOVE_IT, *_CHAPTERS[self].orders)


class _Deck(Struct, frozen=True):
    name: str
    equipment: tuple[Equipment, ...]
    orders: tuple[Order, ...]


_COMMON_EQUIPMENT = (
    Equipment.TARGETER,
    Equipment.TARGETER,
    Equipment.BOLT_PISTOLS,
    Equipment.BLIND_GRENADES,
    Equipment.MELTA_BOMB,
)

_CHAPTERS = {
    Chapter.BLOOD_ANGELS: _Deck(
        gettext_noop("Blood Angels"),
        (Equipment.BIONIC_ARM, Equipment.CLOSE_ASSAULT_BLADES, Equipment.FORCE_FIELD),
        (Order.CLOSE_ASSAULT, Order.PHOTON_GRENADES),
    ),
    Chapter.IMPERIAL_FISTS: _Deck(
        gettext_noop("Imperial Fists"),
        (Equipment.BIONIC_EYE, Equipment.COMBI_WEAPON, Equipment.SUSPENSORS),
        (Order.BY_SECTIONS, Order.HEAVY_WEAPON),
    ),
    Chapter.ULTRAMARINES: _Deck(
        gettext_noop("Ultramarines"),
        (Equipment.BIO_SCANNER, Equipment.DIGITAL_WEAPONS, Equipment.MEDI_KIT),
        (Order.BY_SECTIONS, Order.CLOSE_ASSAULT),
    ),
}
