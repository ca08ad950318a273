"""The commands that need a short form: other powers, wide charges, rulings and corrections."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.battles.forms import CommandForm, OneOf, Things
from campaigns.battles.klaisus.forces import side_label
from rules.klaisus.amounts import amount
from rules.klaisus.armies import Keyword
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle.state import BattleState, BattleUnit
from rules.klaisus.muster import Side


def named(units: Iterable[BattleUnit]) -> Things:
    return {unit.id: (unit.id, unit.name) for unit in units}


class UnitForm(CommandForm[BattleState]):
    """About one unit, which the link to the form names."""

    unit = forms.CharField(widget=forms.HiddenInput)

    @property
    def subject(self) -> BattleUnit:
        """The unit that the form is about. The screen has checked that it exists."""
        return self.state.units[(self.data if self.is_bound else self.initial)["unit"]]

    @property
    def enemies(self) -> tuple[BattleUnit, ...]:
        return self.state.on_table(self.subject.side.other)


class CorrectionForm(CommandForm[BattleState]):
    reason = forms.CharField(
        label=_("Reason"), max_length=cmd.MAX_REASON_LENGTH, help_text=_("It goes in the log.")
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["reason"].required = not self.state.light

    def sides(self) -> dict[str, tuple[Any, str]]:
        return {side.value: (side, side_label(self.state, side)) for side in Side}


class PowerForm(UnitForm):
    title, command_type, action = _("Another psychic power"), cmd.Cast, _("Take the psychic test")
    power = forms.CharField(
        label=_("Name of the power"),
        max_length=cmd.MAX_POWER_LENGTH,
        help_text=_("If it works, apply its effect as mortal wounds or as abilities."),
    )
    warp_charge = forms.IntegerField(label=_("Warp charge"), initial=6, min_value=2, max_value=12)


class ChargeForm(UnitForm):
    title, action = _("Charge several units"), _("Declare the charge")
    targets = forms.MultipleChoiceField(label=_("Targets"), widget=forms.CheckboxSelectMultiple)

    def choices(self) -> Mapping[str, Things]:
        return {"targets": named(self.enemies)}

    def command(self) -> cmd.Charge:
        return cmd.Charge(self.subject.id, tuple(dict.fromkeys(self.cleaned_data["targets"])))


class MortalWoundsForm(UnitForm, CorrectionForm):
    title, command_type, action = _("Mortal wounds"), cmd.MortalWounds, _("Inflict them")
    amount = forms.CharField(
        label=_("How many?"),
        initial="1",
        max_length=10,
        help_text=_("A number or a roll, such as 2, D3 or 2D6."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["reason"].required = False

    def clean_amount(self) -> str:
        text: str = self.cleaned_data["amount"]
        try:
            amount(text)
        except ValueError as error:
            raise ValidationError(gettext("That is neither a number nor a roll.")) from error
        return text


class AnyUnitForm(UnitForm):
    """Its link only preselects the unit."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = [
            (side_label(self.state, side), [(u.id, u.name) for u in units if u.living])
            for side in Side
            if (units := self.state.units_of(side))
        ]
        self.fields["unit"] = forms.ChoiceField(label=_("On which unit?"), choices=choices)


class InflictForm(AnyUnitForm, MortalWoundsForm):
    """The mortal wounds of a power or a stratagem."""


class CorrectModelForm(UnitForm, CorrectionForm):
    title = _("Correct a model's wounds")
    model = OneOf(label=_("Model"))
    wounds = forms.IntegerField(
        label=_("Wounds left"), min_value=0, help_text=_("With 0 it is slain, unless it fled.")
    )
    fled = forms.BooleanField(label=_("It fled"), required=False)

    def choices(self) -> Mapping[str, Things]:
        unit, name = self.subject, self.state.model_name
        return {
            "model": {
                one.id: (one.id, f"{name(one.id)} · {one.wounds}/{unit.profile(one).wounds}")
                for one in unit.models
            }
        }

    def command(self) -> cmd.CorrectModel:
        data = self.cleaned_data
        wounds = 0 if data["fled"] else data["wounds"]
        return cmd.CorrectModel(data["model"], wounds, data["fled"], data["reason"])


class PositionForm(UnitForm, CorrectionForm):
    title = _("Correct where it is, or let it act again")
    in_reserve = forms.BooleanField(label=_("It is in Reserve"), required=False)
    act_again = forms.BooleanField(label=_("It may act again"), required=False)
    engaged = forms.MultipleChoiceField(
        label=_("Enemies within 1″"), required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["in_reserve"] = self.subject.in_reserve
        self.initial["engaged"] = [foe.id for foe in self.state.foes_of(self.subject)]
        if not self.choices():
            del self.fields["engaged"]

    def choices(self) -> Mapping[str, Things]:
        """A map tells which enemies are within 1″."""
        return {"engaged": named(self.enemies)} if self.enemies and not self.state.on_map else {}

    def command(self) -> cmd.CorrectUnit:
        data = self.cleaned_data
        engaged = () if data["in_reserve"] else tuple(dict.fromkeys(data.get("engaged", ())))
        stated = None if self.state.on_map else engaged
        return cmd.CorrectUnit(
            data["unit"], data["in_reserve"], stated, data["act_again"], data["reason"]
        )


class CarrierForm(CorrectionForm):
    title, command_type = _("Correct who has the Cache"), cmd.CorrectCarrier
    model = OneOf(label=_("Who carries it?"), required=False)

    def choices(self) -> Mapping[str, Things]:
        bearers: dict[str, tuple[Any, str]] = {"": (None, gettext("Nobody"))}
        for unit in self.state.on_table(Side.ATTACKER):
            for model in unit.living if unit.has(Keyword.INFANTRY) else ():
                bearers[model.id] = (model.id, f"{unit.name} · {self.state.model_name(model.id)}")
        return {"model": bearers}


class AlarmForm(CorrectionForm):
    title, command_type = _("Correct the alarm"), cmd.CorrectAlarm
    raised = OneOf(label=_("Alarm"), widget=forms.RadioSelect)

    def choices(self) -> Mapping[str, Things]:
        self.initial["raised"] = "yes" if self.state.quiet else "no"
        states = {"yes": (True, gettext("Alarm raised")), "no": (False, gettext("No alarm yet"))}
        return {"raised": states}


class PointsForm(CorrectionForm):
    title, command_type = _("Change by another amount"), cmd.ChangeCommandPoints
    side = OneOf(label=_("For whom?"), widget=forms.RadioSelect)
    change = forms.IntegerField(
        label=_("Command points"),
        min_value=-cmd.MAX_COMMAND_POINTS,
        max_value=cmd.MAX_COMMAND_POINTS,
        help_text=_("A negative number takes points away."),
    )

    def choices(self) -> Mapping[str, Things]:
        return {"side": self.sides()}


class VerdictForm(CorrectionForm):
    title, command_type, action = _("Name the winner"), cmd.EndBattle, _("End the battle")
    winner = OneOf(label=_("Who wins?"), widget=forms.RadioSelect)

    def choices(self) -> Mapping[str, Things]:
        return {"winner": self.sides() | {"draw": (None, gettext("It is a draw"))}}
