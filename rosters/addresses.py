"""Where other people's phones can find the site, and where a request came from."""

from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest

from rosters.hosts import host_of, is_loopback, is_unregistrable
from rosters.models import SiteSettings

# The key under which ``serve --lan`` puts its address in each request's WSGI environment.
LAN_URL = "honour_roll.lan_url"


def public_url(request: HttpRequest, path: str) -> str | None:
    """The address of ``path`` for another device, or None if there is none. At most one query."""
    own = f"{request.scheme}://{request.get_host()}"
    for site in (site_address(), own, request.META.get(LAN_URL)):
        if site and not is_loopback(host_of(site)):
            return site + path
    return None


def site_address() -> str:
    """The address set by ``HONOUR_ROLL_URL``, else by the site's owner, else nothing."""
    saved = SiteSettings.objects.values_list("address", flat=True)
    return str(settings.SITE_URL or saved.first() or "")


def answers_to(host_header: str) -> bool:
    host = host_of(host_header)
    return is_unregistrable(host) or host == host_of(site_address())


def client_address(request: HttpRequest) -> str:
    """The visitor's address. Only a proxy on this machine, or a listed one, is believed."""
    address: str = request.META.get("REMOTE_ADDR", "")
    hops = request.headers.get("X-Forwarded-For", "").split(",")
    with suppress(ValueError):
        # Each proxy appends its peer, so anything left of the first stranger could be made up.
        while hops and _is_trusted_proxy(address):
            address = str(ip_address(hops.pop().strip()))
    return address


def _is_trusted_proxy(address: str) -> bool:
    return is_loopback(address) or any(
        ip_address(address) in network for network in settings.TRUSTED_PROXIES
    )
