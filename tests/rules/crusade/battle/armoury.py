"""Weapons of a group's own, handed to the figures of a scripted battle."""

from msgspec.structs import replace

from rules.crusade.battle.changes import with_figure
from rules.crusade.content import Content
from rules.crusade.content.weapons import Weapon
from rules.crusade.dice import pool


def gun(red=0, white=0, **traits):
    return Weapon(code="own-gun", name="100% gun", dice=pool(red, white), **traits)


def armed(table, weapon, *figures, besides=()):
    """The battle may use the weapon, and these figures carry it."""
    state = replace(table.state, muster=replace(table.state.muster, content=Content.of([weapon])))
    for figure in figures:
        state = with_figure(state, figure, weapons=(weapon, *besides))
    table.state = state
    return table
