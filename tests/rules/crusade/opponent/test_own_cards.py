"""The opponent judges a home-made card by its effects."""

from rules.crusade.battle.commands import Fight, PlayOrder, UseEquipment
from rules.crusade.content import effects as fx
from rules.crusade.content.equipment import Equipment
from rules.crusade.content.orders import Order
from tests.rules.crusade.battle import carriers
from tests.rules.crusade.battle.carriers import WORDS
from tests.rules.crusade.battle.table import BOR, CAL, REX, SERGEANT
from tests.rules.crusade.opponent.skirmish import Skirmish, of_type


def besieged():
    skirmish = Skirmish({REX: (4, 0), BOR: (4, 2), CAL: (4, 4)})
    return skirmish.alien("android", (5, 0)).alien("android", (5, 2)).alien("android", (5, 4))


def test_a_card_that_helps_the_squads_attacks_is_spent_only_near_the_enemy():
    card = Equipment(**WORDS, effects=(fx.ExtraMeleeDice(red=2, white=2),), used_once=True)
    assert carriers.hold(besieged(), card).wish() == UseEquipment(card)
    assert UseEquipment(card) not in carriers.hold(Skirmish({REX: (4, 0)}), card).turn()


def test_an_order_that_helps_the_squads_attacks_is_played():
    order = Order(**WORDS, effects=(fx.ExtraMeleeDice(red=2, white=2), fx.AllowsTurn(fights=2)))
    assert carriers.hold_order(besieged(), order).wish() == PlayOrder(order)


def test_a_card_is_spent_on_a_hard_fight():
    card = Equipment(
        **WORDS, effects=(fx.ExtraMeleeDice(2, 2, attacking_only=True),), used_once=True
    )
    skirmish = Skirmish({SERGEANT: (4, 1)}, sergeant="sergeant-glove-sword").alien(
        "dreadnought", (5, 1)
    )
    assert [each.card for each in of_type(Fight, carriers.hold(skirmish, card).turn())] == [card]


def test_a_scanner_that_is_used_once_waits_for_a_blip():
    card = Equipment(**WORDS, effects=(fx.ScansBlips(1),), used_once=True)
    skirmish = carriers.hold(Skirmish({REX: (4, 0)}), card)
    assert skirmish.wish() != UseEquipment(card)
    assert skirmish.blip("ork", (12, 4)).wish() == UseEquipment(card)
