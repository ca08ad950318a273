"""The alien player's career in a campaign, and the ranks that he buys."""

from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from campaigns.crusade import campaigns
from campaigns.crusade.access import campaign_or_404
from campaigns.models import CrusadeCampaign
from rosters.access import require_role
from rosters.models import Player, Role
from rosters.posting import tap
from rules.crusade.careers.alien import AlienMission, effects_of_buying_rank
from rules.crusade.careers.choices import RANK_PRICE
from rules.crusade.careers.state import Objection
from rules.crusade.ranks import extra_reinforcements, held_event_cards


@require_http_methods(["GET", "HEAD", "POST"])
def career(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign, me = campaign_or_404(request, campaign_id)
    if request.method == "POST":
        _decide(request, campaign, me)
        return redirect("crusade:alien", campaign.pk)
    alien = campaign.alien_career
    withdrawable = campaigns.withdrawable_places(campaign)
    context = {
        "me": me,
        "campaign": campaign,
        "alien": alien,
        "manages": campaign.alien_is_managed_by(me),
        "event_cards": held_event_cards(alien.rank),
        "reinforcements": extra_reinforcements(alien.marks),
        "under_way": campaign.missions.under_way().first(),
        "price": RANK_PRICE,
        "effects": effects_of_buying_rank(alien) if alien.can_buy_rank else (),
        "history": [
            {
                "place": step.place,
                "result": step.record if isinstance(step.record, AlienMission) else None,
                "objection": step.objection,
                "flagged": step in alien.flagged,
                "withdrawable": step.place in withdrawable,
            }
            for step in alien.steps
            if step.objection is not Objection.NO_MISSION
        ],
    }
    return render(request, "crusade/alien.html", context)


def _decide(request: HttpRequest, campaign: CrusadeCampaign, me: Player) -> None:
    if not campaign.alien_is_managed_by(me):
        raise PermissionDenied(_("Only the alien player or a referee can do this."))
    match request.POST.get("choice", "").split():
        case ["buy"]:
            tap(request, lambda seen: campaigns.buy_alien_rank(campaign, seen))
        case ["withdraw", place] if _is_place(place):
            tap(request, lambda seen: campaigns.withdraw_alien_rank(campaign, int(place), seen))
        case ["allow", place] if _is_place(place):
            require_role(me, Role.REFEREE)
            tap(request, lambda seen: campaigns.allow_alien_rank(campaign, int(place), seen))
        case _:
            raise BadRequest(_("That is not one of the alien player's choices."))


def _is_place(text: str) -> bool:
    return text.isdecimal() and len(text) < 10
