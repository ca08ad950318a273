"""What any player may be shown of a mission on a board."""

from django import template
from django.utils.safestring import SafeString
from msgspec.structs import replace

from rules.crusade.board.mission import Mission, goal_text
from rules.drawing.maps import mission_map

register = template.Library()
register.filter(goal_text)


@register.simple_tag
def open_map(mission: Mission) -> SafeString:
    """The map without the secondary objective, which is secret until it is announced."""
    return mission_map(replace(mission, secondary=None))
