"""The odds calculator's form. It shows only the questions that can change the answer."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from rules.crusade.arcs import Arc
from rules.crusade.content import BUILT_IN
from rules.crusade.content.equipment import Equipment
from rules.crusade.content.orders import PHOTON_GRENADES
from rules.crusade.content.profiles import MARINE, ORK, Profile
from rules.crusade.content.skills import HeldSkill
from rules.crusade.content.weapons import Weapon
from rules.crusade.matchup import MAX_GROUP, ImpossibleAttackError, Matchup, Mode, weapons_of

DEFAULTS = {"mode": Mode.FIRE, "attacker": MARINE, "target": ORK, "arc": Arc.FRONT}
ALWAYS_ASKED = ("mode", "attacker", "target")


def _choices(members: Iterable[Profile | Weapon | Arc | Equipment]) -> list[tuple[str, str]]:
    return [(str(member), member.label) for member in members]


def _figure_field(label: Any) -> forms.Field:
    def sides() -> list[Any]:
        marines = (kind for kind in BUILT_IN.profiles if kind not in BUILT_IN.aliens)
        return [(_("Space marines"), _choices(marines)), (_("Aliens"), _choices(BUILT_IN.aliens))]

    return forms.TypedChoiceField(label=label, choices=sides, coerce=BUILT_IN.profile)


def _skill_choices(skills: Iterable[HeldSkill] = BUILT_IN.held_skills) -> list[tuple[str, Any]]:
    return [("", _("No skill")), *((skill.code, skill.label) for skill in skills)]


def _skill_field(label: Any) -> forms.Field:
    return forms.TypedChoiceField(
        label=label,
        choices=_skill_choices,
        coerce=BUILT_IN.held_skill,
        empty_value=None,
        required=False,
    )


def _cards_field(label: Any) -> forms.Field:
    return forms.TypedMultipleChoiceField(
        label=label,
        choices=lambda: _choices(BUILT_IN.equipment),
        coerce=BUILT_IN.card,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )


class OddsForm(forms.Form):
    mode = forms.TypedChoiceField(
        label=_("Attack"),
        choices=[(Mode.FIRE, _("Firing")), (Mode.MELEE, _("Hand to hand"))],
        coerce=Mode,
        widget=forms.RadioSelect,
    )
    attacker = _figure_field(_("Attacker"))
    target = _figure_field(_("Target"))
    arc = forms.TypedChoiceField(
        label=_("Direction of the attack"),
        choices=lambda: _choices(Arc),
        coerce=Arc,
        widget=forms.RadioSelect,
    )
    weapon = forms.TypedChoiceField(
        label=_("Weapon"),
        choices=lambda: _choices(BUILT_IN.weapons),
        coerce=BUILT_IN.weapon,
        empty_value=None,
        required=False,
    )
    aimed = forms.BooleanField(label=_("Aimed fire"), required=False)
    snap = forms.BooleanField(label=_("Snap fire"), required=False)
    photon_grenades = forms.BooleanField(required=False)
    group = forms.TypedChoiceField(
        label=_("Bolters firing together"),
        choices=[(firers, firers) for firers in range(1, MAX_GROUP + 1)],
        coerce=int,
        widget=forms.RadioSelect,
    )
    attacker_cards = _cards_field(_("Attacker's cards"))
    attacker_skill = _skill_field(_("Attacker's skill"))
    target_cards = _cards_field(_("Target's cards"))
    target_skill = _skill_field(_("Target's skill"))

    def __init__(self, query: QueryDict) -> None:
        data = query.copy()
        for name, value in {**DEFAULTS, "group": 1}.items():
            data.setdefault(name, str(value))
        super().__init__(data)
        self.fields["photon_grenades"].label = PHOTON_GRENADES.label
        self.matchup: Matchup | None = None
        self._idle: set[str] = set()

    def clean(self) -> None:
        if self.errors:
            return
        matchup = _without_leftovers(self.cleaned_data)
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

    def _narrow(self, matchup: Matchup) -> None:
        alone = replace(matchup, group=1)
        weapons = weapons_of(matchup.attacker) if matchup.mode is Mode.FIRE else ()
        matters = {
            "arc": len({replace(matchup, arc=arc).plan() for arc in Arc}) > 1,
            "weapon": len({weapon.dice for weapon in weapons}) > 1,
            "aimed": matchup.depends_on("aimed", True, False),
            "snap": matchup.snap or alone.depends_on("snap", True, False),
            "photon_grenades": matchup.depends_on("photon_grenades", True, False),
            "group": matchup.may_group,
        }
        self._offer("weapon", _choices(weapons))
        for role, figure in (("attacker", matchup.attacking), ("target", matchup.defending)):
            cards = [
                card
                for card in BUILT_IN.equipment
                if matchup.depends_on(f"{role}_cards", frozenset({card}), frozenset())
            ]
            skills = [
                skill
                for skill in (BUILT_IN.held_skills if figure.is_marine else ())
                if skill == figure.skill or matchup.depends_on(f"{role}_skill", skill, None)
            ]
            self._offer(f"{role}_cards", _choices(cards))
            self._offer(f"{role}_skill", _skill_choices(skills))
            matters |= {f"{role}_cards": bool(cards), f"{role}_skill": bool(skills)}
        self._idle = {name for name, asked in matters.items() if not asked}

    def _offer(self, name: str, choices: list[tuple[str, Any]]) -> None:
        self.fields[name].widget.choices = choices


def _without_leftovers(answers: dict[str, Any]) -> Matchup:
    """Changing a figure leaves answers behind that no longer fit it: they are set aside."""
    answers = dict(answers)
    for role in ("attacker", "target"):
        answers[f"{role}_cards"] = frozenset(answers[f"{role}_cards"])
        if answers[role] in BUILT_IN.aliens:
            answers[f"{role}_skill"] = None
    if answers["weapon"] not in weapons_of(answers["attacker"]):
        answers["weapon"] = None
    matchup = Matchup(**answers)
    return matchup if matchup.may_group else replace(matchup, group=1)
