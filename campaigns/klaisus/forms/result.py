"""A result typed in from the table: one battle, or Hold Fast attempt by attempt."""

from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.db.models import Q
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns.klaisus.missions import Caption
from campaigns.models import KlaisusMission
from campaigns.models.shared import MAX_NOTES_LENGTH
from rosters.models import Player
from rules.klaisus.campaign import MAX_ATTEMPTS, faults, full_strength
from rules.klaisus.layout import Edge
from rules.klaisus.muster import Attempt, Muster, Result, Scenario, Side

DRAW = "draw"
HOLD_FAST_ROUNDS = 3
LONGEST_RANDOM_BATTLE = 7

Survivors = tuple[tuple[int, ...], ...]


class AttemptForm(forms.Form):
    conceded = forms.BooleanField(label=_("The loser conceded"), required=False)

    def __init__(
        self,
        data: QueryDict | None,
        mission: KlaisusMission,
        muster: Muster,
        number: int,
        *,
        optional: bool,
    ) -> None:
        super().__init__(data, prefix=f"attempt{number}", use_required_attribute=not optional)
        self.number, self.optional, self.army = number, optional, muster.attacker.army
        self.holding = muster.scenario is Scenario.HOLD_FAST
        outcomes = [(side.value, f"{mission.player_name(side)} ({side.label})") for side in Side]
        if self.holding or muster.own:
            outcomes.append((DRAW, str(_("Draw"))))
        if optional:
            outcomes.append(("", str(_("Not played"))))
        self.fields["winner"] = forms.ChoiceField(
            label=_("Who won?"),
            choices=outcomes,
            required=not optional,
            initial="" if optional else None,
            widget=forms.RadioSelect,
        )
        longest = HOLD_FAST_ROUNDS if self.holding else muster.own and muster.own.rounds
        self.fields["rounds"] = forms.IntegerField(
            label=_("Last round played"),
            min_value=1,
            max_value=longest or LONGEST_RANDOM_BATTLE,
            required=False,
        )
        if self.holding:
            self._ask_about_the_assault(muster)

    def show(self, attempt: Attempt) -> None:
        self.initial = {
            "winner": attempt.winner or DRAW,
            "rounds": attempt.rounds or None,
            "conceded": attempt.conceded,
            "edge": attempt.edge or "",
        }
        for unit, counts in enumerate(attempt.survivors or ()):
            self.initial |= {f"left-{unit}-{kind}": count for kind, count in enumerate(counts)}

    def follow(self, earlier: Sequence[Attempt]) -> None:
        """Offer only the edges that are left, and preselect the last one."""
        used = {attempt.edge for attempt in earlier}
        left = [choice for choice in self.edges if choice[0] not in used]
        self.fields["edge"] = _edge_field(left, left[0][0] if len(left) == 1 else "")

    @property
    def units(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (unit.name, [self[f"left-{place}-{kind}"] for kind in range(len(unit.models))])
            for place, unit in enumerate(self.army.units)
        ]

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        if typed.get("winner") == DRAW and typed.get("conceded"):
            self.add_error("conceded", _("Nobody concedes a draw."))
        return typed

    def attempt(self, alive: Survivors) -> Attempt | None:
        """``alive`` began it. A count that is left blank has not changed."""
        typed = self.cleaned_data
        if not typed["winner"]:
            return None
        counts = {name: n for name, n in typed.items() if name.startswith("left") and n is not None}
        survivors = tuple(
            tuple(counts.get(f"left-{unit}-{kind}", count) for kind, count in enumerate(began))
            for unit, began in enumerate(alive)
        )
        return Attempt(
            winner=None if typed["winner"] == DRAW else Side(typed["winner"]),
            rounds=typed["rounds"],
            conceded=typed["conceded"],
            edge=Edge(typed["edge"]) if typed.get("edge") else None,
            survivors=survivors if counts else None,
        )

    def _ask_about_the_assault(self, muster: Muster) -> None:
        self.edges = [(edge.value, edge.label) for edge in muster.layout.defender_edges]
        self.fields["edge"] = _edge_field(self.edges, "")
        for place, unit in enumerate(self.army.units):
            for kind, model in enumerate(unit.models):
                self.fields[f"left-{place}-{kind}"] = forms.IntegerField(
                    label=_("%(name)s, out of %(count)s")
                    % {"name": model.name, "count": model.count},
                    min_value=0,
                    max_value=model.count,
                    required=False,
                )


class ResultForm(forms.Form):
    """``settled`` attempts stay as they are, and only the next one is asked for."""

    version = forms.IntegerField(widget=forms.HiddenInput)
    played_on = forms.DateField(
        label=_("Played on"), widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    )
    notes = forms.CharField(
        label=_("Notes"),
        max_length=MAX_NOTES_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(
        self, data: QueryDict | None, mission: KlaisusMission, settled: Sequence[Attempt] = ()
    ) -> None:
        day = timezone.localdate() if mission.open else mission.played_on
        initial = {"version": mission.version, "played_on": day, "notes": mission.notes}
        super().__init__(data, initial=initial)
        self.muster, self.settled = mission.muster, settled
        if not (mission.open or mission.pair_id or settled):
            self._ask_who_played(mission)
        first = len(settled) + 1
        last = MAX_ATTEMPTS if mission.scenario is Scenario.HOLD_FAST and not settled else first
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
    def player_fields(self) -> list[forms.BoundField]:
        return [self[side] for side in Side if side in self.fields]

    def is_valid(self) -> bool:
        return super().is_valid() and self._attempts_are_valid()

    def clean(self) -> dict[str, Any]:
        attacker, defender = map(self.cleaned_data.get, Side)
        if attacker and attacker == defender:
            text = _("%(name)s needs somebody else to play against.")
            self.add_error(Side.DEFENDER, text % {"name": attacker})
        if self._attempts_are_valid():
            played = [bool(form.cleaned_data["winner"]) for form in self.attempts]
            if played != sorted(played, reverse=True):
                raise forms.ValidationError(_("Give the result of attempt 2 before attempt 3."))
            if problems := faults(self.muster, self.result()):
                raise forms.ValidationError(problems)
        return self.cleaned_data

    def result(self) -> Result:
        return Result(tuple(self._played()))

    def caption(self) -> Caption:
        typed = self.cleaned_data
        players = {side: typed[side] for side in Side if side in self.fields}
        return Caption(typed["played_on"], typed["notes"], players)

    def _ask_who_played(self, mission: KlaisusMission) -> None:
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
                    empty_label=_("Guest"),
                )

    def _attempts_are_valid(self) -> bool:
        return not any(form.errors for form in self.attempts)

    def _played(self) -> Iterator[Attempt]:
        alive = full_strength(self.muster.attacker.army)
        for settled in self.settled:
            alive = settled.survivors or alive
            yield settled
        for form in self.attempts:
            if attempt := form.attempt(alive):
                alive = attempt.survivors or alive
                yield attempt


def _edge_field(edges: Sequence[tuple[str, str]], likely: str) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("The Defender's edge"),
        choices=[*edges, ("", _("Not noted"))],
        required=False,
        initial=likely,
        widget=forms.RadioSelect,
    )
