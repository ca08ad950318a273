"""Ways to put home-made effects on Rex: each sort of thing that may carry them."""

from msgspec.structs import replace

from rules.crusade.battle.changes import with_figure, with_squad
from rules.crusade.battle.commands import PlayOrder, UseEquipment
from rules.crusade.content import Content, races
from rules.crusade.content.equipment import Equipment, Gear
from rules.crusade.content.orders import Order
from rules.crusade.content.parts import with_parts
from rules.crusade.content.skills import HeldSkill, Skill
from tests.rules.crusade.battle.table import REX

NAME = "100% <Grit>"
WORDS = {"code": "own-grit", "name": NAME, "text": "Never %(flinches)s."}


def offer(table, declared):
    content: Content = table.state.muster.content | with_parts([declared])
    table.state = replace(table.state, muster=replace(table.state.muster, content=content))


def skill(table, *effects):
    talent = Skill(**WORDS, effects=effects)
    offer(table, talent)
    held = HeldSkill(talent, races.ORK if talent.names_race else None)
    table.state = with_figure(table.state, REX, skill=held)
    return table


def hold(table, card):
    offer(table, card)
    held = (*table.state.squads["red"].equipment, Gear(card))
    table.state = with_squad(table.state, "red", equipment=held)
    return table


def held_card(table, *effects):
    return hold(table, Equipment(**WORDS, effects=effects))


def spent_card(table, *effects):
    card = Equipment(**WORDS, effects=effects, used_once=True)
    return hold(table, card).play(UseEquipment(card))


def hold_order(table, card):
    offer(table, card)
    table.state = with_squad(table.state, "red", orders=(card,))
    return table


def order(table, *effects):
    card = Order(**WORDS, effects=effects)
    return hold_order(table, card).play(PlayOrder(card))
