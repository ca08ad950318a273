"""A squad's name, player and chapter, and where its career starts."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from rosters.editing import EditingForm
from rosters.library.contents import content_of
from rosters.models import Player, Squad
from rosters.names import NameField, owner_field
from rosters.squads.forms.names import SLOTS, clean_names, name_fields
from rules.crusade.careers.records import Founder, Start
from rules.crusade.careers.state import Career
from rules.crusade.content import BUILT_IN, Content
from rules.crusade.content.parts import extended
from rules.crusade.content.skills import HeldSkill
from rules.crusade.lineup import COMMANDER
from rules.crusade.ranks import TOP_RANK, marine_rank_label

MAX_COUNT = 99


class SquadForm(EditingForm):
    def __init__(
        self,
        data: Any,
        me: Player,
        initial: dict[str, Any],
        library: Content,
        squad: Squad | None = None,
    ) -> None:
        super().__init__(data, initial=initial)
        self.others = me.group.squads.exclude(pk=squad.pk) if squad else me.group.squads.all()
        self.fields["name"] = NameField(_("Name of the squad"))
        content = BUILT_IN | extended(library, squad and squad.declared_chapter)
        self.fields["chapter"] = forms.TypedChoiceField(
            label=_("Chapter"),
            choices=[(chapter.code, chapter.label) for chapter in content.chapters],
            coerce=content.chapter,
            widget=forms.RadioSelect,
        )
        self.fields["player"] = owner_field(me, squad.player_id if squad else None)

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        taken = self.others.values_list("name", flat=True)
        if name.casefold() in (other.casefold() for other in taken):
            raise forms.ValidationError(_("The group already has a squad of that name."))
        return name

    def twin(self, start: Start) -> Squad | None:
        """The squad that this very form has already created."""
        if set(self.errors) != {"name"}:
            return None
        name, data = self.fields["name"].to_python(self.data.get("name")), self.cleaned_data
        alike = self.others.filter(player=data["player"], chapter=data["chapter"].code)
        return next((twin for twin in alike if (twin.name, twin.start) == (name, start)), None)


class EditForm(SquadForm):
    def __init__(self, data: Any, me: Player, squad: Squad, career: Career) -> None:
        initial = {"name": squad.name, "chapter": squad.chapter, "player": squad.player_id}
        super().__init__(data, me, initial, content_of(me.group_id), squad)
        self.fields.update(name_fields(marine.name for marine in career.members))

    def clean(self) -> dict[str, Any]:
        return {**self.cleaned_data, "names": clean_names(self)}


class StartForm(EditingForm):
    """Five names and, for a squad that has already played on paper, how it stands."""

    def __init__(self, data: Any, start: Start, library: Content) -> None:
        super().__init__(data)
        offered = (BUILT_IN | library).held_skills
        self.fields.update(name_fields(founder.name for founder in start.members))
        self.fields["rank"] = forms.TypedChoiceField(
            label=_("Rank"),
            choices=[(rank, marine_rank_label(rank)) for rank in range(TOP_RANK + 1)],
            coerce=int,
            required=False,
            initial=start.rank,
        )
        self.fields["badges"] = _count(_("Honour badges"), start.badges)
        for slot, founder in enumerate(start.members):
            self.fields.update(_standing_fields(slot, founder, offered))

    @property
    def name_fields(self) -> Sequence[forms.BoundField]:
        return [self[f"name_{slot}"] for slot in SLOTS]

    @property
    def members(self) -> list[tuple[forms.BoundField, list[forms.BoundField]]]:
        """For each member, his name and the fields that say how he stands."""
        return [
            (name, [field for field in self if field.name.endswith(f"_{slot}")][1:])
            for slot, name in enumerate(self.name_fields)
        ]

    def name_of(self, field: forms.BoundField) -> str:
        whose = [name.initial for name, standing in self.members if field in standing]
        return " · ".join(map(str, [*whose, field.label]))

    def clean(self) -> None:
        clean_names(self)

    def start(self) -> Start:
        data = self.cleaned_data
        members = tuple(
            Founder(
                data[f"name_{slot}"],
                data[f"skill_{slot}"],
                data[f"terminator_{slot}"],
                data[f"missions_{slot}"] or 0,
                data.get(f"due_{slot}", False),
            )
            for slot in SLOTS
        )
        return Start(members, data["rank"] or 0, data["badges"] or 0)


def _standing_fields(
    slot: int, founder: Founder, offered: Sequence[HeldSkill]
) -> dict[str, forms.Field]:
    """The skill that he has stays as it was entered, even if it is no longer offered."""
    held = {founder.skill.code: founder.skill} if founder.skill else {}
    named = {skill.code: skill for skill in offered}
    named |= {code: skill for code, skill in held.items() if code not in named}
    fields: dict[str, forms.Field] = {
        f"skill_{slot}": forms.TypedChoiceField(
            label=_("Skill"),
            choices=[
                ("", _("No skill")),
                *((code, skill.label) for code, skill in named.items()),
            ],
            coerce=(named | held).__getitem__,
            empty_value=None,
            required=False,
            initial=founder.skill.code if founder.skill else "",
        ),
        f"missions_{slot}": _count(_("Missions survived"), founder.missions),
        f"terminator_{slot}": forms.BooleanField(
            label=_("Wears Terminator armour"), required=False, initial=founder.terminator
        ),
    }
    if slot != COMMANDER:
        fields[f"due_{slot}"] = forms.BooleanField(
            label=_("Survived the last mission, and has not chosen his reward"),
            required=False,
            initial=founder.choice_due,
        )
    return fields


def _count(label: str, initial: int) -> forms.Field:
    return forms.IntegerField(
        label=label, initial=initial, min_value=0, max_value=MAX_COUNT, required=False
    )
