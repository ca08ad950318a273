"""The pages of the site's owner."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rosters.access import require_site_owner
from rosters.addresses import public_url, site_address
from rosters.groups.forms import SiteAddressForm
from rosters.groups.ownership import password_reset_path, set_site_address
from rosters.groups.unversioned import edit_values
from rosters.groups.views import shows_a_form
from rosters.groups.views.sharing import shared_link


@shows_a_form
def site(request: HttpRequest) -> HttpResponse:
    require_site_owner(request)
    form, saved = None, False
    if not settings.SITE_URL:
        address = site_address()
        form, saved = edit_values(
            request,
            None,
            lambda data: SiteAddressForm(data, initial={"address": address}),
            lambda form: set_site_address(form.cleaned_data["address"]),
        )
    if saved:
        messages.success(request, _("The site address is saved."))
        return redirect("groups:site")
    context = {
        "form": form,
        "address": public_url(request, "/"),
        "accounts": User.objects.order_by("username"),
    }
    return render(request, "groups/site.html", context)


@never_cache
@require_safe
def reset_link(request: HttpRequest, user_id: int) -> HttpResponse:
    require_site_owner(request)
    account = get_object_or_404(User, pk=user_id)
    link = shared_link(request, password_reset_path(account))
    return render(request, "groups/reset_link.html", {"account": account, "link": link})
