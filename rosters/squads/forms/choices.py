"""One choice among those on offer, each shown with its effect."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _

from rosters.squads.profiles import Stats, usual_stats
from rules.crusade.careers.choices import price
from rules.crusade.careers.records import (
    BecomeTerminator,
    BuyArmour,
    BuySkill,
    Choice,
    TakeSkill,
)
from rules.crusade.careers.state import Career
from rules.crusade.careers.wording import choice_code, choice_label, effects
from rules.crusade.content import standard
from rules.crusade.content.races import Race
from rules.crusade.content.skills import HeldSkill
from rules.crusade.options import Options


class Offer(NamedTuple):
    code: str
    label: str
    price: int
    effects: tuple[str, ...]
    is_skill: bool
    stats: Stats | None
    race: forms.BoundField | None
    """For a skill that names a race."""


class ChoiceForm(forms.Form):
    """A skill that names a race is one offer, and its race is a second question."""

    def __init__(
        self,
        data: Any,
        career: Career,
        choices: Sequence[Choice],
        options: Options,
        meanwhile: Sequence[str] = (),
    ) -> None:
        """``meanwhile`` has the titles of the later missions for which he can keep it at once."""
        super().__init__(data)
        if meanwhile:
            listed = ", ".join(_("“%(title)s”") % {"title": title} for title in meanwhile)
            self.fields["kept"] = forms.BooleanField(
                label=_("He then keeps his skill after %(missions)s") % {"missions": listed},
                required=False,
                initial=True,
            )
        self.choices = {(_heading(choice)[0], _race(choice)): choice for choice in choices}
        by_code = {code: choice for (code, _quarry), choice in self.choices.items()}
        self.races: dict[str, forms.BoundField] = {}
        for code in (code for code, choice in by_code.items() if _race(choice)):
            self._add_race(code)
        self.offers = [
            _offer(career, choice, options, self.races.get(code))
            for code, choice in by_code.items()
        ]
        self.fields["choice"] = forms.ChoiceField(
            choices=[(offer.code, offer.label) for offer in self.offers],
            initial="keep" if len(by_code) > 1 else next(iter(by_code), None),
            error_messages={
                "required": _("Pick one of the choices."),
                "invalid_choice": _("That choice is not on offer."),
            },
        )

    def clean(self) -> None:
        if not self.errors and self._key() not in self.choices:
            asked = self.races[self.cleaned_data["choice"]]
            self.add_error(asked.name, _("Name the race that he hunts."))

    def chosen(self) -> Choice:
        return self.choices[self._key()]

    def _add_race(self, skill: str) -> None:
        races = {race.code: race for code, race in self.choices if race and code == skill}
        name = f"race-{skill}" if self.races else "race"
        self.fields[name] = forms.TypedChoiceField(
            label=_("The race that he hunts"),
            choices=[(code, race.label) for code, race in races.items()],
            coerce=races.__getitem__,
            empty_value=None,
            required=False,
            initial=standard.QUARRY.code,
            widget=forms.RadioSelect,
        )
        self.races[skill] = self[name]

    def _key(self) -> tuple[str, Race | None]:
        code = self.cleaned_data["choice"]
        return code, self.cleaned_data[self.races[code].name] if code in self.races else None


def _offer(
    career: Career, choice: Choice, options: Options, race: forms.BoundField | None
) -> Offer:
    armour = {BecomeTerminator: standard.ARMOURED_TROOPER, BuyArmour: standard.ARMOURED_COMMANDER}
    kind = armour.get(type(choice))
    return Offer(
        *_heading(choice),
        price=price(choice),
        effects=effects(career, choice, options),
        is_skill=_skill(choice) is not None,
        stats=usual_stats(kind, options) if kind else None,
        race=race,
    )


def _heading(choice: Choice) -> tuple[str, str]:
    if skill := _skill(choice):
        return skill.talent.code, skill.talent.label
    return choice_code(choice), choice_label(choice)


def _skill(choice: Choice) -> HeldSkill | None:
    return choice.skill if isinstance(choice, TakeSkill | BuySkill) else None


def _race(choice: Choice) -> Race | None:
    skill = _skill(choice)
    return skill.race if skill else None
