"""Reads a roster's texts: each once, with the roster's keywords and named rules, within limits."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import NamedTuple, TypeAlias

from rosters.armies.importing import errors
from rosters.armies.importing.keywords import categories_of
from rosters.armies.importing.tree import CUT, MAX_PROSE_LENGTH, Force, Profile, Selection
from rosters.armies.importing.weapons import type_of, weapon_profiles
from rules.klaisus.armies import Keyword, WeaponType
from rules.klaisus.effects.effect import Keywords
from rules.klaisus.effects.limits import rule_faults
from rules.klaisus.effects.reading.context import Context, Source
from rules.klaisus.effects.reading.reader import granted_to, read_rule
from rules.klaisus.effects.reading.words import stems
from rules.klaisus.effects.rules import Reminder, Rule

MAX_KEYWORDS_KNOWN = 500
MAX_RULES_KNOWN = 1000
MAX_TEXT_READ = 60_000
"""Characters. A text that means the same for several units counts once. The rest are reminders."""
Labels: TypeAlias = tuple[str, ...]
"""For ``When.models``. Empty for the whole unit."""


class Names(NamedTuple):
    """What a unit's texts may call its parts. ``Context`` explains each."""

    bearers: Iterable[str] = ()
    weapons: Iterable[str] = ()
    models: Mapping[str, Labels] = {}
    items: Mapping[str, Labels] = {}
    holders: Labels = ()
    weapon_type: WeaponType | None = None
    gear: str = ""


class Library:
    def __init__(self, forces: list[Force], factions: Iterable[str]) -> None:
        categories = (
            name
            for force in forces
            for unit in force.datasheets
            for name in categories_of(unit)
            if not name.startswith("FACTION")
        )
        self.keywords = list(dict.fromkeys((*factions, *categories)))[:MAX_KEYWORDS_KNOWN]
        named = {each.name: each.text for each in _profiles(forces) if each.is_ability}
        self._named = dict(islice(named.items(), MAX_RULES_KNOWN))
        self._squeezed = lru_cache(maxsize=None)(squeezed)
        self._spellings: dict[str, list[str]] = {}
        for keyword in self.keywords:
            self._spellings.setdefault(squeezed(keyword), []).append(keyword)
        for placeholder in [keyword for keyword in self.keywords if keyword.startswith("<")]:
            self.keywords.append(placeholder.strip("<>"))
            self._spellings.setdefault(squeezed(self.keywords[-1]), [placeholder])
        units = [unit for force in forces for unit in force.datasheets]
        heroes = [unit for unit in units if Keyword.CHARACTER in categories_of(unit)]
        self._bolt_weapons = tuple(name for name in _rapid_fire(units) if "bolt" in name.lower())
        self._may_have_bolt_relics = not set(_rapid_fire(heroes)) <= set(self._bolt_weapons)
        self._rules: dict[object, Rule] = {}
        self._grants: dict[str, Keywords] = {}
        self._read = self._kept = 0

    def rule(self, text: str, source: Source, names: Names) -> Rule:
        """A text that was cut short, or that gives more than a rule may hold, is left unread."""
        self._kept += len(text)
        if self._kept > errors.MAX_TEXT_KEPT:
            raise errors.too_much_text()
        if text.endswith(CUT) or len(text) > MAX_PROSE_LENGTH:
            return _unread(text)
        said = self._squeezed(text)
        # "This weapon's X profile" gives only a word of the weapon's name.
        by_a_word = source is Source.WEAPON and "profile" in said
        context = Context(
            source,
            bearers=self._among(names.bearers, said),
            weapons=sorted(names.weapons) if by_a_word else self._among(names.weapons, said),
            models={name: names.models[name] for name in self._among(names.models, said)},
            items={name: names.items[name] for name in self._among(names.items, said)},
            holders=names.holders,
            weapon_type=names.weapon_type,
            gear=names.gear if "unless" in said else "",
            bolt_weapons=self._bolt_weapons,
            may_have_bolt_relics=self._may_have_bolt_relics,
        )
        key = text, repr(context)
        if key not in self._rules:
            named = self._among(self._named, said) if source is Source.WEAPON else []
            rules = {name: self._named[name] for name in named}
            if not self._affords(text, *rules.values()):
                return _unread(text)
            rule = read_rule(text, replace(context, keywords=self.keywords, rules=rules))
            self._rules[key] = _unread(text) if rule_faults(rule) else rule
        return self._rules[key]

    def granted_to(self, text: str) -> Keywords:
        if text not in self._grants:
            opening = text.partition(". ")[0]
            context = Context(Source.ABILITY, keywords=self.keywords)
            self._grants[text] = granted_to(opening, context) if self._affords(opening) else ()
        return self._grants[text]

    def spellings(self, keyword: str) -> list[str]:
        """The roster's own, which may be singular for one unit and plural for another."""
        return self._spellings.get(self._squeezed(keyword), [keyword])

    def _among(self, names: Iterable[str], said: str) -> list[str]:
        """Those that the text may mention. Units that agree on these share one reading."""
        return sorted({name for name in names if self._squeezed(name) in said})

    def _affords(self, *texts: str) -> bool:
        self._read += sum(map(len, texts))
        return not self.is_exhausted

    @property
    def is_exhausted(self) -> bool:
        return self._read > MAX_TEXT_READ


def squeezed(name: str) -> str:
    """What names are compared by: neither case, spaces nor plurals count."""
    return "".join(stems(name))


def _unread(text: str) -> Rule:
    if len(text) > MAX_PROSE_LENGTH:
        text = text[: MAX_PROSE_LENGTH - len(CUT)] + CUT
    return Rule(text=text, reminders=(Reminder(text),))


def _rapid_fire(units: list[Selection]) -> list[str]:
    profiles = (each for unit in units for part in unit.walk() for each in weapon_profiles(part))
    return sorted({each.name for each in profiles if type_of(each) is WeaponType.RAPID_FIRE})


def _profiles(forces: list[Force]) -> Iterable[Profile]:
    for force in forces:
        yield from force.rules
        for selection in force.selections:
            for part in selection.walk():
                yield from part.profiles
