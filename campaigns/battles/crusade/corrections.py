"""The referee's corrections: a form for each, which asks for a reason."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.battles.forms import CommandForm, OneOf
from rules.crusade.battle import commands as cmd
from rules.crusade.battle.state import BattleState, Figure, Status
from rules.crusade.battle.wounds import heavy_weapons


class CorrectionForm(CommandForm[BattleState]):
    reason = forms.CharField(
        label=_("Reason"),
        max_length=cmd.MAX_REASON_LENGTH,
        help_text=_("It goes in the log. For an event card, its name is enough."),
    )

    def choices(self) -> dict[str, dict[str, tuple[Any, str]]]:
        return {"figure": self.figures(self.state.on_board())}

    def figures(self, figures: Iterable[Figure]) -> dict[str, tuple[Any, str]]:
        return {
            each.id: (each.id, f"{each.label} · {self.state.side_label(each.side)}")
            for each in figures
            if self._listed(each)
        }

    def _listed(self, figure: Figure) -> bool:
        """Aliens are kinds in the light mode, and figures otherwise."""
        return not figure.alien or figure.stand_in == self.state.light


class SetLifeForm(CorrectionForm):
    title, command_type = _("Change a figure's LP"), cmd.SetLife
    figure = OneOf(label=_("Figure"))
    life = forms.IntegerField(label=_("LP left"), min_value=0)


class RemoveFigureForm(CorrectionForm):
    title, command_type = _("Remove a figure"), cmd.RemoveFigure
    figure = OneOf(label=_("Figure"))
    removal = forms.TypedChoiceField(
        label=_("What became of it?"),
        coerce=cmd.Removal,
        initial=cmd.Removal.REMOVED.value,
        widget=forms.RadioSelect,
        choices=[
            (cmd.Removal.REMOVED.value, _("Taken off, for no points")),
            (cmd.Removal.KILLED.value, _("It was killed")),
            (cmd.Removal.LURED.value, _("He was lured by Chaos")),
        ],
    )
    killer = OneOf(
        label=_("If it was killed, by whom?"),
        required=False,
        help_text=_("Naming someone makes it a kill, which his squad scores."),
    )

    def choices(self) -> dict[str, dict[str, tuple[Any, str]]]:
        nobody = {"": (None, gettext("Nobody"))}
        everyone = self.state.figures.values()
        followed = (each for each in self.state.on_board() if not each.stand_in)
        docked = (each for each in everyone if each.status is Status.DOCKED)
        return {
            "figure": self.figures((*followed, *docked)),
            "killer": nobody | self.figures(everyone),
        }


class RestoreFigureForm(CorrectionForm):
    title, command_type = _("Bring a figure back"), cmd.RestoreFigure
    figure = OneOf(label=_("Figure"))

    def choices(self) -> dict[str, dict[str, tuple[Any, str]]]:
        gone = (each for each in self.state.figures.values() if not each.on_board)
        return {"figure": self.figures(gone)}


class AddFigureForm(CorrectionForm):
    title, command_type = _("Add a figure"), cmd.AddFigure
    kind = OneOf(label=_("Figure"))

    def choices(self) -> dict[str, dict[str, tuple[Any, str]]]:
        aliens = self.state.muster.available.aliens
        return {"kind": {kind.code: (kind, kind.label) for kind in aliens}}


class AdjustPointsForm(CorrectionForm):
    title, command_type = _("Add or take away points"), cmd.AdjustPoints
    side = OneOf(label=_("For whom?"), widget=forms.RadioSelect)
    points = forms.IntegerField(
        label=_("Points"),
        min_value=-cmd.MAX_POINTS,
        max_value=cmd.MAX_POINTS,
        help_text=_("A negative number takes points away."),
    )

    def choices(self) -> dict[str, dict[str, tuple[Any, str]]]:
        return {"side": {side: (side, self.state.side_label(side)) for side in self.state.sides}}


class HazardForm(CorrectionForm):
    title = _("Roll an attack with no firer")
    figure = OneOf(label=_("Target"))
    red = forms.IntegerField(
        label=_("Red dice"), initial=1, min_value=0, max_value=cmd.MAX_HAZARD_DICE
    )
    white = forms.IntegerField(
        label=_("White dice"), initial=0, min_value=0, max_value=cmd.MAX_HAZARD_DICE
    )
    others = forms.MultipleChoiceField(
        label=_("Others who are hit"), required=False, widget=forms.CheckboxSelectMultiple
    )
    blast = forms.BooleanField(
        label=_("As for a missile, the others take only the highest die"), required=False
    )

    def choices(self) -> dict[str, dict[str, tuple[Any, str]]]:
        figures = self.state.on_board()
        others = {each.id: (each.id, each.label) for each in figures}
        return {"figure": self.figures(figures), "others": others}

    def command(self) -> cmd.Correction:
        data = dict(self.cleaned_data)
        targets = tuple(dict.fromkeys((data.pop("figure"), *data.pop("others"))))
        return cmd.Hazard(targets=targets, **data)


class LoseHeavyWeaponForm(CorrectionForm):
    title, command_type = _("Take away a heavy weapon"), cmd.LoseHeavyWeapon
    figure = OneOf(label=_("Figure"))

    def choices(self) -> dict[str, dict[str, tuple[Any, str]]]:
        return {"figure": self.figures(filter(heavy_weapons, self.state.on_board()))}


class LoseEquipmentForm(CorrectionForm):
    title = _("Take away an equipment card")
    card = OneOf(label=_("Card"))

    def choices(self) -> dict[str, dict[str, tuple[Any, str]]]:
        cards = {
            f"{key}:{gear.card}:{gear.weapon or ''}": (
                (key, gear),
                f"{gear.label} · {self.state.side_label(key)}",
            )
            for key, squad in self.state.squads.items()
            for gear in squad.equipment
        }
        return {"card": cards}

    def command(self) -> cmd.Correction:
        return cmd.LoseEquipment(*self.cleaned_data["card"], reason=self.cleaned_data["reason"])


class GainOrderForm(CorrectionForm):
    title = _("Give an order card")
    card = OneOf(label=_("Card"))

    def choices(self) -> dict[str, dict[str, tuple[Any, str]]]:
        cards = {
            f"{key}:{order}": ((key, order), f"{order.label} · {self.state.side_label(key)}")
            for key, squad in self.state.squads.items()
            for order in self.state.lineup(key).chapter.orders
            if order not in squad.orders
        }
        return {"card": cards}

    def command(self) -> cmd.Correction:
        return cmd.GainOrder(*self.cleaned_data["card"], reason=self.cleaned_data["reason"])


CORRECTIONS: dict[str, type[CorrectionForm]] = {
    "life": SetLifeForm,
    "points": AdjustPointsForm,
    "add": AddFigureForm,
    "remove": RemoveFigureForm,
    "restore": RestoreFigureForm,
    "hazard": HazardForm,
    "weapon": LoseHeavyWeaponForm,
    "equipment": LoseEquipmentForm,
    "order": GainOrderForm,
}
