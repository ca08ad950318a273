"""Reading a text that a player types, without undoing what they made of the one before it."""

from collections.abc import Collection

from msgspec.structs import replace

from rosters.armies.rules.bindings import bearers_of, for_models, twins
from rosters.armies.rules.places import Sort, units_by_holder
from rules.klaisus.armies import Army, Unit, Weapon
from rules.klaisus.effects.effect import Effect
from rules.klaisus.effects.reading.context import Context, Source
from rules.klaisus.effects.reading.reader import read_rule
from rules.klaisus.effects.reading.unread import phase_named
from rules.klaisus.effects.reading.words import sentences, words
from rules.klaisus.effects.rules import Reminder, Rule

_SOURCES = {Sort.WEAPON: Source.WEAPON, Sort.POWER: Source.POWER}


def context_of(army: Army, sort: Sort, unit: Unit | None, weapon: Weapon | None = None) -> Context:
    """The names and keywords that a text of that unit or weapon may use."""
    units = units_by_holder(army).values()
    models = unit.models if unit else ()
    kinds = {model.name for model in models}
    weapons = [weapon] if weapon else [w for model in models for w in model.weapons]
    return Context(
        source=_SOURCES.get(sort, Source.ABILITY),
        bearers={*([unit.name] if unit else ()), *(kinds if len(kinds) == 1 else ())},
        models={name: (name,) for name in kinds if unit and name != unit.name and len(kinds) > 1},
        weapon_type=weapon.type if weapon else None,
        weapons={name for one in weapons for name in (one.name, one.profile_of) if name},
        keywords={word for one in units for word in (*one.keywords, *one.factions)},
    )


def reworded(rule: Rule, text: str, context: Context) -> Rule:
    """The rule with another text. The player's changes to the reading of the old one stay."""
    if text.split() == rule.text.split():
        return rule
    old, new = read_rule(rule.text, context), read_rule(text, context)
    read: list[Effect] = []
    for effect in new.effects:
        if effect in old.effects:
            read += twins(effect, rule.effects)
        else:
            read.append(for_models(effect, effect.when.models or bearers_of(rule)))
    own = [one for one in rule.effects if not twins(one, old.effects)]
    effects = tuple(dict.fromkeys([*read, *own]))
    phase = new.phase if rule.phase == old.phase else rule.phase
    was, read_as = reminded(rule), reminded(old)
    left = (reminded(new) - (read_as - was)) | (was - read_as)
    return reminding(replace(rule, text=text, effects=effects, reminders=(), phase=phase), left)


def following_rename(unit: Unit, old: str, new: str) -> Unit:
    """Effects that were only for the models of one name are for them under their new one."""

    def follow(effect: Effect) -> Effect:
        names = effect.when.models
        if old == new or old.casefold() not in map(str.casefold, names):
            return effect
        if all(model.name != old for model in unit.models):
            names = tuple(name for name in names if name.casefold() != old.casefold())
        return for_models(effect, (*names, new))

    abilities = (replace(one, effects=tuple(map(follow, one.effects))) for one in unit.abilities)
    return replace(unit, abilities=tuple(abilities))


def reminded(rule: Rule) -> set[str]:
    return set(_reminded(rule))


def sentences_of(rule: Rule) -> list[str]:
    """Its own, then the reminders that came from a rule that it names."""
    return list(dict.fromkeys([*sentences(rule.text), *_reminded(rule)]))


def _reminded(rule: Rule) -> list[str]:
    """A text that the importer left unread is one reminder, of any number of sentences."""
    return [text for one in rule.reminders for text in sentences(one.text) or [one.text]]


def reminding(rule: Rule, left: Collection[str]) -> Rule:
    """The rule with those of its sentences as its reminders."""
    known = {reminder.text: reminder for reminder in rule.reminders}
    reminders = (
        known.get(text) or Reminder(text, phase_named(words(text)))
        for text in sentences_of(rule)
        if text in left
    )
    return replace(rule, reminders=tuple(reminders))
