"""Slows down the guessing of codes. django-axes does the same for passwords."""

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse

from rosters.addresses import client_address

GUESSES = 10
PAUSE_SECONDS = 10 * 60


def must_wait(request: HttpRequest) -> bool:
    return bool(cache.get(_key(request), 0) >= GUESSES)


def note_wrong_guess(request: HttpRequest) -> None:
    if not cache.add(_key(request), 1, PAUSE_SECONDS):
        cache.incr(_key(request))


def locked_out(request: HttpRequest, response: HttpResponse, credentials: object) -> HttpResponse:
    """For django-axes: keep the sign-in page, whose form explains the wait."""
    response.status_code = 429
    return response


def _key(request: HttpRequest) -> str:
    return f"wrong-codes:{client_address(request)}"
