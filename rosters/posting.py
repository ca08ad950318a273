"""Helpers for POST views: a repeat is harmless, and a stale or refused write shows a message."""

from collections.abc import Callable
from hashlib import sha256
from typing import TypeAlias, TypeVar, cast
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, QueryDict
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from rosters.editing import EditingForm
from rosters.versions import RefusedError, RepeatedError, Seen, StaleError, Versioned, check

Made = TypeVar("Made")
Write: TypeAlias = Callable[[Seen], object]


def posted(request: HttpRequest) -> QueryDict | None:
    """``request.POST``, even if empty, or None for any other method."""
    return request.POST if request.method == "POST" else None


def next_url(request: HttpRequest, otherwise: str) -> str:
    """The page of this site that ``?next=`` names."""
    url = request.GET.get("next", "")
    local = url.startswith("/") and url.isprintable()
    return url if local and url_has_allowed_host_and_scheme(url, None) else otherwise


def seen_in(request: HttpRequest, field: str = "version") -> Seen:
    """The version that the page showed. A request that names none is stale."""
    fields = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    version = request.POST.get(field, "")
    return Seen(
        int(version) if version.isdecimal() and len(version) < 10 else -1,
        sha256(ascii((request.path, fields)).encode()).hexdigest(),
    )


def token_in(request: HttpRequest) -> UUID:
    """The posted UUID that makes a one-button creation harmless to repeat."""
    try:
        return UUID(request.POST.get("token", ""))
    except ValueError:
        raise BadRequest(_("This form is incomplete. Reload the page.")) from None


def is_repeat(request: HttpRequest, subject: Versioned) -> bool:
    """Whether this very request is already applied, for a page that its own write closes."""
    try:
        if request.method == "POST":
            check(subject, seen_in(request))
    except StaleError as stale:
        return isinstance(stale, RepeatedError)
    return False


def tap(request: HttpRequest, write: Write, success: str = "") -> bool:
    """Make a one-button write, and say whether it stands. If not, a message says why."""
    try:
        write(seen_in(request))
    except RepeatedError:
        return True
    except StaleError:
        messages.error(request, _("Somebody changed this in the meantime. Here is how it stands."))
        return False
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return False
    if success:
        messages.success(request, success)
    return True


def submit(request: HttpRequest, form: forms.Form, subject: Versioned, write: Write) -> bool:
    """Write what a posted form holds, and say whether it stands. If not, the form says why.

    The version comes first, because a form's own write can make its repeat invalid.
    """
    if not form.is_bound:
        return False
    try:
        seen = _still_current(form, subject, seen_in(request))
        if not form.is_valid():
            return False
        write(seen)
    except RepeatedError:
        return True
    except StaleError:
        form.data = data = cast(QueryDict, form.data).copy()
        data["version"] = str(subject.version)
        form.add_error(
            None,
            _(
                "Somebody changed this in the meantime, so nothing was saved. "
                "What you typed is still here, and the rest is up to date. "
                "Check it, then send it again."
            ),
        )
        report_changes(form)
    except RefusedError as refusal:
        form.add_error(None, str(refusal))
    return not form.errors


def report_changes(form: forms.Form) -> None:
    """Have a stale form say what has changed."""
    if isinstance(form, EditingForm) and form.news:
        form.add_error(None, " ".join(form.news))


def hand_back_notes(request: HttpRequest) -> None:
    """Show the posted notes in a message, to be copied, when their form is gone."""
    if notes := request.POST.get("notes", "").strip():
        text = _("Your notes were not saved. Here they are, to copy: %(notes)s")
        messages.warning(request, text % {"notes": notes})


def _still_current(form: forms.Form, subject: Versioned, seen: Seen) -> Seen:
    """A change that the form would not undo does not make it stale."""
    try:
        check(subject, seen)
    except RepeatedError:
        raise
    except StaleError:
        if not (isinstance(form, EditingForm) and form.undoes_nothing):
            raise
        cast(QueryDict, form.data)["version"] = str(subject.version)
    return seen._replace(version=subject.version)


def created(form: forms.Form, create: Callable[[], Made]) -> Made | None:
    """What a posted form makes. With None, the form says why it made nothing."""
    try:
        return create() if form.is_valid() else None
    except RefusedError as refusal:
        form.add_error(None, str(refusal))
        return None
