"""A campaign's name, sides and options: the same form starts one and changes it."""

from collections.abc import Mapping, Sequence
from uuid import uuid4

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.crusade.campaigns import CampaignSettings
from campaigns.crusade.forms.creations import creation_fields, left_out
from campaigns.crusade.forms.options import OptionsForm
from campaigns.models import CrusadeCampaign, CrusadeEnlistment, MissionBook
from campaigns.models.crusade import MAX_SQUADS
from campaigns.models.shared import APP, MAX_TITLE_LENGTH
from rosters.editing import EditingForm
from rosters.models import Player, Squad
from rules.crusade.lineup import MAX_NAME_LENGTH

THE_APP = "app"


def alien_players(group_id: int, current: int | None) -> dict[str, Player | None]:
    """Who can play the aliens, by the value of their option. None is the app."""
    members = Player.objects.filter(group_id=group_id)
    offered = {str(one.pk): one for one in members if not one.archived or one.pk == current}
    return {**offered, THE_APP: None}


def alien_choices(players: Mapping[str, Player | None]) -> list[tuple[str, str]]:
    return [(key, (player or APP).name) for key, player in players.items()]


def likely_alien(players: Mapping[str, Player | None], squads: Sequence[Squad]) -> str:
    """Somebody who leads none of these squads, or else the app."""
    leaders = {squad.player_id for squad in squads}
    return next(key for key, one in players.items() if one is None or one.pk not in leaders)


class CampaignForm(OptionsForm, EditingForm):
    token = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)
    version = forms.IntegerField(widget=forms.HiddenInput)
    name = forms.CharField(label=_("Name"), max_length=MAX_TITLE_LENGTH)
    on_board = forms.BooleanField(
        label=_("Play the ready campaign"),
        help_text=_("Six missions in a row, on the on-screen board. It needs no box."),
        required=False,
    )
    book = forms.TypedChoiceField(
        label=_("Mission book"),
        help_text=_("The campaign follows it, and ticks its missions off."),
        coerce=int,
        required=False,
        error_messages={"invalid_choice": _("That book is no longer on offer.")},
    )
    squads = forms.TypedMultipleChoiceField(
        label=_("Squads"),
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={
            "required": _("Pick one, two or three squads."),
            "invalid_choice": _("One of those squads is no longer free to join."),
        },
    )
    alien_player = forms.ChoiceField(
        label=_("Alien player"),
        help_text=_("Nobody to play the aliens? The app plays them, on the on-screen board."),
        required=False,
    )
    newcomer = forms.CharField(
        label=_("The alien player's name"),
        help_text=_("They join the group, and need no account."),
        required=False,
        max_length=MAX_NAME_LENGTH,
    )

    def __init__(self, data: QueryDict | None, campaign: CrusadeCampaign) -> None:
        super().__init__(data, options=campaign.options, alien=campaign.alien_start)
        self.campaign, group_id = campaign, campaign.group_id
        self.fields |= creation_fields(campaign)
        self.players = alien_players(group_id, campaign.alien_player_id)
        serving = CrusadeEnlistment.objects.filter(campaign__group_id=group_id, serving=True)
        posts = dict(serving.values_list("squad_id", "campaign_id"))
        squads = list(Squad.objects.filter(group_id=group_id).select_related("player"))
        enlisted = [one for one in squads if campaign.pk and posts.get(one.pk) == campaign.pk]
        free = [one for one in squads if one.pk not in posts and not one.archived]
        self.busy = [one for one in squads if one.pk in posts and one not in enlisted]
        self.offered = {squad.pk: squad for squad in (*enlisted, *free)}
        if not campaign.pk and len(free) <= MAX_SQUADS:
            enlisted = free
        self.fields["squads"].choices = [  # type: ignore[attr-defined]
            (pk, f"{squad.name} · {squad.player.name}") for pk, squad in self.offered.items()
        ]
        self.fields["alien_player"].choices = [  # type: ignore[attr-defined]
            *alien_choices(self.players),
            ("", _("Somebody new")),
        ]
        books = MissionBook.objects.filter(group_id=group_id)
        self.books = {
            one.pk: one for one in books if not one.archived or one.pk == campaign.book_id
        }
        self.fields["book"].choices = [  # type: ignore[attr-defined]
            ("", _("No book")),
            *((pk, one.name) for pk, one in self.books.items()),
        ]
        current = str(campaign.alien_player_id or THE_APP)
        self.initial = {
            **self.initial,
            "version": campaign.version,
            "name": campaign.name or _("Our crusade"),
            "on_board": campaign.on_board,
            "book": campaign.book_id,
            "squads": [squad.pk for squad in enlisted],
            "alien_player": current if campaign.pk else likely_alien(self.players, enlisted),
        }
        del self.fields["token" if campaign.pk else "version"]
        if not campaign.running:
            del self.fields["squads"]

    def clean_book(self) -> MissionBook | None:
        book = self.books.get(self.cleaned_data["book"])
        if book and self.cleaned_data["on_board"]:
            raise forms.ValidationError(_("Follow either a book or the ready campaign, not both."))
        return book

    def clean_squads(self) -> list[Squad]:
        picked = [self.offered[pk] for pk in dict.fromkeys(self.cleaned_data["squads"])]
        if len(picked) > MAX_SQUADS:
            raise forms.ValidationError(_("Pick one, two or three squads."))
        return picked

    def clean_newcomer(self) -> str:
        name: str = self.cleaned_data["newcomer"]
        if not name and not self.cleaned_data.get("alien_player"):
            raise forms.ValidationError(_("Say who plays the alien."))
        return name

    def campaign_settings(self) -> CampaignSettings:
        data = self.cleaned_data
        name = data["newcomer"]
        namesakes = (p for p in self.players.values() if p and p.name.lower() == name.lower())
        alien = self.players.get(data["alien_player"], next(namesakes, name))
        return CampaignSettings(
            data["name"],
            data.get("squads", ()),
            alien,
            self.options(),
            self.alien_start(),
            data["on_board"],
            data["book"],
            left_out(self.campaign, self),
        )


class DeletionForm(forms.Form):
    undo_careers = forms.BooleanField(
        label=_("Also take its missions out of the squads' careers"),
        help_text=_("Otherwise the squads keep their ranks, badges, skills and dead."),
        required=False,
    )
