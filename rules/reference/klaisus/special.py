"""The special rules that the Klaisus missions share."""

from django.utils.translation import gettext_lazy as _

from rules.reference.entries import Entry, Part, Point, ruling
from rules.reference.klaisus import tables

_ARMIES = Entry(
    "armies",
    _("Armies and Power Level"),
    (
        Point(
            _(
                "Each army has a Power Level (PL) of 50 to 100, and no VEHICLE or MONSTER. The "
                "mission gives the higher PL its role; with equal PL, the players roll off."
            )
        ),
        Point(_("Every win is a major victory and ends the battle at once.")),
        ruling(
            _(
                "An army outside these limits gets a warning that names the cause. The referee "
                "may accept it."
            )
        ),
        ruling(
            _(
                "A side with nothing left on the table or in Reserve has not lost by that alone, "
                "but the referee is offered the result. Either side may concede."
            )
        ),
    ),
    tables=(tables.roles,),
)

_RYZA_RUINS = Entry(
    "ryza-ruins",
    _("Ryza ruins"),
    (
        Point(
            _(
                "INFANTRY can shelter behind a Ryza-pattern ruin if the whole unit is within 1″ "
                "of it. The unit then has cover against any firing model that is closer to the "
                "ruin than to the unit. Judge each firing model separately."
            )
        ),
        ruling(
            _(
                "Every ruin on the map is a Ryza-pattern rectangle, and also gives the usual "
                "cover to a unit inside it."
            )
        ),
        ruling(
            _(
                "On the map, neither ruins nor models block sight, unless a ruin is marked as "
                "blocking or the referee says so."
            )
        ),
    ),
)

_BATTLE_LENGTH = Entry(
    "battle-length",
    _("Random Battle Length"),
    (
        Point(
            _(
                "When round 5 ends, the player who went first rolls a D6: on a 3+ there is a "
                "round 6. When that ends, the other player rolls: on a 4+ there is a round 7, "
                "which is always the last."
            )
        ),
    ),
)

_RESERVES = Entry(
    "reserves",
    _("Reserves"),
    (
        Point(
            _(
                "Units in Reserve start off the table. Each of the three missions says when and "
                "where they arrive."
            )
        ),
        Point(
            _(
                "Where a mission does not say, roll a D6 for each unit at the end of its owner's "
                "Movement phases, from the second onwards: it arrives on a 3+. A transport and "
                "its passengers share one roll."
            )
        ),
        ruling(_("Units arrive before the sentries check whom they spot.")),
    ),
)

_SENTRIES = Entry(
    "sentries",
    _("Sentries"),
    (
        Point(
            _(
                "The Defender has an extra Troops unit, of at most 10 models and PL 10, that does "
                "not count towards the army's PL. Each sentry acts as a unit of its own."
            )
        ),
        Point(
            _(
                "As each Defender Movement phase starts, the players roll off for every sentry, "
                "in the order that the Defender likes. The winner may move it up to their own "
                "roll in inches, without Advancing. On a tie it stays."
            )
        ),
        Point(
            _("Sentries fire no Overwatch until the alarm. After it, the Defender controls them.")
        ),
        ruling(_("Before the alarm, sentries do nothing but wander.")),
    ),
)

_ALARM = Entry(
    "alarm",
    _("The alarm"),
    (
        Point(
            _(
                "The Attacker raises the alarm by firing a ranged weapon, by manifesting a "
                "psychic power, or by attacking a sentry in the Fight phase without killing it."
            )
        ),
        Point(
            _(
                "It is also raised if any Movement phase, of either side, ends with an Attacker "
                "model within spotting range of a sentry, seen or not. The range depends on the "
                "PL of that model's unit."
            )
        ),
        Point(
            _(
                "In the Attacker's turn, the alarm ends the turn as soon as the action that "
                "raised it is over. In the Defender's turn, it lets the Defender start a new turn "
                "at once."
            )
        ),
        ruling(_("The action that gets finished is that unit's whole shooting, power or fight.")),
        ruling(_("A passed psychic test raises the alarm even if the power is denied.")),
        ruling(
            _(
                "A restarted turn stays in the same round, and is the Defender's first turn after "
                "the alarm."
            )
        ),
    ),
    tables=(tables.spotting,),
)

_CARRYING_THE_CACHE = Entry(
    "carrying-the-cache",
    _("Carrying the Cache"),
    (
        Point(
            _(
                "An Attacker INFANTRY model picks up the Cache marker by touching it. It drops "
                "the marker only if it is slain or flees; another INFANTRY model may then take "
                "it."
            )
        ),
        Point(
            _(
                "The carrier never embarks or leaves the table, and nothing can move it more than "
                "9″ in one phase."
            )
        ),
        Point(
            _(
                "For victory, “any move” includes an Advance, a Fall Back, a charge, a pile-in "
                "and a consolidation."
            )
        ),
        ruling(_("Only the Attacker's models can take a dropped Cache.")),
        ruling(
            _(
                "A model may move on after picking up the Cache. All of its movement in that "
                "phase counts towards the 9″."
            )
        ),
    ),
)

PART = Part(
    _("Klaisus special rules"),
    (_ARMIES, _RYZA_RUINS, _BATTLE_LENGTH, _RESERVES, _SENTRIES, _ALARM, _CARRYING_THE_CACHE),
)
