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
from rules.crusade.content import BUILT_IN
from rules.crusade.content.profiles import TERMINATOR, TERMINATOR_SERGEANT
from rules.crusade.content.races import ORK, Race
from rules.crusade.content.skills import XENOS_HUNTER, HeldSkill
from rules.crusade.options import Options


class Offer(NamedTuple):
    code: str
    label: str
    price: int
    effects: tuple[str, ...]
    is_skill: bool
    stats: Stats | None


class ChoiceForm(forms.Form):
    """The Xenos Hunters are one offer, and his race is a second question."""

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
        self.offers = [_offer(career, choice, options) for choice in by_code.values()]
        self.fields["choice"] = forms.ChoiceField(
            choices=[(offer.code, offer.label) for offer in self.offers],
            initial="keep" if len(by_code) > 1 else next(iter(by_code), None),
            error_messages={
                "required": _("Pick one of the choices."),
                "invalid_choice": _("That choice is not on offer."),
            },
        )
        races = [(race.code, race.label) for _code, race in self.choices if race]
        self.fields["race"] = forms.TypedChoiceField(
            label=_("The race that he hunts"),
            choices=races,
            coerce=BUILT_IN.race,
            empty_value=None,
            required=False,
            initial=ORK.code,
            widget=forms.RadioSelect,
        )

    def clean(self) -> None:
        if not self.errors and self._key() not in self.choices:
            self.add_error("race", _("A Xenos Hunter must name his race."))

    def chosen(self) -> Choice:
        return self.choices[self._key()]

    def _key(self) -> tuple[str, Race | None]:
        code = self.cleaned_data["choice"]
        return code, self.cleaned_data["race"] if code == XENOS_HUNTER.code else None


def _offer(career: Career, choice: Choice, options: Options) -> Offer:
    armour = {BecomeTerminator: TERMINATOR, BuyArmour: TERMINATOR_SERGEANT}
    kind = armour.get(type(choice))
    return Offer(
        *_heading(choice),
        price=price(choice),
        effects=effects(career, choice, options),
        is_skill=_skill(choice) is not None,
        stats=usual_stats(kind, options) if kind else None,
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
