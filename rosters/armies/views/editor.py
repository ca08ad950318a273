"""The unit editor, which serves both an army and a roster under review."""

from collections.abc import Callable
from typing import Any

from django.core.signing import BadSignature, Signer
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from msgspec import Struct, convert, to_builtins

from rosters.armies.forms.units import UnitForm
from rosters.armies.forms.weapons import MAX_WEAPONS, armoury, row_of
from rosters.armies.writes import NEW, SENTRIES, Slot, unit_in
from rosters.editing import editing
from rosters.models import ArmyDraft, ArmyList, Player
from rosters.posting import posted, submit
from rosters.versions import Seen
from rules.klaisus.armies import Army, Unit

_SALT = "unit shown"


class _Shown(Struct):
    """What the page carries: the whole unit, of which its form shows only a part."""

    unit: Unit
    namesakes: int
    """How many of the army's units had its name."""


def editor(
    request: HttpRequest,
    me: Player,
    subject: ArmyList | ArmyDraft,
    slot: Slot,
    kind: int,
    save: Callable[[Slot, UnitForm, Seen], None],
    **context: Any,
) -> HttpResponse:
    army, shown = subject.army, _unsealed(request.POST.get("was", ""))
    if request.method == "POST" and isinstance(subject, ArmyList):
        slot = _follow(army, slot, shown)
    unit = unit_in(army, slot)
    if unit is None and isinstance(slot, int):
        raise Http404
    if unit is None and shown:
        # The unit that the form showed is gone, so there is nothing to catch up on.
        unit, was = shown.unit, request.POST["was"]
        form = UnitForm(posted(request), army, unit, kind)
        form.news = [_("This unit was renamed or removed, so yours will be added as a new one.")]
    else:
        was = _sealed(army, unit) if unit else ""
        form = editing(request, subject.version, lambda data: UnitForm(data, army, unit, kind))
    if submit(request, form, subject, lambda seen: save(slot, form, seen)) and form.is_valid():
        return redirect(_next_page(request, subject, slot, form))
    context |= {
        "me": me,
        "subject": subject,
        "slot": slot,
        "unit": unit,
        "form": form,
        "was": was,
        "armoury": [row_of(weapon) for weapon in armoury(army)],
        "max_weapons": MAX_WEAPONS,
    }
    return render(request, "armies/unit.html", context)


def _namesakes(army: Army, unit: Unit) -> int:
    return sum(one.name == unit.name for one in army.units)


def _sealed(army: Army, unit: Unit) -> str:
    shown = _Shown(unit, _namesakes(army, unit))
    return Signer(salt=_SALT).sign_object(to_builtins(shown), compress=True)


def _unsealed(text: str) -> _Shown | None:
    try:
        return convert(Signer(salt=_SALT).unsign_object(text), _Shown)
    except BadSignature:
        return None


def _follow(army: Army, slot: Slot, shown: _Shown | None) -> Slot:
    """Where the unit that the form showed is now. If it is gone, the form makes a new one."""
    if not isinstance(slot, int):
        return slot
    if not shown:
        return NEW
    places = [place for place, unit in enumerate(army.units) if unit == shown.unit]
    if places:
        return slot if slot in places else places[0]
    unit = unit_in(army, slot)
    if unit and unit.name == shown.unit.name and _namesakes(army, unit) >= shown.namesakes:
        return slot
    return NEW


def _next_page(
    request: HttpRequest, subject: ArmyList | ArmyDraft, slot: Slot, form: UnitForm
) -> str:
    """The button pressed may ask for another kind of model of the same unit, or for its rules."""
    if slot == NEW:
        slot = len(subject.army.units) - 1
    home, wanted = subject.get_absolute_url(), request.POST.get("open", "")
    if wanted == NEW or (wanted.isdecimal() and len(wanted) < 4):
        kind = len(form.unit().models) if wanted == NEW else form.place_once_saved(int(wanted))
        return f"{home}units/{slot}/models/{kind}/#models"
    if wanted == "rules":
        return f"{home}rules/?of={slot}"
    return f"{home}#sentries" if slot == SENTRIES else f"{home}#unit-{slot}"
