"""The library: its list, a mission's page, and adding, exporting and deleting missions."""

from uuid import uuid4

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.boards import writes
from campaigns.boards.access import listing_or_404, managed_or_404, require_clearance
from campaigns.boards.blank import blank_mission
from campaigns.boards.files import write_file
from campaigns.boards.forms import AdditionForm, BlankForm, ImportForm
from campaigns.boards.library import listings
from campaigns.boards.summary import token_rows
from campaigns.deleting import confirm_deletion
from campaigns.json_files import download
from campaigns.models import BoardMission, CrusadeCampaign
from campaigns.secrecy import Clearance
from rosters.access import member_or_404
from rosters.models import Player
from rosters.posting import created
from rosters.versions import rows_fingerprint
from rules.crusade.battle.board.readiness import faults


@require_safe
def library(request: HttpRequest, group_id: int) -> HttpResponse:
    me = member_or_404(request, group_id)
    every = listings(me.group)
    context = {
        "me": me,
        "ready": [one for one in every if not one.own],
        "own": [one for one in every if one.own],
    }
    return render(request, "boards/library.html", context)


@require_safe
def detail(request: HttpRequest, group_id: int, key: str) -> HttpResponse:
    listing, me = listing_or_404(request, group_id, key)
    cleared = not Clearance(me).hides_board(listing.key)
    context = {
        "me": me,
        "listing": listing,
        "cleared": cleared,
        "manages": listing.own and listing.own.is_managed_by(me),
        "faults": faults(listing.mission) if cleared and not listing.playable else (),
        "rows": token_rows(listing.mission),
        "campaigns": me.group.crusade_campaigns.filter(status=CrusadeCampaign.Status.RUNNING),
        "token": uuid4(),
    }
    return render(request, "boards/mission.html", context)


@require_safe
def preview(request: HttpRequest, group_id: int) -> HttpResponse:
    """What the set-up shows of the mission that is picked. It holds no secret."""
    if key := request.GET.get("board"):
        listing, _me = listing_or_404(request, group_id, key)
        return render(request, "boards/_preview.html", {"mission": listing.mission})
    member_or_404(request, group_id)
    return HttpResponse()


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, group_id: int) -> HttpResponse:
    me = member_or_404(request, group_id)
    form = BlankForm(request.POST or None)

    def add() -> BoardMission:
        data = form.cleaned_data
        return writes.add_mission(me, blank_mission(data["name"], data["boards"]), data["token"])

    if own := created(form, add):
        return redirect("boards:edit", group_id, own.key)
    return _form_page(request, me, form, _("Draw a mission"), _("Start drawing"))


@require_http_methods(["GET", "HEAD", "POST"])
def import_file(request: HttpRequest, group_id: int) -> HttpResponse:
    me = member_or_404(request, group_id)
    form = ImportForm(request.POST or None, request.FILES or None)

    def add() -> BoardMission:
        return writes.add_mission(me, form.cleaned_data["file"], form.cleaned_data["token"])

    if own := created(form, add):
        return redirect(own)
    return _form_page(request, me, form, _("Import a mission"), _("Import a mission"))


@require_POST
def copy(request: HttpRequest, group_id: int, key: str) -> HttpResponse:
    listing, me = listing_or_404(request, group_id, key)
    require_clearance(me, listing.key)
    form = AdditionForm(request.POST)
    if own := created(
        form, lambda: writes.add_copy(me, listing.mission, form.cleaned_data["token"])
    ):
        return redirect("boards:edit", group_id, own.key)
    for error in form.non_field_errors() or [_("This form is incomplete. Reload the page.")]:
        messages.error(request, str(error))
    return redirect("boards:mission", group_id, key)


@require_safe
def export(request: HttpRequest, group_id: int, key: str) -> HttpResponse:
    listing, me = listing_or_404(request, group_id, key)
    require_clearance(me, listing.key)
    name = f"{slugify(listing.mission.name) or 'mission'}.json"
    return download(write_file(listing.mission), name)


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest, group_id: int, key: str) -> HttpResponse:
    own, me = managed_or_404(request, group_id, key)
    return confirm_deletion(
        request,
        me,
        own.name,
        lambda _seen: writes.delete_mission(own),
        consequence=_("Its map is lost for good. Battles played on it keep their own copy."),
        verb=_("Delete the mission"),
        back=own.get_absolute_url(),
        then=reverse("boards:library", args=[group_id]),
        contents=lambda: rows_fingerprint(me.group.board_missions.filter(pk=own.pk)),
    )


def _form_page(
    request: HttpRequest, me: Player, form: AdditionForm, heading: str, verb: str
) -> HttpResponse:
    back = reverse("boards:library", args=[me.group_id])
    context = {"me": me, "form": form, "heading": heading, "verb": verb, "back": back}
    return render(request, "components/form_page.html", context)
