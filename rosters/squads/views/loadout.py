"""Arming a squad for its next mission."""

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
from rules.crusade.content import BUILT_IN
from rules.crusade.content.profiles import HEAVY_MARINE, MARINE
from rules.crusade.loadout import COMMANDER_KINDS, warnings


@require_http_methods(["GET", "POST"])
def loadout(request: HttpRequest, squad_id: int) -> HttpResponse:
    me, squad = managed_squad_or_404(request, squad_id)
    form = editing(request, squad.version, lambda data: _form(me, squad, data))
    back = next_url(request, squad.get_absolute_url())
    if submit(request, form, squad, lambda seen: careers.save_loadout(squad, form.loadout(), seen)):
        messages.success(request, _("%(squad)s: weapons and cards saved.") % {"squad": squad.name})
        return redirect(back)
    assignment = assignment_of(squad)
    kinds = (*COMMANDER_KINDS, MARINE, HEAVY_MARINE)
    context = {
        "me": me,
        "squad": squad,
        "form": form,
        "back": back,
        "assignment": assignment,
        "warnings": _warnings(squad, form),
        "profiles": [(kind, usual_stats(kind, assignment.options)) for kind in kinds],
    }
    return render(request, "squads/loadout.html", context)


@require_safe
def check_loadout(request: HttpRequest, squad_id: int) -> HttpResponse:
    """The counts and warnings of a loadout that is being chosen."""
    me, squad = managed_squad_or_404(request, squad_id)
    form = _form(me, squad, request.GET)
    context = {"form": form, "warnings": _warnings(squad, form)}
    return render(request, "squads/loadout.html#checks", context)


def _form(me: Player, squad: Squad, data: QueryDict | None) -> LoadoutForm:
    career, current = careers.career(squad), careers.loadout(squad)
    hidden = orders_hidden(me, squad)
    return LoadoutForm(data, career, BUILT_IN.chapter(squad.chapter), current, orders_hidden=hidden)


def _warnings(squad: Squad, form: LoadoutForm) -> tuple[str, ...]:
    if form.errors:
        return ()
    chosen = form.loadout() if form.is_bound else None
    return warnings(careers.lineup(squad, assignment_of(squad).options, chosen))
