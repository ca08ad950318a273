"""The odds calculator's form. It shows only the questions that can change the answer."""

from collections.abc import Callable, Iterable
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from rules.crusade.arcs import Arc
from rules.crusade.content import Content, implied
from rules.crusade.content.profiles import MARINE, ORK
from rules.crusade.content.skills import HeldSkill
from rules.crusade.matchup import MAX_GROUP, ImpossibleAttackError, Matchup, Mode, weapons_of
from rules.engine.declared import Declared

DEFAULTS = {"mode": Mode.FIRE, "attacker": MARINE, "target": ORK, "arc": Arc.FRONT}
ALWAYS_ASKED = ("mode", "attacker", "target")


def _choices(members: Iterable[Declared | Arc]) -> list[tuple[str, str]]:
    return [(str(member), member.label) for member in members]


def _skill_choices(skills: Iterable[HeldSkill]) -> list[tuple[str, Any]]:
    return [("", _("No skill")), *((skill.code, skill.label) for skill in skills)]


def _order_choices(orders: Iterable[Declared]) -> list[tuple[str, Any]]:
    return [("", _("No order")), *_choices(orders)]


def _optional_field(label: Any) -> forms.Field:
    return forms.TypedChoiceField(label=label, empty_value=None, required=False)


def _cards_field(label: Any) -> forms.Field:
    return forms.TypedMultipleChoiceField(
        label=label, required=False, widget=forms.CheckboxSelectMultiple
    )


class OddsForm(forms.Form):
    mode = forms.TypedChoiceField(
        label=_("Attack"),
        choices=[(Mode.FIRE, _("Firing")), (Mode.MELEE, _("Hand to hand"))],
        coerce=Mode,
        widget=forms.RadioSelect,
    )
    attacker = forms.TypedChoiceField(label=_("Attacker"))
    target = forms.TypedChoiceField(label=_("Target"))
    arc = forms.TypedChoiceField(
        label=_("Direction of the attack"),
        choices=lambda: _choices(Arc),
        coerce=Arc,
        widget=forms.RadioSelect,
    )
    weapon = _optional_field(_("Weapon"))
    aimed = forms.BooleanField(label=_("Aimed fire"), required=False)
    snap = forms.BooleanField(label=_("Snap fire"), required=False)
    order = _optional_field(_("Order in force"))
    group = forms.TypedChoiceField(
        label=_("Figures firing together"),
        choices=[(firers, firers) for firers in range(1, MAX_GROUP + 1)],
        coerce=int,
        widget=forms.RadioSelect,
    )
    attacker_cards = _cards_field(_("Attacker's cards"))
    attacker_skill = _optional_field(_("Attacker's skill"))
    target_cards = _cards_field(_("Target's cards"))
    target_skill = _optional_field(_("Target's skill"))

    def __init__(self, query: QueryDict, content: Content) -> None:
        data = query.copy()
        for name, value in {**DEFAULTS, "group": 1}.items():
            data.setdefault(name, str(value))
        if data.get("photon_grenades"):
            data.setdefault("order", implied.FIGHT_ORDER.code)
        super().__init__(data)
        self.content = content
        self._list_choices()
        self.matchup: Matchup | None = None
        self._idle: set[str] = set()

    def clean(self) -> None:
        if self.errors:
            return
        matchup = _without_leftovers(self.cleaned_data, self.content)
        try:
            matchup.plan()
        except ImpossibleAttackError as error:
            self._idle = self.fields.keys() - ALWAYS_ASKED
            raise forms.ValidationError(str(error)) from error
        self.matchup = matchup
        self._narrow(matchup)

    @property
    def asked(self) -> dict[str, forms.BoundField]:
        return {field.name: field for field in self if field.name not in self._idle}

    @property
    def remembered(self) -> list[forms.BoundField]:
        """Answers that play no part now, kept in case the next change needs them again."""
        return [field for field in self if field.name in self._idle and field.data]

    def _list_choices(self) -> None:
        content = self.content
        marines = (kind for kind in content.profiles if not kind.race)
        figures = [(_("Space marines"), _choices(marines)), (_("Aliens"), _choices(content.aliens))]
        self._list("weapon", _choices(content.weapons), content.weapon)
        self._list("order", _order_choices(content.orders), content.order)
        for role in ("attacker", "target"):
            self._list(role, figures, content.profile)
            self._list(f"{role}_cards", _choices(content.equipment), content.card)
            self._list(f"{role}_skill", _skill_choices(content.held_skills), content.held_skill)

    def _list(self, name: str, choices: list[Any], find: Callable[[str], object]) -> None:
        field = cast("forms.TypedChoiceField", self.fields[name])
        field.choices, field.coerce = choices, find

    def _narrow(self, matchup: Matchup) -> None:
        alone = replace(matchup, group=1)
        weapons = weapons_of(matchup.attacker, self.content) if matchup.mode is Mode.FIRE else ()
        orders = [each for each in self.content.orders if matchup.depends_on("order", each, None)]
        matters = {
            "arc": len({replace(matchup, arc=arc).plan() for arc in Arc}) > 1,
            "weapon": len({(weapon.dice, weapon.grouped_fire) for weapon in weapons}) > 1,
            "aimed": matchup.depends_on("aimed", True, False),
            "snap": matchup.snap or alone.depends_on("snap", True, False),
            "order": bool(orders),
            "group": matchup.may_group,
        }
        self._offer("weapon", _choices(weapons))
        self._offer("order", _order_choices(orders))
        for role, figure in (("attacker", matchup.attacking), ("target", matchup.defending)):
            cards = [
                card
                for card in self.content.equipment
                if matchup.depends_on(f"{role}_cards", frozenset({card}), frozenset())
            ]
            skills = [
                skill
                for skill in (self.content.held_skills if figure.is_marine else ())
                if skill == figure.skill or matchup.depends_on(f"{role}_skill", skill, None)
            ]
            self._offer(f"{role}_cards", _choices(cards))
            self._offer(f"{role}_skill", _skill_choices(skills))
            matters |= {f"{role}_cards": bool(cards), f"{role}_skill": bool(skills)}
        self._idle = {name for name, asked in matters.items() if not asked}

    def _offer(self, name: str, choices: list[tuple[str, Any]]) -> None:
        self.fields[name].widget.choices = choices


def _without_leftovers(answers: dict[str, Any], content: Content) -> Matchup:
    """Changing a figure leaves answers behind that no longer fit it: they are set aside."""
    answers = dict(answers)
    for role in ("attacker", "target"):
        answers[f"{role}_cards"] = frozenset(answers[f"{role}_cards"])
        if answers[role].race:
            answers[f"{role}_skill"] = None
    if answers["weapon"] not in weapons_of(answers["attacker"], content):
        answers["weapon"] = None
    matchup = Matchup(**answers, content=content)
    return matchup if matchup.may_group else replace(matchup, group=1)
