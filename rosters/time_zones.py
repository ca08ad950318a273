"""Time zones by name, and the one that a browser says it is in."""

import re
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _

COOKIE = "time_zone"
"""Set by ``static/site/site.js``."""
_PLACE = re.compile(r"(Africa|America|Antarctica|Asia|Atlantic|Australia|Europe|Indian|Pacific)/")


def zone_named(name: str) -> ZoneInfo | None:
    return ZoneInfo(name) if name in _names() else None


def browser_zone(request: HttpRequest) -> ZoneInfo | None:
    return zone_named(request.COOKIES.get(COOKIE, ""))


def validate_zone(name: str) -> None:
    if zone_named(name) is None:
        raise ValidationError(_("“%(name)s” is not a known time zone.") % {"name": name})


def zone_choices(current: str) -> list[tuple[str, str]]:
    """The zones named after a place, with UTC and the current one."""
    names = (name for name in _names() if name in (current, "UTC") or _PLACE.match(name))
    return [(name, name.replace("_", " ")) for name in sorted(names)]


@cache
def _names() -> frozenset[str]:
    # Some systems list a link to the computer's own zone, which no other site could read.
    return frozenset(available_timezones() - {"localtime"})
