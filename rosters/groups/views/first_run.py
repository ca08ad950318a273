"""The home page, which on a new site creates the owner and leads them to their first group."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from rosters.access import account_of
from rosters.groups import membership
from rosters.groups.account_forms import FirstRunForm
from rosters.groups.double_taps import resume_new_account, sign_in_as
from rosters.groups.forms import WhichPlayerForm, refusals_on
from rosters.groups.ownership import claim_site, is_claimed, usual_name, waiting_groups
from rosters.groups.views import shows_a_form
from rosters.posting import posted


@login_not_required
@sensitive_post_parameters()
@shows_a_form
def start(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated and not is_claimed():
        form = FirstRunForm(request)
        if form.is_valid():
            with refusals_on(form):
                user = form.unsaved_account()
                claim_site(user, form.cleaned_data.get("group_name", ""))
                sign_in_as(request, user)
                return _onward(request, user)
        if not is_claimed():
            return render(request, "groups/first_run.html", {"form": form})
    if request.user.is_authenticated or resume_new_account(request):
        return _onward(request, account_of(request))
    return redirect(settings.LOGIN_URL)


def _onward(request: HttpRequest, user: User) -> HttpResponse:
    if user.is_superuser and (group := waiting_groups().first()):
        return redirect("groups:which_player", group.pk)
    if "import" in request.POST:
        return redirect("archive:import")
    places = user.players.filter(archived=False)
    if name := request.POST.get("group_name"):
        places = places.filter(group__name=name) or places
    if len(found := places[:2]) == 1:
        return redirect("group_home", found[0].group_id)
    return redirect("groups:account")


@shows_a_form
def which_player(request: HttpRequest, group_id: int) -> HttpResponse:
    """Ask which imported player the owner is. Holding two, they would see both sides' secrets."""
    user = account_of(request)
    if user.players.filter(group_id=group_id).exists():
        return redirect("groups:start")
    if not user.is_superuser:
        raise Http404
    group = get_object_or_404(waiting_groups(), pk=group_id)
    form = WhichPlayerForm(group, usual_name(user), posted(request))
    if form.is_valid():
        with refusals_on(form):
            membership.take_over(group, user, form.cleaned_data["player"], usual_name(user))
            return redirect("groups:start" if waiting_groups().exists() else group)
    page = {
        "heading": group.name,
        "lead": _("You will organise this imported group, and keep your own squads and battles."),
        "verb": _("Open the group"),
    }
    return render(request, "components/form_page.html", {"form": form, **page})
