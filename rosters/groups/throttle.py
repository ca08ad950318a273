"""Slows down code guessing, open sign-up and shared books. django-axes guards passwords."""

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse

from rosters.addresses import client_address

GUESSES = 10
SIGN_UPS = 10
BOOKS = 20
PAUSE_SECONDS = 10 * 60


def must_wait(request: HttpRequest) -> bool:
    return bool(cache.get(_key("wrong-codes", request), 0) >= GUESSES)


def note_wrong_guess(request: HttpRequest) -> None:
    _count(_key("wrong-codes", request))


def may_sign_up(request: HttpRequest) -> bool:
    return bool(cache.get(_key("sign-ups", request), 0) < SIGN_UPS)


def note_sign_up(request: HttpRequest) -> None:
    _count(_key("sign-ups", request))


def may_build_book(request: HttpRequest) -> bool:
    return bool(cache.get(_key("books", request), 0) < BOOKS)


def note_book(request: HttpRequest) -> None:
    _count(_key("books", request))


def locked_out(request: HttpRequest, response: HttpResponse, credentials: object) -> HttpResponse:
    """For django-axes: keep the sign-in page, whose form explains the wait."""
    response.status_code = 429
    return response


def _count(key: str) -> None:
    if not cache.add(key, 1, PAUSE_SECONDS):
        cache.incr(key)


def _key(counted: str, request: HttpRequest) -> str:
    return f"{counted}:{client_address(request)}"
