"""The cards that change what a squad holds, or knows."""

from rules.crusade.battle import events as ev
from rules.crusade.battle.board.positions import marines
from rules.crusade.battle.checks import Act
from rules.crusade.battle.deck.targeting import (
    NoTargetError,
    choose,
    name_figure,
    name_squad,
    squads,
)
from rules.crusade.battle.geometry import Referee
from rules.crusade.battle.goals.progress import lacks_secondary, names_secondary
from rules.crusade.battle.state import BattleState
from rules.crusade.battle.wounds import heavy_weapons
from rules.crusade.content.event_weapons import SPARE
from rules.crusade.content.orders import Order
from rules.crusade.event_cards import EventCard
from rules.engine.questions import Option
from rules.engine.words import gettext as _


def out_of_ammo(act: Act, card: EventCard) -> None:
    marine = name_figure(act, card, [each for each in marines(act.state) if heavy_weapons(each)])
    act.emit(ev.WeaponLost(marine.id, heavy_weapons(marine)[0], SPARE))


def equipment_malfunction(act: Act, card: EventCard) -> None:
    state = act.state
    side = name_squad(act, card, [side for side in squads(state) if state.squads[side].equipment])
    held = {
        f"{gear.card}:{gear.weapon}" if gear.weapon else gear.card.code: gear
        for gear in state.squads[side].equipment
    }
    options = [Option(value, gear.label, gear.description) for value, gear in held.items()]
    prompt = _("Which card does %(squad)s lose?") % {"squad": state.side_label(side)}
    act.emit(ev.EquipmentLost(side, held[choose(act, card, "equipment", prompt, options)]))


def new_orders(act: Act, card: EventCard) -> None:
    _take_order(act, card, name_squad(act, card, _short_of_orders(act.state)))


def battle_plan(act: Act, card: EventCard) -> None:
    sides = _short_of_orders(act.state)
    if not sides:
        raise NoTargetError
    for side in sides:
        _take_order(act, card, side)


def mothership_communication(act: Act, card: EventCard) -> None:
    if act.state.secondary_announced or lacks_secondary(act.state):
        raise NoTargetError
    if not names_secondary(act.state) and not Referee(act).has_secondary():
        raise NoTargetError
    act.emit(ev.SecondaryAnnounced())


def _short_of_orders(state: BattleState) -> list[str]:
    return [side for side in squads(state) if _orders_to_take(state, side)]


def _orders_to_take(state: BattleState, side: str) -> list[Order]:
    held = state.squads[side].orders
    return [order for order in state.lineup(side).chapter.orders if order not in held]


def _take_order(act: Act, card: EventCard, side: str) -> None:
    orders = _orders_to_take(act.state, side)
    options = [Option(order.code, order.label, order.description) for order in orders]
    prompt = _("Which order card does %(squad)s take?") % {"squad": act.state.side_label(side)}
    order = choose(act, card, f"order:{side}", prompt, options, player=side, secret=True)
    act.emit(ev.OrderGained(side, next(each for each in orders if each.code == order)))
