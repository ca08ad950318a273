"""What the attack's form and the light mode's card share: auras, reminders and added effects."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, reduce
from typing import Any, NamedTuple

from django import forms
from django.core.exceptions import ValidationError
from django.utils.html import format_html
from django.utils.translation import gettext as _

from campaigns.battles.klaisus.forms import UnitForm
from campaigns.battles.klaisus.reminders import MOST_UNFOLDED, some_of
from rosters.armies.forms.effects import EffectForm
from rules.klaisus.armies import Weapon
from rules.klaisus.attacks import Reroll
from rules.klaisus.battle import auras
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle.aiming import aura_outcome
from rules.klaisus.battle.attack_reminders import concerning
from rules.klaisus.battle.in_force import Aura
from rules.klaisus.battle.state import AttackKind, BattleState, BattleUnit
from rules.klaisus.battle.strikes import Pool
from rules.klaisus.battle.weapons import Arm
from rules.klaisus.battle.wielding import OF_ITS_ATTACKS, Wielder, is_defence
from rules.klaisus.effects.effect import Effect, Named
from rules.klaisus.effects.kinds import Kind, Topic
from rules.klaisus.effects.selection import weapon_effects
from rules.klaisus.effects.showing import Shown, weapon_rule
from rules.klaisus.effects.wording import describe

_ANY_ATTACK = (
    Effect(Kind.HIT_MODIFIER, "+1"),
    Effect(Kind.HIT_MODIFIER, "-1"),
    Effect(Kind.HIT_REROLL, Reroll.ONES),
    Effect(Kind.HIT_REROLL, Reroll.FAILED),
    Effect(Kind.WOUND_MODIFIER, "+1"),
    Effect(Kind.WOUND_MODIFIER, "-1"),
    Effect(Kind.WOUND_REROLL, Reroll.ONES),
    Effect(Kind.WOUND_REROLL, Reroll.FAILED),
    Effect(Kind.AP_MODIFIER, "-1"),
    Effect(Kind.DAMAGE_MODIFIER, "+1"),
)
_SHOOTING = (Effect(Kind.STRENGTH_MODIFIER, "+1"), Effect(Kind.IGNORES_COVER))
_FIGHTING = (Effect(Kind.MODEL_STRENGTH_MODIFIER, "+1"), Effect(Kind.ATTACKS_MODIFIER, "+1"))
_OF_THE_TARGET = (
    Effect(Kind.SAVE_MODIFIER, "+1"),
    Effect(Kind.SAVE_MODIFIER, "-1"),
    Effect(Kind.SAVE_REROLL, Reroll.ONES),
    Effect(Kind.SAVE_REROLL, Reroll.FAILED),
)
_KINDS = [
    kind
    for kind in Kind
    if kind.topic in (*OF_ITS_ATTACKS, Topic.DEFENCE)
    and kind not in (Kind.ONLY_WHEN, Kind.ONCE_A_BATTLE)
]


class Note(NamedTuple):
    name: str
    holders: str
    text: str


def ticks(choices: Iterable[tuple[str, str]]) -> forms.MultipleChoiceField:
    widget = forms.CheckboxSelectMultiple
    return forms.MultipleChoiceField(choices=list(choices), required=False, widget=widget)


def as_listed(arms: Sequence[Arm], usual: Sequence[cmd.Volley]) -> list[Arm]:
    """The usual weapons first, each followed by its other profiles."""
    keys = {volley.weapon for volley in usual}
    ranked = sorted(arms, key=lambda arm: arm.key not in keys)
    guns = [arm.weapon.profile_of or arm.key for arm in ranked]
    return sorted(ranked, key=lambda arm: guns.index(arm.weapon.profile_of or arm.key))


def rule_of(weapon: Weapon) -> Shown | None:
    """Its text goes without the sentences that are left to the table, which follow it."""
    if rule := weapon_rule(weapon):
        text = reduce(lambda kept, sentence: kept.replace(sentence, ""), rule.left, rule.text)
        return rule._replace(text=text.strip())
    return None


def reminders(
    state: BattleState, unit: BattleUnit, targets: Iterable[BattleUnit], kind: AttackKind
) -> list[Note]:
    """Those of the attacker's abilities, then of its targets'. Each is given once."""
    found = [*concerning(state, unit, kind)]
    found += (one for target in targets for one in concerning(state, target, kind, attacked=True))
    holders: dict[tuple[str, str], list[str]] = {}
    for one in found:
        holders.setdefault((one.name or _("Notes"), one.text), []).append(one.unit.name)
    return [Note(name, some_of(who), text) for (name, text), who in holders.items()]


def acting(pools: Iterable[Pool]) -> list[Named]:
    """The effects on these attacks, apart from the weapons' own rules."""
    acted = (
        named
        for pool in pools
        for named in pool.acted
        if named not in weapon_effects(pool.parts[0][0].weapon)
    )
    return list(dict.fromkeys(acted))


