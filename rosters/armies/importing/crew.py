"""A unit's models as its rules speak of them: by name, by wargear or by keyword."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from rosters.armies.importing.figures import Figure
from rosters.armies.importing.keywords import ROLE_NAMES, figure_keywords
from rosters.armies.importing.library import Labels, Names, squeezed
from rosters.armies.importing.stat_lines import bare_name
from rosters.armies.importing.tree import Selection
from rosters.armies.importing.weapons import weapon_profiles
from rules.klaisus.armies import Model, Role
from rules.klaisus.effects.effect import Effect
from rules.klaisus.effects.rules import Rule

_LONGEST_NAME = 6
_SEVERAL_ITEMS = re.compile(r"(?i) and | & | w/ ?| with |, | ?[()\[\]]|^\d+ ?x? ")
_NO_NAME = {"the", "of", "on", "in", "with", "and", "squad", "unit", "team", "pack", "mob"}


class Crew:
    def __init__(
        self, unit: Selection, figures: list[Figure], keywords: Iterable[str], role: Role
    ) -> None:
        self.unit, self.figures = unit, figures
        self.keywords = frozenset(keywords)
        self.role = ROLE_NAMES[role].upper()
        self._has_master = figures[0].selection is unit
        self._owners: dict[Selection, set[Figure]] = defaultdict(set)
        self._labelled: dict[str, set[Figure]] = defaultdict(set)
        for figure in figures:
            for part in figure.parts:
                self._owners[part].add(figure)
                self._labelled[part.name].add(figure)

    def owners(self, part: Selection) -> set[Figure]:
        """The models that it is, wraps or is carried by. A unit with a master is that master."""
        if part in self._owners:
            return self._owners[part]
        inside = [self._owners[each] for each in part.walk() if each in self._owners]
        return set().union(*inside) or set(self.figures)

    def labels(self, parts: Iterable[Selection]) -> Labels:
        """Names that tell the owners of these from the other models."""
        names = set()
        for part in parts:
            is_own = part in self._owners
            names |= {part.name} if is_own else {each.selection.name for each in self.owners(part)}
        everyone = set().union(*(self._labelled[name] for name in names))
        return () if len(everyone) == len(self.figures) else tuple(sorted(names))

    def names(self, ability: str, holders: Sequence[Selection]) -> Names:
        """For reading an ability that is written on these parts."""
        labels, items = self.labels(holders), dict(self._items)
        is_wargear = any(part in figure.wargear for figure in self.figures for part in holders)
        if is_wargear:
            items |= dict.fromkeys((ability, "this item"), labels)
        elif carried := self._carried.get(squeezed(ability)):
            items |= dict.fromkeys((ability, "this item"), self.labels(carried))
        elif self._has_master:
            items["this item"] = labels
        is_warlord = self._has_master and (is_wargear or "WARLORD" in self.keywords)
        bearers = [*self._names.bearers, *(["warlord"] if is_warlord else [])]
        return self._names._replace(bearers=bearers, items=items, holders=labels)

    @property
    def bearer_names(self) -> list[str]:
        """What a weapon's rule may call whoever carries it."""
        return [*self._names.bearers, *(self._names.models if self._has_master else ())]

    def has(self, group: Iterable[str]) -> bool:
        """Whether the unit, or one of its models, has one of these keywords."""
        return self.role in group or not self.keywords.isdisjoint(group) or bool(self._with(group))

    def bound(self, effect: Effect) -> Effect:
        """With no condition on the unit's role, and one on a few models' keyword put by name."""
        when = effect.when
        for group in when.has:
            others = tuple(each for each in when.has if each != group)
            if self.role in group:
                when = replace(when, has=others)
            elif self.keywords.isdisjoint(group) and not when.models and self._with(group):
                when = replace(when, has=others, models=self.labels(self._with(group)))
        return replace(effect, when=when)

    def labelled(self, model: Model, figure: Figure, rules: Iterable[Rule]) -> Model:
        """With the wargear that these rules' effects name."""
        named = {name for rule in rules for effect in rule.effects for name in effect.when.models}
        carried = dict.fromkeys(item.name for item in figure.wargear if item.name in named)
        return replace(model, wargear=tuple(carried))

    def _with(self, group: Iterable[str]) -> list[Selection]:
        wanted = set(group)
        return [each.selection for each in self.figures if wanted & set(figure_keywords(each))]

    @cached_property
    def _names(self) -> Names:
        """A squad's own name is for its leader too."""
        meant: dict[str, list[Selection]] = defaultdict(list)
        for figure in self.figures:
            for name in _short_names(figure.selection.name):
                meant[name].append(figure.selection)
        squad = [] if self._has_master else list(_short_names(self.unit.name))
        of_squad = set(map(squeezed, squad))
        models = {
            name: self.labels(parts)
            for name, parts in meant.items()
            if squeezed(name) not in of_squad
        }
        weapons = {
            name
            for part in self.unit.walk()
            for profile in weapon_profiles(part)
            for name in (profile.name, bare_name(profile.name))
        }
        return Names(
            bearers=[*squad, *(name for name, labels in models.items() if not labels)],
            weapons=weapons,
            models={name: labels for name, labels in models.items() if labels},
        )

    @cached_property
    def _carried(self) -> dict[str, list[Selection]]:
        found = defaultdict(list)
        for part in self._owners:
            for name in _item_names(part):
                found[squeezed(name)].append(part)
        return found

    @cached_property
    def _items(self) -> dict[str, Labels]:
        labels = {key: self.labels(parts) for key, parts in self._carried.items()}
        return {name: labels[squeezed(name)] for part in self._owners for name in _item_names(part)}


def _item_names(part: Selection) -> list[str]:
    """Both of "Axe and shield"."""
    return [name for name in (part.name, *_SEVERAL_ITEMS.split(part.name)) if squeezed(name)]


def _short_names(name: str) -> Iterator[str]:
    """The name, and its first or last words: "Captain Ash on Bike" may be called "Ash"."""
    for whole in (bare_name(name), re.split(" (?:on|in) ", bare_name(name))[0]):
        said = whole.lower().split()[:_LONGEST_NAME]
        for run in (part for cut in range(len(said)) for part in (said[cut:], said[:cut])):
            if run and (run == said or _NO_NAME.isdisjoint((run[0], run[-1]))):
                yield " ".join(run)
