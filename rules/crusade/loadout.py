"""Weapons, equipment and orders for a mission, and the line-up that they make."""

from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.crusade.careers.state import Career, Marine
from rules.crusade.content import BUILT_IN
from rules.crusade.content.chapters import Chapter
from rules.crusade.content.equipment import COMBI_WEAPON, TARGETER, Gear
from rules.crusade.content.orders import Order
from rules.crusade.content.profiles import (
    HEAVY_MARINE,
    MARINE,
    SERGEANT_GLOVE_SWORD,
    SERGEANT_HEAVY_BOLTER,
    SERGEANT_PISTOL_AXE,
    TERMINATOR,
    TERMINATOR_SERGEANT,
    Profile,
)
from rules.crusade.content.weapons import (
    ASSAULT_CANNON,
    BOLTER,
    MISSILE_LAUNCHER,
    STORM_BOLTER,
    Weapon,
)
from rules.crusade.fighters import Fighter
from rules.crusade.lineup import Lineup, Trooper
from rules.crusade.options import Options
from rules.crusade.ranks import equipment_cards, order_cards
from rules.engine.words import gettext as _
from rules.engine.words import ngettext

COMMANDER_KINDS = (SERGEANT_PISTOL_AXE, SERGEANT_GLOVE_SWORD, SERGEANT_HEAVY_BOLTER)
MARINE_WEAPONS = (BOLTER, *BUILT_IN.heavy_weapons)
DEFAULT_WEAPONS = (BOLTER, BOLTER, MISSILE_LAUNCHER, ASSAULT_CANNON)
"""The same for every squad, so that no marine's weapon depends on his comrades' careers."""
MAX_TARGETERS = 2

Card = TypeVar("Card", Gear, Order)


class Loadout(Struct, frozen=True, kw_only=True):
    commander: Profile
    weapons: tuple[Weapon, ...]
    """For slots 1 to 4. A Terminator ignores his."""
    equipment: tuple[Gear, ...] = ()
    orders: tuple[Order, ...] = ()
    spare_equipment: int = 0
    """Cards that the player could have taken and chose to leave."""
    spare_orders: int = 0


def gear_of(chapter: Chapter) -> tuple[Gear, ...]:
    """Every way to take one of the chapter's equipment cards."""
    others = (Gear(card) for card in chapter.equipment if card is not TARGETER)
    return (*(Gear(TARGETER, weapon) for weapon in MARINE_WEAPONS), *others)


def loadout_for(career: Career, chapter: Chapter, last: Loadout | None = None) -> Loadout:
    """The last loadout, or a sensible one, with the useful cards that rank and badges allow."""
    loadout = last or _default_weapons(chapter)
    troopers = _troopers(career, loadout, Options())
    deck = gear_of(chapter)
    equipment = [gear for gear in loadout.equipment if gear in deck]
    for gear in deck:
        useful = gear not in equipment and not _is_idle(gear, troopers)
        if useful and _targeters((*equipment, gear)) <= MAX_TARGETERS:
            equipment.append(gear)
    orders = [order for order in loadout.orders if order in chapter.orders]
    orders += [order for order in chapter.orders if order not in orders]
    return replace(
        loadout,
        equipment=_hand(
            equipment, loadout.equipment, equipment_cards(career.badges), loadout.spare_equipment
        ),
        orders=_hand(orders, loadout.orders, order_cards(career.rank), loadout.spare_orders),
    )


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
    return Lineup(
        key=key,
        name=name,
        player=player,
        chapter=chapter,
        rank=career.rank,
        badges=career.badges,
        troopers=_troopers(career, loadout, options or Options()),
        equipment=loadout.equipment,
        orders=loadout.orders,
    )


def carried_by(lineup: Lineup, usual: Loadout) -> Loadout:
    """The weapons and cards of a line-up. A Terminator is given the weapon that is his usual."""
    commander, *marines = lineup.troopers
    return replace(
        usual,
        commander=commander.kind if commander.kind in COMMANDER_KINDS else usual.commander,
        weapons=tuple(
            marine.weapon if marine.weapon in MARINE_WEAPONS else weapon
            for marine, weapon in zip(marines, usual.weapons, strict=True)
        ),
        equipment=lineup.equipment,
        orders=lineup.orders,
    )


def equipment_errors(equipment: tuple[Gear, ...], badges: int) -> list[str]:
    errors = []
    if len(equipment) > (allowed := equipment_cards(badges)):
        text = _("Your badges allow %(allowed)d equipment cards, and you picked %(count)d.")
        errors.append(text % {"allowed": allowed, "count": len(equipment)})
    if _targeters(equipment) > MAX_TARGETERS:
        errors.append(_("A chapter has only two Targeters."))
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


def warnings(lineup: Lineup) -> tuple[str, ...]:
    """What is irregular or wasted. None of it stops the squad from playing."""
    marines = lineup.troopers[1:]
    weapons = [marine.weapon for marine in marines]
    found = []
    if BOLTER not in weapons and STORM_BOLTER not in weapons:
        found.append(_("A regular squad has at least one marine with a bolter."))
    all_terminators = all(marine.kind.terminator for marine in marines)
    if not all_terminators and not any(weapon in BUILT_IN.heavy_weapons for weapon in weapons):
        found.append(_("A regular squad has at least one heavy weapon."))
    found += [
        _("A regular squad carries each heavy weapon only once: %(weapon)s.")
        % {"weapon": weapon.label}
        for weapon in BUILT_IN.heavy_weapons
        if weapons.count(weapon) > 1
    ]
    found += [
        _("Nobody in the squad can use this card: %(card)s.") % {"card": gear.label}
        for gear in lineup.equipment
        if _is_idle(gear, lineup.troopers)
    ]
    return tuple(found)


def _default_weapons(chapter: Chapter) -> Loadout:
    has_combi_weapon = COMBI_WEAPON in chapter.equipment
    commander = SERGEANT_HEAVY_BOLTER if has_combi_weapon else SERGEANT_PISTOL_AXE
    return Loadout(commander=commander, weapons=DEFAULT_WEAPONS)


def _hand(
    ranked: list[Card], picked: tuple[Card, ...], allowed: int, spare: int
) -> tuple[Card, ...]:
    return tuple(ranked[: min(allowed, max(allowed - spare, len(picked)))])


def _troopers(career: Career, loadout: Loadout, options: Options) -> tuple[Trooper, ...]:
    return tuple(_trooper(marine, loadout, options.veterans) for marine in career.members)


def _trooper(marine: Marine, loadout: Loadout, veterans: bool) -> Trooper:
    weapon: Weapon | None
    if marine.terminator and veterans:
        kind = TERMINATOR_SERGEANT if marine.commander else TERMINATOR
        weapon = kind.gun
    elif marine.commander:
        kind, weapon = loadout.commander, loadout.commander.gun
    else:
        weapon = loadout.weapons[marine.slot - 1]
        kind = HEAVY_MARINE if weapon.heavy else MARINE
    return Trooper(
        slot=marine.slot,
        name=marine.name,
        kind=kind,
        weapon=weapon,
        skill=marine.skill if veterans else None,
        skill_owed=marine.skill_owed and veterans,
    )


def _targeters(equipment: tuple[Gear, ...]) -> int:
    return sum(gear.card is TARGETER for gear in equipment)


def _is_idle(gear: Gear, troopers: tuple[Trooper, ...]) -> bool:
    return not any(Fighter(each.kind, each.weapon).gains_from(gear) for each in troopers)