def names(acted: Iterable[Named]) -> list[str]:
    """Each rule once. An effect that was added by hand has only its words."""
    return list(dict.fromkeys(named.name or describe(named.effect) for named in acted))


def _code(effect: Effect) -> str:
    return f"{effect.kind}:{effect.value}"


class EffectsForm(UnitForm):
    """A form for one attack. Once it knows the attack, it calls ``add_effects``."""

    def add_effects(
        self, wielder: Wielder, target: BattleUnit | None, arms: Sequence[Arm], kind: AttackKind
    ) -> None:
        melee = kind is AttackKind.FIGHT
        common = (*_ANY_ATTACK, *(_FIGHTING if melee else _SHOOTING), *_OF_THE_TARGET)
        self.common = {_code(effect): effect for effect in common}
        for name, theirs in (("own_effects", False), ("target_effects", True)):
            offered = (effect for effect in common if is_defence(effect) == theirs)
            self.fields[name] = ticks((_code(effect), describe(effect)) for effect in offered)
        self.reminders = reminders(self.state, self.subject, [target] if target else [], kind)
        self.is_reminded = bool(self.left_to_the_table(arms))
        self.open_auras = _open_auras(wielder, target, arms, melee=melee) if target else {}
        self.fields["auras"] = ticks(
            (key, self._aura_label(unit, aura)) for key, (unit, aura) in self.open_auras.items()
        )
        self.fields["auras"].initial = [k for k, (_unit, a) in self.open_auras.items() if a.inside]

    def _aura_label(self, unit: BattleUnit, aura: Aura) -> str:
        """The attacker goes without saying."""
        where = auras.span(self.state, aura)
        if unit.id != self.subject.id:
            where = f"{unit.name} · {where}"
        return format_html("<span>{} <small>{}</small></span>", ", ".join(aura.names), where)

    def left_to_the_table(self, arms: Iterable[Arm]) -> list[str]:
        """The names of the rules, of these weapons or of either unit, that the players apply."""
        rules = (rule for arm in arms if (rule := weapon_rule(arm.weapon)))
        left = (rule.title for rule in rules if rule.left or rule.all_left)
        return list(dict.fromkeys((*left, *(note.name for note in self.reminders))))

    @property
    def folds_reminders(self) -> bool:
        return sum(len(note.name + note.text) for note in self.reminders) > MOST_UNFOLDED

    @cached_property
    def other(self) -> EffectForm:
        """For an effect that has no tick."""
        data = self.data if self.data.get("effect-kind") else None
        return EffectForm(data, kinds=_KINDS, reach=False, ends=(None,), required=False)

    @property
    def has_effects(self) -> bool:
        ticked = self["own_effects"].value() or self["target_effects"].value()
        return bool(ticked) or self.other.is_bound

    def check_other(self) -> None:
        if self.other.is_bound and not self.other.is_valid():
            raise ValidationError([str(e) for errors in self.other.errors.values() for e in errors])

    def stated(self) -> dict[str, Any]:
        """The command's ``effects`` and ``auras``."""
        data = self.cleaned_data
        effects = [self.common[code] for code in (*data["own_effects"], *data["target_effects"])]
        if self.other.is_valid() and self.other.effect:
            effects.append(self.other.effect)
        said: dict[str, dict[str, bool]] = {}
        for key, (unit, aura) in self.open_auras.items():
            said.setdefault(unit.id, {})[aura.key] = key in data["auras"]
        return {"effects": tuple(effects), "auras": said or None}


def _open_auras(
    wielder: Wielder, target: BattleUnit, arms: Sequence[Arm], *, melee: bool
) -> dict[str, tuple[BattleUnit, Aura]]:
    """Those that the app cannot measure, and that would change a roll of one of these weapons."""

    def worth_a_tick(unit: BattleUnit) -> list[Aura]:
        each = [
            aura_outcome(wielder, unit, [cmd.Volley(a.key, target.id)], melee=melee) for a in arms
        ]

        def outcome(ticks: Mapping[str, bool]) -> object:
            return [one(ticks) for one in each]

        return auras.that_matter(wielder.state, unit, outcome, wielder.topics(unit))

    units = wielder.state.units[wielder.unit.id], target
    return {f"{unit.id}/{aura.key}": (unit, aura) for unit in units for aura in worth_a_tick(unit)}
