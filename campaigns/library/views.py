"""The list of a group's creations, and making, changing, archiving and deleting one."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.deleting import confirm_deletion
from campaigns.library import writes
from campaigns.library.access import managed_or_404
from campaigns.library.example import CHAPTER_CODE
from campaigns.library.forms.base import CreationForm
from campaigns.library.forms.chapters import LiveryForm
from campaigns.library.kinds import KINDS, kind_of
from campaigns.library.uses import user_of
from rosters.access import member_or_404
from rosters.editing import editing
from rosters.library.contents import content_of
from rosters.models import Creation, Player
from rosters.posting import created, posted, submit, tap
from rosters.versions import rows_fingerprint
from rules.crusade.content import BUILT_IN, Content
from rules.crusade.content.parts import with_parts
from rules.drawing.liveries import Livery
from rules.engine.declared import Declared
from rules.templatetags.ui import badge
from rules.views.odds import calculator


class _Whereabouts(forms.Form):
    """What a creation's page sends so that its form can be shown again if the creation has gone."""

    group = forms.IntegerField()
    kind = forms.ChoiceField(choices=[(slug, slug) for slug in KINDS])
    stand_in = forms.SlugField()


@require_safe
def index(request: HttpRequest, group_id: int) -> HttpResponse:
    me = member_or_404(request, group_id)
    rows = sorted(me.group.creations.all(), key=lambda row: row.name.casefold())
    listed = [(row, kind_of(row.declared), row.is_managed_by(me)) for row in rows]
    context = {
        "me": me,
        "shelves": [
            (kind, [one for one in listed if one[1] is kind and not one[0].archived])
            for kind in KINDS.values()
        ],
        "archived": [one for one in listed if one[0].archived],
        "books": me.group.mission_books.filter(archived=False),
        "offers_any": any(not row.archived for row in rows),
        "has_example": any(row.code == CHAPTER_CODE for row in rows),
    }
    return render(request, "library/index.html", context)


@require_safe
def odds(request: HttpRequest, group_id: int) -> HttpResponse:
    """The odds calculator, with the group's creations among its choices."""
    me = member_or_404(request, group_id)
    return calculator(request, BUILT_IN | content_of(group_id), me=me)


@require_safe
def sources(request: HttpRequest, group_id: int, kind: str) -> HttpResponse:
    """What a new creation can start from."""
    me = member_or_404(request, group_id)
    if kind not in KINDS:
        raise Http404
    offered = [*KINDS[kind].blanks(), *KINDS[kind].among(content_of(group_id) | BUILT_IN)]
    context = {"me": me, "kind": KINDS[kind], "sources": offered}
    return render(request, "library/sources.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, group_id: int, kind: str, code: str) -> HttpResponse:
    me = member_or_404(request, group_id)
    if kind not in KINDS:
        raise Http404
    form = _copy_form(request, me, kind, code)
    if creation := created(form, lambda: writes.add_creation(me, form.declared())):
        return _saved(request, me, creation.declared)
    return _form_page(request, me, form, heading=KINDS[kind].new)


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, creation_id: int) -> HttpResponse:
    sent = _Whereabouts(posted(request))
    if sent.is_valid():
        group_id, kind, code = (sent.cleaned_data[name] for name in ("group", "kind", "stand_in"))
        me = member_or_404(request, group_id)
        if not Creation.objects.filter(pk=creation_id, group=group_id).exists():
            return _offer_again(request, me, kind, code)
    creation, me = managed_or_404(request, creation_id)
    source = creation.declared
    offered, build = _offered(me, source), kind_of(source).form
    form = editing(
        request, creation.version, lambda data: build(data, source, offered, creation.version)
    )
    if submit(
        request,
        form,
        creation,
        lambda seen: writes.save_creation(creation, form.declared(), me, seen),
    ):
        return _saved(request, me, creation.declared)
    user = user_of(creation)
    in_use = user and writes.in_use(user)
    return _form_page(request, me, form, heading=source.name, creation=creation, in_use=in_use)


@require_safe
def preview(request: HttpRequest, group_id: int) -> HttpResponse:
    """The badge of the colours and the emblem that are picked."""
    member_or_404(request, group_id)
    form = LiveryForm(request.GET)
    return HttpResponse(badge(Livery(**form.cleaned_data)) if form.is_valid() else "")


@require_POST
def archive(request: HttpRequest, creation_id: int) -> HttpResponse:
    creation, me = managed_or_404(request, creation_id)
    archived = "restore" not in request.POST
    done = _("“%(name)s” is archived.") if archived else _("“%(name)s” is offered again.")
    tap(
        request,
        lambda seen: writes.set_archived(creation, archived, seen),
        done % {"name": creation.name},
    )
    return redirect("library:index", me.group_id)


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest, creation_id: int) -> HttpResponse:
    creation, me = managed_or_404(request, creation_id)
    return confirm_deletion(
        request,
        me,
        creation.name,
        lambda _seen: writes.delete_creation(creation),
        consequence=_("It is lost for good."),
        verb=_("Delete"),
        back=creation.get_absolute_url(),
        then=reverse("library:index", args=[me.group_id]),
        contents=lambda: rows_fingerprint(me.group.creations.filter(pk=creation.pk)),
    )


def _copy_form(request: HttpRequest, me: Player, slug: str, code: str) -> CreationForm[Any]:
    """It keeps what was typed even if its source has been deleted meanwhile."""
    kind, content = KINDS[slug], BUILT_IN | content_of(me.group_id, archived=True)
    known = {one.code: one for one in (*kind.blanks(), *kind.among(content))}
    source = known.get(code) or known.get(request.POST.get("stand_in", ""))
    if source is None:
        raise Http404
    return kind.form(posted(request), source, _offered(me, source))


def _offer_again(request: HttpRequest, me: Player, kind: str, code: str) -> HttpResponse:
    """What was typed for a creation that has gone, ready to be sent as a new one."""
    form = _copy_form(request, me, kind, code)
    form.add_error(None, _("Somebody deleted it in the meantime. Send it again to put it back."))
    action = reverse("library:new", args=[me.group_id, kind, code])
    return _form_page(request, me, form, heading=KINDS[kind].new, action=action)


def _offered(me: Player, source: Declared) -> Content:
    """What a form may choose from: its source keeps a part that has since been archived."""
    return BUILT_IN | content_of(me.group_id) | with_parts([source])


def _saved(request: HttpRequest, me: Player, declared: Declared) -> HttpResponse:
    messages.success(request, _("“%(name)s” is saved.") % {"name": declared.name})
    return redirect("library:index", me.group_id)


def _form_page(
    request: HttpRequest, me: Player, form: CreationForm[Any], **context: object
) -> HttpResponse:
    kind = kind_of(form.source)
    context |= {"kind": kind, "stand_in": kind.stand_in(form.source)}
    return render(request, form.template, {"me": me, "form": form, **context})
