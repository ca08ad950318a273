"""One unit's attacks on one target: the same figures are rolled, or give the odds."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from rules.engine.questions import BaseQuestion
from rules.engine.words import gettext as _
from rules.klaisus import odds
from rules.klaisus.amounts import Amount, amount, is_relative, strength
from rules.klaisus.armies import WeaponType
from rules.klaisus.attacks import Need, Reroll, hit_need, ignore_need, wound_need
from rules.klaisus.battle import events as ev
from rules.klaisus.battle import grounds
from rules.klaisus.battle.checks import Act
from rules.klaisus.battle.dice import ask, pool, total
from rules.klaisus.battle.geometry import Group
from rules.klaisus.battle.state import BattleState, BattleUnit, Figure, MoveKind
from rules.klaisus.battle.stored_modifiers import Modifiers
from rules.klaisus.battle.weapons import weapon_name
from rules.klaisus.battle.wounds import Saves, Victim, best_of, expendable_first
from rules.klaisus.volleys import ONE, Blow, Salvo, Target, Throw, Volley, save_against


class Rolls(NamedTuple):
    """One volley's dice, as someone who rolls them at the table must know them."""

    volley: Volley
    wound: tuple[Need, ...]
    """One for each roll needed that its Strength may give, easiest first."""
    saves: dict[Need, list[str]]
    """The target's kinds of model, by the save that they have against it."""


