"""Abilities that the engine does not know, as form fields named after those of ``Modifiers``."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec import structs

from campaigns.battles.klaisus.forms import UnitForm
from rules.klaisus.attacks import Reroll
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle.stored_modifiers import Modifiers

ATTACK = (
    *("hit", "wound", "reroll_hits", "reroll_wounds"),
    *("strength", "ap", "attacks", "ignores_cover"),
)
DEFENCE = ("to_be_hit", "save", "reroll_saves", "invulnerable", "ignore_wounds", "picks_casualties")
OTHERS = (
    *("move", "charge", "psychic", "leadership"),
    *("reroll_charges", "reroll_morale", "fearless"),
)

LABELS = {
    "hit": _("To hit"),
    "wound": _("To wound"),
    "strength": _("Strength"),
    "ap": _("AP (-1 is better)"),
    "attacks": _("Attacks in a fight"),
    "reroll_hits": _("Re-roll hits"),
    "reroll_wounds": _("Re-roll wounds"),
    "ignores_cover": _("Ignores cover"),
    "to_be_hit": _("Enemy hit rolls"),
    "save": _("Saving throws"),
    "reroll_saves": _("Re-roll saves"),
    "invulnerable": _("Invulnerable save"),
    "ignore_wounds": _("Ignores wounds on"),
    "picks_casualties": _("Ask who takes the wounds"),
    "move": _("Movement"),
    "charge": _("Charge rolls"),
    "reroll_charges": _("Re-rolls charges"),
    "psychic": _("Psychic tests"),
    "leadership": _("Leadership"),
    "reroll_morale": _("Re-rolls Morale tests"),
    "fearless": _("Never flees"),
}
_PLAIN = Modifiers()
_USUAL_BONUS = 3
_INCHES = ("move", "charge")


def _field(name: str, current: Any) -> forms.Field:
    plain = getattr(_PLAIN, name)
    if isinstance(plain, bool):
        return forms.BooleanField(label=LABELS[name], required=False, initial=current)
    choices: list[tuple[Any, str]]
    if isinstance(plain, Reroll):
        choices = [(reroll.value, reroll.label) for reroll in Reroll]
    elif plain is None:
        choices = [("", "—"), *((need, f"{need}+") for need in range(6, 1, -1))]
    else:
        most = max(abs(current), cmd.MAX_MODIFIER if name in _INCHES else _USUAL_BONUS)
        choices = [(bonus, f"{bonus:+d}" if bonus else "—") for bonus in range(most, -most - 1, -1)]
    return forms.TypedChoiceField(
        label=LABELS[name],
        choices=choices,
        coerce=Reroll if isinstance(plain, Reroll) else int,
        empty_value=plain,
        required=False,
        initial=current,
    )


class ModifiedForm(UnitForm):
    def add_modifiers(self, current: Modifiers, names: tuple[str, ...]) -> list[forms.BoundField]:
        self.fields.update({name: _field(name, getattr(current, name)) for name in names})
        return [self[name] for name in names]

    def add_attack_modifiers(
        self, current: Modifiers, *, melee: bool
    ) -> tuple[list[forms.BoundField], list[forms.BoundField]]:
        """Those of one attack: the attacker's, then the target's."""
        unused = "ignores_cover" if melee else "attacks"
        own = self.add_modifiers(current, tuple(name for name in ATTACK if name != unused))
        return own, self.add_modifiers(current, ("save", "reroll_saves"))

    def modified(self, current: Modifiers) -> Modifiers:
        changes = {name: value for name, value in self.cleaned_data.items() if name in LABELS}
        return structs.replace(current, **changes)
