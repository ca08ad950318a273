"""Still pictures of a Space Crusade board. A live one is put together from ``rules.drawing``."""

from collections.abc import Sequence

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from rules.crusade.board.mission import Mission
from rules.drawing.ground import doors, ground, objectives, view_box

register = template.Library()


@register.simple_tag
def mission_map(mission: Mission, chapters: Sequence[str] = ()) -> SafeString:
    """The board as the mission begins, with its objectives and without the alien's tokens."""
    return format_html(
        '<svg class="hulk" viewBox="{}" role="img" aria-label="{}">{}{}{}</svg>',
        view_box(mission.plan),
        _("Map of “%(name)s”") % {"name": mission.name},
        ground(mission.plan, chapters),
        objectives(mission.primary, mission.secondary),
        doors(mission.plan),
    )
