from django import template

from rosters.models import Player

register = template.Library()


@register.simple_tag(takes_context=True)
def current_group_id(context: template.Context) -> int | None:
    """The page's group or, on a page that belongs to none, the reader's only one."""
    if me := context.get("me"):
        return int(me.group_id)
    user = context.get("user")
    if user is None or not user.is_authenticated:
        return None
    memberships = Player.objects.filter(user_id=user.pk, archived=False)
    groups = list(memberships.values_list("group_id", flat=True)[:2])
    return groups[0] if len(groups) == 1 else None
