"""A group's home page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rosters.access import member_or_404


@require_safe
def group_home(request: HttpRequest, group_id: int) -> HttpResponse:
    me = member_or_404(request, group_id)
    return render(request, "base.html", {"me": me})
