"""A link to hand to someone, as ``groups/shared_link.html`` shows it."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe

from rosters.addresses import public_url
from rules import qr


@dataclass(frozen=True)
class SharedLink:
    """Without a public address, the link works on this computer alone and has no QR code."""

    url: str
    code: SafeString | None


def shared_link(request: HttpRequest, path: str) -> SharedLink:
    if url := public_url(request, path):
        return SharedLink(url, mark_safe(qr.as_svg(url)))
    return SharedLink(request.build_absolute_uri(path), None)
