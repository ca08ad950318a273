"""Playing on the app's board: what it judges, and how."""

from django.utils.translation import gettext_lazy as _

from rules.reference.entries import Entry, Part, Point, ruling

_MOVES = Entry(
    "board-moves",
    _("Moving on the board"),
    (
        Point(
            _(
                "On its own board, the app reads sight, arcs and distances from where the "
                "figures stand. The rules are those of the real table."
            )
        ),
        ruling(
            _(
                "A move can be made in several legs, until the figure attacks or another one "
                "acts. Turning or opening a door starts a figure's activation. An attacker "
                "turns to face its target."
            )
        ),
        ruling(
            _(
                "Only walls and closed doors bar a diagonal step: a figure can slip between two "
                "others."
            )
        ),
        ruling(
            _(
                "Opening a door is not a step. Stepping through one that was closed counts as "
                "entering the view of those who watch beyond it."
            )
        ),
        ruling(
            _(
                "A figure that opens a door and so comes into view draws snap fire on its next "
                "step, if that step ends in view."
            )
        ),
        ruling(
            _(
                "When snap fire stops a figure where it cannot stay, on another figure or as a "
                "dreadnought in a doorway, it falls back to the last square where it could have "
                "stopped."
            )
        ),
        ruling(
            _(
                "A marine docks by ending a move in his own claw, coming from outside. He "
                "cannot enter another squad's. No alien shot, blast, beam or blow reaches a "
                "marine in a claw."
            )
        ),
    ),
)

_SIGHT = Entry(
    "board-sight",
    _("Sight and blips on the board"),
    (
        ruling(
            _(
                "Blasts, beams and chains of grouped fire pass the end of a wall diagonally, "
                "just as a step does."
            )
        ),
        ruling(
            _(
                "The dreadnought is in sight when any of its four squares is. The nearest place "
                "for it is counted in steps, and lies beyond a closed door only if there is no "
                "room on this side."
            )
        ),
        ruling(_("A blip blocks a marine's way, but not a line of fire.")),
        ruling(
            _(
                "A marine who turns to fire may reveal a figure that then blocks his line. He "
                "stays turned, and keeps his shot."
            )
        ),
        ruling(
            _(
                "A revealed alien faces the nearest marine. If it was revealed by stepping into "
                "view, it draws snap fire."
            )
        ),
        ruling(_("No reinforcements are compulsory before the first scan.")),
        ruling(_("The tokens that marks of Chaos add are drawn as the alien's first turn starts.")),
    ),
)

_OBJECTIVES = Entry(
    "board-objectives",
    _("Objectives on the board"),
    (
        Point(
            _(
                "An objective asks a squad to destroy certain aliens, activate consoles, bring "
                "a relic back to its claw, or hold an area."
            )
        ),
        ruling(
            _(
                "The first squad to meet an objective scores it, and keeps it even if wiped out "
                "later. The referee can give or withdraw it; once it is withdrawn, the squad "
                "must make fresh progress."
            )
        ),
        ruling(
            _(
                "A correction that takes back the kill or the docking on which an objective "
                "rests takes back the objective too."
            )
        ),
        ruling(
            _(
                "A marine works a console or takes the relic by stopping on it, which ends his "
                "move. Passing over it or dodging onto it does nothing. Each squad can activate "
                "each console once."
            )
        ),
        ruling(
            _(
                "The relic cannot be handed over, and aliens ignore it. A bearer who leaves the "
                "board without docking drops it on his square, for any squad to take."
            )
        ),
        ruling(
            _("Ending a mission early does not bring the relic back: its bearer must have docked.")
        ),
        ruling(
            _(
                "An area is checked as the squad's turn starts. The count goes back to zero if "
                "the squad has no marine there, or if an alien or a blip is in it. Rival "
                "marines do not contest it."
            )
        ),
        ruling(
            _(
                "The consoles, relic or area of a secondary mission count only once it is "
                "announced. Earlier kills do count: the squad that made them first scores at "
                "the announcement."
            )
        ),
    ),
)

PART = Part(_("The on-screen board"), (_MOVES, _SIGHT, _OBJECTIVES))
