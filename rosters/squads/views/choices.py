"""Making a choice, taking it back, and settling one that is no longer earned."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from rosters.access import require_role
from rosters.models import Player, Role, Squad
from rosters.posting import next_url, posted, submit, tap
from rosters.squads import careers, writes
from rosters.squads.access import managed_squad_or_404
from rosters.squads.assignments import assignment_of
from rosters.squads.forms.choices import ChoiceForm
from rosters.squads.forms.names import ReplacementForm
from rosters.versions import Seen, check
from rules.crusade.careers.decisions import purchases_for, rewards_for
from rules.crusade.careers.fold import career_after
from rules.crusade.careers.records import Choice, NameReplacement
from rules.crusade.careers.renewal import renewed_career
from rules.crusade.careers.state import Career
from rules.crusade.careers.wording import describe
from rules.crusade.content import BUILT_IN
from rules.crusade.options import Options


@require_http_methods(["GET", "POST"])
def reward(request: HttpRequest, squad_id: int, marine_id: str) -> HttpResponse:
    """Choose a marine's earliest unclaimed reward, as the squad stood then, even if he fell."""
    me, squad = managed_squad_or_404(request, squad_id)
    marine = careers.career(squad).everyone.get(marine_id)
    if marine is None or not marine.rewards_due:
        return _nothing_to_choose(request, squad)
    earliest, *later = marine.rewards_due
    then = renewed_career(career_after(squad.start, squad.history, earliest), squad.content)
    assignment = assignment_of(squad)
    choices = rewards_for(then, then.everyone[marine_id], BUILT_IN | assignment.content(squad))
    return _choose(request, me, squad, then, choices, assignment.options, meanwhile=later[:-1])


@require_http_methods(["GET", "POST"])
def spend_badges(request: HttpRequest, squad_id: int) -> HttpResponse:
    me, squad = managed_squad_or_404(request, squad_id)
    assignment = assignment_of(squad)
    if assignment.mission:
        text = _("Badges are spent between missions, and “%(title)s” is still under way.")
        messages.info(request, text % {"title": assignment.mission})
        return redirect(next_url(request, squad.get_absolute_url()))
    career = careers.career(squad)
    choices = purchases_for(career, assignment.options, BUILT_IN | assignment.content(squad))
    return _choose(request, me, squad, career, choices, assignment.options)


@require_http_methods(["GET", "POST"])
def name_replacement(request: HttpRequest, squad_id: int, marine_id: str) -> HttpResponse:
    me, squad = managed_squad_or_404(request, squad_id)
    career = careers.career(squad)
    marine = career.member(marine_id)
    if marine is None or not marine.unnamed:
        return _nothing_to_choose(request, squad)
    form = ReplacementForm(posted(request), career, marine)

    def write(seen: Seen) -> None:
        name = form.cleaned_data["name"]
        naming = NameReplacement(name, marine=marine.id, after=marine.joined_after)
        careers.record_choice(squad, naming, seen)
        messages.success(request, describe(naming, name))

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
    choices: Sequence[Choice],
    options: Options,
    meanwhile: Sequence[str] = (),
) -> HttpResponse:
    if not choices:
        return _nothing_to_choose(request, squad)
    marine, titles = career.everyone[choices[0].marine], careers.career(squad).titles
    later = [titles[reference] for reference in meanwhile]
    form = ChoiceForm(posted(request), career, choices, options, later)

    def write(seen: Seen) -> None:
        kept = meanwhile if form.cleaned_data.get("kept") else ()
        consequences = careers.record_choice(squad, form.chosen(), seen, kept_after=kept)
        messages.success(request, describe(form.chosen(), marine.name))
        for line in consequences:
            messages.info(request, line)

    if submit(request, form, squad, write):
        return _onwards(request, squad)
    context = {
        "me": me,
        "squad": squad,
        "career": career,
        "marine": marine,
        "earned_in": titles.get(career.latest),
        "kit": careers.lineup(squad, then=career).troopers[marine.slot].kit,
        "form": form,
        "back": next_url(request, squad.get_absolute_url()),
    }
    return render(request, "squads/choose.html", context)


def _nothing_to_choose(request: HttpRequest, squad: Squad) -> HttpResponse:
    if request.method == "POST":
        tap(request, lambda seen: check(squad, seen))
        return _onwards(request, squad)
    messages.info(request, _("There is nothing to choose there at present."))
    return redirect(next_url(request, squad.get_absolute_url()))


def _onwards(request: HttpRequest, squad: Squad) -> HttpResponse:
    """Straight to the next survivor, so that a whole squad is settled in one go."""
    undecided = careers.career(squad).undecided
    if undecided and assignment_of(squad).options.veterans:
        url = reverse("squads:reward", args=[squad.pk, undecided[0].id], query=request.GET)
        return redirect(url)
    return redirect(next_url(request, squad.get_absolute_url()))
