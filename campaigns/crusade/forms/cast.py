"""The part of a correction that says who played."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.crusade.recasting import absentees, recast
from campaigns.crusade.results import alien_name
from campaigns.models import CrusadeMission
from campaigns.models.crusade import MAX_SQUADS
from rosters.models import Player
from rules.crusade.lineup import Muster


class CastForm(forms.Form):
    def __init__(self, data: QueryDict | None, mission: CrusadeMission) -> None:
        # A debrief that was opened before the result was recorded has no such part.
        super().__init__(data if data and "cast-alien_player" in data else None, prefix="cast")
        muster = mission.muster
        self.mission, self.absentees = mission, absentees(mission)
        self.fields["squads"] = forms.MultipleChoiceField(
            label=_("Squads"),
            choices=[
                *((lineup.key, lineup.name) for lineup in muster.squads),
                *((squad.key, squad.name) for squad in self.absentees),
            ],
            initial=[lineup.key for lineup in muster.squads],
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": _("Pick one, two or three squads.")},
        )
        others = Player.objects.filter(group_id=mission.group_id, archived=False)
        names = others.exclude(name=muster.alien.player).values_list("name", flat=True)
        self.fields["alien_player"] = forms.ChoiceField(
            label=_("Alien player"),
            choices=[("", alien_name(muster)), *((name, name) for name in names)],
            required=False,
        )

    def clean_squads(self) -> set[str]:
        keys = set(self.cleaned_data["squads"])
        if len(keys) > MAX_SQUADS:
            raise forms.ValidationError(_("Pick one, two or three squads."))
        return keys

    def muster(self) -> Muster:
        """As recorded, until the form is valid."""
        recorded = self.mission.muster
        if not self.is_valid():
            return recorded
        keys, alien = self.cleaned_data["squads"], self.cleaned_data["alien_player"]
        joining = [squad for squad in self.absentees if squad.key in keys]
        return recast(self.mission, keys, joining, alien or recorded.alien.player)
