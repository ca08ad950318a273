"""The three missions, their campaign, and a group's own missions."""

from typing import TYPE_CHECKING

from django.utils.functional import lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rules.klaisus.missions import CAMPAIGN, Mission, mission_for
from rules.klaisus.muster import Scenario
from rules.reference.entries import Entry, Mark, Part, Point, ruling

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


def _title(mission: Mission) -> str:
    return gettext("Mission %(number)s: %(name)s") % {
        "number": mission.number,
        "name": mission.name,
    }


def _entry(mission: Mission, title: "StrOrPromise") -> Entry:
    points = (*map(Point, map(_, mission.summary)), *map(ruling, map(_, mission.rulings)))
    return Entry(mission.entry, title, points)


_CAMPAIGN = Entry(
    "campaign",
    _("The Klaisus campaign"),
    (
        Point(
            _(
                "Play the three missions in order. Whoever wins the third wins the campaign, "
                "whatever happened before. Each mission can also be played alone."
            )
        ),
        Point(
            _(
                "Roles follow PL mission by mission, and players may change armies in between. "
                "With the same two unequal armies, the roles swap after mission 1."
            )
        ),
        Point(
            _(
                "The booklet promises that a win affects the next battle, without saying how. By "
                "default, the winner may re-roll one of their own dice, once, in the next battle. "
                "A campaign can choose no effect instead."
            ),
            Mark.OPTION,
        ),
        Point(
            _(
                "Mission 1's Attacker stays the Attacker throughout, as in the story (off by "
                "default)."
            ),
            Mark.OPTION,
        ),
        ruling(_("The winner's re-roll takes a single die, even from a 2D6 roll.")),
        ruling(
            _(
                "That re-roll is offered on key rolls that could go better: Advances, charges, "
                "psychic tests, denials, Morale, Reserves, the entry edge and the battle's "
                "length. Its owner can extend it to attack dice and sentry roll-offs."
            )
        ),
        ruling(
            _(
                "If the third mission is drawn, so is the campaign. The players may replay that "
                "mission."
            )
        ),
        ruling(
            _(
                "The deployment maps are our own designs for a 60″ by 44″ table, not the "
                "booklet's. A group can change them."
            )
        ),
    ),
)

PART = Part(
    _("Missions and campaign"),
    (
        *(_entry(mission, lazy(_title, str)(mission)) for mission in CAMPAIGN),
        _CAMPAIGN,
        _entry(mission_for(Scenario.OWN), _("Your own missions")),
    ),
)
