"""An alien figure, its race, and a marine's profile."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaigns.library.forms.base import (
    CreationForm,
    Section,
    bounds,
    count_field,
    declared_field,
    pictured,
    tick,
)
from campaigns.library.names import fresh_code, names_of
from rosters.names import NameField
from rules.crusade.content.profiles import MOST_HEAVY_WEAPONS, Glyph, Profile
from rules.crusade.content.races import Family, Race
from rules.drawing import badges
from rules.engine.declared import MAX_NAME_LENGTH

GLYPH_NAMES = {
    Glyph.HELMET: pgettext_lazy("glyph", "Helmet"),
    Glyph.BARRELS: pgettext_lazy("glyph", "Barrels"),
    Glyph.AXE: pgettext_lazy("glyph", "Axe"),
    Glyph.SWORD: pgettext_lazy("glyph", "Sword"),
    Glyph.CREST: pgettext_lazy("glyph", "Crest"),
    Glyph.HOOD: pgettext_lazy("glyph", "Hood"),
    Glyph.CRESTED_HOOD: pgettext_lazy("glyph", "Crested hood"),
    Glyph.EARS: pgettext_lazy("glyph", "Ears"),
    Glyph.TUSKS: pgettext_lazy("glyph", "Tusks"),
    Glyph.HORNS: pgettext_lazy("glyph", "Horns"),
    Glyph.ROCKET: pgettext_lazy("glyph", "Rocket"),
    Glyph.CROWN: pgettext_lazy("glyph", "Crown"),
    Glyph.SKULL: pgettext_lazy("glyph", "Skull"),
    Glyph.CLAWS: pgettext_lazy("glyph", "Claws"),
    Glyph.WALKER: pgettext_lazy("glyph", "Walker"),
}
FAMILIES = {
    Family.BEAST: _("Beasts"),
    Family.GREENSKIN: _("Greenskins"),
    Family.CHAOS: _("Chaos"),
    Family.MACHINE: _("Machines"),
}


def _family_field() -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=_("Family"),
        help_text=_("It gives the colour of its tokens, and the event cards that concern it."),
        choices=list(FAMILIES.items()),
        coerce=Family,
    )


class RaceForm(CreationForm[Race]):
    family = _family_field()

    def sections(self) -> Iterator[Section]:
        yield self.section("", "family")


class _FigureForm(CreationForm[Profile]):
    move = count_field(_("Move, in squares"), *bounds(Profile, "move"))
    armour = count_field(_("Armour"), *bounds(Profile, "armour"))
    life = count_field(_("Life points"), *bounds(Profile, "life"))
    points = count_field(_("Points for killing it"), *bounds(Profile, "points"))
    glyph = forms.TypedChoiceField(
        label=_("Picture on the board"),
        choices=lambda: [(one, pictured(badges.glyph(one), GLYPH_NAMES[one])) for one in Glyph],
        coerce=Glyph,
        widget=forms.RadioSelect({"class": "pictures"}),
    )
    has_facing = tick(_("It has a front, sides and a rear"))
    may_aim = tick(_("It may aim"))

    def prepare(self) -> None:
        self.show_dice(self.source.melee)
        self.fields["gun"] = declared_field(_("Ranged weapon"), self.offered.weapons, _("No gun"))

    def sections(self) -> Iterator[Section]:
        yield self.section(_("Numbers"), "move armour life points", side_by_side=True)
        yield self.section(_("Hand to hand"), "red white", side_by_side=True)
        yield self.section("", "gun glyph")

    def clean(self) -> None:
        self.check_dice()

    def changes(self) -> dict[str, Any]:
        return {"melee": self.dice()}


class AlienForm(_FigureForm):
    new_race = NameField(_("Name of the new race"), max_length=MAX_NAME_LENGTH, required=False)
    family = _family_field()
    in_box = count_field(_("How many you own"), 1, bounds(Profile, "in_box")[1])
    large = tick(
        _("It stands on four squares"), _("It takes no diagonal step, and stops in no doorway.")
    )
    may_be_blip = tick(
        _("It has blip and reinforcement tokens"),
        _("Otherwise it comes on by the Genestealer event card."),
    )
    leader = tick(_("It wears a commander's star"))
    mounts = count_field(
        _("Mounted heavy weapons"),
        *bounds(Profile, "mounts"),
        help_text=_("The alien player picks them when it comes on, besides its own gun."),
    )
    loses_weapons = tick(_("Each LP that it loses costs it a mounted weapon"))
    fires_all_weapons = tick(_("One attack fires all its weapons"))

    def prepare(self) -> None:
        super().prepare()
        self.fields["race"] = declared_field(_("Race"), self.offered.races, _("A new race"))
        self.initial = {**self.initial, "large": self.source.size > 1, "family": Family.BEAST}

    def sections(self) -> Iterator[Section]:
        yield self.section("", "race new_race family in_box")
        yield from super().sections()
        traits = "may_be_blip has_facing may_aim large leader mounts loses_weapons"
        yield self.section(_("Traits"), f"{traits} fires_all_weapons")

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if data.get("race", "") is None and data.get("new_race") == "":
            self.add_error("new_race", _("Name the new race, or pick one from the list."))
        if data["loses_weapons"] and data.get("mounts") == 0:
            self.add_error("loses_weapons", _("It has no mounted weapon to lose."))
        if data.get("gun") and data["gun"].heavy and data.get("mounts") == MOST_HEAVY_WEAPONS:
            text = _("A figure has at most %(most)d heavy weapons, its own gun included.")
            self.add_error("mounts", text % {"most": MOST_HEAVY_WEAPONS})

    def changes(self) -> dict[str, Any]:
        data = self.cleaned_data
        race = data["race"] or self._new_race()
        return super().changes() | {"race": race, "size": 2 if data["large"] else 1}

    def _new_race(self) -> Race:
        """A race that already has this name is the one meant."""
        name, family = self.cleaned_data["new_race"], self.cleaned_data["family"]
        known = (race for race in self.offered.races if name.casefold() in names_of(race))
        return next(known, None) or Race(code=fresh_code(), name=name, family=family)


class MarineForm(_FigureForm):
    """Its role in the squad is that of the profile that it was copied from."""

    def sections(self) -> Iterator[Section]:
        yield from super().sections()
        yield self.section(_("Traits"), "has_facing may_aim")
