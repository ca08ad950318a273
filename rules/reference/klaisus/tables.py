"""The tables of the Klaisus reference."""

from django.utils.translation import gettext as _

from rules.klaisus.armies import WeaponType
from rules.klaisus.missions import CAMPAIGN
from rules.reference.entries import Item, Table


def weapon_types() -> list[Item]:
    rules = {
        WeaponType.ASSAULT: _("May fire after Advancing, at −1 to hit."),
        WeaponType.HEAVY: _("−1 to hit if the model moved."),
        WeaponType.RAPID_FIRE: _("Twice the shots within half range."),
        WeaponType.GRENADE: _("One model of the unit throws it, instead of firing anything else."),
        WeaponType.PISTOL: _(
            "May fire within 1″ of an enemy, at the closest unit. A model fires either its "
            "pistols or its other weapons."
        ),
    }
    return [Item(kind.label, rule) for kind, rule in rules.items()]


def wound_rolls() -> Table:
    return Table(
        (_("Strength against Toughness"), _("Wounds on")),
        [
            (_("S is at least twice T"), "2+"),
            (_("S is more than T"), "3+"),
            (_("S equals T"), "4+"),
            (_("S is more than half T"), "5+"),
            (_("S is half T or less"), "6+"),
        ],
    )


def roles() -> Table:
    return Table(
        (_("Mission"), _("Higher PL"), _("First turn")),
        [(one.name, one.stronger.label, one.first_turn.label) for one in CAMPAIGN],
    )


def spotting() -> Table:
    return Table(
        (_("Power Level"), _("Spotted within")),
        [("≤ 5", "3″"), ("6–10", "6″"), ("11–19", "9″"), ("≥ 20", "12″")],
    )
