"""Weapons, equipment and orders for a mission, and the line-up that they make."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.crusade.careers.state import Career, Marine
from rules.crusade.content import BUILT_IN, Content, standard
from rules.crusade.content.chapters import Chapter
from rules.crusade.content.equipment import Gear
from rules.crusade.content.orders import Order
from rules.crusade.content.parts import renewed
from rules.crusade.content.profiles import Profile
from rules.crusade.content.weapons import Weapon
from rules.crusade.hands import is_idle, most_equipment, most_orders, ranked_gear
from rules.crusade.kits import Kit, kits_for
from rules.crusade.lineup import COMMANDER, Lineup, Trooper
from rules.crusade.options import Options
from rules.engine.words import gettext as _

Card = TypeVar("Card", Gear, Order)


class SpecialKit(Struct, frozen=True):
    slot: int
    terminator: bool
    """Whether it is for the man in Terminator armour, or for the man without."""
    kit: Kit


class Loadout(Struct, frozen=True, kw_only=True):
    commander: Profile
    weapons: tuple[Weapon, ...]
    """For slots 1 to 4. A Terminator ignores his."""
    special_kits: tuple[SpecialKit, ...] = ()
    """Those that take the place of a standard commander, marine or Terminator."""
    equipment: tuple[Gear, ...] = ()
    orders: tuple[Order, ...] = ()
    spare_equipment: int = 0
    """Cards that the player could have taken and chose to leave."""
    spare_orders: int = 0

    def kit(self, slot: int, terminator: bool) -> Kit:
        for special in self.special_kits:
            if (special.slot, special.terminator) == (slot, terminator):
                return special.kit
        if slot == COMMANDER:
            return Kit.of(standard.ARMOURED_COMMANDER if terminator else self.commander)
        if terminator:
            return Kit.of(standard.ARMOURED_TROOPER)
        return Kit.carrying(self.weapons[slot - 1])

    def with_kit(self, slot: int, kit: Kit) -> "Loadout":
        armoured = kit.kind.terminator
        others = (
            one for one in self.special_kits if (one.slot, one.terminator) != (slot, armoured)
        )
        loadout = replace(self, special_kits=tuple(others))
        if kit.kind in standard.COMMANDERS:
            return replace(loadout, commander=kit.kind)
        if kit.weapon and kit.ordinary and not kit.weapon.own:
            weapons = (*self.weapons[: slot - 1], kit.weapon, *self.weapons[slot:])
            return replace(loadout, weapons=weapons)
        if loadout.kit(slot, armoured) == kit:
            return loadout
        specials = (*loadout.special_kits, SpecialKit(slot, armoured, kit))
        in_order = sorted(specials, key=lambda one: (one.slot, one.terminator))
        return replace(loadout, special_kits=tuple(in_order))


def loadout_for(career: Career, chapter: Chapter, last: Loadout | None = None) -> Loadout:
    """The last loadout, or a sensible one, with the useful cards that rank and badges allow."""
    loadout = last or _default_weapons(chapter)
    kits = [loadout.kit(marine.slot, marine.terminator) for marine in career.members]
    orders = [order for order in loadout.orders if order in chapter.orders]
    orders += [order for order in chapter.orders if order not in orders]
    return replace(
        loadout,
        equipment=_hand(
            ranked_gear(chapter, loadout.equipment, kits),
            loadout.equipment,
            most_equipment(chapter, career.badges),
            loadout.spare_equipment,
        ),
        orders=_hand(
            orders, loadout.orders, most_orders(chapter, career.rank), loadout.spare_orders
        ),
    )


def renewed_loadout(loadout: Loadout, content: Content) -> Loadout:
    """With the content's version of all that it names, and without its ``unfit_kits``."""
    if not any(content):
        return loadout
    kits = ((special, _renewed_kit(special, content)) for special in loadout.special_kits)
    specials = tuple(replace(special, kit=kit) for special, kit in kits if kit)
    return replace(renewed(loadout, Loadout, content), special_kits=specials)


def unfit_kits(loadout: Loadout, content: Content) -> list[SpecialKit]:
    """Those that the content has changed into something that their men cannot take."""
    return [one for one in loadout.special_kits if _renewed_kit(one, content) is None]


def lineup_of(
    career: Career,
    loadout: Loadout,
    *,
    key: str,
    name: str,
    player: str,
    chapter: Chapter,
    options: Options | None = None,
) -> Lineup:
    """The squad's line-up. Skills and Terminator armour count only with the veterans option."""
    veterans = (options or Options()).veterans
    return Lineup(
        key=key,
        name=name,
        player=player,
        chapter=chapter,
        rank=career.rank,
        badges=career.badges,
        troopers=tuple(_trooper(marine, loadout, veterans) for marine in career.members),
        equipment=loadout.equipment,
        orders=loadout.orders,
    )


def carried_by(lineup: Lineup, usual: Loadout) -> Loadout:
    """The kits and cards of a line-up. In other armour, a man would have his usual kit."""
    for trooper in lineup.troopers:
        usual = usual.with_kit(trooper.slot, trooper.kit)
    return replace(usual, equipment=lineup.equipment, orders=lineup.orders)


def warnings(lineup: Lineup) -> tuple[str, ...]:
    """What is irregular or wasted. None of it stops the squad from playing."""
    kits, marines = [trooper.kit for trooper in lineup.troopers], lineup.troopers[1:]
    heavy = Counter(one.weapon for one in marines if one.weapon and one.weapon.heavy)
    found = []
    if heavy.total() == len(marines):
        found.append(_("A regular squad has at least one marine with a bolter."))
    if not heavy and not all(marine.kind.terminator for marine in marines):
        found.append(_("A regular squad has at least one heavy weapon."))
    found += [
        _("A regular squad carries each heavy weapon only once: %(weapon)s.")
        % {"weapon": weapon.label}
        for weapon in sorted(heavy)
        if heavy[weapon] > 1
    ]
    found += [
        _("Nobody in the squad can use this card: %(card)s.") % {"card": gear.label}
        for gear in dict.fromkeys(lineup.equipment)
        if is_idle(gear, kits)
    ]
    return tuple(found)


def _default_weapons(chapter: Chapter) -> Loadout:
    """Its commander is the first of those who can use most of the chapter's cards."""

    def wasted(commander: Profile) -> int:
        return sum(is_idle(Gear(card), [Kit.of(commander)]) for card in chapter.equipment)

    return Loadout(commander=min(standard.COMMANDERS, key=wasted), weapons=standard.WEAPONS)


def _renewed_kit(special: SpecialKit, content: Content) -> Kit | None:
    now = renewed(special.kit, Kit, content)
    commander = special.slot == COMMANDER
    parts = Content.of(each for each in (now.kind, now.weapon) if each and each.own)
    offered = kits_for(BUILT_IN | parts, commander=commander, terminator=special.terminator)
    if special.kit.ordinary and now.weapon:
        now = Kit.carrying(now.weapon)
    elif special.kit == Kit.of(special.kit.kind):
        now = Kit.of(now.kind)
    return now if now in offered else None


def _hand(
    ranked: Sequence[Card], picked: Sequence[Card], most: int, spare: int
) -> tuple[Card, ...]:
    return tuple(ranked[: min(most, max(most - spare, len(picked)))])


def _trooper(marine: Marine, loadout: Loadout, veterans: bool) -> Trooper:
    kit = loadout.kit(marine.slot, marine.terminator and veterans)
    return Trooper(
        slot=marine.slot,
        name=marine.name,
        kind=kit.kind,
        weapon=kit.weapon,
        skill=marine.skill if veterans else None,
        skill_owed=marine.skill_owed and veterans,
    )
