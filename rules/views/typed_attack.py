"""The answers to the 40k calculator's form, as the rules see them."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from msgspec.structs import replace

from rules.engine.chances import percent
from rules.klaisus.amounts import amount, is_relative
from rules.klaisus.armies import Model, Weapon, WeaponType
from rules.klaisus.attacks import Reroll
from rules.klaisus.effects.conditions import Facts, Party
from rules.klaisus.effects.effect import Contact, Effect, Named
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.planning import Plan, plan_target, plan_volley
from rules.klaisus.effects.reading.context import Context
from rules.klaisus.effects.reading.reader import read_rule
from rules.klaisus.effects.wording import describe
from rules.klaisus.odds import Odds, exact_odds
from rules.klaisus.reasons import Reason, reasons_for
from rules.klaisus.risks import risk_to_bearer
from rules.klaisus.volleys import Salvo, Target

_ATTACKER = {
    "hit_modifier": Kind.HIT_MODIFIER,
    "reroll_hits": Kind.HIT_REROLL,
    "wound_modifier": Kind.WOUND_MODIFIER,
    "reroll_wounds": Kind.WOUND_REROLL,
}
_TARGET = {"save_modifier": Kind.SAVE_MODIFIER, "reroll_saves": Kind.SAVE_REROLL}


class Understood(NamedTuple):
    text: str
    acted: bool


class TypedAttack:
    """Each weapon has its own bearer, who has one wound, stands still, and has no keywords."""

    def __init__(self, answers: Mapping[str, Any]) -> None:
        self.answers = answers
        self.rule = read_rule(answers["rules"], Context(keywords=answers["target_keyword"]))

    @property
    def needs_fixed_strength(self) -> bool:
        """Whether the rule works on the bearer's Strength, which is never a roll."""
        return any(e.kind is Kind.STRENGTH and is_relative(e.value) for e in self.rule.effects)

    @cached_property
    def plan(self) -> Plan:
        effects = self._typed(_ATTACKER)
        if self.answers["skill"] is None:
            effects.append(Named("", Effect(Kind.AUTO_HIT)))
        return plan_volley(self._facts, effects, models=self._weapons_and_attacks[0])

    @cached_property
    def salvo(self) -> Salvo:
        """On the first model, which may be wounded, then on the others."""
        volley, answers = self.plan.volley, self.answers
        whole = plan_target(self._victim, self._facts, self._typed(_TARGET), volley).target
        first = replace(whole, wounds=whole.wounds - (answers["wounded"] or 0))
        others = replace(whole, count=answers["models"] - 1)
        return Salvo(volley, (first, others) if others.count else (first,))

    def odds(self) -> Odds:
        return exact_odds([self.salvo])

    def reasons(self) -> Iterator[Reason]:
        volley, targets = self.salvo
        yield from reasons_for(volley, targets[0], self.plan.acted)
        if risk := risk_to_bearer(volley, Target.of(self._bearer)).slain:
            text = _("Chance that the weapon slays a bearer who has one wound: %(chance)s.")
            yield Reason(text % {"chance": percent(Fraction(risk))}, "abilities")

    def understood(self) -> list[Understood]:
        acted = {named.effect for named in self.plan.acted if named.name}
        return [Understood(describe(effect), effect in acted) for effect in self.rule.effects]

    def _typed(self, kinds: Mapping[str, Kind]) -> list[Named]:
        values = ((kind, self.answers[field]) for field, kind in kinds.items())
        return [
            Named("", Effect(k, str(value))) for k, value in values if value not in (0, Reroll.NONE)
        ]

    @property
    def _weapons_and_attacks(self) -> tuple[int, str]:
        """With no effect to tell them apart, a fixed number of attacks is so many weapons."""
        weapons, attacks = self.answers["weapons"], self.answers["attacks"]
        if attacks.isdecimal() and not self.rule.effects:
            return weapons * int(attacks), "1"
        return weapons, attacks

    @cached_property
    def _facts(self) -> Facts:
        answers = self.answers
        own_strength = answers["melee"] and answers["strength"].isdecimal()
        return Facts(
            own=Party(
                size=answers["weapons"],
                model=self._bearer,
                contact=frozenset([Contact.CHARGED] * answers["charged"]),
            ),
            enemy=Party(
                keywords=answers["target_keyword"], size=answers["models"], model=self._victim
            ),
            weapon=Weapon(
                name=_("Weapon's rule"),
                type=WeaponType.MELEE if answers["melee"] else WeaponType.ASSAULT,
                shots=self._weapons_and_attacks[1],
                strength="User" if own_strength else answers["strength"],
                ap=answers["ap"],
                damage=answers["damage"],
                rule=self.rule,
            ),
            overwatch=answers["overwatch"],
            cover=answers["cover"] and not answers["melee"],
            half_range=answers["half_range"],
        )

    @cached_property
    def _bearer(self) -> Model:
        return Model(
            name="",
            move=0,
            weapon_skill=self.answers["skill"],
            ballistic_skill=self.answers["skill"],
            strength=amount(self.answers["strength"]).highest,
            toughness=1,
            wounds=1,
            attacks=self._weapons_and_attacks[1],
            leadership=1,
            save=None,
        )

    @cached_property
    def _victim(self) -> Model:
        figures = ("toughness", "wounds", "save", "invulnerable", "ignore_wounds")
        return replace(self._bearer, **{name: self.answers[name] for name in figures})
