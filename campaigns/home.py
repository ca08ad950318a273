"""A group's home page: battles to resume, and the campaigns and single games of both kinds."""

from uuid import uuid4

from django.db.models import Count, Prefetch, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.crusade.results import results_of
from campaigns.crusade.standings import standings
from campaigns.demo import is_sample
from campaigns.klaisus.overview import overview
from campaigns.models import CrusadeCampaign, CrusadeEnlistment
from rosters.access import member_or_404
from rosters.squads import careers


@require_safe
def group_home(request: HttpRequest, group_id: int) -> HttpResponse:
    me = member_or_404(request, group_id)
    enlistments = CrusadeEnlistment.objects.select_related("squad__player")
    campaigns = list(
        me.group.crusade_campaigns.select_related("alien_player")
        .annotate(played=Count("missions", filter=Q(missions__debrief_data__isnull=False)))
        .prefetch_related(Prefetch("enlistments", enlistments))
        .order_by("-status", "-pk")
    )
    archived = [one for one in campaigns if one.status == CrusadeCampaign.Status.ARCHIVED]
    missions = me.group.crusade_missions.with_battle_status().select_related("campaign")
    missions = missions.filter(Q(campaign=None) | Q(debrief_data__isnull=True))
    missions = missions.order_by("-played_on", "-pk")
    under_way = [one for one in missions if one.open and not one.abandoned]
    squads = me.group.squads.filter(archived=False).select_related("player")
    context = {
        "me": me,
        "token": uuid4(),
        "klaisus": overview(me.group),
        "under_way": under_way,
        "campaigns": [
            (one, standings(one, one.enlistments.all())) for one in campaigns if one not in archived
        ],
        "archived": archived,
        "has_sample": any(map(is_sample, campaigns)),
        "squads": [(squad, careers.career(squad)) for squad in squads],
        "one_offs": [
            (one, results_of(one)) for one in missions if not (one.campaign or one in under_way)
        ],
    }
    return render(request, "campaigns/home.html", context)
