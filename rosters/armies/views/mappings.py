"""The texts whose effects a group remembers. Any member may have one forgotten."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from rosters.access import member_or_404


@require_safe
def remembered(request: HttpRequest, group_id: int) -> HttpResponse:
    me = member_or_404(request, group_id)
    mappings = sorted(me.group.rule_mappings.all(), key=lambda one: str(one).casefold())
    return render(request, "armies/mappings.html", {"me": me, "mappings": mappings})


@require_POST
def forget(request: HttpRequest, group_id: int, mapping_id: int) -> HttpResponse:
    member_or_404(request, group_id).group.rule_mappings.filter(pk=mapping_id).delete()
    messages.success(request, _("Forgotten. The armies that have these effects keep them."))
    return redirect("armies:mappings", group_id)
