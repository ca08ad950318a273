"""The list of an army's rules and the rule editor, for an army and for a roster under review."""

from typing import Any, TypeAlias
from urllib.parse import urlencode

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rosters.access import member_or_404
from rosters.armies.access import army_or_404, managed_army_or_404, own_draft
from rosters.armies.forms.rules import RuleForm, mark_of
from rosters.armies.rules import mappings, writes
from rosters.armies.rules.listing import listing_of
from rosters.armies.rules.places import ARMY, Entry, Place, blank_rule, entries, units_by_holder
from rosters.armies.views.review import over
from rosters.editing import editing
from rosters.models import ArmyDraft, ArmyList, Player
from rosters.posting import is_repeat, submit, tap
from rosters.versions import Seen, fingerprint
from rules.klaisus.armies import Army

Subject: TypeAlias = ArmyList | ArmyDraft


@require_safe
def of_army(request: HttpRequest, army_id: int) -> HttpResponse:
    me, army_list = army_or_404(request, army_id)
    return _list(request, me, army_list, manages=army_list.is_managed_by(me))


@require_safe
def of_draft(request: HttpRequest, group_id: int, key: str) -> HttpResponse:
    me = member_or_404(request, group_id)
    draft = own_draft(request, me, key)
    return _list(request, me, draft, manages=True) if draft else over(request, me, key)


@require_http_methods(["GET", "POST"])
def edit_in_army(request: HttpRequest, army_id: int, rule: Place) -> HttpResponse:
    return _edit(request, *managed_army_or_404(request, army_id), rule)


@require_http_methods(["GET", "POST"])
def edit_in_draft(request: HttpRequest, group_id: int, key: str, rule: Place) -> HttpResponse:
    me = member_or_404(request, group_id)
    draft = own_draft(request, me, key)
    return _edit(request, me, draft, rule) if draft else over(request, me, key)


@require_POST
def remove_from_army(request: HttpRequest, army_id: int, rule: Place) -> HttpResponse:
    return _remove(request, managed_army_or_404(request, army_id)[1], rule)


@require_POST
def remove_from_draft(request: HttpRequest, group_id: int, key: str, rule: Place) -> HttpResponse:
    me = member_or_404(request, group_id)
    draft = own_draft(request, me, key)
    return _remove(request, draft, rule) if draft else over(request, me, key)


def _list(request: HttpRequest, me: Player, subject: Subject, *, manages: bool) -> HttpResponse:
    """``?of=`` narrows it to one unit, and ``?open=`` unfolds a rule."""
    army = subject.army
    units = units_by_holder(army)
    holder = next((one for one in units if str(one) == request.GET.get("of")), None)
    at = ARMY if holder is None else holder
    blanks = [one for one in entries(army) if one.blank and one.place.holder == at]
    weapons = {one.name: one.place for one in reversed(blanks) if one.weapon}
    context = {
        "me": me,
        "subject": subject,
        "manages": manages,
        "unit": units.get(at),
        "units": units,
        "listing": listing_of(subject, holder),
        "lists": [one.place for one in blanks if not one.weapon],
        "plain_weapons": sorted(weapons.items()),
        "opened": request.GET.get("open"),
    }
    return render(request, "armies/rule_list.html", context)


def _edit(request: HttpRequest, me: Player, subject: Subject, place: Place) -> HttpResponse:
    """``?effect=`` opens one of the rule's effects."""
    army, was = subject.army, request.POST.get("was", "")
    if is_repeat(request, subject):
        return redirect(_next_page(request, subject, place))
    found = _follow(army, place, was)
    if not (found or was):
        raise Http404
    entry = found or Entry(place, blank_rule(place.sort), None)
    wanted = request.GET.get("effect")
    opened = next((one for one in entry.rule.effects if mark_of(one) == wanted), None)
    mapping = mappings.mapping_of(me.group_id, place.sort, entry.rule.text)

    def build(data: Any) -> RuleForm:
        return RuleForm(data, army, entry, opened, mapping)

    # With what the form showed gone, there is nothing to catch up on.
    gone = was and (not found or (wanted and not opened))
    form = build(request.POST) if gone else editing(request, subject.version, build)
    known = request.POST.get("mapping", str(mapping.pk) if mapping else "")

    def save(seen: Seen) -> None:
        nonlocal known
        try:
            _save(subject, form, seen, known)
        except mappings.RemappedError as refusal:
            known = str(refusal.mapping.pk)
            raise

    if not found:
        form.add_error(None, _("That rule is no longer in the army. Copy what you typed."))
    elif submit(request, form, subject, save):
        return redirect(_next_page(request, subject, entry.place))
    context = {
        "me": me,
        "subject": subject,
        "entry": entry,
        "found": found,
        "form": form,
        "was": _mark(entry) if found else was,
        "mapping": known,
        "back": _list_page(request, subject, entry.place),
    }
    return render(request, "armies/rule_editor.html", context)


@transaction.atomic
def _save(subject: Subject, form: RuleForm, seen: Seen, known: str) -> None:
    data, entry = form.cleaned_data, form.entry
    if data.get("remember") and form.is_worth_remembering():
        mappings.remember(subject.group_id, entry._replace(rule=form.rule), known)
    writes.save_rule(subject, entry.place, form.rule, seen, everywhere=bool(data.get("everywhere")))


def _remove(request: HttpRequest, subject: Subject, place: Place) -> HttpResponse:
    everywhere = "everywhere" in request.POST
    tap(
        request,
        lambda seen: writes.remove_rule(subject, place, seen, everywhere=everywhere),
        _("Rule removed."),
    )
    return redirect(_list_page(request, subject, place, unfolded=False))


def _mark(entry: Entry) -> str:
    """Tells a rule from those that may take its place while its form is open."""
    unit, place = entry.unit, entry.place
    model = unit.models[place.model].name if unit and entry.weapon else ""
    return fingerprint((place.sort, unit and unit.name, model, entry.name, place.number is None))


def _follow(army: Army, place: Place, was: str) -> Entry | None:
    """The rule that a form showed, wherever it is now. With no form, the one at that place."""
    same = [one for one in entries(army) if not was or _mark(one) == was]
    here = [one for one in same if one.place == place]
    return next(iter(here + same if was else here), None)


def _next_page(request: HttpRequest, subject: Subject, place: Place) -> str:
    """The button pressed may ask for another effect of the same rule."""
    if place.number is None:
        listed = [one.place for one in entries(subject.army) if not one.blank]
        place = [place, *(one for one in listed if one._replace(number=None) == place)][-1]
    if "effect" not in (wanted := request.POST.get("open", "")):
        return _list_page(request, subject, place)
    query = request.GET.copy()
    query["effect"] = wanted.removeprefix("effect-")
    return f"{subject.get_absolute_url()}rules/{place}/?{query.urlencode()}#effect"


def _list_page(
    request: HttpRequest, subject: Subject, place: Place, *, unfolded: bool = True
) -> str:
    """The list that the player came from: the army's, or that of the rule's unit."""
    query = {"of": place.holder} if "of" in request.GET else {}
    if unfolded:
        return (
            f"{subject.get_absolute_url()}rules/?{urlencode(query | {'open': str(place)})}#opened"
        )
    return f"{subject.get_absolute_url()}rules/?{urlencode(query)}"
