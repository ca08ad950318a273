"""Making a choice, taking it back, and settling one that is no longer earned."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from rosters.access import require_role
from rosters.models import Player, Role, Squad
from rosters.posting import next_url, posted, submit, tap
from rosters.squads import careers, writes
from rosters.squads.access import managed_squad_or_404
from rosters.squads.forms.choices import ChoiceForm
from rosters.squads.forms.names import ReplacementForm
from rosters.squads.postings import posting_of
from rosters.versions import Seen, check
from rules.crusade.careers.decisions import purchases_for, rewards_for
from rules.crusade.careers.records import SQUAD_SIZE, Choice, NameReplacement
from rules.crusade.careers.state import Career, Marine
from rules.crusade.careers.wording import describe


@require_http_methods(["GET", "POST"])
def reward(request: HttpRequest, squad_id: int, slot: int) -> HttpResponse:
    me, squad = managed_squad_or_404(request, squad_id)
    career = careers.career(squad)
    marine = _member_or_404(career, slot)
    return _choose(request, me, squad, career, marine, rewards_for(career, slot))


@require_http_methods(["GET", "POST"])
def spend_badges(request: HttpRequest, squad_id: int) -> HttpResponse:
    me, squad = managed_squad_or_404(request, squad_id)
    if title := posting_of(squad).mission:
        text = _("Badges are spent between missions, and “%(title)s” is still under way.")
        messages.info(request, text % {"title": title})
        return redirect(next_url(request, squad.get_absolute_url()))
    career = careers.career(squad)
    return _choose(request, me, squad, career, career.commander, purchases_for(career))


@require_http_methods(["GET", "POST"])
def name_replacement(request: HttpRequest, squad_id: int, slot: int) -> HttpResponse:
    me, squad = managed_squad_or_404(request, squad_id)
    career = careers.career(squad)
    marine = _member_or_404(career, slot)
    if not marine.unnamed:
        return _nothing_to_choose(request, squad)
    form = ReplacementForm(posted(request), career, slot)

    def write(seen: Seen) -> None:
        _record(request, squad, marine, NameReplacement(slot, form.cleaned_data["name"]), seen)

    if submit(request, form, squad, write):
        return _onwards(request, squad)
    context = {"me": me, "squad": squad, "marine": marine, "form": form}
    return render(request, "squads/replacement.html", context)


@require_POST
def take_back(request: HttpRequest, squad_id: int, place: int) -> HttpResponse:
    _me, squad = managed_squad_or_404(request, squad_id)
    tap(request, lambda seen: writes.take_back(squad, place, seen), _("Choice taken back."))
    return redirect(squad)


@require_POST
def let_stand(request: HttpRequest, squad_id: int, place: int) -> HttpResponse:
    me, squad = managed_squad_or_404(request, squad_id)
    require_role(me, Role.REFEREE)
    tap(request, lambda seen: writes.let_stand(squad, place, seen), _("The choice stands."))
    return redirect(squad)


def _choose(
    request: HttpRequest,
    me: Player,
    squad: Squad,
    career: Career,
    marine: Marine,
    choices: Sequence[Choice],
) -> HttpResponse:
    if not choices:
        return _nothing_to_choose(request, squad)
    form = ChoiceForm(posted(request), career, choices, posting_of(squad).options)
    if submit(request, form, squad, lambda s: _record(request, squad, marine, form.chosen(), s)):
        return _onwards(request, squad)
    context = {
        "me": me,
        "squad": squad,
        "career": career,
        "marine": marine,
        "weapon": careers.lineup(squad).troopers[marine.slot].weapon,
        "form": form,
        "back": next_url(request, squad.get_absolute_url()),
    }
    return render(request, "squads/choose.html", context)


def _record(request: HttpRequest, squad: Squad, marine: Marine, choice: Choice, seen: Seen) -> None:
    careers.record_choice(squad, choice, seen)
    messages.success(request, describe(choice, marine.name))


def _nothing_to_choose(request: HttpRequest, squad: Squad) -> HttpResponse:
    if request.method == "POST":
        tap(request, lambda seen: check(squad, seen))
        return _onwards(request, squad)
    messages.info(request, _("There is nothing to choose there at present."))
    return redirect(next_url(request, squad.get_absolute_url()))


def _onwards(request: HttpRequest, squad: Squad) -> HttpResponse:
    """Straight to the next survivor, so that a whole squad is settled in one go."""
    if undecided := careers.career(squad).undecided:
        url = reverse("squads:reward", args=[squad.pk, undecided[0].slot], query=request.GET)
        return redirect(url)
    return redirect(next_url(request, squad.get_absolute_url()))


def _member_or_404(career: Career, slot: int) -> Marine:
    if slot >= SQUAD_SIZE:
        raise Http404
    return career.members[slot]
