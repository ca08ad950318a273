"""A weapon's dice, shots, pattern and traits."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.library.forms.base import (
    CreationForm,
    Section,
    bounds,
    count_field,
    declared_field,
    tick,
)
from rules.crusade.content.weapons import Pattern, Weapon

PATTERNS = {
    Pattern.SINGLE: _("One target"),
    Pattern.SHARED: _("Shared out: the total is split among targets in sight"),
    Pattern.BLAST: _("Blast: one square takes the total, and those round it the highest die"),
    Pattern.BEAM: _("Beam: every figure in a straight line takes the total"),
}


class WeaponForm(CreationForm[Weapon]):
    shots = count_field(_("Shots in one attack"), *bounds(Weapon, "shots"))
    pattern = forms.TypedChoiceField(
        label=_("Whom it hits"),
        choices=list(PATTERNS.items()),
        coerce=Pattern,
        widget=forms.RadioSelect,
    )
    issued = tick(_("Marines may pick it for a mission"))
    heavy = tick(
        _("Heavy weapon"),
        _("It needs a heavy-weapon marine or an alien's mount, and can jam."),
    )
    counts_as_bolter = tick(_("Its bearer is a bolter marine, for equipment and orders"))
    grouped_fire = tick(_("It can join in grouped fire"))
    rapid_fire = tick(_("It can use rapid fire"))

    def prepare(self) -> None:
        self.show_dice(self.source.dice)
        self.fields["targeted_as"] = declared_field(
            _("The Targeter that covers it"),
            (one for one in self.offered.weapons if not one.targeted_as and one.code != self.code),
            _("Its own"),
        )

    def sections(self) -> Iterator[Section]:
        yield self.section(_("Dice"), "red white shots", side_by_side=True)
        yield self.section("", "pattern")
        traits = "issued heavy counts_as_bolter grouped_fire rapid_fire targeted_as"
        yield self.section(_("Traits"), traits)

    def clean(self) -> None:
        self.check_dice()
        data = self.cleaned_data
        for trait in ("grouped_fire", "rapid_fire"):
            if data[trait] and data.get("pattern", Pattern.SINGLE) is not Pattern.SINGLE:
                self.add_error(trait, _("This is only for a weapon that hits one target."))

    def changes(self) -> dict[str, Any]:
        return {"dice": self.dice()}
