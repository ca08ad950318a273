"""Weapons, equipment and orders for the next mission."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from msgspec.structs import replace

from rosters.editing import EditingForm
from rules.crusade.careers.state import Career, Marine
from rules.crusade.content import Content
from rules.crusade.content.chapters import Chapter
from rules.crusade.content.equipment import Gear
from rules.crusade.content.orders import Order
from rules.crusade.hands import equipment_errors, gear_of, most_equipment, most_orders, order_errors
from rules.crusade.kits import Kit, kits_for
from rules.crusade.loadout import Loadout


class LoadoutForm(EditingForm):
    """A man with only one kit on offer has no field. Hidden orders stay as they are."""

    def __init__(
        self,
        data: Any,
        career: Career,
        chapter: Chapter,
        current: Loadout,
        content: Content,
        *,
        orders_hidden: bool,
    ) -> None:
        super().__init__(data)
        self.career, self.chapter, self.current = career, chapter, current
        self.orders_hidden = orders_hidden
        self.equipment_allowed = most_equipment(chapter, career.badges)
        self.orders_allowed = most_orders(chapter, career.rank)
        self.gear = _by_code(gear_of(chapter, content)) | _by_code(current.equipment)
        self.order_cards = {order.code: order for order in chapter.orders if not orders_hidden}
        self.kits: dict[int, dict[str, Kit]] = {}
        for marine in career.members:
            self._add_kits(marine, content)
        self.fields["equipment"] = forms.MultipleChoiceField(
            label=_("Equipment"),
            choices=[(code, gear.label) for code, gear in self.gear.items()],
            initial=list(_by_code(current.equipment)),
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
        names = ((marine, f"weapon_{marine.slot}") for marine in self.career.members)
        return [(marine, self[name] if name in self.fields else None) for marine, name in names]

    @property
    def kits_to_compare(self) -> list[Kit]:
        """One for each profile on offer, and one for each weapon of the group's own."""
        choices = (kits.values() for kits in self.kits.values() if len(kits) > 1)
        return [
            kit
            for kit in dict.fromkeys(kit for kits in choices for kit in kits)
            if kit == Kit.of(kit.kind) or (kit.ordinary and kit.weapon and kit.weapon.own)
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
        for error in equipment_errors(self.chapter, self.picked_equipment, self.career.badges):
            self.add_error("equipment", error)
        for error in order_errors(self.picked_orders, self.career.rank):
            self.add_error("orders", error)

    def loadout(self) -> Loadout:
        loadout = self.current
        for slot, kits in self.kits.items():
            if code := self.cleaned_data.get(f"weapon_{slot}"):
                loadout = loadout.with_kit(slot, kits[code])
        orders = self.current.orders if self.orders_hidden else self.picked_orders
        return replace(
            loadout,
            equipment=self.picked_equipment,
            orders=orders,
            spare_equipment=self.equipment_allowed - len(self.picked_equipment),
            spare_orders=self.orders_allowed - len(orders),
        )

    def _add_kits(self, marine: Marine, content: Content) -> None:
        worn = self.current.kit(marine.slot, marine.terminator)
        offered = kits_for(content, commander=marine.commander, terminator=marine.terminator)
        kits = self.kits[marine.slot] = {kit.code: kit for kit in (*offered, worn)}
        if len(kits) > 1:
            self.fields[f"weapon_{marine.slot}"] = forms.ChoiceField(
                label=f"{marine.name} · {marine.skill.label}" if marine.skill else marine.name,
                choices=[(code, kit.label) for code, kit in kits.items()],
                initial=worn.code,
            )


def _by_code(cards: Iterable[Gear]) -> dict[str, Gear]:
    """The code of a second copy of a card ends with its number."""
    found: dict[str, Gear] = {}
    for gear, copies in Counter(cards).items():
        code = f"{gear.card}:{gear.weapon}" if gear.weapon else gear.card.code
        found |= {code: gear} | {f"{code}/{number}": gear for number in range(2, copies + 1)}
    return found
