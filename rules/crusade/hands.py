"""A squad's hand of equipment and order cards: what it may hold, and what would be wasted."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rules.crusade.content import BUILT_IN, Content
from rules.crusade.content.chapters import Chapter
from rules.crusade.content.equipment import Gear
from rules.crusade.content.orders import Order
from rules.crusade.content.weapons import Weapon
from rules.crusade.fighters import Fighter
from rules.crusade.kits import Kit, kits_for
from rules.crusade.ranks import equipment_cards, order_cards
from rules.engine.words import gettext as _
from rules.engine.words import ngettext


def gear_of(chapter: Chapter, content: Content = BUILT_IN) -> tuple[Gear, ...]:
    """Every way to take one of the chapter's equipment cards, for marines armed from the content.

    A card that names a weapon is listed once for each weapon, and any other once for each copy.
    """
    kits = (kits_for(content, commander=False, terminator=each) for each in (False, True))
    types = _targeter_types(kit for some in kits for kit in some)
    return tuple(
        gear
        for card, copies in Counter(chapter.equipment).items()
        for gear in (
            [Gear(card, one) for one in types] if card.names_weapon else [Gear(card)] * copies
        )
    )


def most_equipment(chapter: Chapter, badges: int) -> int:
    return min(equipment_cards(badges), len(chapter.equipment))


def most_orders(chapter: Chapter, rank: int) -> int:
    return min(order_cards(rank), len(chapter.orders))


def ranked_gear(chapter: Chapter, picked: Sequence[Gear], kits: Sequence[Kit]) -> list[Gear]:
    """The picked cards that the chapter has, then the rest of those that the squad can use."""
    carried = _targeter_types(kits[1:])
    types = [weapon for weapon in dict.fromkeys((*BUILT_IN.weapons, *carried)) if weapon in carried]
    useful = (
        gear
        for card in chapter.equipment
        for gear in ([Gear(card, one) for one in types] if card.names_weapon else [Gear(card)])
        if not is_idle(gear, kits)
    )
    left, ranked = Counter(chapter.equipment), []
    for gear in (*picked, *useful):
        if left[gear.card] and not (gear.weapon and gear in ranked):
            left[gear.card] -= 1
            ranked.append(gear)
    return ranked


def equipment_errors(chapter: Chapter, equipment: tuple[Gear, ...], badges: int) -> list[str]:
    errors = []
    if len(equipment) > (allowed := equipment_cards(badges)):
        text = _("Your badges allow %(allowed)d equipment cards, and you picked %(count)d.")
        errors.append(text % {"allowed": allowed, "count": len(equipment)})
    for card in Counter(gear.card for gear in equipment) - Counter(chapter.equipment):
        text = _("%(card)s: the chapter has only %(count)d.")
        errors.append(text % {"card": card.label, "count": chapter.equipment.count(card)})
    return errors


def order_errors(orders: tuple[Order, ...], rank: int) -> list[str]:
    if len(orders) <= (allowed := order_cards(rank)):
        return []
    text = ngettext(
        "Your rank allows %(allowed)d order card, and you picked %(count)d.",
        "Your rank allows %(allowed)d order cards, and you picked %(count)d.",
        allowed,
    )
    return [text % {"allowed": allowed, "count": len(orders)}]


def is_idle(gear: Gear, kits: Sequence[Kit]) -> bool:
    """Whether the card does nothing for a squad with these kits."""
    return not any(Fighter(kit.kind, kit.weapon).gains_from(gear) for kit in kits)


def _targeter_types(kits: Iterable[Kit]) -> list[Weapon]:
    return list(dict.fromkeys(kit.weapon.targeter_type for kit in kits if kit.weapon))
