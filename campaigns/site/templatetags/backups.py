from datetime import UTC, datetime

from django import template
from django.http import HttpRequest
from django.utils.formats import date_format

from campaigns.site.backups import daily
from campaigns.site.backups.files import live_database
from rosters.time_zones import browser_zone

register = template.Library()


@register.simple_tag
def latest_backup() -> daily.Daily | None:
    live = live_database()
    return next(iter(daily.listed(live)), None) if live else None


@register.simple_tag
def backup_failure() -> str:
    return daily.last_attempt.failure


@register.filter
def moment(made: datetime, request: HttpRequest) -> str:
    """In the browser's time zone, since a backup belongs to no group."""
    if zone := browser_zone(request):
        return date_format(made.astimezone(zone), "j F Y, H:i")
    return date_format(made.astimezone(UTC), "j F Y, H:i e")
