"""Arming a squad for its next mission."""

from copy import copy

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from rosters.editing import editing
from rosters.models import Player, Squad
from rosters.posting import next_url, submit
from rosters.squads import careers
from rosters.squads.access import managed_squad_or_404
from rosters.squads.assignments import assignment_of
from rosters.squads.forms.loadout import LoadoutForm
from rosters.squads.profiles import usual_stats
from rosters.squads.secrecy import orders_hidden
from rules.crusade.content import BUILT_IN, Content
from rules.crusade.options import Options


@require_http_methods(["GET", "POST"])
def loadout(request: HttpRequest, squad_id: int) -> HttpResponse:
    me, squad = managed_squad_or_404(request, squad_id)
    assignment = assignment_of(squad)
    used, options = assignment.content(squad), assignment.options
    form = editing(request, squad.version, lambda data: _form(me, squad, used, data))
    back = next_url(request, squad.get_absolute_url())
    if submit(request, form, squad, lambda seen: careers.save_loadout(squad, form.loadout(), seen)):
        messages.success(request, _("%(squad)s: weapons and cards saved.") % {"squad": squad.name})
        return redirect(back)
    context = {
        "me": me,
        "squad": squad,
        "form": form,
        "back": back,
        "assignment": assignment,
        "warnings": _warnings(squad, form, used, options),
        "profiles": [
            (
                kit.kind.label if kit.weapon is kit.kind.gun else kit.label,
                usual_stats(kit.kind, options, kit.weapon),
            )
            for kit in form.kits_to_compare
        ],
    }
    return render(request, "squads/loadout.html", context)


@require_safe
def check_loadout(request: HttpRequest, squad_id: int) -> HttpResponse:
    """The counts and warnings of a loadout that is being chosen."""
    me, squad = managed_squad_or_404(request, squad_id)
    assignment = assignment_of(squad)
    used = assignment.content(squad)
    form = _form(me, squad, used, request.GET)
    context = {"form": form, "warnings": _warnings(squad, form, used, assignment.options)}
    return render(request, "squads/loadout.html#checks", context)


def _form(me: Player, squad: Squad, used: Content, data: QueryDict | None) -> LoadoutForm:
    return LoadoutForm(
        data,
        careers.career(squad),
        squad.declared_chapter,
        careers.loadout(squad),
        BUILT_IN | used,
        orders_hidden=orders_hidden(me, squad),
    )


def _warnings(squad: Squad, form: LoadoutForm, used: Content, options: Options) -> list[str]:
    if form.errors:
        return []
    draft = copy(squad)
    if form.is_bound:
        draft.last_loadout = form.loadout()
    lineup = careers.lineup(squad, options, draft.last_loadout if form.is_bound else None)
    return careers.notices(draft, lineup, used)
