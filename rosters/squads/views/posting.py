"""What every page that changes a squad shares: the version seen, and where to go next."""

from collections.abc import Callable

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, QueryDict
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from rosters.models import Squad
from rosters.posting import seen_in
from rosters.versions import RefusedError, RepeatedError, Seen, StaleError, check

Write = Callable[[Seen], None]


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def next_url(request: HttpRequest, squad: Squad) -> str:
    """The page of this site named by ``?next=``, or else the squad's."""
    url = request.GET.get("next", "")
    local = url.startswith("/") and url.isprintable()
    return url if local and url_has_allowed_host_and_scheme(url, None) else squad.get_absolute_url()


def submit(request: HttpRequest, squad: Squad, form: forms.Form, write: Write) -> bool:
    """Write what a posted form holds. If that fails, the form says why and keeps what was typed."""
    if not form.is_bound:
        return False
    try:
        seen = _seen(request)
        check(squad, seen)
        if not form.is_valid():
            return False
        write(seen)
    except RepeatedError:
        pass
    except (StaleError, RefusedError) as failure:
        form.add_error(None, _explain(failure))
        return False
    return True


def attempt(request: HttpRequest, write: Write, success: str) -> bool:
    """Do what a lone button asks, and leave a message that says how it went."""
    try:
        write(_seen(request))
    except RepeatedError:
        pass
    except (StaleError, RefusedError) as failure:
        messages.error(request, _explain(failure))
        return False
    else:
        messages.success(request, success)
    return True


def explain_if_stale(request: HttpRequest, squad: Squad) -> None:
    """For a post that comes when there is nothing left to choose."""
    try:
        check(squad, _seen(request))
    except RepeatedError:
        pass
    except StaleError as failure:
        messages.error(request, _explain(failure))


def _explain(failure: Exception) -> str:
    if isinstance(failure, RefusedError):
        return str(failure)
    return _(
        "Somebody changed this squad while you were on the page, so nothing was saved. "
        "Check how it stands now, then try again."
    )


def _seen(request: HttpRequest) -> Seen:
    seen = seen_in(request)
    if seen.version < 0:
        raise BadRequest("A change to a squad must name the version that it saw.")
    return seen
