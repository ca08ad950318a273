"""The base game: figures, turns, movement and blips."""

from functools import partial

from django.utils.translation import gettext_lazy as _

from rules.crusade.content import BUILT_IN
from rules.reference.crusade import tables
from rules.reference.crusade.options import option
from rules.reference.entries import Entry, Part, Point, ruling

_DICE = Entry(
    "dice",
    _("Dice"),
    (
        Point(_("Add up the faces to get the total of a roll.")),
        Point(
            _(
                "You never have to use a re-roll that you are granted. If you do, you keep "
                "the new face, better or worse."
            )
        ),
        ruling(
            _(
                "When you have several re-rolls, take them one at a time: see each result "
                "before you decide on the next."
            )
        ),
    ),
    items=tables.dice,
)

_FIGURES = Entry(
    "figures",
    _("Figures"),
    (
        Point(
            _(
                "Move is counted in squares, and LP are life points. A figure with no LP left "
                "is removed, and its points count towards the score."
            )
        ),
    ),
    items=partial(tables.figures, BUILT_IN),
)

_SQUADS = Entry(
    "squads",
    _("Squads"),
    (
        Point(
            _(
                "Up to three marine players each lead a squad against the one alien player. "
                "The squads are rivals: only one side wins."
            )
        ),
        Point(
            _(
                "A squad is a commander and four marines, from the Blood Angels (red), the "
                "Imperial Fists (yellow) or the Ultramarines (blue). Pick its weapons and "
                "cards again before every mission."
            )
        ),
        Point(
            _(
                "The four marines must include a bolter and a heavy weapon, and their heavy "
                "weapons must all differ."
            ),
            weak=True,
        ),
        ruling(
            _(
                "A storm bolter meets the need for a bolter, and a squad of four Terminators "
                "can do without the heavy weapon. The app warns about an irregular squad, but "
                "lets it play."
            )
        ),
    ),
)

_ROUND = Entry(
    "round",
    _("The round"),
    (
        Point(_("The squads take their turns in order, and the alien player goes last.")),
        Point(
            _(
                "On a squad's turn, its player may use equipment and a single order card, "
                "then activates his figures one by one."
            )
        ),
        Point(
            _(
                "An active figure may move once and attack once, by firing or hand to hand. "
                "Either can come first, and either can be skipped."
            )
        ),
        ruling(
            _(
                "Once another figure has acted, a figure cannot go back to the move or the "
                "attack that it skipped, except to join grouped fire."
            )
        ),
        Point(
            _(
                "The alien player starts by drawing and resolving an event card, then "
                "activates figures and blips. Reinforcements arrive last, and wait until his "
                "next turn to act."
            )
        ),
    ),
)

_MOVING = Entry(
    "moving",
    _("Moving and doors"),
    (
        Point(
            _(
                "Each step, straight or diagonal, uses 1 of the figure's Move. Walls run "
                "between squares."
            )
        ),
        Point(
            _(
                "You may walk through your own figures, and through another player's if he "
                "agrees, but you must stop on an empty square."
            )
        ),
        ruling(
            _(
                "You may step diagonally round the end of a wall, though never across a wall "
                "or a closed door."
            )
        ),
        Point(
            _(
                "Doors span two squares. A figure or blip that reaches a square facing a door "
                "can open it at no cost and keep moving. It stays open unless a card shuts "
                "it. The archways that join boards never close."
            )
        ),
        Point(
            _(
                "Docking claws are out of bounds to aliens and to their shots. Once back in "
                "his own claw, a marine is safe and takes no further part."
            )
        ),
    ),
)

_SIGHT = Entry(
    "sight",
    _("Line of sight"),
    (
        Point(
            _(
                "Trace a line between the centres of the two squares. Distance is no limit, "
                "but a wall or a closed door cuts the line."
            )
        ),
        Point(
            _("A figure in the way prevents a shot. It does not keep a blip from being revealed.")
        ),
        ruling(
            _(
                "A figure blocks its whole square. Grazing a corner or the end of a wall is "
                "allowed, but squeezing between two obstacles that meet at that point is not."
            )
        ),
    ),
)

_BLIPS = Entry(
    "blips",
    _("Blips and reinforcements"),
    (
        Point(
            _(
                "There are 32 blips and 32 reinforcement tokens, and the mission says which "
                "are used. Each set has one for every alien figure but the genestealers: "
                "green for gretchins and orks, blue for chaos marines, grey for androids and "
                "the dreadnought."
            )
        ),
        Point(
            _(
                "The ship is four boards, 12 squares a side, with corridors two squares wide. "
                "A board is scanned after the activation of the first marine to set foot on "
                "it. The alien player then puts as many blips as he likes on separate squares "
                "that no marine sees. The last board scanned gets all that remain."
            )
        ),
        Point(
            _(
                "A blip has Move 5. The moment a marine sees it, in anyone's turn, swap it "
                "for its figure; if the box has none left, it simply disappears."
            )
        ),
        Point(
            _(
                "A blip revealed while it moves carries on as the figure: count the steps "
                "already taken against its Move. It can still attack."
            )
        ),
        Point(
            _(
                "As his turn ends, the alien player can place up to 6 reinforcements on entry "
                "squares that no marine sees. They come as figures, not blips. If he has "
                "nothing in play, he has to place 6, or as many as he holds."
            )
        ),
        ruling(_("A dead alien goes back in the box, and its figure can be used again.")),
        Point(
            _(
                "With the facing rule, a marine sees only his cone here too: blips and "
                "reinforcements can be placed beside him or behind him."
            )
        ),
        option("tokens_ignore_facing"),
    ),
)

PART = Part(_("Base game"), (_DICE, _FIGURES, _SQUADS, _ROUND, _MOVING, _SIGHT, _BLIPS))
