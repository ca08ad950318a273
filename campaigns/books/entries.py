"""The pages that add, change, move and remove the missions of a book."""

from typing import cast
from uuid import uuid4

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.books import writes
from campaigns.books.access import managed_or_404
from campaigns.books.forms import EntryForm
from campaigns.deleting import confirm_deletion
from campaigns.models import MissionBook
from campaigns.secrecy import Clearance
from rosters.editing import editing
from rosters.models import Player
from rosters.posting import created, posted, submit, tap
from rosters.versions import Seen, rows_fingerprint
from rules.crusade.books import BookEntry


@require_http_methods(["GET", "HEAD", "POST"])
def add(request: HttpRequest, book_id: int) -> HttpResponse:
    own, me = managed_or_404(request, book_id)
    form = EntryForm(posted(request), own)
    entry = created(form, lambda: writes.add_entry(own, form.entry()))
    if entry is None:
        return _as_new(request, me, own, form) if form.is_bound else _page(request, me, own, form)
    if "onwards" not in request.POST:
        return redirect(_address_of(own, entry.code))
    messages.success(request, _("“%(title)s” is in the book.") % {"title": entry.title})
    return redirect("books:add_entry", own.pk)


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, book_id: int, entry_code: str) -> HttpResponse:
    own, me = managed_or_404(request, book_id)
    if request.method == "POST" and not own.book.entry(entry_code):
        form = EntryForm(request.POST, own)
        text = _("Somebody removed this mission in the meantime. Send it again to put it back.")
        form.add_error(None, text)
        return _as_new(request, me, own, form)
    entry = _entry_or_404(own, entry_code)
    if entry.code in Clearance(me).sealed_entries(own):
        raise PermissionDenied(
            _("This mission is under way. Its secondary stays secret until it has a result.")
        )
    form = editing(request, own.version, lambda data: EntryForm(data, own, entry))
    following = own.book.entries[own.book.entries.index(entry) + 1 :]

    def write(seen: Seen) -> None:
        writes.save_entry(own, form.entry(), form.cleaned_data["place"], seen)

    if not submit(request, form, own, write):
        return _page(request, me, own, form, entry=entry, following=following)
    if "onwards" in request.POST and following:
        return redirect("books:entry", own.pk, following[0].code)
    return redirect(_address_of(own, entry.code))


@require_POST
def move(request: HttpRequest, book_id: int) -> HttpResponse:
    own, _me = managed_or_404(request, book_id)
    direction, steps = ("up", -1) if "up" in request.POST else ("down", 1)
    code = request.POST.get(direction, "")
    moved = tap(request, lambda seen: writes.move_entry(own, code, steps, seen))
    return redirect(_address_of(own, code) if moved else own)


@require_http_methods(["GET", "HEAD", "POST"])
def remove(request: HttpRequest, book_id: int, entry_code: str) -> HttpResponse:
    own, me = managed_or_404(request, book_id)
    if request.method == "POST" and not own.book.entry(entry_code):
        return redirect(own)
    return confirm_deletion(
        request,
        me,
        _entry_or_404(own, entry_code).title,
        lambda _seen: writes.remove_entry(own, entry_code),
        consequence=_("It leaves the book for good. Missions played from it keep their own copy."),
        verb=_("Delete the mission"),
        back=own.get_absolute_url(),
        then=own.get_absolute_url(),
        contents=lambda: rows_fingerprint(me.group.mission_books.filter(pk=own.pk)),
    )


def _entry_or_404(own: MissionBook, code: str) -> BookEntry:
    if entry := own.book.entry(code):
        return entry
    raise Http404


def _address_of(own: MissionBook, code: str) -> str:
    return f"{own.get_absolute_url()}#entry-{code}"


def _as_new(request: HttpRequest, me: Player, own: MissionBook, form: EntryForm) -> HttpResponse:
    """A refused form, ready to add what it holds as one more mission."""
    form.data = data = cast(QueryDict, form.data).copy()
    data["token"] = str(uuid4())
    form.errors.pop("token", None)
    return _page(request, me, own, form)


def _page(
    request: HttpRequest, me: Player, own: MissionBook, form: EntryForm, **context: object
) -> HttpResponse:
    return render(request, "books/entry.html", {"me": me, "own": own, "form": form, **context})
