"""A mission made from the parts of the three."""

from uuid import uuid4

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict

from campaigns.models import KlaisusOwnMission
from campaigns.models.shared import MAX_NOTES_LENGTH, MAX_TITLE_LENGTH
from rosters.editing import EditingForm
from rules.klaisus.muster import OwnRules, Side

MAX_ROUNDS = 20


def _sides() -> list[tuple[str, str]]:
    return [(side.value, side.label) for side in Side]


class OwnMissionForm(EditingForm):
    title = forms.CharField(label=_("Name of the mission"), max_length=MAX_TITLE_LENGTH)
    objective = forms.CharField(
        label=_("How to win"),
        help_text=_("Shown in the briefing. The referee names the winner."),
        max_length=MAX_NOTES_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
    first_turn = forms.TypedChoiceField(
        label=_("Who goes first?"), choices=_sides, coerce=Side, widget=forms.RadioSelect
    )
    reserves = forms.TypedMultipleChoiceField(
        label=_("Who may hold units in Reserve?"),
        help_text=_("From their owner's second turn, each arrives on a 3+."),
        choices=_sides,
        coerce=Side,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    sentries = forms.BooleanField(label=_("The Defender posts sentries"), required=False)
    rounds = forms.IntegerField(
        label=_("Number of rounds"),
        help_text=_("Leave it blank for a random length of 5 to 7 rounds."),
        min_value=1,
        max_value=MAX_ROUNDS,
        required=False,
    )

    def __init__(self, data: QueryDict | None, own: KlaisusOwnMission) -> None:
        super().__init__(data, initial={"title": own.title, **asdict(own.rules)})
        if own.pk:
            self.fields["version"] = forms.IntegerField(
                initial=own.version, widget=forms.HiddenInput
            )
        else:
            self.fields["token"] = forms.UUIDField(initial=uuid4, widget=forms.HiddenInput)

    def rules(self) -> OwnRules:
        typed = self.cleaned_data
        return OwnRules(
            objective=typed["objective"],
            first_turn=typed["first_turn"],
            reserves=tuple(side for side in Side if side in typed["reserves"]),
            sentries=typed["sentries"],
            rounds=typed["rounds"],
        )
