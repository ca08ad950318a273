"""The base game: firing, the heavy weapons, hand to hand and the dreadnought."""

from functools import partial

from django.utils.translation import gettext_lazy as _

from rules.crusade.content import BUILT_IN
from rules.reference.crusade import tables
from rules.reference.entries import Entry, Part, Point, ruling

_FIRING = Entry(
    "firing",
    _("Firing"),
    (
        Point(
            _(
                "Roll the weapon's dice at a target in sight. Every point above its armour "
                "costs it 1 LP."
            )
        ),
        Point(
            _(
                "Bolters, bolt pistols and heavy bolters hit a single figure. Despite its "
                "name, the heavy bolter is not one of the three heavy weapons."
            )
        ),
        ruling(
            _(
                "A blip caught by a blast or a beam is revealed first, and then takes the "
                "hit. The dreadnought takes only one hit from it, the strongest that reaches "
                "any of its squares."
            )
        ),
    ),
    items=partial(tables.weapons, BUILT_IN),
)

_OWN_WEAPONS = Entry(
    "own-weapons",
    _("A group's own weapons"),
    (
        ruling(
            _(
                "A weapon rolls its own dice. One that is shared out works like the assault "
                "cannon, a beam like the plasma gun, and a blast like the missile launcher: "
                "the eight squares around take its highest die."
            )
        ),
        ruling(
            _(
                "A weapon with several shots fires them one after another, as one attack. Each "
                "has its own target, roll and re-rolls, and can draw snap fire or a return shot. "
                "The firer may turn between shots, but loses those left if he moves."
            )
        ),
        ruling(
            _(
                "A snap shot or a return shot is one roll against one figure, whatever the "
                "weapon's shots and pattern."
            )
        ),
        ruling(
            _(
                "In grouped fire all use the same weapon and spend all its shots on one roll: "
                "its dice, plus its weakest die for each firer after the first. Large figures "
                "never fire as one."
            )
        ),
        ruling(
            _(
                "Rapid fire moves one die of a shot to another figure, however many are rolled. "
                "It needs at least two."
            )
        ),
    ),
)

_ASSAULT_CANNON = Entry(
    "assault-cannon",
    _("Assault cannon"),
    (
        Point(
            _(
                "Roll two red dice and divide the total as you like among figures in sight. "
                "Armour is taken off each share separately."
            )
        ),
        Point(
            _("When a target falls, any points left over can go to a figure that it was hiding.")
        ),
        ruling(_("The targets can be anywhere in sight: they do not have to form a line.")),
    ),
)

_MISSILE_LAUNCHER = Entry(
    "missile-launcher",
    _("Missile launcher"),
    (
        Point(
            _(
                "Aim at a square in sight, occupied or not, and roll two red dice. That "
                "square is hit with the total, and the eight around it with the better of the "
                "two dice."
            )
        ),
        Point(_("The blast hurts both sides alike. It does not pass walls or closed doors.")),
    ),
)

_PLASMA_GUN = Entry(
    "plasma-gun",
    _("Plasma gun"),
    (
        Point(
            _(
                "Fire along a row, a column or a true diagonal, and roll two red dice. The "
                "beam runs on to the first wall or closed door, and hits each figure in its "
                "path with the full total, friend or foe."
            )
        ),
    ),
)

_HAND_TO_HAND = Entry(
    "hand-to-hand",
    _("Hand to hand"),
    (
        Point(
            _(
                "The two figures must share the side of a square, with no wall or closed door "
                "between them."
            )
        ),
        Point(
            _(
                "Each rolls its hand-to-hand dice. Whichever rolls less, attacker or "
                "defender, loses as many LP as it fell short, whatever its armour. Equal "
                "totals hurt nobody, unless facing or a skill says otherwise."
            )
        ),
        ruling(
            _(
                "Re-rolls start once both rolls are on the table: all of the attacker's, then "
                "the defender's."
            )
        ),
    ),
)

_DREADNOUGHT = Entry(
    "dreadnought",
    _("The dreadnought"),
    (
        Point(
            _(
                "It stands on four squares and cannot step diagonally. It can go through a "
                "doorway, provided that it does not end its move there."
            )
        ),
        Point(
            _(
                "Its attack is either one fight, or a shot from as many of its three weapons "
                "as it likes. Each can have its own target, in sight of any of the four "
                "squares."
            )
        ),
        Point(
            _(
                "The alien player picks its two heavy weapons on revealing it. It loses one "
                "of them with each of its first two LP."
            )
        ),
        Point(_("The two heavy weapons cannot be the same."), weak=True),
        Point(_("When revealed, it must cover the square where its blip stood.")),
        ruling(_("If it does not fit there, put it in the closest place where it does.")),
    ),
)

_OWN_FIGURES = Entry(
    "own-figures",
    _("A group's own figures"),
    (
        ruling(
            _(
                "An event card that names a race falls on every figure of that race. Frenzy and "
                "Psychic Attack fall on the whole greenskin family; Mechanical Assault and "
                "Android Fault on all machines."
            )
        ),
        ruling(
            _(
                "The Genestealer card brings on any one alien that has no tokens, at the alien "
                "player's choice."
            )
        ),
        ruling(
            _(
                "A large figure moves and is hit like the dreadnought. If it has a facing, its "
                "cone and its arcs are counted from its square that is nearest to the other "
                "figure. If it explodes, it hits the neighbours of all its squares, once each."
            )
        ),
        ruling(
            _(
                "Mounted weapons are chosen as the figure comes on, and all differ. Unless its "
                "profile says otherwise, it fires one weapon in an attack, and keeps them all "
                "when wounded."
            )
        ),
        ruling(
            _(
                "Any figure with no armour gives a re-roll to whoever shoots it from the rear, "
                "as a gretchin does."
            )
        ),
        ruling(
            _(
                "A group's own Terminator is worth the points of its profile. The campaign's "
                "values for Terminators apply only to the two standard profiles."
            )
        ),
    ),
)

PART = Part(
    _("Combat"),
    (
        _FIRING,
        _ASSAULT_CANNON,
        _MISSILE_LAUNCHER,
        _PLASMA_GUN,
        _OWN_WEAPONS,
        _HAND_TO_HAND,
        _DREADNOUGHT,
        _OWN_FIGURES,
    ),
)
