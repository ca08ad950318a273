"""The three missions, their campaign, and a group's own missions."""

from django.utils.translation import gettext_lazy as _

from rules.reference.entries import Entry, Mark, Part, Point, ruling

_THE_CACHE = Entry(
    "the-cache",
    _("Mission 1: The Cache"),
    (
        Point(_("The higher PL is the Attacker, who goes first. The battle has a random length.")),
        Point(
            _(
                "The sentries start in the Defender's zone, at least 6″ apart. Everything else "
                "starts in Reserve."
            )
        ),
        Point(
            _(
                "At the end of any of their Movement phases, the Attacker brings on any units, "
                "with every model within 12″ of the entry point."
            )
        ),
        Point(
            _(
                "Once the alarm is raised, the Defender brings on units at the end of their "
                "Movement phases. On the first turn after the alarm each needs a 3+; later, none "
                "rolls. They arrive wholly in the Defender's zone, within 9″ of a table edge and "
                "more than 9″ from every enemy."
            )
        ),
        Point(
            _(
                "Picking up the Cache raises the alarm at the end of that turn, even if no sentry "
                "is left."
            )
        ),
        Point(
            _(
                "The Attacker wins when the carrier ends any move within 3″ of the entry point. "
                "The Defender wins if the battle ends first."
            )
        ),
    ),
)

_DEATH_RUN = Entry(
    "death-run",
    _("Mission 2: Death Run"),
    (
        Point(
            _(
                "The higher PL is the Defender. The Attacker goes first, and the battle has a "
                "random length."
            )
        ),
        Point(
            _(
                "The Attacker deploys in their zone, with one INFANTRY model carrying the Cache. "
                "The Defender starts in Reserve."
            )
        ),
        Point(
            _(
                "As each of their turns starts, the Defender rolls a D6 for that turn's entry "
                "edge: one edge on a 1 to 3, the other on a 4 to 6. At the end of the Movement "
                "phase, any units may arrive wholly within 9″ of it and more than 9″ from every "
                "enemy."
            )
        ),
        Point(
            _(
                "The Attacker wins when the carrier starts any move within 9″ of the exit point. "
                "The Defender wins if the battle ends first."
            )
        ),
    ),
)

_HOLD_FAST = Entry(
    "hold-fast",
    _("Mission 3: Hold Fast"),
    (
        Point(
            _(
                "The higher PL is the Defender, who goes first and has up to three attempts of 3 "
                "rounds each."
            )
        ),
        Point(
            _(
                "The Attacker deploys in their zone. The Defender then picks one of three edges, "
                "and deploys the whole army wholly within 6″ of it."
            )
        ),
        Point(
            _(
                "At the end of each turn, the army with more models within 3″ of the Cache "
                "controls it. The Defender wins by taking control. The Attacker wins the attempt "
                "by having control when the Defender's third turn ends. Anything else is a draw."
            )
        ),
        Point(
            _(
                "A Defender who has not won may try again, from an edge not yet used. Both sides "
                "deploy afresh: the Defender at full strength, the Attacker with only the "
                "survivors, including those that fled."
            )
        ),
        ruling(
            _(
                "With equal numbers, nobody controls the Cache. If nobody does after the "
                "Defender's third turn, the Attacker's third turn is played, and the attempt is "
                "drawn unless the Defender then controls it."
            )
        ),
        ruling(
            _(
                "The last attempt played gives the mission's result. An Attacker's win stands "
                "once the Defender declines to try again, or has no attempt left."
            )
        ),
        ruling(_("Survivors come back with all their wounds restored.")),
        ruling(
            _(
                "A Defender who concedes loses only that attempt. An Attacker who concedes "
                "loses the mission."
            )
        ),
    ),
)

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

_OWN_MISSIONS = Entry(
    "own-missions",
    _("Your own missions"),
    (
        Point(
            _(
                "A group can build a mission from the same parts: who goes first, who may hold "
                "Reserves with the default timing, whether there are Sentries, and a random or "
                "fixed length."
            )
        ),
        Point(
            _("You write the objective. The app runs the turns, and the referee names the winner.")
        ),
    ),
)

PART = Part(
    _("Missions and campaign"), (_THE_CACHE, _DEATH_RUN, _HOLD_FAST, _CAMPAIGN, _OWN_MISSIONS)
)
