"""Ending a mission, scoring it, and what it earns."""

from django.utils.translation import gettext_lazy as _

from rules.reference.crusade import tables
from rules.reference.crusade.options import option
from rules.reference.entries import Entry, Part, Point, ruling

_MISSION_END = Entry(
    "mission-end",
    _("End of the mission"),
    (
        Point(_("Play stops as soon as no living marine is left outside a docking claw.")),
        Point(
            _(
                "It also stops when the event deck runs out: the alien player finishes the "
                "turn of the last card, and each squad gets one final turn. A marine who is "
                "still on the board is then lost, unless he stands in his own claw."
            )
        ),
    ),
)

_SCORING = Entry(
    "scoring",
    _("Scoring"),
    (
        Point(
            _(
                "A squad adds up the points of the aliens that it killed and of the missions "
                "that it achieved, then subtracts the points of its own dead. It can finish "
                "below zero."
            )
        ),
        Point(
            _(
                "The alien player takes the points of all marines lost. He also takes those "
                "of the primary mission if no squad achieved it, and likewise of the "
                "secondary, provided that it was announced."
            )
        ),
        Point(_("Squads do not pool their points: the best individual score takes the mission.")),
        ruling(
            _(
                "A squad earns no points for a marine that it kills. If the best score is "
                "shared, nobody is promoted."
            )
        ),
    ),
    tables=[tables.objectives],
)

_AWARDS = Entry(
    "awards",
    _("Awards"),
    (
        Point(
            _(
                "After a mission, each side's score earns it honour badges or marks of Chaos, "
                "as in the table. A score too low to earn any sends it back to the first "
                "rank, and takes away those that it had."
            ),
            weak=True,
        ),
        ruling(
            _(
                "That setback is applied last, so it also wipes out a promotion just won. A "
                "commander who is still alive keeps his skill and his armour."
            )
        ),
        option("low_score_resets", weak=True),
        option("commander_death_resets", weak=True),
    ),
    tables=[tables.awards],
)

_RANKS = Entry(
    "ranks",
    _("Ranks"),
    (
        Point(
            _(
                "Winning a mission is worth one promotion. Any rank but the highest can also "
                "be bought with badges or marks."
            )
        ),
        Point(
            _(
                "Reach the highest rank first and the campaign is yours, though the group is "
                "free to carry on."
            )
        ),
        ruling(
            _(
                "That victory counts even if the same mission then sends the winner back to "
                "the first rank."
            )
        ),
        Point(
            _(
                "The alien ranks are as listed. They give event cards that are drawn before "
                "the mission, kept in hand and played at any time."
            ),
            weak=True,
        ),
    ),
    tables=[tables.marine_ranks, tables.alien_ranks],
)

_BADGES = Entry(
    "badges",
    _("Badges and marks"),
    (
        Point(
            _(
                "A squad starts with 4 equipment cards, and each honour badge that it holds "
                "adds one, to a limit of 8. Badges can also be spent, as in the table."
            )
        ),
        Point(
            _(
                "The alien player's first 4 marks of Chaos each bring one more reinforcement "
                "token, drawn at random from those that the mission leaves out."
            ),
            weak=True,
        ),
        ruling(
            _(
                "A squad can save up any number of badges. Once spent, they stop giving "
                "equipment cards."
            )
        ),
        ruling(
            _(
                "What the house rules say of the sergeant goes for a commander of any rank. "
                "Survival teaches him nothing: he has to buy a skill, and pay again to change "
                "it. Buying the armour leaves his skill in place, and his death takes both."
            )
        ),
    ),
    tables=[tables.prices],
)

PART = Part(_("Score and campaign"), (_MISSION_END, _SCORING, _AWARDS, _RANKS, _BADGES))
