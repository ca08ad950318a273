"""The one debrief form: filled in by a refereed battle, typed in, or reopened for a correction."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django import forms
from django.forms import BoundField
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict, replace

from campaigns.crusade.forms.cast import CastForm
from campaigns.crusade.missions import Caption, unhurt
from campaigns.crusade.results import role_of
from campaigns.models import CrusadeMission
from campaigns.models.shared import MAX_NOTES_LENGTH, MAX_TITLE_LENGTH
from rules.crusade.awards import Overruling
from rules.crusade.battle.commands import MAX_FIGURES
from rules.crusade.careers.wording import fate_label
from rules.crusade.debrief import Debrief, debrief_of
from rules.crusade.lineup import ALIEN, Lineup, Trooper
from rules.crusade.profiles import ALIENS, Kind
from rules.crusade.report import Fate, Kills, Report, SquadReport

MAX_ADJUSTMENT = 9999
MAX_HONOURS = 9


@dataclass(frozen=True)
class Casualty:
    trooper: Trooper
    lost: BoundField
    how: BoundField

    @property
    def role(self) -> str:
        return role_of(self.trooper)


class SideForm(forms.Form):
    """The referee's word on one side's score and award."""

    adjustment = forms.IntegerField(
        label=_("Points to add or take away"),
        required=False,
        min_value=-MAX_ADJUSTMENT,
        max_value=MAX_ADJUSTMENT,
    )
    promoted = forms.NullBooleanField(
        label=_("Wins and is promoted"),
        required=False,
        widget=forms.Select(choices=[("", _("By the rules")), (True, _("Yes")), (False, _("No"))]),
    )
    honours = forms.TypedChoiceField(
        label=_("Marks of Chaos"),
        required=False,
        coerce=int,
        empty_value=None,
        choices=[("", _("By the rules")), *((n, n) for n in range(MAX_HONOURS + 1))],
    )
    reset = forms.NullBooleanField(
        label=_("Back to the lowest rank"),
        required=False,
        widget=forms.Select(choices=[("", _("By the rules")), (True, _("Yes")), (False, _("No"))]),
    )

    @property
    def overruled(self) -> bool:
        return any(self[name].value() not in (None, "") for name in SideForm.base_fields)

    @property
    def referee_fields(self) -> list[BoundField]:
        return [self[name] for name in SideForm.base_fields]

    def overruling(self) -> Overruling:
        return Overruling(**{name: self.cleaned_data[name] for name in asdict(Overruling())})


class SquadForm(SideForm):
    primary = forms.BooleanField(label=_("Primary mission"), required=False)
    secondary = forms.BooleanField(label=_("Secondary mission"), required=False)

    def __init__(
        self, data: QueryDict | None, lineup: Lineup, known: SquadReport, word: Overruling
    ) -> None:
        initial = asdict(word) | {"primary": known.primary, "secondary": known.secondary}
        initial["adjustment"] = known.adjustment or None
        super().__init__(data, prefix=lineup.key, initial=initial)
        self.lineup, self.known = lineup, known
        self.fields["honours"].label = _("Honour badges")
        ends = [(fate.value, fate_label(fate)) for fate in Fate if fate is not Fate.SURVIVED]
        for trooper, fate in zip(lineup.troopers, known.fates, strict=True):
            self.fields[f"lost-{trooper.slot}"] = forms.BooleanField(
                label=trooper.name, required=False, initial=fate is not Fate.SURVIVED
            )
            how = _("How %(name)s was lost") % {"name": trooper.name}
            self.fields[f"how-{trooper.slot}"] = forms.ChoiceField(
                label=how, required=False, choices=ends, initial=fate.value
            )
        for kind in ALIENS:
            self.fields[kind] = forms.IntegerField(
                label=kind.label,
                required=False,
                min_value=0,
                max_value=MAX_FIGURES,
                initial=sum(kills.count for kills in known.kills if kills.kind is kind) or None,
                widget=forms.NumberInput({"inputmode": "numeric", "placeholder": "0"}),
            )

    @property
    def casualties(self) -> list[Casualty]:
        return [
            Casualty(trooper, self[f"lost-{trooper.slot}"], self[f"how-{trooper.slot}"])
            for trooper in self.lineup.troopers
        ]

    @property
    def tallies(self) -> list[BoundField]:
        return [self[kind] for kind in ALIENS]

    def report(self) -> SquadReport:
        data = self.cleaned_data
        fates = (
            Fate(data[f"how-{slot}"] or Fate.KILLED) if data[f"lost-{slot}"] else Fate.SURVIVED
            for slot in (trooper.slot for trooper in self.lineup.troopers)
        )
        return SquadReport(
            key=self.lineup.key,
            fates=tuple(fates),
            kills=tuple(k for kind in ALIENS for k in self._credited(kind, data[kind] or 0)),
            primary=data["primary"],
            secondary=data["secondary"],
            adjustment=data["adjustment"] or 0,
        )

    def _credited(self, kind: Kind, count: int) -> Iterator[Kills]:
        """The form counts kills by squad; the marines known to have made them keep the credit."""
        for kills in self.known.kills:
            if kills.kind is kind and kills.slot is not None and count:
                yield replace(kills, count=min(kills.count, count))
                count = max(count - kills.count, 0)
        if count:
            yield Kills(kind, count)


class DebriefForm(forms.Form):
    """The mission as a whole, with a part for each squad and one for the alien."""

    version = forms.IntegerField(widget=forms.HiddenInput)
    secondary_announced = forms.BooleanField(
        label=_("The secondary mission was announced"), required=False
    )
    title = forms.CharField(label=_("Title"), max_length=MAX_TITLE_LENGTH)
    played_on = forms.DateField(
        label=_("Played on"), widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    )
    notes = forms.CharField(
        label=_("Notes"),
        help_text=_("The story of the mission, or why the referee overruled an award."),
        required=False,
        max_length=MAX_NOTES_LENGTH,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(
        self, data: QueryDict | None, mission: CrusadeMission, known: Report, *, may_overrule: bool
    ) -> None:
        initial: dict[str, Any] = {
            "version": mission.version,
            "secondary_announced": known.secondary_announced,
            "title": mission.title,
            "played_on": mission.played_on,
            "notes": mission.notes,
        }
        super().__init__(data, initial=initial)
        # A battle's log says who played it, and an open mission can still be called off.
        self.cast = None if mission.open or mission.battle_id else CastForm(data, mission)
        self.muster = self.cast.muster() if self.cast else mission.muster
        words = mission.debrief.overrulings if mission.debrief else {}
        reports = {squad.key: squad for squad in (*unhurt(self.muster), *known.squads)}
        self.squads = [
            SquadForm(data, lineup, reports[lineup.key], words.get(lineup.key, Overruling()))
            for lineup in self.muster.squads
        ]
        word = asdict(words.get(ALIEN, Overruling()))
        self.alien = SideForm(
            data, prefix=ALIEN, initial=word | {"adjustment": known.alien_adjustment or None}
        )
        for side in self.sides:
            for name in SideForm.base_fields:
                side.fields[name].disabled = not may_overrule

    @property
    def sides(self) -> list[SideForm]:
        return [*self.squads, self.alien]

    @property
    def can_be_scored(self) -> bool:
        return all(side.is_valid() for side in self.sides)

    def is_valid(self) -> bool:
        return super().is_valid() and self.can_be_scored and not (self.cast and self.cast.errors)

    def caption(self) -> Caption:
        data = self.cleaned_data
        return Caption(data["title"], data["played_on"], data["notes"], self.muster)

    def debrief(self) -> Debrief:
        squads = tuple(squad.report() for squad in self.squads)
        report = Report(
            squads=squads,
            secondary_announced=self["secondary_announced"].data
            or any(squad.secondary for squad in squads),
            alien_adjustment=self.alien.cleaned_data["adjustment"] or 0,
        )
        words = {str(side.prefix): side.overruling() for side in self.sides}
        return debrief_of(
            self.muster, report, {side: w for side, w in words.items() if w != Overruling()}
        )
