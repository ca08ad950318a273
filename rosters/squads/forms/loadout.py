"""Weapons, equipment and orders for the next mission."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from rosters.editing import EditingForm
from rules.crusade.careers.state import Career, Marine
from rules.crusade.content import BUILT_IN
from rules.crusade.content.chapters import Chapter
from rules.crusade.content.equipment import Gear
from rules.crusade.content.orders import Order
from rules.crusade.content.weapons import HEAVY_BOLTER
from rules.crusade.loadout import (
    COMMANDER_KINDS,
    MARINE_WEAPONS,
    Loadout,
    equipment_errors,
    gear_of,
    order_errors,
)
from rules.crusade.ranks import equipment_cards, order_cards


class LoadoutForm(EditingForm):
    """A Terminator has no weapon to choose, so he has no field. Hidden orders stay as they are."""

    def __init__(
        self, data: Any, career: Career, chapter: Chapter, current: Loadout, *, orders_hidden: bool
    ) -> None:
        super().__init__(data)
        self.career, self.current, self.orders_hidden = career, current, orders_hidden
        self.equipment_allowed = equipment_cards(career.badges)
        self.orders_allowed = order_cards(career.rank)
        self.gear = {_code(gear): gear for gear in gear_of(chapter)}
        self.order_cards = {order.code: order for order in chapter.orders if not orders_hidden}
        for marine in career.members:
            if not marine.terminator:
                self.fields[f"weapon_{marine.slot}"] = _weapon_field(marine, current)
        self.fields["equipment"] = forms.MultipleChoiceField(
            label=_("Equipment"),
            choices=[(code, gear.label) for code, gear in self.gear.items()],
            initial=[_code(gear) for gear in current.equipment],
            required=False,
        )
        self.fields["orders"] = forms.MultipleChoiceField(
            label=_("Orders"),
            choices=[(code, order.label) for code, order in self.order_cards.items()],
            initial=[order.code for order in current.orders],
            required=False,
        )

    @property
    def weapons(self) -> list[tuple[Marine, forms.BoundField | None]]:
        return [
            (marine, None if marine.terminator else self[f"weapon_{marine.slot}"])
            for marine in self.career.members
        ]

    @property
    def picked_equipment(self) -> tuple[Gear, ...]:
        picked = self["equipment"].value()
        return tuple(gear for code, gear in self.gear.items() if code in picked)

    @property
    def picked_orders(self) -> tuple[Order, ...]:
        picked = self["orders"].value()
        return tuple(order for code, order in self.order_cards.items() if code in picked)

    @property
    def card_errors(self) -> list[str]:
        return [str(error) for name in ("equipment", "orders") for error in self[name].errors]

    def clean(self) -> None:
        for error in equipment_errors(self.picked_equipment, self.career.badges):
            self.add_error("equipment", error)
        for error in order_errors(self.picked_orders, self.career.rank):
            self.add_error("orders", error)

    def loadout(self) -> Loadout:
        data = self.cleaned_data
        orders = self.current.orders if self.orders_hidden else self.picked_orders
        return Loadout(
            commander=data.get("weapon_0", self.current.commander),
            weapons=tuple(
                data.get(f"weapon_{slot}", weapon)
                for slot, weapon in enumerate(self.current.weapons, start=1)
            ),
            equipment=self.picked_equipment,
            orders=orders,
            spare_equipment=self.equipment_allowed - len(self.picked_equipment),
            spare_orders=self.orders_allowed - len(orders),
        )


def _code(gear: Gear) -> str:
    return f"{gear.card}:{gear.weapon}" if gear.weapon else gear.card.code


def _weapon_field(marine: Marine, current: Loadout) -> forms.Field:
    label = f"{marine.name} · {marine.skill.label}" if marine.skill else marine.name
    if marine.commander:
        arms = (_("Pistol and axe"), _("Glove and sword"), HEAVY_BOLTER.label)
        choices = [(kind.code, name) for kind, name in zip(COMMANDER_KINDS, arms, strict=True)]
        return forms.TypedChoiceField(
            label=label, choices=choices, coerce=BUILT_IN.profile, initial=current.commander.code
        )
    return forms.TypedChoiceField(
        label=label,
        choices=[(weapon.code, weapon.label) for weapon in MARINE_WEAPONS],
        coerce=BUILT_IN.weapon,
        initial=current.weapons[marine.slot - 1].code,
    )
