"""What the measured server has beyond the site: a minimal view, and dice that repeat."""

from random import Random

from django.http import HttpResponse
from django.urls import path

from campaigns.battles import log
from campaigns.site import urls
from rules.engine.responders import app_dice

log.roll_dice = app_dice(Random(1))


def minimal(request):
    """The middleware reads the session and the user, and checks the CSRF token. That is all."""
    return HttpResponse("ok")


urlpatterns = [path("minimal/", minimal), *urls.urlpatterns]
