"""Reads a unit's weapon rules, abilities and psychic powers."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence, Sized

from msgspec.structs import asdict, replace

from rosters.armies.importing import errors
from rosters.armies.importing.crew import Crew
from rosters.armies.importing.factions import Factions
from rosters.armies.importing.figures import Figure
from rosters.armies.importing.library import Library, Names, squeezed
from rosters.armies.importing.notices import Notice
from rosters.armies.importing.stat_lines import bare_name, highest
from rosters.armies.importing.tree import Profile, Selection
from rosters.armies.importing.values import Reading
from rosters.armies.importing.weapons import is_for_weapons, shared_rules, weapon_profiles
from rules.klaisus.armies import Model, Weapon
from rules.klaisus.effects.effect import Effect, Keywords
from rules.klaisus.effects.limits import MAX_RULES, POWER_RANGES, WARP_CHARGES, rule_faults
from rules.klaisus.effects.reading.context import Source
from rules.klaisus.effects.rules import Power, Reminder, Rule

SMITE = "Smite"
_SHORTEST_REMARK = 40
"""A Psyker profile's last column is a rule if it is this long, and otherwise only points to one."""


def is_smite(name: str) -> bool:
    """Whether a power is the core rules' own, or a variant such as "Smite (Lesser)"."""
    return bool(re.fullmatch(r"(?i)[\d. ]*smite\*?(?: ?[(\[:-].*)?", name))


class UnitReader:
    def __init__(self, crew: Crew, factions: Factions, library: Library) -> None:
        self.crew, self.factions, self.library = crew, factions, library

    def armed(self, model: Model, figure: Figure) -> Model:
        """With its weapons' rules read."""
        gear = "".join(squeezed(part.name) for part in figure.parts)
        return replace(model, weapons=tuple(self._weapon(one, gear) for one in model.weapons))

    def abilities(self) -> tuple[Rule, ...]:
        """A model has one ability of a name. A Smite that is not the core one is among them."""
        holders: dict[tuple[str, str, Source], list[Selection]] = defaultdict(list)
        parts = list(self.crew.unit.walk())
        of_weapons = " ".join(
            {each.text.lower() for part in parts for each in weapon_profiles(part)}
        )
        for part in parts:
            for name, text, source in _texts(part, of_weapons):
                holders[name, text, source].append(part)
        _check_count(holders)
        served: dict[str, set[Figure]] = defaultdict(set)
        found = []
        for (name, text, source), places in holders.items():
            owners = set().union(*map(self.crew.owners, places))
            if not owners <= served[squeezed(name)]:
                served[squeezed(name)] |= owners
                rule = self._rule(name, text, source, self.crew.names(name, places))
                if source is Source.ABILITY or rule.effects or rule.reminders:
                    found.append(rule)
        return tuple(found)

    def granted(self, shared: Sequence[Profile], own: Sequence[Rule]) -> tuple[Rule, ...]:
        """Those of its detachment's rules that concern it."""
        known = {squeezed(rule.name) for rule in own}
        found = tuple(
            self._rule(each.name, each.text, Source.ABILITY, Names())
            for each in shared
            if squeezed(each.name) not in known
            and all(map(self.crew.has, self._spelled(self.library.granted_to(each.text))))
        )
        _check_count([*own, *found])
        return found

    def powers(self, notices: list[Notice]) -> tuple[Power, ...]:
        profiles = {
            each.name: each
            for part in self.crew.unit.walk()
            for each in part.of_kind("psychic power")
            if not is_smite(each.name)
        }
        _check_count(profiles)
        return tuple(self._power(each, notices) for each in profiles.values())

    def _power(self, profile: Profile, notices: list[Notice]) -> Power:
        names = self.crew.names(profile.name, [self.crew.unit])
        rule = self._rule(profile.name, profile.text, Source.POWER, names)
        if not profile.text:
            rule = replace(rule, reminders=(Reminder(profile.name),))
        worded = re.search(r"(?i)warp charge (?:value )?of (\d+)", profile.text)
        charge = profile.values.get("warp charge") or (worded[1] if worded else "")
        return Power(
            **asdict(rule),
            warp_charge=Reading(notices, profile.name).number(
                "warp_charge", charge, 5, least=WARP_CHARGES[0], most=WARP_CHARGES[-1]
            ),
            range=min(highest(profile.values.get("range", "")), POWER_RANGES[-1]),
        )

    def _weapon(self, weapon: Weapon, gear: str) -> Weapon:
        if not weapon.rule:
            return weapon
        own = filter(None, (weapon.name, bare_name(weapon.name), weapon.profile_of))
        names = Names(
            bearers=self.crew.bearer_names, weapons=list(own), weapon_type=weapon.type, gear=gear
        )
        return replace(weapon, rule=self.library.rule(weapon.rule.text, Source.WEAPON, names))

    def _rule(self, name: str, text: str, source: Source, names: Names) -> Rule:
        rule = self.library.rule(text, source, names)
        rule = replace(rule, name=name, effects=tuple(map(self._bound, rule.effects)))
        return (
            Rule(name=name, text=text, reminders=(Reminder(text),)) if rule_faults(rule) else rule
        )

    def _bound(self, effect: Effect) -> Effect:
        """With keywords as this roster's units have them."""
        to = effect.to
        if to and not to.enemy:
            to = replace(to, keywords=self._spelled(to.keywords))
        when = replace(effect.when, has=self._spelled(effect.when.has))
        effect = replace(effect, to=to, when=when)
        return effect if to else self.crew.bound(effect)

    def _spelled(self, keywords: Keywords) -> Keywords:
        chosen = self.factions.chosen
        return tuple(
            tuple(
                dict.fromkeys(
                    spelling
                    for keyword in group
                    for usual in self.library.spellings(keyword)
                    for spelling in self.library.spellings(chosen.get(usual, usual))
                )
            )
            for group in keywords
        )


def _texts(part: Selection, of_weapons: str) -> Iterator[tuple[str, str, Source]]:
    """The name, the wording and the source of each ability that is written on it.

    One that the texts ``of_weapons`` name, and that is worded as theirs, belongs to those weapons.
    """
    shared = shared_rules(part)
    for profile in part.profiles:
        if profile.is_ability and profile not in shared:
            if not (profile.name.lower() in of_weapons and is_for_weapons(profile)):
                yield profile.name, profile.text, Source.ABILITY
        elif profile.kind == "psychic power" and is_smite(profile.name):
            yield profile.name, profile.text, Source.SMITE
        elif profile.kind == "psyker" and len(profile.values.get("other", "")) >= _SHORTEST_REMARK:
            yield profile.name, profile.values["other"], Source.ABILITY


def _check_count(rules: Sized) -> None:
    if len(rules) > MAX_RULES:
        raise errors.too_much_text()
