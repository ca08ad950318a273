"""A link to hand to someone, as ``groups/shared_link.html`` shows it."""

from dataclasses import dataclass

from django.http import HttpRequest

from rosters.addresses import public_url
from rosters.groups import qr


@dataclass(frozen=True)
class SharedLink:
    """Without a public address, the link works on this computer alone and has no QR code."""

    url: str
    code: qr.Drawing | None


def shared_link(request: HttpRequest, path: str) -> SharedLink:
    if url := public_url(request, path):
        return SharedLink(url, qr.as_drawing(url))
    return SharedLink(request.build_absolute_uri(path), None)
