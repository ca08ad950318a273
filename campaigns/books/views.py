"""The list of books, a book's page, and adding, copying, archiving and deleting one."""

from uuid import uuid4

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.boards.library import listings
from campaigns.books import writes
from campaigns.books.access import book_or_404, managed_or_404
from campaigns.books.forms import BookForm, RenameForm
from campaigns.deleting import confirm_deletion
from campaigns.secrecy import Clearance
from rosters.access import member_or_404
from rosters.editing import editing
from rosters.posting import created, posted, submit, tap, token_in
from rosters.versions import RefusedError, rows_fingerprint
from rules.crusade.books import MAX_ENTRIES


@require_safe
def shelf(request: HttpRequest, group_id: int) -> HttpResponse:
    me = member_or_404(request, group_id)
    books = me.group.mission_books.order_by("archived", "pk")
    return render(request, "books/shelf.html", {"me": me, "books": books})


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, group_id: int) -> HttpResponse:
    me = member_or_404(request, group_id)
    form = BookForm(posted(request))
    if own := created(form, lambda: writes.add_book(me, form.book(), form.cleaned_data["token"])):
        return redirect(own)
    context = {
        "me": me,
        "form": form,
        "heading": _("New mission book"),
        "verb": _("Create the book"),
        "back": reverse("books:shelf", args=[group_id]),
    }
    return render(request, "components/form_page.html", context)


@require_safe
def detail(request: HttpRequest, book_id: int) -> HttpResponse:
    own, me = book_or_404(request, book_id)
    sealed, entries = Clearance(me).sealed_entries(own), own.book.entries
    boards = {one.key: one for one in listings(me.group)} if any(e.board for e in entries) else {}
    context = {
        "me": me,
        "own": own,
        "rows": [(one, boards.get(one.board), one.code in sealed) for one in entries],
        "manages": own.is_managed_by(me),
        "full": len(entries) >= MAX_ENTRIES,
        "most": MAX_ENTRIES,
        "campaigns": list(own.campaigns.all()),
        "token": uuid4(),
    }
    return render(request, "books/book.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def rename(request: HttpRequest, book_id: int) -> HttpResponse:
    own, me = managed_or_404(request, book_id)
    form = editing(request, own.version, lambda data: RenameForm(data, own))
    if submit(request, form, own, lambda seen: writes.rename(own, form.cleaned_data["name"], seen)):
        return redirect(own)
    context = {
        "me": me,
        "form": form,
        "heading": _("Rename the book"),
        "verb": _("Save"),
        "back": own.get_absolute_url(),
    }
    return render(request, "components/form_page.html", context)


@require_POST
def copy(request: HttpRequest, book_id: int) -> HttpResponse:
    own, me = book_or_404(request, book_id)
    known = own.book.without_secondaries(Clearance(me).sealed_entries(own))
    try:
        made = writes.add_copy(me, known, token_in(request))
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return redirect(own)
    if known != own.book:
        messages.info(request, _("The copy lacks the secondary missions that are secret from you."))
    return redirect(made)


@require_POST
def archive(request: HttpRequest, book_id: int) -> HttpResponse:
    own, _me = managed_or_404(request, book_id)
    tap(request, lambda seen: writes.set_archived(own, "restore" not in request.POST, seen))
    return redirect(own)


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest, book_id: int) -> HttpResponse:
    own, me = managed_or_404(request, book_id)
    return confirm_deletion(
        request,
        me,
        own.name,
        lambda _seen: writes.delete_book(own),
        consequence=_("The book is lost for good. Missions played from it keep their own copy."),
        verb=_("Delete the book"),
        back=own.get_absolute_url(),
        then=reverse("books:shelf", args=[own.group_id]),
        contents=lambda: rows_fingerprint(me.group.mission_books.filter(pk=own.pk)),
    )
