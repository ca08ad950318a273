"""Editing a group, a player or the site. Having no version, they are checked by their values."""

from collections.abc import Callable
from typing import NamedTuple

from django import forms
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, QueryDict

from rosters.editing import Editing, editing
from rosters.models import Group, Player
from rosters.posting import submit
from rosters.versions import RefusedError, Seen, fingerprint


class _Values(NamedTuple):
    version: int
    pk: None = None


def edit_values(
    request: HttpRequest,
    row: Group | Player | None,
    build: Callable[[QueryDict | None], Editing],
    write: Callable[[Editing], object],
) -> tuple[Editing, bool]:
    """The form, and whether it is saved. A POST reloads and holds the ``row`` that fills it."""
    if request.method != "POST":
        return _edit(request, build, write)
    with transaction.atomic():
        if row:
            group_id = row.group_id if isinstance(row, Player) else row.pk
            Group.objects.select_for_update().filter(pk=group_id).first()
            row.refresh_from_db()
        return _edit(request, build, write)


def _edit(
    request: HttpRequest,
    build: Callable[[QueryDict | None], Editing],
    write: Callable[[Editing], object],
) -> tuple[Editing, bool]:
    stored = _Values(int(fingerprint(build(None).initial)[:7], 16))
    form = editing(request, stored.version, build)
    form.fields["version"] = forms.IntegerField(initial=stored.version, widget=forms.HiddenInput)

    def save(_seen: Seen) -> None:
        try:
            write(form)
        except ValidationError as refusal:
            raise RefusedError(refusal.messages[0]) from None

    return form, submit(request, form, stored, save)
