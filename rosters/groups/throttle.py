"""Slows down code guessing, open sign-up and shared books. django-axes guards passwords."""

from datetime import datetime, timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from rosters.addresses import client_address
from rosters.models import Attempt

GUESSES = 10
SIGN_UPS = 10
BOOKS = 20
PAUSE_SECONDS = 10 * 60


def must_wait(request: HttpRequest) -> bool:
    return _recent("wrong-codes", request) >= GUESSES


def note_wrong_guess(request: HttpRequest) -> None:
    _note("wrong-codes", request)


def may_sign_up(request: HttpRequest) -> bool:
    return _recent("sign-ups", request) < SIGN_UPS


def note_sign_up(request: HttpRequest) -> None:
    _note("sign-ups", request)


def may_build_book(request: HttpRequest) -> bool:
    return _recent("books", request) < BOOKS


def note_book(request: HttpRequest) -> None:
    _note("books", request)


def locked_out(request: HttpRequest, response: HttpResponse, credentials: object) -> HttpResponse:
    """For django-axes: keep the sign-in page, whose form explains the wait."""
    response.status_code = 429
    return response


def _recent(kind: str, request: HttpRequest) -> int:
    return Attempt.objects.filter(kind=kind, address=_address(request), made__gt=_since()).count()


def _note(kind: str, request: HttpRequest) -> None:
    Attempt.objects.filter(made__lte=_since()).delete()
    Attempt.objects.create(kind=kind, address=_address(request))


def _since() -> datetime:
    return timezone.now() - timedelta(seconds=PAUSE_SECONDS)


def _address(request: HttpRequest) -> str:
    return client_address(request)[: Attempt.ADDRESS_LENGTH]
