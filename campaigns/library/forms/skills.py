"""A veteran skill: its words, and a tick box for each effect with that effect's settings."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict

from campaigns.library.forms.base import (
    CreationForm,
    Section,
    bounds,
    count_field,
    declared_field,
    tick,
)
from rosters.names import NameField
from rules.crusade.arcs import Arc
from rules.crusade.content import effects as fx
from rules.crusade.content.effect_words import sentence
from rules.crusade.content.skills import Skill
from rules.engine.declared import MAX_TEXT_LENGTH, Declared

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_IDLE = _("With these settings, it would change nothing.")


@dataclass
class Offer:
    """One tick box."""

    sort: Any
    """The class of its effect."""
    label: "StrOrPromise" = ""
    """For an effect that has settings. Any other is offered by its own sentence."""
    settings: dict[str, forms.Field] = field(default_factory=dict)
    fixed: dict[str, Any] = field(default_factory=dict)

    def shows(self, effect: fx.Effect) -> bool:
        return type(effect) is self.sort and self.fixed.items() <= asdict(effect).items()


def _number(
    sort: type, label: "StrOrPromise", name: str, asked: "StrOrPromise", usual: int
) -> Offer:
    return Offer(sort, label, {name: count_field(asked, *bounds(sort, name), initial=usual)})


def _arc(label: "StrOrPromise", usual: Arc) -> forms.Field:
    choices = [(arc, arc.label) for arc in Arc]
    return forms.TypedChoiceField(label=label, choices=choices, coerce=Arc, initial=usual)


def _offers(weapon: Callable[["StrOrPromise"], forms.Field]) -> list[Offer]:
    dice = bounds(fx.ExtraMeleeDice, "red")
    attacking_only = _("Only in a fight that he starts")
    return [
        *(Offer(fx.Rerolls, fixed={"roll": roll}) for roll in fx.Roll),
        Offer(fx.RerollsAgainstRace),
        Offer(fx.NoForcedReroll),
        _number(
            fx.AimsAfterMoving, _("He may aim after moving."), "short_by", _("Squares unused"), 2
        ),
        Offer(fx.HoldsSnapShot),
        Offer(fx.ReturnsFire),
        Offer(
            fx.AlsoFiresAs,
            _("His weapon doubles as another."),
            {"carried": weapon(_("He carries")), "fired": weapon(_("He may fire"))},
        ),
        Offer(
            fx.ExtraMeleeDice,
            _("He rolls more dice hand to hand."),
            {
                "red": count_field(_("Red dice"), *dice, initial=0),
                "white": count_field(_("White dice"), *dice, initial=1),
                "attacking_only": tick(attacking_only),
            },
        ),
        Offer(
            fx.OpponentLosesDie,
            _("Hand to hand, his opponent loses its strongest die."),
            {"attacking_only": tick(attacking_only), "aliens_only": tick(_("Only against aliens"))},
        ),
        Offer(fx.StrikesDiagonally),
        Offer(fx.WoundsOnTie),
        _number(fx.ArmourAtLeast, _("He has better armour."), "armour", _("Armour"), 3),
        Offer(fx.KeepsRearArmour),
        Offer(
            fx.ArcCountsAs,
            _("An attack from one direction counts as coming from another."),
            {"arc": _arc(_("Comes from"), Arc.SIDE), "counts_as": _arc(_("Counts as"), Arc.FRONT)},
        ),
        _number(fx.Dodges, _("He may dodge a wound."), "face", _("Needs on one red die"), 3),
        _number(fx.MoveAtLeast, _("He moves further."), "squares", _("Move, in squares"), 8),
        Offer(fx.MovesUnseen),
    ]


def words_alone() -> list[Skill]:
    """What a skill with no effect starts from."""
    text = _("Say what it does. A battle shows it as a reminder.")
    return [Skill(code="own-wordsalone", name=str(_("Words alone")), text=str(text))]


class SkillForm(CreationForm[Skill]):
    template = "library/skill_form.html"

    text = NameField(
        _("What its card says"),
        max_length=MAX_TEXT_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text=_(
            "Left empty, the card lists the effects. With no effect ticked, the referee's screen "
            "shows these words as a reminder, and you apply them yourselves."
        ),
    )

    def prepare(self) -> None:
        if not self.source.own or self.source in words_alone():
            self.initial = {**self.initial, "text": ""}  # It would be wrong once a box changes.
        self.offers: dict[str, Offer] = {}
        for place, offer in enumerate(self._fresh_offers()):
            held = [effect for effect in self.source.effects if offer.shows(effect)]
            self._add(offer, held[0] if held else None)
            for further in held[1:]:
                self._add(self._fresh_offers()[place], further)

    def _fresh_offers(self) -> list[Offer]:
        weapons = self.offered.weapons
        return _offers(lambda label: declared_field(label, weapons, initial=weapons[0].code))

    def _add(self, offer: Offer, held: fx.Effect | None) -> None:
        name = "-".join([offer.sort.__struct_config__.tag, *offer.fixed.values()])
        while name in self.offers:
            name += "-again"
        self.offers[name] = offer
        self.fields[name] = tick(offer.label or sentence(offer.sort(**offer.fixed)))
        self.fields[name].initial = held is not None
        for setting, asked in offer.settings.items():
            self.fields[f"{name}-{setting}"] = asked
            if held is not None:
                value = getattr(held, setting)
                asked.initial = value.code if isinstance(value, Declared) else value
            if self.is_bound and not self[name].data:
                asked.required, asked.validators = False, []

    def sections(self) -> Iterator[Section]:
        yield self.section("", "text")

    def effect_rows(self) -> Iterator[tuple[forms.BoundField, list[forms.BoundField]]]:
        for name, offer in self.offers.items():
            yield self[name], [self[f"{name}-{setting}"] for setting in offer.settings]

    def name_of(self, field: forms.BoundField) -> str:
        owner = next((box for box, asked in self.effect_rows() if field in asked), None)
        return f"{owner.label} {field.label}" if owner else str(field.label)

    def clean(self) -> None:
        if self.errors:
            return
        effects = self._effects()
        if len(effects) > fx.MAX_EFFECTS:
            text = _("A skill has at most %(most)d effects, and %(count)d are ticked.")
            self.add_error(None, text % {"most": fx.MAX_EFFECTS, "count": len(effects)})
        if not effects and not self.cleaned_data["text"]:
            self.add_error("text", _("Tick an effect, or say in words what the skill does."))
        for place, (name, effect) in enumerate(effects.items()):
            if objection := _objection(effect, list(effects.values())[:place]):
                self.add_error(name, objection)

    def changes(self) -> dict[str, Any]:
        return {"effects": tuple(self._effects().values())}

    def _effects(self) -> dict[str, fx.Effect]:
        data = self.cleaned_data
        return {
            name: offer.sort(
                **offer.fixed, **{one: data[f"{name}-{one}"] for one in offer.settings}
            )
            for name, offer in self.offers.items()
            if data[name]
        }


def _objection(effect: fx.Effect, earlier: list[fx.Effect]) -> "StrOrPromise":
    arcs = list(Arc)
    match effect:
        case fx.ArcCountsAs(arc, counts_as) if arcs.index(counts_as) >= arcs.index(arc):
            return _("A direction can only count as one that is nearer the front.")
        case fx.ExtraMeleeDice(red=0, white=0):
            return _IDLE
        case fx.AlsoFiresAs(carried, fired) if carried is fired:
            return _IDLE
    return _IDLE if effect in earlier else ""
