"""What every POST shares: a repeat is harmless, and a stale or refused write says so."""

from collections.abc import Callable
from hashlib import sha256
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest
from django.utils.translation import gettext as _

from rosters.versions import RefusedError, RepeatedError, Seen, StaleError, Versioned, check


def seen_in(request: HttpRequest) -> Seen:
    """The version that the page showed. A request that names none is stale."""
    fields = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    version = request.POST.get("version", "")
    return Seen(
        int(version) if version.isdecimal() and len(version) < 10 else -1,
        sha256(ascii((request.path, fields)).encode()).hexdigest(),
    )


def token_in(request: HttpRequest) -> UUID:
    """What makes a one-button creation harmless to repeat."""
    try:
        return UUID(request.POST.get("token", ""))
    except ValueError:
        raise BadRequest(_("This form is incomplete. Reload the page.")) from None


def is_repeat(request: HttpRequest, subject: Versioned) -> bool:
    """For a form that its own write makes invalid: whether this very request is already applied."""
    try:
        if request.method == "POST":
            check(subject, seen_in(request))
    except StaleError as stale:
        return isinstance(stale, RepeatedError)
    return False


def tap(request: HttpRequest, write: Callable[[Seen], object]) -> bool:
    """Make a one-button write, and say whether it stands. If not, a message says why."""
    try:
        write(seen_in(request))
    except RepeatedError:
        pass
    except StaleError:
        messages.error(request, _("Somebody changed this in the meantime. Here is how it stands."))
        return False
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return False
    return True


def submit(
    request: HttpRequest,
    form: forms.Form,
    subject: Versioned,
    write: Callable[[Seen], object],
) -> bool:
    """Make a form's write, and say whether it stands. If not, the form says why."""
    try:
        write(seen_in(request))
    except RepeatedError:
        return True
    except StaleError:
        form.data = data = request.POST.copy()
        data["version"] = str(subject.version)
        form.add_error(
            None,
            _(
                "Somebody changed this in the meantime, so nothing was saved. "
                "What you typed is still here: send it again to replace their version."
            ),
        )
    except RefusedError as refusal:
        form.add_error(None, str(refusal))
    return not form.errors
