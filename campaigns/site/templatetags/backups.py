from django import template

from campaigns.site.backups import daily
from campaigns.site.backups.files import live_database

register = template.Library()


@register.simple_tag
def latest_backup() -> daily.Daily | None:
    live = live_database()
    return next(iter(daily.listed(live)), None) if live else None


@register.simple_tag
def backup_failure() -> str:
    return daily.last_attempt.failure
