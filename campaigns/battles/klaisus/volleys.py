"""An attack in detail: who uses which weapon on whom, with cover and modifiers."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from campaigns.battles.klaisus.attacks import losses
from campaigns.battles.klaisus.modifiers import ModifiedForm
from rosters.templatetags.armies import weapon_line
from rules.engine.action import Action
from rules.klaisus.armies import WeaponType
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle.abilities import offence
from rules.klaisus.battle.apply import apply
from rules.klaisus.battle.fights import usual_blows
from rules.klaisus.battle.overview import planned
from rules.klaisus.battle.shooting import usual_shots
from rules.klaisus.battle.table.overview import expected
from rules.klaisus.battle.weapons import Arm, arms

_SECOND = "b"
"""Ends the names of the fields for a weapon's second target."""


def number_field(label: Any, blank: str, most: int, least: int = 1) -> forms.TypedChoiceField:
    choices = [("", blank), *((str(count), str(count)) for count in range(most, least - 1, -1))]
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=int, empty_value=None, required=False
    )


class AttackForm(ModifiedForm):
    melee: ClassVar[bool]

    remember = forms.BooleanField(label=_("Remember for this unit"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        unit, target = self.subject, self.initial.get("target", "")
        self.usual: Sequence[cmd.Volley] = ()
        if unit.on_table and any(foe.id == target for foe in self.enemies):
            self.usual = (usual_blows if self.melee else usual_shots)(self.state, unit, target)
        self.arms = arms(unit, melee=self.melee)
        self.weapons = [self._weapon(str(place), arm) for place, arm in enumerate(self.arms)]
        self.weapons.sort(key=lambda weapon: not weapon["first"][0].value())
        self.plain = offence(unit.modifiers)
        self.own, self.saves = self.add_attack_modifiers(self.plain, melee=self.melee)

    def _weapon(self, slot: str, arm: Arm) -> dict[str, Any]:
        target = next((volley.target for volley in self.usual if volley.weapon == arm.key), "")
        shared = self.melee or (len(arm.bearers) > 1 and arm.weapon.type is not WeaponType.GRENADE)
        return {
            "name": f"{arm.name} ×{len(arm.bearers)}",
            "line": weapon_line(arm.weapon),
            "first": self._volley_fields(slot, arm, target),
            "second": self._volley_fields(slot + _SECOND, arm, "") if shared else [],
            "split": bool(self.data.get(f"target-{slot}{_SECOND}")),
        }

    def _volley_fields(self, slot: str, arm: Arm, target: str) -> list[forms.BoundField]:
        targets = [("", gettext("Not used")), *((foe.id, foe.name) for foe in self.enemies)]
        fields: dict[str, forms.Field] = {
            "target": forms.ChoiceField(
                label=_("Target"), choices=targets, initial=target, required=False
            )
        }
        if len(arm.bearers) > 1 and arm.weapon.type is not WeaponType.GRENADE:
            fields["models"] = number_field(
                _("Models"), pgettext("models", "All"), len(arm.bearers)
            )
        if arm.weapon.type is WeaponType.RAPID_FIRE:
            blank, least = (pgettext("half range", "Auto"), 0) if self.state.on_map else ("0", 1)
            fields["half"] = number_field(_("At half range"), blank, len(arm.bearers), least)
        if self.melee:
            fields["attacks"] = number_field(
                _("Attacks each"), pgettext("models", "All"), cmd.MAX_MODIFIER
            )
        self.fields.update({f"{name}-{slot}": field for name, field in fields.items()})
        return [self[f"{name}-{slot}"] for name in fields]

    def volleys(self) -> tuple[cmd.Volley, ...]:
        data, unsaid = self.cleaned_data, None if self.melee or self.state.on_map else 0
        return tuple(
            cmd.Volley(
                arm.key,
                data[f"target-{slot}"],
                models=data.get(f"models-{slot}"),
                attacks=data.get(f"attacks-{slot}"),
                half_range=unsaid if (half := data.get(f"half-{slot}")) is None else half,
            )
            for place, arm in enumerate(self.arms)
            for slot in (str(place), f"{place}{_SECOND}")
            if data.get(f"target-{slot}")
        )

    def clean(self) -> None:
        volleys = self.volleys()
        if not volleys:
            raise ValidationError(gettext("Give at least one weapon a target."))
        for arm in self.arms:
            if (
                sum(one.weapon == arm.key and not (one.models or one.attacks) for one in volleys)
                > 1
            ):
                text = gettext("%(weapon)s: say how many go to one of its two targets.")
                raise ValidationError(text % {"weapon": arm.name})
        if idle := self._idle(volleys):
            text = gettext(
                "%(weapons)s: no model is free for it. Set another weapon to “Not used”, or say "
                "how many models use each."
            )
            raise ValidationError(text % {"weapons": ", ".join(idle)})

    def _idle(self, volleys: tuple[cmd.Volley, ...]) -> list[str]:
        """The weapons that were given a target and that nobody would use. A usual one may yield."""
        attack = self.command_type(self.subject.id, volleys=volleys)
        plan = planned(Action(self.state, apply), attack)
        if plan is None:
            return []
        usual = usual_blows if self.melee else usual_shots
        idle = {one.weapon for one in volleys}
        idle -= {one.weapon for one in usual(self.state, self.subject, volleys[0].target)}
        idle -= {order.volley.weapon for order in plan[1]}
        return [arm.name for arm in self.arms if arm.key in idle]

    @abstractmethod
    def command(self) -> cmd.Shoot | cmd.Fight: ...

    def forecast(self) -> list[str]:
        if self.is_bound and not self.is_valid():
            return [str(error) for error in self.non_field_errors()]
        attack = (
            self.command()
            if self.is_bound
            else self.command_type(self.subject.id, None, self.usual)
        )
        units = self.state.units
        return [
            f"{units[key].name} {losses(units[key], average)}"
            for key, average in expected(self.state, attack).items()
        ] or [gettext("No forecast: check which models use each weapon.")]


class ShootForm(AttackForm):
    title, command_type, action, melee = _("Shooting"), cmd.Shoot, _("Fire"), False
    cover = forms.ChoiceField(
        label=_("Cover"),
        initial="no",
        required=False,
        widget=forms.RadioSelect,
        choices=[("no", _("No cover")), ("yes", _("In cover")), ("ask", _("It varies: ask me"))],
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        cover = self.fields["cover"]
        if self.state.on_map and isinstance(cover, forms.ChoiceField):
            cover.choices = [("ask", _("Measured")), ("no", _("No cover")), ("yes", _("In cover"))]
            cover.initial = "ask"

    def command(self) -> cmd.Shoot:
        return cmd.Shoot(
            self.subject.id,
            volleys=self.volleys(),
            cover={"no": False, "yes": True}.get(self.cleaned_data["cover"]),
            modifiers=self.modified(self.plain),
            remember=self.cleaned_data["remember"],
        )


class FightForm(AttackForm):
    title, command_type, action, melee = _("Close combat"), cmd.Fight, _("Strike"), True

    def command(self) -> cmd.Fight:
        return cmd.Fight(
            self.subject.id,
            volleys=self.volleys(),
            modifiers=self.modified(self.plain),
            remember=self.cleaned_data["remember"],
        )
