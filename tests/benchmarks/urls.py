"""What the measured server has beyond the site: a minimal view and page, and dice that repeat."""

from random import Random

from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.urls import path

from campaigns.battles import log
from campaigns.site import urls
from rules.engine.responders import app_dice

log.roll_dice = app_dice(Random(1))


def minimal(request):
    """The middleware reads the session and the user, and checks the CSRF token. That is all."""
    return HttpResponse("ok")


def minimal_page(request):
    return HttpResponse(
        '<!DOCTYPE html><meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<input type="hidden" value="{get_token(request)}"><button>Tap</button><p></p>'
    )


urlpatterns = [path("minimal/", minimal), path("minimal/page/", minimal_page), *urls.urlpatterns]
