"""Still pictures of a Space Crusade board."""

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from rules.crusade.board.mission import Mission
from rules.drawing.ground import doors, ground, objectives, view_box


def mission_map(mission: Mission) -> SafeString:
    """The board as the mission begins, with its objectives and without the alien's tokens."""
    return format_html(
        '<svg class="hulk" viewBox="{}" role="img" aria-label="{}">{}{}{}</svg>',
        view_box(mission.plan),
        _("Map of “%(name)s”") % {"name": mission.name},
        ground(mission.plan),
        objectives(mission.primary, mission.secondary),
        doors(mission.plan),
    )
