"""Adding, changing, duplicating and removing an army's units, and choosing its sentries."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from rosters.armies import writes
from rosters.armies.access import managed_army_or_404
from rosters.armies.forms.army import SentriesForm
from rosters.armies.forms.units import UnitForm
from rosters.armies.views.editor import editor
from rosters.posting import posted, submit, tap
from rosters.versions import Seen
from rules.klaisus.checks import sentry_faults


@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, army_id: int, slot: writes.Slot, kind: int = 0) -> HttpResponse:
    me, army_list = managed_army_or_404(request, army_id)
    sentries = army_list.army.sentries if slot == writes.SENTRIES else None

    def save(slot: writes.Slot, form: UnitForm, seen: Seen) -> None:
        writes.save_unit(army_list, slot, form.unit(), seen)

    warnings = sentry_faults(sentries) if sentries else []
    return editor(request, me, army_list, slot, kind, save, warnings=warnings)


@require_POST
def duplicate(request: HttpRequest, army_id: int, place: int) -> HttpResponse:
    _me, army_list = managed_army_or_404(request, army_id)
    if tap(request, lambda seen: writes.duplicate_unit(army_list, place, seen)):
        return redirect(f"{army_list.get_absolute_url()}#unit-{place + 1}")
    return redirect(army_list)


@require_http_methods(["GET", "POST"])
def remove(request: HttpRequest, army_id: int, slot: writes.Slot) -> HttpResponse:
    me, army_list = managed_army_or_404(request, army_id)
    if request.method == "POST":
        tap(request, lambda seen: writes.remove_unit(army_list, slot, seen), _("Unit removed."))
    elif unit := writes.unit_in(army_list.army, slot):
        context = {"me": me, "subject": army_list, "unit": unit}
        return render(request, "armies/remove_unit.html", context)
    return redirect(army_list)


@require_http_methods(["GET", "POST"])
def choose_sentries(request: HttpRequest, army_id: int) -> HttpResponse:
    """A unit past the sentries' limits opens in the editor, to be cut down."""
    me, army_list = managed_army_or_404(request, army_id)
    form = SentriesForm(posted(request), army_list)

    def write(seen: Seen) -> None:
        writes.save_unit(army_list, writes.SENTRIES, form.cleaned_data["unit"], seen)

    if submit(request, form, army_list, write) and form.is_valid():
        if sentry_faults(form.cleaned_data["unit"]):
            return redirect("armies:unit", army_id, writes.SENTRIES)
        return redirect(f"{army_list.get_absolute_url()}#sentries")
    return render(request, "armies/sentries.html", {"me": me, "subject": army_list, "form": form})
