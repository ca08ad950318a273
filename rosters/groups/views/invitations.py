"""Making, showing, revoking and following a link into a group."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from rosters.access import account_of, member_or_404
from rosters.groups import membership, throttle
from rosters.groups.account_forms import TOO_MANY_TRIES, NewAccountForm
from rosters.groups.double_taps import resume_new_account, sign_in_as
from rosters.groups.forms import OwnNameForm, refusals_on
from rosters.groups.ownership import usual_name
from rosters.groups.views import shows_a_form
from rosters.groups.views.members import player_or_404
from rosters.groups.views.sharing import shared_link
from rosters.models import Invitation, Player, Role
from rosters.posting import posted


@require_POST
def invite(request: HttpRequest, group_id: int, player_id: int | None = None) -> HttpResponse:
    me = member_or_404(request, group_id, Role.ORGANISER)
    player = None if player_id is None else player_or_404(me, player_id)
    try:
        invitation = membership.invite(me.group, player)
    except ValidationError as refusal:
        messages.error(request, refusal.message)
        return redirect("groups:members", group_id)
    return redirect("groups:invitation", group_id, invitation.pk)


@never_cache
@require_safe
def show(request: HttpRequest, group_id: int, invitation_id: int) -> HttpResponse:
    me = member_or_404(request, group_id, Role.ORGANISER)
    invitation = get_object_or_404(me.group.invitations.select_related("player"), pk=invitation_id)
    link = shared_link(request, invitation.get_absolute_url())
    return render(
        request, "groups/invitation.html", {"me": me, "invitation": invitation, "link": link}
    )


@require_POST
def revoke(request: HttpRequest, group_id: int, invitation_id: int) -> HttpResponse:
    me = member_or_404(request, group_id, Role.ORGANISER)
    me.group.invitations.filter(pk=invitation_id).delete()
    messages.success(
        request, _("The link no longer works. Those who have joined stay in the group.")
    )
    return redirect("groups:members", group_id)


@login_not_required
@never_cache
@sensitive_post_parameters()
@shows_a_form
def join(request: HttpRequest, code: str) -> HttpResponse:
    if throttle.must_wait(request):
        return render(request, "groups/dead_link.html", {"reason": TOO_MANY_TRIES}, status=429)
    invitation = Invitation.objects.select_related("group", "player").filter(code=code).first()
    if invitation is None:
        if resume_new_account(request):
            return redirect("groups:start")
        throttle.note_wrong_guess(request)
        return render(request, "groups/dead_link.html", status=404)
    if not isinstance(request.user, User):
        return _join_with_new_account(request, invitation)
    if place := invitation.group.players.filter(user=request.user).first():
        return _already_joined(request, invitation, place)
    return _join_with_account(request, invitation, request.user)


def _join_with_new_account(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    known_name = invitation.player.name if invitation.player else ""
    form = NewAccountForm(posted(request), known_name=known_name)
    if form.is_valid():
        with refusals_on(form):
            user = form.unsaved_account()
            membership.accept(invitation, user, user.first_name)
            sign_in_as(request, user)
            return redirect(invitation.group)
    if resume_new_account(request):
        joined = invitation.group.players.filter(user=account_of(request)).exists()
        return redirect(invitation.group if joined else invitation)
    return render(request, "groups/join.html", {"invitation": invitation, "form": form})


def _join_with_account(request: HttpRequest, invitation: Invitation, user: User) -> HttpResponse:
    form_class = forms.Form if invitation.player else OwnNameForm
    form = form_class(posted(request), initial={"name": usual_name(user)})
    if form.is_valid():
        with refusals_on(form):
            membership.accept(invitation, user, form.cleaned_data.get("name", ""))
            return redirect(invitation.group)
    return render(request, "groups/join.html", {"invitation": invitation, "form": form})


def _already_joined(request: HttpRequest, invitation: Invitation, place: Player) -> HttpResponse:
    if place.archived:
        raise PermissionDenied(
            _("Your place in this group is archived. Ask an organiser to bring you back.")
        )
    if invitation.player:
        messages.info(
            request,
            _("You are already in this group. That link is for %(name)s, and still works.")
            % {"name": invitation.player.name},
        )
    return redirect(invitation.group)
