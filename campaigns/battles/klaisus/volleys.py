"""An attack in detail: who uses which weapon on whom, with cover and modifiers."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from campaigns.battles.klaisus.attack_effects import EffectsForm, acting, as_listed, names, rule_of
from campaigns.battles.klaisus.forecasts import losses, own_risk
from rosters.templatetags.armies import weapon_line
from rules.engine.action import Action
from rules.klaisus.armies import WeaponType
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle.apply import apply
from rules.klaisus.battle.fights import usual_blows, when_chosen
from rules.klaisus.battle.geometry import Group
from rules.klaisus.battle.hands import gives_extra
from rules.klaisus.battle.overview import planned
from rules.klaisus.battle.shooting import hopeful, usual_shots
from rules.klaisus.battle.state import AttackKind
from rules.klaisus.battle.strikes import Strike
from rules.klaisus.battle.table.overview import strikes
from rules.klaisus.battle.weapons import Arm, arms, loaded
from rules.klaisus.battle.wielding import Wielder

_SECOND = "b"
"""Ends the names of the fields for a weapon's second target."""


class Forecast(NamedTuple):
    lines: list[str]
    effects: list[str]


def number_field(label: Any, blank: str, most: int, least: int = 1) -> forms.TypedChoiceField:
    choices = [("", blank), *((str(count), str(count)) for count in range(most, least - 1, -1))]
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=int, empty_value=None, required=False
    )


class AttackForm(EffectsForm):
    melee: ClassVar[bool]

    target = forms.CharField(widget=forms.HiddenInput, required=False)
    """The one that the form was opened for."""
    remember = forms.BooleanField(label=_("Remember for this unit"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        unit, self.wielder = self.subject, hopeful(self.state, self.subject)
        named = (foe for foe in self.enemies if foe.id == self["target"].value())
        self.opened_for = target = next(named, None) if unit.on_table else None
        self.usual: Sequence[cmd.Volley] = ()
        if target:
            self.usual = (usual_blows if self.melee else usual_shots)(self.wielder, target)
        self.arms = arms(unit, melee=self.melee)
        left = {arm.key: arm for arm in loaded(self.wielder, melee=self.melee)}
        slots = {arm.key: str(place) for place, arm in enumerate(self.arms)}
        listed = as_listed([left[key] for key in slots if key in left], self.usual)
        self.weapons = [self._weapon(slots[arm.key], arm) for arm in listed]
        kind = AttackKind.FIGHT if self.melee else AttackKind.SHOOTING
        self.add_effects(Wielder(self.state, unit), target, list(left.values()), kind)

    def _weapon(self, slot: str, arm: Arm) -> dict[str, Any]:
        target = next((volley.target for volley in self.usual if volley.weapon == arm.key), "")
        shared = self.melee or (len(arm.bearers) > 1 and arm.weapon.type is not WeaponType.GRENADE)
        return {
            "name": f"{arm.name} ×{len(arm.bearers)}",
            "line": weapon_line(arm.weapon),
            "rule": rule_of(arm.weapon),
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
        if self._halves(arm):
            blank, least = (pgettext("half range", "Auto"), 0) if self.state.on_map else ("0", 1)
            fields["half"] = number_field(_("At half range"), blank, len(arm.bearers), least)
        if self.melee:
            least = int(not gives_extra(self.wielder, arm, self.opened_for))
            blank = pgettext("models", "All")
            fields["attacks"] = number_field(_("Attacks each"), blank, cmd.MAX_MODIFIER, least)
        self.fields.update({f"{name}-{slot}": field for name, field in fields.items()})
        return [self[f"{name}-{slot}"] for name in fields]

    def _halves(self, arm: Arm) -> bool:
        """Whether half range changes its rolls."""
        if self.melee or not self.opened_for:
            return arm.weapon.type is WeaponType.RAPID_FIRE
        limits = Strike(self.wielder, self.opened_for).limits(Group(arm.weapon, arm.bearers))
        return arm.weapon.type is WeaponType.RAPID_FIRE or arm.weapon.range / 2 in limits

    def volleys(self) -> tuple[cmd.Volley, ...]:
        """In a fight, in the order in which models take their weapons up."""
        data = self.cleaned_data
        volleys = [
            cmd.Volley(
                arm.key,
                data[f"target-{slot}"],
                models=data.get(f"models-{slot}"),
                attacks=data.get(f"attacks-{slot}"),
                half_range=self._at_half_range(slot),
            )
            for place, arm in enumerate(self.arms)
            for slot in (str(place), f"{place}{_SECOND}")
            if data.get(f"target-{slot}")
        ]
        if self.melee and volleys:
            order = [
                arm.key for arm in when_chosen(self.wielder, self.state.units[volleys[0].target])
            ]
            volleys.sort(key=lambda volley: order.index(volley.weapon))
        return tuple(volleys)

    def _at_half_range(self, slot: str) -> int | None:
        """Left blank, the map measures. At a real table it is none, so that no range is asked."""
        half: int | None = self.cleaned_data.get(f"half-{slot}")
        return 0 if half is None and not (self.melee or self.state.on_map) else half

    def clean(self) -> None:
        self.check_other()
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
        if not self.errors and (idle := self._idle(volleys)):
            text = gettext(
                "%(weapons)s: no model is free for it. Set another weapon to “Not used”, or say "
                "how many models use each."
            )
            raise ValidationError(text % {"weapons": ", ".join(idle)})

    def _idle(self, volleys: tuple[cmd.Volley, ...]) -> list[str]:
        """The weapons that were given a target and that nobody would use. A usual one may yield."""
        attack = self.command_type(self.subject.id, volleys=volleys, **self.stated())
        plan = planned(Action(self.state, apply), attack)
        if plan is None:
            return []
        usual = usual_blows if self.melee else usual_shots
        idle = {one.weapon for one in volleys}
        idle -= {one.weapon for one in usual(self.wielder, self.state.units[volleys[0].target])}
        idle -= {order.volley.weapon for order in plan[1]}
        return [arm.name for arm in self.arms if arm.key in idle]

    @abstractmethod
    def command(self) -> cmd.Shoot | cmd.Fight: ...

    def forecast(self) -> Forecast:
        if self.is_bound and not self.is_valid():
            return Forecast([str(error) for error in self.non_field_errors()], [])
        attack = (
            self.command()
            if self.is_bound
            else self.command_type(self.subject.id, None, self.usual)
        )
        aimed = strikes(self.state, attack)
        averages = [
            f"{strike.target.name} {losses(strike.target, strike.expected(groups))}"
            for strike, groups in aimed
        ]
        averages += own_risk(aimed)
        acted = acting(pool for strike, groups in aimed for pool in strike.pools(groups))
        effects = names(acted)
        return Forecast(
            averages or [gettext("No forecast: check which models use each weapon.")], effects
        )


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
            remember=self.cleaned_data["remember"],
            **self.stated(),
        )


class FightForm(AttackForm):
    title, command_type, action, melee = _("Close combat"), cmd.Fight, _("Strike"), True

    def command(self) -> cmd.Fight:
        return cmd.Fight(
            self.subject.id,
            volleys=self.volleys(),
            remember=self.cleaned_data["remember"],
            **self.stated(),
        )
