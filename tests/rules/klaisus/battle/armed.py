"""Weapons with rules, and battles in which they are about to be used."""

from rules.klaisus.armies import WeaponType
from rules.klaisus.effects.effect import Effect, Step, Trigger, When
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.rules import Rule
from tests.rules.klaisus.battle.table import gun

SIX_TO_HIT = Trigger(step=Step.HIT, face=6)
SIX_TO_WOUND = Trigger(step=Step.WOUND, face=6)
ONE_TO_HIT = Trigger(step=Step.HIT, face=1, or_less=True)
OVERHEATS = Effect(Kind.BEARER_SLAIN, on=ONE_TO_HIT)


def ruled(*effects, name="Gun", kind=WeaponType.ASSAULT, **profile):
    return gun(name, kind, rule=Rule(effects=effects), **profile)


def blade(*effects, name="Blade", **profile):
    return ruled(*effects, name=name, kind=WeaponType.MELEE, range=0, **profile)


def only(kind, value="", **when):
    return Effect(kind, value, when=When(**when))


def happened(table, kind):
    """The events of that kind in the last command."""
    return [event for event in table.log[-1][2] if isinstance(event, kind)]
