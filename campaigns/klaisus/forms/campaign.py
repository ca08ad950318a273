"""Starting a campaign, and changing its settings."""

from typing import Any
from uuid import uuid4

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.klaisus.campaigns import CampaignSettings
from campaigns.models import KlaisusCampaign
from campaigns.models.klaisus import MAX_PAIRS
from campaigns.models.shared import MAX_TITLE_LENGTH
from rosters.editing import EditingForm
from rosters.models import Player
from rules.crusade.lineup import MAX_NAME_LENGTH
from rules.klaisus.campaign import Options, Rival

PAIRS_AT_A_TIME = 6


class CampaignForm(EditingForm):
    name = forms.CharField(label=_("Name of the campaign"), max_length=MAX_TITLE_LENGTH)
    carry_over = forms.BooleanField(
        label=_("A victory earns a re-roll"),
        help_text=_(
            "The winner of a mission may re-roll one of their own dice, once, in the next."
        ),
        required=False,
    )
    keep_attacker = forms.BooleanField(
        label=_("The first Attacker stays the Attacker"),
        help_text=_(
            "As in the story. Otherwise the higher Power Level attacks in mission 1 and defends "
            "afterwards, so two unequal armies swap roles."
        ),
        required=False,
    )
    late_arrivals = forms.BooleanField(
        label=_("Units may arrive by an ability"),
        help_text=_(
            "By teleport or from ambush, say, though never a Defender before the alarm. Otherwise "
            "they set up as the three missions say. Your own missions always allow it."
        ),
        required=False,
    )

    def __init__(self, data: QueryDict | None, campaign: KlaisusCampaign, me: Player) -> None:
        options = campaign.options
        initial = {
            "name": campaign.name or _("Moon Base Klaisus"),
            "carry_over": options.carry_over,
            "keep_attacker": options.keep_attacker,
            "late_arrivals": options.late_arrivals,
        }
        super().__init__(data, initial=initial)
        self.known = list(me.group.players.filter(archived=False).values_list("name", flat=True))
        self.rows = range(PAIRS_AT_A_TIME)
        if campaign.pk:
            self._offer_changes(campaign)
        else:
            self.fields["token"] = forms.UUIDField(initial=uuid4, widget=forms.HiddenInput)
            others = [name for name in self.known if name != me.name]
            self.initial.update(
                {"first-0": me.name, "second-0": others[0] if len(others) == 1 else ""}
            )
        for row in self.rows:
            for rival, label in zip(Rival, (_("Player"), _("Opponent")), strict=True):
                self.fields[f"{rival}-{row}"] = forms.CharField(
                    label=label,
                    max_length=MAX_NAME_LENGTH,
                    required=False,
                    widget=forms.TextInput({"list": "known-players", "autocomplete": "off"}),
                )
            self.fields[f"app-{row}"] = forms.BooleanField(
                label=_("Against the app, on the on-screen map"), required=False
            )

    @property
    def pairs(self) -> list[list[forms.BoundField]]:
        """The fields of each pair: its two names, then its box for the app."""
        return [[self[f"{part}-{row}"] for part in (*Rival, "app")] for row in self.rows]

    @property
    def has_more_pairs(self) -> bool:
        return any(field.value() for pair in self.pairs[1:] for field in pair)

    def clean(self) -> dict[str, Any]:
        for first, second, app in self.pairs:
            needed = (first,) if app.data else (first, second)
            blank = [field.name for field in needed if self.cleaned_data.get(field.name) == ""]
            if len(blank) == 1:
                self.add_error(blank[0], _("A pair needs two players, or one against the app."))
        return self.cleaned_data

    def campaign_settings(self) -> CampaignSettings:
        typed = self.cleaned_data
        return CampaignSettings(
            typed["name"],
            [
                (typed[first.name], None if app.data else typed[second.name])
                for first, second, app in self.pairs
                if typed[first.name]
            ],
            Options(
                carry_over=typed["carry_over"],
                keep_attacker=typed["keep_attacker"],
                late_arrivals=typed["late_arrivals"],
            ),
            typed.get("leaving", ()),
        )

    def _offer_changes(self, campaign: KlaisusCampaign) -> None:
        self.fields["version"] = forms.IntegerField(
            initial=campaign.version, widget=forms.HiddenInput
        )
        self.rows = range(min(PAIRS_AT_A_TIME, MAX_PAIRS - campaign.pairs.count()))
        idle = campaign.pairs.filter(missions=None).select_related("first", "second")
        self.fields["leaving"] = forms.TypedMultipleChoiceField(
            label=_("Withdraw a pair that has not played"),
            choices=[(pair.pk, str(pair)) for pair in idle],
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
