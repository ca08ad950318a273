"""Signing in, signing up, and one's own account."""

from typing import Any

from axes.utils import reset as forget_failures
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from rosters.access import account_of
from rosters.groups import membership, throttle
from rosters.groups.account_forms import (
    ChangePasswordForm,
    NewPasswordForm,
    SignInForm,
    SignUpForm,
)
from rosters.groups.double_taps import (
    PASSWORD_BACKEND,
    resume_new_account,
    resume_new_password,
    sign_in_as,
)
from rosters.groups.forms import refusals_on
from rosters.groups.ownership import is_claimed
from rosters.groups.views import shows_a_form
from rosters.posting import posted


@login_not_required
@shows_a_form
def sign_in(request: HttpRequest) -> HttpResponseBase:
    if not is_claimed():
        return redirect("groups:start")
    return auth.LoginView.as_view(
        template_name="groups/sign_in.html",
        form_class=SignInForm,
        redirect_authenticated_user=True,
        extra_context={"open_sign_up": settings.OPEN_SIGN_UP},
    )(request)


@login_not_required
@sensitive_post_parameters()
@shows_a_form
def sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.OPEN_SIGN_UP:
        raise Http404
    if request.user.is_authenticated or not is_claimed():
        return redirect("groups:start")
    form = SignUpForm(request)
    if form.is_valid():
        with refusals_on(form):
            user = form.unsaved_account()
            group = membership.sign_up(user, form.cleaned_data["group_name"])
            throttle.note_sign_up(request)
            sign_in_as(request, user)
            return redirect(group)
    if resume_new_account(request):
        return redirect("groups:start")
    return render(request, "groups/sign_up.html", {"form": form})


@require_safe
def account(request: HttpRequest) -> HttpResponse:
    places = account_of(request).players.filter(archived=False).select_related("group")
    return render(request, "groups/account.html", {"places": places.order_by("group__name")})


@sensitive_post_parameters()
@shows_a_form
def change_password(request: HttpRequest) -> HttpResponse:
    form = ChangePasswordForm(account_of(request), posted(request))
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, _("Your password is changed."))
        return redirect("groups:account")
    page = {
        "heading": _("Change my password"),
        "verb": _("Save"),
        "back": reverse("groups:account"),
    }
    return render(request, "components/form_page.html", {"form": form, **page})


@method_decorator(shows_a_form, name="dispatch")
class ResetPassword(auth.PasswordResetConfirmView):
    template_name = "groups/reset.html"
    form_class = NewPasswordForm
    post_reset_login = True
    post_reset_login_backend = PASSWORD_BACKEND
    success_url = settings.LOGIN_REDIRECT_URL

    def form_valid(self, form: Any) -> HttpResponse:
        with transaction.atomic():
            stored = User.objects.select_for_update().get(pk=form.user.pk)
            # Saving it twice would end the session that the other tap began.
            if stored.password == form.user.password:
                forget_failures(username=stored.username)
                messages.success(self.request, _("Your password is changed."))
                return super().form_valid(form)
        self.user, self.validlink = stored, False
        return self.render_to_response(self.get_context_data())

    def render_to_response(self, context: dict[str, Any], **options: Any) -> HttpResponse:
        if not self.validlink and self.user and resume_new_password(self.request, self.user):
            messages.success(self.request, _("Your password is changed."))
            return redirect(self.success_url)
        return super().render_to_response(context, **options)
