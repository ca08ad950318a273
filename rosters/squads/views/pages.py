"""The pages that every member of the group can read."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rosters.access import member_or_404
from rosters.squads import careers
from rosters.squads.access import squad_or_404
from rosters.squads.assignments import assignment_of
from rosters.squads.profiles import stats_of
from rosters.squads.secrecy import orders_hidden
from rules.crusade.careers.decisions import decisions
from rules.crusade.careers.fold import can_take_back
from rules.crusade.careers.state import Objection
from rules.crusade.content import Content
from rules.crusade.ranks import TOP_RANK


@require_safe
def squad_list(request: HttpRequest, group_id: int) -> HttpResponse:
    me = member_or_404(request, group_id)
    squads = sorted(
        me.group.squads.select_related("player"), key=lambda squad: squad.player_id != me.pk
    )
    context = {
        "me": me,
        "active": [(squad, careers.career(squad)) for squad in squads if not squad.archived],
        "archived": [squad for squad in squads if squad.archived],
    }
    return render(request, "squads/list.html", context)


@require_safe
def detail(request: HttpRequest, squad_id: int) -> HttpResponse:
    me, squad = squad_or_404(request, squad_id)
    assignment = assignment_of(squad)
    career, lineup = careers.career(squad), careers.lineup(squad, assignment.options)
    due = [one for one in decisions(career, assignment.options) if assignment.allows(one.topic)]
    used = assignment.content(squad) if any(squad.content) else Content()
    start, history = squad.start, squad.history
    context = {
        "me": me,
        "squad": squad,
        "career": career,
        "lineup": lineup,
        "orders_hidden": orders_hidden(me, squad),
        "manages": squad.is_managed_by(me),
        "top_rank": career.rank == TOP_RANK,
        "assignment": assignment,
        "decisions": due,
        "ready": not any(one.required for one in due),
        "warnings": careers.notices(squad, lineup, used),
        "members": [
            (marine, trooper.kit, stats_of(trooper, lineup, assignment.options))
            for marine, trooper in zip(career.members, lineup.troopers, strict=True)
        ],
        "choices": [made for made in career.choices if made.objection is not Objection.NO_MISSION],
        "revocable": [
            made
            for made in career.choices
            if not made.objection
            and made.place not in assignment.final_purchases
            and can_take_back(start, history, made.place)
        ],
    }
    return render(request, "squads/detail.html", context)
