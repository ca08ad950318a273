"""How the app measures when a battle is played on the screen's table."""

from django.utils.translation import gettext_lazy as _

from rules.reference.entries import Entry, Part, Point, ruling

_MEASURING = Entry(
    "measuring",
    _("Measuring on the map"),
    (
        Point(
            _(
                "Distances run between the nearest points of bases, to a hundredth of an inch. "
                "Exactly on a limit is within it."
            )
        ),
        ruling(
            _(
                "The Cache, the entry point and the exit point have no size. A base is in contact "
                "with the Cache, or with another base, within 0.05″."
            )
        ),
        ruling(_("A model is in a ruin as soon as any part of its base is.")),
        ruling(
            _(
                "The roll that a charge needs is measured in a straight line, after Overwatch, "
                "and rounded up."
            )
        ),
    ),
)

_MOVING = Entry(
    "moving-on-the-map",
    _("Moving on the map"),
    (
        ruling(
            _(
                "A unit is in coherency when gaps of at most 2″ link all its models into one "
                "group. Two separate pairs are not enough."
            )
        ),
        ruling(_("Ruins never obstruct or slow a move, even those that block sight.")),
        ruling(
            _(
                "An Attacker's INFANTRY model picks up the Cache by passing over it, and need not "
                "stop there. Its whole move must then be 9″ or less."
            )
        ),
        ruling(
            _(
                "An army too large for its zone is set up as close to it as it fits: the zone is "
                "widened for that army."
            )
        ),
        ruling(
            _(
                "The Defender's order for the sentries is that of their numbers, which the "
                "Defender settles by posting them. Those that follow each other with the same "
                "winner are moved together."
            )
        ),
        ruling(_("In your group's own missions, reserves arrive wholly in their own side's zone.")),
    ),
)

_SIGHT = Entry(
    "sight",
    _("Range and sight on the map"),
    (
        ruling(
            _(
                "A blocking ruin hides a model when it cuts every line between the middles and "
                "the sides of the two bases. Models inside it see out, and can be seen."
            )
        ),
        ruling(
            _(
                "Each firing model measures range and half range to the nearest model of the "
                "target that it can see."
            )
        ),
        ruling(
            _(
                "The closest visible enemy is judged for each model that fires at a CHARACTER, "
                "and for the whole unit when it casts. In a combat, each model fires its pistol at "
                "the closest of its unit's foes. Enemies at the same distance all count as the "
                "closest."
            )
        ),
        ruling(
            _(
                "A firing model that is exactly as far from a Ryza ruin as from its target "
                "gives the target no cover."
            )
        ),
        ruling(
            _(
                "A unit fires Overwatch with its usual weapons. Its owner is asked only if another "
                "weapon would do more on average, or if firing would raise the alarm."
            )
        ),
    ),
)

_OVERRULING = Entry(
    "overruling",
    _("Overruling the map"),
    (
        Point(
            _(
                "The map is flat, and real terrain is not. The referee can take over measuring "
                "at any time, and hand it back: each distance and line of sight is then asked, "
                "with the map's answer preselected. The log records both changes."
            )
        ),
        Point(
            _(
                "The app skips a phase in which nothing is in reach. To allow a shot that the "
                "map rules out, take over before that phase, undoing a step if need be."
            )
        ),
        Point(
            _(
                "What you state with an attack or a charge also wins over the map: cover, how "
                "many models are at half range, or the roll needed. Saying how many models use a "
                "weapon only shares them out: each is still measured."
            )
        ),
    ),
)

PART = Part(_("Playing on the map"), (_MEASURING, _MOVING, _SIGHT, _OVERRULING))
