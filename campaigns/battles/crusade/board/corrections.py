"""Corrections that only make sense on the board. A tap on it fills in their square."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.battles.crusade.board.choice import read_square
from campaigns.battles.crusade.board.moving import facing_labels
from campaigns.battles.crusade.board.scene import name_of, pieces_of, plan_of
from campaigns.battles.crusade.corrections import AddFigureForm, CorrectionForm
from campaigns.battles.forms import OneOf
from rules.crusade.battle import commands as cmd
from rules.crusade.board.layout import door_squares
from rules.crusade.board.plan import Edge, Square


class SquareField(forms.Field):
    """A column and a row, counted from 1."""

    widget = forms.TextInput(attrs={"data-square": "", "autocomplete": "off"})

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(help_text=_("Tap it on the board."), **kwargs)

    def to_python(self, value: Any) -> Square | None:
        square = read_square(value)
        if value and square is None:
            raise ValidationError(gettext("Tap a square, or give its column and row, as in 3,12."))
        return (square[0] - 1, square[1] - 1) if square else None


class PutPieceForm(CorrectionForm):
    title, command_type = _("Move or turn a piece"), cmd.PutPiece
    piece = OneOf(label=_("Figure or blip"))
    square = SquareField(label=_("New square"), required=False)
    facing = OneOf(label=_("New facing"), required=False)

    def choices(self) -> dict[str, dict[str, tuple[Any, str]]]:
        facings = {each.value: (each, label) for each, label in facing_labels().items()}
        return {
            "piece": {key: (key, name_of(each)) for key, each in pieces_of(self.state).items()},
            "facing": {"": (None, gettext("As it is")), **facings},
        }


class SetDoorForm(CorrectionForm):
    title = _("Open or close a door")
    door = SquareField(label=_("A square in front of the door"))

    def clean_door(self) -> Edge:
        for door in plan_of(self.state).doors:
            if self.cleaned_data["door"] in door_squares(door):
                return door
        raise ValidationError(gettext("There is no door beside that square."))

    def choices(self) -> dict[str, dict[str, tuple[Any, str]]]:
        return {}

    def command(self) -> cmd.Correction:
        closed = self.cleaned_data["door"] not in self.state.board.open_doors
        return cmd.SetDoor(open=closed, **self.cleaned_data)


class RevealBlipForm(CorrectionForm):
    title, command_type = _("Reveal a blip"), cmd.RevealBlip
    blip = OneOf(label=_("Blip"))

    def choices(self) -> dict[str, dict[str, tuple[Any, str]]]:
        return {"blip": {key: (key, name_of(each)) for key, each in self.state.board.blips.items()}}


class PlaceFigureForm(AddFigureForm):
    square = SquareField(label=_("Square"))


BOARD_CORRECTIONS: dict[str, type[CorrectionForm]] = {
    "put": PutPieceForm,
    "door": SetDoorForm,
    "reveal": RevealBlipForm,
    "add": PlaceFigureForm,
}
