"""Units with abilities, and what a log says of them."""

from msgspec.structs import replace

from rules.klaisus.battle.game import KLAISUS
from rules.klaisus.battle.in_force import in_force
from rules.klaisus.effects.effect import Effect, Reach, Whom
from rules.klaisus.effects.rules import Rule
from tests.rules.klaisus.battle.table import squad


def gifted(unit, *effects, name="Gift", phase=None):
    rule = Rule(name=name, effects=effects, phase=phase)
    return replace(unit, abilities=(*unit.abilities, rule))


def aura(kind, value="", inches=6, **reach):
    return Effect(kind, value, to=Reach(whom=Whom.AURA, inches=inches, **reach))


def leader(*effects, name="Banner", phase=None, **profile):
    return gifted(squad(1, **profile), *effects, name=name, phase=phase)


def names_on(table, unit, model=None):
    state = table.state
    found = in_force(state, state.units[unit], model and state.model(model))
    return [one.name for one in found]


def told(table):
    """The lines of the last command."""
    lines = (KLAISUS.narrate(table.state, event) for event in table.log[-1][2])
    return [line.text for line in lines if line]
