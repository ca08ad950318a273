"""One battle of a typed result: a whole mission, or one attempt at it."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.models import KlaisusMission
from rules.klaisus.battle.turns import LAST_ROUND
from rules.klaisus.layout import Edge
from rules.klaisus.missions import mission_for
from rules.klaisus.muster import (
    Attempt,
    Muster,
    Side,
    Survivors,
    full_strength,
    survivors_after,
)

DRAW = "draw"


def require_no_gap(winners: Sequence[str]) -> None:
    """An attempt that was not played has an empty winner."""
    played = [bool(winner) for winner in winners]
    if played != sorted(played, reverse=True):
        raise forms.ValidationError(_("Give the result of attempt 2 before attempt 3."))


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
        rules = mission_for(muster.scenario, muster.own)
        self.holding = rules.attempts > 1
        outcomes = [(side.value, f"{mission.player_name(side)} ({side.label})") for side in Side]
        self.recorded: Attempt | None = None
        if rules.may_be_drawn or not (mission.open or mission.won):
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
        self.fields["rounds"] = forms.IntegerField(
            label=_("Last round played"),
            min_value=1,
            max_value=rules.rounds or LAST_ROUND,
            required=False,
        )
        if self.holding:
            self._ask_about_the_assault(muster)

    def show(self, attempt: Attempt) -> None:
        self.recorded = attempt
        self.initial = {
            "winner": attempt.winner or DRAW,
            "rounds": attempt.rounds or None,
            "conceded": attempt.conceded,
            "edge": attempt.edge or "",
        }
        for unit, counts in enumerate(attempt.survivors or ()):
            self.initial |= {f"left-{unit}-{kind}": count for kind, count in enumerate(counts)}

    def follow(self, earlier: Sequence[Attempt]) -> None:
        """Offer only the edges that are left, and count from the models that are."""
        self._ask_for_survivors(survivors_after(self.army, earlier))
        used = {attempt.edge for attempt in earlier}
        left = [choice for choice in self.edges if choice[0] not in used]
        self.fields["edge"] = _edge_field(left, left[0][0] if len(left) == 1 else "")

    @property
    def units(self) -> list[tuple[str, list[forms.BoundField]]]:
        """Those that have models to count."""
        return [
            (unit.name, fields)
            for place, unit in enumerate(self.army.numbered_units)
            if (fields := [field for field in self if field.name.startswith(f"left-{place}-")])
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
        if self.recorded and not self.has_changed():
            return self.recorded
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
        self._ask_for_survivors(full_strength(self.army) if self.number == 1 else None)

    def _ask_for_survivors(self, began: Survivors | None) -> None:
        """``began`` is None while an earlier attempt is on the same page, and may change."""
        for place, unit in enumerate(self.army.units):
            for kind, model in enumerate(unit.models):
                name, count = f"left-{place}-{kind}", began[place][kind] if began else model.count
                label = _("%(name)s, out of %(count)s") % {"name": model.name, "count": count}
                self.fields.pop(name, None)
                if count:
                    self.fields[name] = forms.IntegerField(
                        label=label if began else model.name,
                        min_value=0,
                        max_value=count,
                        required=False,
                    )


def _edge_field(edges: Sequence[tuple[str, str]], likely: str) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("The Defender's edge"),
        choices=[*edges, ("", _("Not noted"))],
        required=False,
        initial=likely,
        widget=forms.RadioSelect,
    )
