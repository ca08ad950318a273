"""Typing a book in: its name with a list of titles, then each mission's objectives."""

from uuid import uuid4

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.boards.library import listings
from campaigns.models import MissionBook
from rosters.editing import EditingForm
from rosters.names import NameField
from rules.crusade.books import MAX_ENTRIES, MAX_POINTS, MAX_TITLE_LENGTH, Book, BookEntry
from rules.crusade.lineup import MAX_OBJECTIVE_LENGTH, ObjectivePoints

_OBJECTIVE = forms.Textarea({"rows": 2})


class BookForm(forms.Form):
    token = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)
    name = NameField(_("Name"), max_length=MAX_TITLE_LENGTH, initial=_("Our mission book"))
    titles = forms.CharField(
        label=_("Its missions, one title on each line"),
        help_text=_("You can add their objectives and points afterwards."),
        required=False,
        widget=forms.Textarea({"rows": 8}),
    )

    def clean_titles(self) -> list[str]:
        lines = [line for line in self.cleaned_data["titles"].splitlines() if line.strip()]
        if len(lines) > MAX_ENTRIES:
            text = _("A book holds at most %(most)d missions.")
            raise forms.ValidationError(text % {"most": MAX_ENTRIES})
        titles = [title for line in lines if (title := self.fields["name"].to_python(line))]
        if long := next((title for title in titles if len(title) > MAX_TITLE_LENGTH), None):
            text = _("The title “%(start)s…” is longer than %(most)d characters.")
            raise forms.ValidationError(text % {"start": long[:20], "most": MAX_TITLE_LENGTH})
        return titles

    def book(self) -> Book:
        entries = (BookEntry(code=uuid4().hex, title=one) for one in self.cleaned_data["titles"])
        return Book(name=self.cleaned_data["name"], entries=tuple(entries))


class RenameForm(EditingForm):
    version = forms.IntegerField(widget=forms.HiddenInput)
    name = NameField(_("Name"), max_length=MAX_TITLE_LENGTH)

    def __init__(self, data: QueryDict | None, own: MissionBook) -> None:
        super().__init__(data, initial={"version": own.version, "name": own.name})


class EntryForm(EditingForm):
    """Adds a mission to the book or, given its ``entry``, changes one."""

    token = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)
    version = forms.IntegerField(widget=forms.HiddenInput)
    title = NameField(_("Title"), max_length=MAX_TITLE_LENGTH)
    primary = NameField(
        _("Primary mission"), max_length=MAX_OBJECTIVE_LENGTH, required=False, widget=_OBJECTIVE
    )
    secondary = NameField(
        _("Secondary mission"), max_length=MAX_OBJECTIVE_LENGTH, required=False, widget=_OBJECTIVE
    )
    primary_points = forms.IntegerField(
        label=_("Points for the primary"), min_value=0, max_value=MAX_POINTS
    )
    secondary_points = forms.IntegerField(
        label=_("Points for the secondary"), min_value=0, max_value=MAX_POINTS
    )
    board = forms.ChoiceField(
        label=_("Map"),
        help_text=_("A map brings its own objectives, and can be played on screen."),
        required=False,
        error_messages={"invalid_choice": _("That mission is no longer in the library.")},
    )

    def __init__(
        self, data: QueryDict | None, own: MissionBook, entry: BookEntry | None = None
    ) -> None:
        shown, entries = entry or BookEntry(code="", title=""), own.book.entries
        initial = {
            "version": own.version,
            "title": shown.title,
            "primary": shown.primary,
            "secondary": shown.secondary,
            "primary_points": shown.points.primary,
            "secondary_points": shown.points.secondary,
            "board": shown.board,
        }
        super().__init__(data, initial=initial)
        self.code = shown.code
        boards = [one for one in listings(own.group) if one.playable or one.key == shown.board]
        self.fields["board"].choices = [  # type: ignore[attr-defined]
            ("", _("No map")),
            *((one.key, one.mission.name) for one in boards),
        ]
        del self.fields["token" if entry else "version"]
        if entry:
            self.fields["place"] = forms.TypedChoiceField(
                label=_("Its place in the book"),
                choices=[(place, place + 1) for place in range(len(entries))],
                coerce=int,
                initial=entries.index(entry),
            )

    def entry(self) -> BookEntry:
        data = self.cleaned_data
        return BookEntry(
            code=self.code or data["token"].hex,
            title=data["title"],
            primary=data["primary"],
            secondary=data["secondary"],
            points=ObjectivePoints(data["primary_points"], data["secondary_points"]),
            board=data["board"],
        )
