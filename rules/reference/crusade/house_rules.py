"""Fanfoué's additional rules for facing and firing."""

from django.utils.translation import gettext_lazy as _

from rules.reference.crusade import tables
from rules.reference.crusade.options import option
from rules.reference.entries import Entry, Part, Point, ruling

_FACING = Entry(
    "facing",
    _("Facing"),
    (
        Point(
            _(
                "Every figure looks towards one side of its square. Its view is the quarter "
                "circle in front, out to and including the two diagonals, as far as walls and "
                "doors allow. Blips can creep past unseen outside that cone."
            )
        ),
        Point(
            _(
                "An attacker inside the target's cone is at its front. One inside the "
                "opposite cone is at its rear, and any other at its side. On a diagonal the "
                "target gets the benefit: front rather than side, side rather than rear."
            )
        ),
        Point(
            _(
                "A gretchin has no armour to lose, so whoever shoots it from the rear gets a "
                "re-roll. Against the dreadnought, a shot is the same from every direction."
            )
        ),
        ruling(
            _(
                "Winning a tie inflicts 1 LP. When the defender rolls higher with his back "
                "turned, neither figure is hurt."
            )
        ),
        ruling(
            _(
                "The dreadnought sees in every direction, and has no arcs hand to hand "
                "either. When it attacks, its target's arc counts as usual."
            )
        ),
        ruling(
            _(
                "The target of an attack must be in the attacker's cone. An active figure can "
                "turn at will without counting as having moved, and on the move it reveals "
                "blips in every direction."
            )
        ),
        ruling(
            _(
                "When one shot hits several figures, work out an arc for each: from the "
                "firer, or from the point of impact for those around a missile. Only the "
                "first target named can earn the firer a re-roll (a gretchin's back, a hunted "
                "race)."
            )
        ),
        ruling(_("An event card's attack that nobody fires strikes the side.")),
        option("facing"),
    ),
    tables=[tables.arcs],
    diagram="rules/diagrams/arcs.html",
)

_FORCED_REROLL = Entry(
    "forced-reroll",
    _("The forced re-roll"),
    (
        Point(
            _(
                "When a figure is shot at from the front, its player can pick one of the "
                "firer's white dice and have it rolled again. Red dice are never affected, "
                "nor is a weapon with a Targeter."
            )
        ),
        ruling(
            _("It happens after the firer has finished his own re-rolls, and its result is final.")
        ),
        ruling(
            _(
                "A Targeter does both jobs: it prevents this re-roll and grants its own. "
                "Aiming alone does not prevent it, because the booklet mentions only the "
                "card."
            )
        ),
        option("aiming_cancels_forced_reroll"),
    ),
)

_AIMED_FIRE = Entry(
    "aimed-fire",
    _("Aimed fire"),
    (
        Point(
            _(
                "Stay still for the whole turn, and your shot gets one re-roll. The "
                "dreadnought cannot aim."
            )
        ),
        Point(_("A Targeter adds a second re-roll, which can go on the same die or on another.")),
        ruling(
            _(
                "A figure that has aimed cannot move afterwards. Every other source of "
                "re-rolls adds to this one."
            )
        ),
        ruling(
            _(
                "There is no time to aim a snap shot or a return shot, though re-rolls from "
                "cards and skills still apply."
            )
        ),
        option("aimed_fire"),
    ),
)

_SNAP_FIRE = Entry(
    "snap-fire",
    _("Snap fire"),
    (
        Point(
            _(
                "A figure that ends its turn without having attacked goes on watch. During "
                "the enemy's turn, it shoots for free at the first enemy that comes into its "
                "view or opens fire."
            )
        ),
        Point(
            _(
                "It has only one such shot a turn, and no choice about taking it. Sending a "
                "gretchin ahead to waste it is fair play."
            )
        ),
        Point(
            _(
                "Resolve the shot against the target's front, and against that target alone: "
                "it cannot be shared out or split by rapid fire."
            )
        ),
        Point(
            _(
                "Any total above 0 stops the target where it stands, wounded or not. If it "
                "has not attacked yet, it still can."
            )
        ),
        ruling(
            _(
                "To be on watch, a figure must have a ranged weapon and have completed a turn "
                "on the board; a blip cannot be. The shot comes back only with the figure's "
                "next turn. Marines never snap at another squad."
            )
        ),
        ruling(
            _(
                "Coming into view is a step from a square hidden from the watcher to a square "
                "in his sight."
            )
        ),
        ruling(
            _(
                "An enemy that opens fire finishes its shot first, and only watchers who can "
                "see it then react. Nobody reacts to a snap shot or a return shot with snap "
                "fire."
            )
        ),
        ruling(
            _(
                "A snap shot has no blast and no beam, and the dreadnought fires just one of "
                "its weapons."
            )
        ),
        ruling(_("The alien player picks the weapon for the dreadnought's snap shot.")),
        ruling(
            _(
                "A figure that is stopped moves no more that turn, even if it drew the "
                "shot by firing before it had moved."
            )
        ),
        ruling(
            _(
                "With several watchers, their player sets the order. Those who have not fired "
                "when the target dies stay on watch."
            )
        ),
        option("snap_fire"),
        option("snap_on_any_step"),
    ),
)

_GROUPED_FIRE = Entry(
    "grouped-fire",
    _("Grouped fire"),
    (
        Point(
            _(
                "On their own turn, marines or chaos marines who stand next to each other can "
                "join their bolters against one target. Make a single roll of one white die "
                "per firer, plus one: three dice for two firers, four for three."
            )
        ),
        ruling(
            _(
                "The firers come from one squad and carry ordinary bolters. Each touches "
                "another, if only by a corner, with no wall between, so that they make one "
                "unbroken group."
            )
        ),
        ruling(
            _(
                "All of them need the target in sight, and all use up their attack. Having "
                "already moved does not keep a figure out."
            )
        ),
        ruling(
            _(
                "If the firers are in different arcs, use the one that favours the target. "
                "The roll all goes on that target, which can return fire at any one of them."
            )
        ),
        ruling(
            _(
                "Aiming, a Targeter and Xenos Hunter each give the whole group one re-roll at "
                "most. To aim, every firer must stay still."
            )
        ),
        option("grouped_fire"),
    ),
)

_RAPID_FIRE = Entry(
    "rapid-fire",
    _("Rapid fire"),
    (
        Point(
            _(
                "The two dice of a bolter or a storm bolter can hit two different figures, "
                "one die each. This is open to marines, Terminators and chaos marines."
            )
        ),
        Point(
            _(
                "A die cannot be broken into points. A bolter's double 2 kills two orks or "
                "gretchins, or one sturdier alien, but never more than two figures."
            )
        ),
        ruling(
            _(
                "Name one target and finish your roll, re-rolls included. Only then decide "
                "whether one die goes to another figure in sight."
            )
        ),
        ruling(
            _(
                "There is only one forced re-roll for the whole shot. If the first target did "
                "not use it, a second target hit from the front can, on the white die sent "
                "its way."
            )
        ),
        option("rapid_fire"),
    ),
)

PART = Part(
    _("House rules"), (_FACING, _FORCED_REROLL, _AIMED_FIRE, _SNAP_FIRE, _GROUPED_FIRE, _RAPID_FIRE)
)
