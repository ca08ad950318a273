"""The result of a mission that is set up, or its correction."""

from collections.abc import Sequence
from copy import copy
from typing import Any

from django import forms
from django.db.models import Q
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from campaigns.doubts import ConfirmDoubtsForm
from campaigns.klaisus.doubts import new_doubts
from campaigns.klaisus.forms.armies import ArmyForm, stored_offers
from campaigns.klaisus.forms.attempt import AttemptForm, require_no_gap
from campaigns.klaisus.record import MissionDetails, amend, result_faults
from campaigns.models import KlaisusMission
from campaigns.models.shared import MAX_NOTES_LENGTH
from rosters.editing import EditingForm
from rosters.models import Player
from rosters.versions import RefusedError
from rules.klaisus.muster import Attempt, Result, Side, survivors_after


class MissionDetailsForm(ConfirmDoubtsForm):
    played_on = forms.DateField(
        label=_("Played on"), widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    )
    notes = forms.CharField(
        label=_("Notes"),
        max_length=MAX_NOTES_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )


class ResultForm(MissionDetailsForm, EditingForm):
    """``settled`` attempts stay as they are, and only the next one is asked for.

    Once it has no errors, ``amended`` is the mission as it would be saved.
    """

    strict = True

    version = forms.IntegerField(widget=forms.HiddenInput)
    battle_version = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(
        self, data: QueryDict | None, mission: KlaisusMission, settled: Sequence[Attempt] = ()
    ) -> None:
        day = timezone.localdate() if mission.open else mission.played_on
        initial = {"version": mission.version, "played_on": day, "notes": mission.notes}
        initial["battle_version"] = mission.battle.version if mission.battle else None
        super().__init__(data, initial=initial)
        self.muster, self.settled = mission.muster, settled
        self.mission, self.amended = mission, copy(mission)
        self.armies: dict[Side, ArmyForm] = {}
        if not (mission.open or settled):
            self._ask_who_played(data, mission)
        first = len(settled) + 1
        last = first if settled else mission.kind.attempts
        self.attempts = [
            AttemptForm(data, mission, self.muster, number, optional=number > first)
            for number in range(first, last + 1)
        ]
        if settled:
            self.attempts[0].follow(settled)
        elif recorded := mission.result:
            for form, attempt in zip(self.attempts, recorded.attempts, strict=False):
                form.show(attempt)

    @property
    def sides(self) -> list[tuple[Side, forms.BoundField | None, ArmyForm]]:
        """In a correction: each side, the field for its player unless it is the app, its army."""
        return [
            (side, self[side] if side in self.fields else None, army)
            for side, army in self.armies.items()
        ]

    @property
    def parts(self) -> list[forms.Form]:
        return [*self.attempts, *self.armies.values()]

    def name_of(self, field: forms.BoundField) -> str:
        places = [side.label for side, army in self.armies.items() if field.form is army]
        if isinstance(field.form, AttemptForm) and field.form.holding:
            places = [_("Attempt %(number)s") % {"number": field.form.number}]
        return " · ".join(map(str, [*places, field.label]))

    def parts_are_valid(self) -> bool:
        return not any(form.errors for form in self.parts)

    def clean(self) -> dict[str, Any]:
        attacker, defender = map(self.cleaned_data.get, Side)
        if attacker and attacker == defender:
            text = _("%(name)s needs somebody else to play against.")
            self.add_error(Side.DEFENDER, text % {"name": attacker})
        if self.parts_are_valid() and not self.errors:
            require_no_gap([form.cleaned_data["winner"] for form in self.attempts])
            try:
                amend(self.amended, self.result(), self.details())
            except RefusedError as refusal:
                raise forms.ValidationError(str(refusal)) from None
            if problems := result_faults(self.mission, self.amended):
                raise forms.ValidationError(problems)
        return self.cleaned_data

    def doubts(self) -> list[str]:
        return new_doubts(self.amended, self.mission)

    def result(self) -> Result:
        """The typed result. Wins follow the players; a new Attacker's army drops the survivors."""
        army, attempts = self.muster.attacker.army, list(self.settled)
        for form in self.attempts:
            if attempt := form.attempt(survivors_after(army, attempts)):
                attempts.append(attempt)
        details = self.details()
        if details.swapped:
            attempts = [replace(one, winner=one.winner and one.winner.other) for one in attempts]
        if details.swapped or details.armies.get(Side.ATTACKER, army).units != army.units:
            attempts = [replace(one, survivors=None) for one in attempts]
        return Result(tuple(attempts))

    def details(self) -> MissionDetails:
        """The details as typed. In a campaign, a side that is left blank keeps its player."""
        typed = self.cleaned_data
        asked = [side for side in Side if side in self.fields]
        players = {side: typed[side] for side in asked if typed[side] or not self.mission.pair_id}
        armies = {side: form.army() for side, form in self.armies.items()}
        swapped = typed.get("swapped", False)
        return MissionDetails(typed["played_on"], typed["notes"], players, armies, swapped)

    def _ask_who_played(self, data: QueryDict | None, mission: KlaisusMission) -> None:
        recorded = {Side.ATTACKER: mission.attacker_id, Side.DEFENDER: mission.defender_id}
        members = Player.objects.filter(group_id=mission.group_id)
        offered = members.filter(Q(archived=False) | Q(pk__in=recorded.values()))
        for side in Side:
            if side not in mission.automatic:
                self.fields[side.value] = forms.ModelChoiceField(
                    offered,
                    label=side.label,
                    initial=recorded[side],
                    required=False,
                    empty_label=None if mission.pair_id else _("Guest"),
                )
        offers = stored_offers(mission.group_id)
        for side in Side:
            army = self.muster.force(side).army
            self.armies[side] = ArmyForm(data, f"{side}_army", offers, army)
        if not mission.battle_id:
            self.fields["swapped"] = forms.BooleanField(
                label=_("The roles were the other way round"),
                help_text=_("Each player keeps their army and their victories."),
                required=False,
            )