class Strike:
    def __init__(
        self, unit: BattleUnit, target: BattleUnit, modifiers: Modifiers, *, overwatch: bool = False
    ) -> None:
        self.unit, self.target, self.modifiers, self.overwatch = unit, target, modifiers, overwatch

    def resolve(self, act: Act, groups: Sequence[Group], first: Sequence[str] = ()) -> None:
        """Models like those named ``first`` take the wounds before the others."""
        victim = Victim(act, self.target, by=self.unit.id)
        victim.put_first([model for model in self.target.living if model.id in first])
        for name, volley in self._volleys(groups):
            if victim.unit.living:
                wounds = self._roll_to_wound(act, name, volley, groups)
                saves = Saves(partial(self._save, volley), partial(self._why_save, volley))
                victim.suffer(wounds, volley.blows[0].damage.amount, saves)

    def expected(self, state: BattleState, groups: Sequence[Group]) -> odds.Expected:
        line = groupby(expendable_first(state, self.target), lambda m: (m.kind, m.wounds))
        runs = [list(alike) for _key, alike in line]
        targets = [replace(self.defence(run[0]), count=len(run)) for run in runs]
        volleys = [volley for _name, volley in self._volleys(groups)]
        return odds.expected_casualties([Salvo(volley, tuple(targets)) for volley in volleys])

    def rolls(self, groups: Sequence[Group]) -> list[Rolls]:
        found = []
        for _name, volley in self._volleys(groups):
            wound = (
                wound_need(might, self._toughness, volley.wound_modifier, volley.wound_reroll)
                for might in range(volley.strength.highest, volley.strength.lowest - 1, -1)
            )
            saves = self._kinds_by(partial(self._save, volley))
            found.append(Rolls(volley, tuple(dict.fromkeys(wound)), saves))
        return found

    def ignoring(self) -> dict[Need, list[str]]:
        """The target's kinds of model, by their roll to ignore each lost wound."""
        return self._kinds_by(lambda model: ignore_need(self.defence(model).ignore_wounds))

    def _kinds_by(self, need: Callable[[Figure], Need]) -> dict[Need, list[str]]:
        kinds: dict[Need, list[str]] = {}
        commonest = sorted(self.target.living, key=lambda one: -self.target.profile(one).count)
        for model in {model.kind: model for model in commonest}.values():
            kinds.setdefault(need(model), []).append(self.target.profile(model).name)
        return kinds

    def cover_matters(self, groups: Sequence[Group]) -> bool:
        kinds = {model.kind: model for model in self.target.living}.values()
        return any(
            self._save(self.volley(group._replace(cover=True)), model)
            != self._save(self.volley(group._replace(cover=False)), model)
            for group in groups
            for model in kinds
        )

    @cached_property
    def _toughness(self) -> int:
        return toughness(self.target)

    def _roll_to_wound(self, act: Act, name: str, volley: Volley, groups: Sequence[Group]) -> int:
        names = {"unit": self.unit.name, "weapon": weapon_name(name), "target": self.target.name}

        def step(key: str, prompt: str, hint: str) -> BaseQuestion:
            return ask(self.unit.side, key, prompt % names, hint, (self.unit.id, self.target.id))

        hint = _("Each attack then rolls to hit.")
        if volley.hit.automatic:
            hint = _("Every attack hits.")
        asking = step("attacks", _("%(unit)s, %(weapon)s: number of attacks"), hint)
        attacks = total(act, ev.Quantity.ATTACKS, asking, volley.shots.amount, volley.weapons)
        band = self.unit.is_band
        act.emit(ev.Attacked(self.unit.id, self.target.id, name, attacks, volley.cover, band))
        hint = self._why_hit(name, volley, groups)
        asking = step("hit", _("%(unit)s, %(weapon)s: to hit %(target)s"), hint)
        hits = pool(act, ev.Step.HIT, asking, attacks, volley.hit)
        if not hits:
            return 0
        hint = _("One roll serves all the hits, against Toughness %(toughness)d.")
        hint %= {"toughness": self._toughness}
        asking = step("strength", _("%(unit)s, %(weapon)s: Strength"), hint)
        might = total(act, ev.Quantity.STRENGTH, asking, volley.strength)
        need = wound_need(might, self._toughness, volley.wound_modifier, volley.wound_reroll)
        hint = grounds.to_wound(might, self._toughness, volley.wound_modifier)
        asking = step("wound", _("%(unit)s, %(weapon)s: to wound %(target)s"), hint)
        return pool(act, ev.Step.WOUND, asking, hits, need)

    def _why_hit(self, name: str, volley: Volley, groups: Sequence[Group]) -> str:
        """The grounds of each group that rolls in this volley, once each."""
        if self.overwatch:
            return _("Overwatch hits only on a 6, whatever the modifiers.")
        others = self.modifiers.hit + self.target.modifiers.to_be_hit
        each = (
            grounds.to_hit(g.weapon, self._skill(g), others, unsteady=self._unsteady(g))
            for g in groups
            if g.weapon.name == name and self.volley(g).hit == volley.hit
        )
        return " ".join(dict.fromkeys(each))

    def _why_save(self, volley: Volley, model: Figure) -> str:
        return grounds.to_save(volley, self.defence(model))

    def _skill(self, group: Group) -> int | None:
        profile = self.unit.profile(group.models[0])
        melee = group.weapon.type is WeaponType.MELEE
        return profile.weapon_skill if melee else profile.ballistic_skill

    def _volleys(self, groups: Sequence[Group]) -> list[tuple[str, Volley]]:
        """Groups that need the same dice roll them together."""
        merged: dict[tuple[str, Volley], int] = {}
        for group in groups:
            volley = self.volley(group)
            key = (group.weapon.name, replace(volley, weapons=1))
            merged[key] = merged.get(key, 0) + volley.weapons
        return [(name, replace(one, weapons=n)) for (name, one), n in merged.items() if n]

    def volley(self, group: Group) -> Volley:
        weapon, bonus, profile = group.weapon, self.modifiers, self.unit.profile(group.models[0])
        melee = weapon.type is WeaponType.MELEE
        weapons = len(group.models)
        if not melee:
            shots = amount(weapon.shots)
            weapons *= weapon.count * (2 if group.half_range else 1)
        elif group.attacks is None:
            shots = _plus(amount(profile.attacks), bonus.attacks)
        else:
            shots = Amount((), group.attacks)
        if not shots.dice:
            weapons, shots = weapons * shots.plus, ONE
        modifier = bonus.hit + weapon.hit_modifier + self.target.modifiers.to_be_hit
        return Volley(
            weapons=weapons,
            shots=Throw(shots),
            hit=hit_need(
                self._skill(group),
                modifier - self._unsteady(group),
                bonus.reroll_hits,
                auto_hit=weapon.auto_hit,
                overwatch=self.overwatch,
            ),
            strength=_strength(weapon.strength, profile.strength, bonus.strength),
            blow=Blow(
                ap=Throw(Amount((), max(0, -weapon.ap - bonus.ap))),
                damage=Throw(amount(weapon.damage)),
            ),
            wound_modifier=bonus.wound,
            wound_reroll=bonus.reroll_wounds,
            cover=group.cover and not melee and not bonus.ignores_cover,
        )

    def _unsteady(self, group: Group) -> bool:
        kind, move = group.weapon.type, self.unit.activity.move
        if kind is WeaponType.ASSAULT:
            return move is MoveKind.ADVANCE
        return kind is WeaponType.HEAVY and move is not None and not group.stayed

    def defence(self, model: Figure) -> Target:
        profile, own, given = self.target.profile(model), self.target.modifiers, self.modifiers
        return Target(
            toughness=self._toughness,
            wounds=model.wounds,
            save=profile.save,
            invulnerable=best_of(profile.invulnerable, own.invulnerable),
            ignore_wounds=best_of(profile.ignore_wounds, own.ignore_wounds),
            save_modifier=own.save + given.save,
            save_reroll=max(own.reroll_saves, given.reroll_saves, key=list(Reroll).index),
        )

    def _save(self, volley: Volley, model: Figure) -> Need:
        return save_against(volley, self.defence(model), volley.blows[0].ap.lowest).need


def toughness(unit: BattleUnit) -> int:
    """The Toughness of most of its models; on a tie, the higher."""
    values = [unit.profile(model).toughness for model in unit.living]
    return max(set(values), key=lambda value: (values.count(value), value))


def _strength(weapon: str, bearer: int, bonus: int) -> Amount:
    """The bonus changes the bearer's Strength before the weapon does, or else the weapon's own."""
    if is_relative(weapon):
        return strength(weapon, max(1, bearer + bonus))
    return _plus(amount(weapon), bonus)


def _plus(base: Amount, bonus: int) -> Amount:
    """No penalty takes it below 1."""
    return Amount(base.dice, max(base.plus + bonus, 1 - len(base.dice)))
