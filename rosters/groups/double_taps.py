"""A second tap on a form that signs someone in.

The browser drops the answer to the first tap, with its session cookie, and shows the second's.
"""

from datetime import datetime, timedelta

from django.contrib.auth import authenticate, login
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.csrf import csrf_failure

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"
RECENT = timedelta(minutes=10)
_SIGNING_IN = {f"groups:{name}" for name in ("start", "sign_in", "sign_up", "join", "reset")}


def sign_in_as(request: HttpRequest, user: User) -> None:
    login(request, user, backend=PASSWORD_BACKEND)


def resume_new_account(request: HttpRequest) -> bool:
    """Sign in if the posted username and password are those of an account made just now."""
    if request.user.is_authenticated or "username" not in request.POST:
        return False
    username = User.normalize_username(request.POST["username"].strip()).lower()
    user = User.objects.filter(username=username).first()
    return bool(user and _is_recent(user.date_joined) and _resume(request, user, "password1"))


def resume_new_password(request: HttpRequest, user: User) -> bool:
    """Sign in if the posted password is the one with which ``user`` signed in just now."""
    return _is_recent(user.last_login) and _resume(request, user, "new_password1")


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """If the first tap's cookies did arrive, signing in has replaced the form's CSRF token."""
    route = request.resolver_match.view_name if request.resolver_match else ""
    user = request.user
    if route in _SIGNING_IN and isinstance(user, User) and _is_recent(user.last_login):
        return redirect("groups:start")
    return csrf_failure(request, reason)


def _is_recent(moment: datetime | None) -> bool:
    return moment is not None and timezone.now() - moment < RECENT


def _resume(request: HttpRequest, user: User, field: str) -> bool:
    """Through ``authenticate``, so that wrong passwords count as on the sign-in page."""
    password = request.POST.get(field)
    known = password and authenticate(request, username=user.username, password=password)
    if not isinstance(known, User):
        return False
    sign_in_as(request, known)
    return True
