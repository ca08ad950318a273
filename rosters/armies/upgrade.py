"""Turns what an army held before it had rules into rules: notes, automatic hits and modifiers."""

from typing import Any

from msgspec import convert, to_builtins
from msgspec.structs import replace

from rosters.armies.rules.places import Sort
from rosters.armies.rules.rewording import context_of, reminding, sentences_of
from rules.klaisus.armies import Army, Unit, Weapon
from rules.klaisus.effects.effect import Effect, When
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.limits import rule_faults
from rules.klaisus.effects.reading.context import Context
from rules.klaisus.effects.reading.reader import read_rule
from rules.klaisus.effects.rules import Reminder, Rule
from rules.klaisus.effects.selection import weapon_effects

CUT = "…"
"""How the importer ended the notes that it shortened."""


def upgraded_army(data: dict[str, Any]) -> dict[str, Any]:
    """From and to what the database stores, which may lack the army's name."""
    army = convert({"name": "", **data}, Army)
    units = tuple(_unit(army, unit) for unit in army.units)
    sentries = army.sentries and _unit(army, army.sentries)
    upgraded: dict[str, Any] = to_builtins(replace(army, units=units, sentries=sentries))
    if "name" not in data:
        del upgraded["name"]
    return upgraded


def _unit(army: Army, unit: Unit) -> Unit:
    models = tuple(
        replace(model, weapons=tuple(_weapon(army, unit, weapon) for weapon in model.weapons))
        for model in unit.models
    )
    abilities = unit.abilities
    if notes := unit.notes.strip():
        # The importer listed the abilities' names here. Only a player wrote sentences.
        context = context_of(army, Sort.ABILITY, unit)
        rule = _read(notes, context) if notes.endswith(".") else _unread(notes)
        abilities += (replace(rule, name=unit.name),)
    return replace(unit, models=models, abilities=abilities, notes="")


def _weapon(army: Army, unit: Unit, weapon: Weapon) -> Weapon:
    if weapon.rule or not (weapon.notes or weapon.auto_hit or weapon.hit_modifier):
        return weapon
    context = context_of(army, Sort.WEAPON, unit, weapon)
    rule = _read(weapon.notes.strip(), context)
    if weapon.hit_modifier and any(_may_be(weapon.hit_modifier, one) for one in rule.effects):
        rule = _unread(rule.text)
    effects = tuple(named.effect for named in weapon_effects(replace(weapon, rule=rule)))
    rule = replace(rule, effects=effects)
    return replace(weapon, rule=rule, auto_hit=False, hit_modifier=0, notes="")


def _may_be(modifier: int, effect: Effect) -> bool:
    """Whether a player may have typed that modifier to stand for an effect that differs from it."""
    if effect.kind is Kind.HIT_MODIFIER:
        return (int(effect.value), effect.when) != (modifier, When())
    return effect.kind is Kind.BOTH_PROFILES


def _read(notes: str, context: Context) -> Rule:
    """The grammar reads no sentence that holds the mark. After a whole one, it is set apart."""
    rule = read_rule(notes.replace(f".{CUT}", f". {CUT}"), context)
    if notes.endswith(f".{CUT}"):
        rule = replace(rule, reminders=(*rule.reminders, Reminder(CUT)))
    return _unread(notes) if rule_faults(rule) else rule


def _unread(notes: str) -> Rule:
    rule = Rule(text=notes)
    return reminding(rule, sentences_of(rule))
