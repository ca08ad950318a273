"""The referee puts a unit's models, or the Cache, anywhere on the table."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.battles.klaisus.forms import CorrectionForm
from campaigns.battles.klaisus.table import placing
from campaigns.battles.klaisus.table.drafts import read_draft, read_places
from campaigns.battles.klaisus.table.scene import CACHE, Scene
from rules.drawing.table import middle
from rules.klaisus.battle.commands import CorrectPlaces
from rules.klaisus.battle.state import BattleState
from rules.klaisus.layout import Point
from rules.klaisus.missions import mission
from rules.klaisus.table.ground import Places


class PlacesForm(CorrectionForm):
    title = _("Correct positions on the table")
    unit = forms.CharField(widget=forms.HiddenInput)
    places = forms.CharField(widget=forms.HiddenInput)

    def clean(self) -> None:
        data = self.cleaned_data
        pieces = list(movable(self.state, data.get("unit", "")))
        data["places"] = read_places(data.get("places", ""), pieces)
        if data["places"] is None:
            raise ValidationError(gettext("Those positions do not fit this unit."))

    def command(self) -> CorrectPlaces:
        places = dict(self.cleaned_data["places"])
        cache = places.pop(CACHE, None)
        return CorrectPlaces(places, cache, self.cleaned_data["reason"])


def movable(state: BattleState, key: str) -> Places:
    """Where that unit's models stand, or the Cache if it lies on the table."""
    if key == CACHE:
        loose = mission(state).cache_is_carried and not state.carrier
        return {CACHE: state.cache_at} if loose and state.cache_at else {}
    unit = state.units.get(key)
    return {one.id: one.at for one in unit.living if one.at} if unit and unit.on_table else {}


def panel(scene: Scene, start: Places, chosen: QueryDict) -> dict[str, Any]:
    state = scene.state
    draft = read_draft(chosen, start, state.layout, _slide)
    placing.show(scene, draft)
    return {
        "form": PlacesForm.shown(state, chosen),
        "draft": draft,
        "movers": () if CACHE in start else placing.sendable(state, draft),
    }


def _slide(to: Point, unit: str, places: Places) -> Places:
    centre = middle(list(places.values()))
    east, south = to.x - centre.x, to.y - centre.y
    return {key: Point(at.x + east, at.y + south) for key, at in places.items()}
