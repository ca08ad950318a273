from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.reference import REFERENCES


@login_not_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "rules/index.html", {"references": REFERENCES})


@login_not_required
@require_safe
def reference(request: HttpRequest, game: str) -> HttpResponse:
    if game not in REFERENCES:
        raise Http404
    return render(request, "rules/reference.html", {"reference": REFERENCES[game]})
