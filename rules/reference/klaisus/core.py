"""The core rules of Warhammer 40,000, 8th edition, as far as the missions need them."""

from django.utils.translation import gettext_lazy as _

from rules.reference.entries import Entry, Part, Point, ruling
from rules.reference.klaisus import tables

_DICE = Entry(
    "dice",
    _("Dice"),
    (
        Point(
            _(
                "Every roll uses six-sided dice. For a D3, halve a D6 and round up. In a roll-off "
                "each player rolls a D6, and a tie is rolled again."
            )
        ),
        Point(_("No die is re-rolled twice. Re-rolling a 2D6 roll takes both dice.")),
        Point(
            _(
                "Re-roll first, then apply modifiers. So “re-roll failed rolls” does not cover a "
                "die that fails only because of a penalty."
            )
        ),
        Point(
            _(
                "Modifiers add up without limit, but never bring a roll below 1. A natural 1 "
                "always fails to hit, wound or save. A natural 6 is not sure to succeed."
            )
        ),
        Point(
            _(
                "With real dice, roll the whole pool, make its re-rolls, and type the number of "
                "successes."
            )
        ),
    ),
)

_ROUND = Entry(
    "round",
    _("Rounds, turns and distances"),
    (
        Point(
            _(
                "In a round each player takes one turn, always in the same order. A turn has six "
                "phases: Movement, Psychic, Shooting, Charge, Fight and Morale."
            )
        ),
        Point(
            _(
                "Measure from base to base, at their nearest points. A model at exactly the "
                "stated distance is “within” it."
            )
        ),
    ),
)

_MOVEMENT = Entry(
    "movement",
    _("Movement"),
    (
        Point(
            _(
                "A model moves up to its Move in inches. It cannot leave the table, pass through "
                "a model or come within 1″ of an enemy. FLY crosses models and terrain; INFANTRY "
                "goes through the walls of ruins."
            )
        ),
        Point(_("After any move, each model must be within 2″ of another model of its unit.")),
        Point(
            _(
                "Advance: roll one D6 and add it to the whole unit's Move. That turn it cannot "
                "charge, and fires only Assault weapons."
            )
        ),
        Point(
            _(
                "A unit within 1″ of an enemy either stays put or Falls Back. If it Falls Back it "
                "cannot Advance or charge that turn, nor shoot unless it has FLY."
            )
        ),
        Point(
            _(
                "A unit that has just arrived counts as having moved and goes no further, but it "
                "may shoot and charge."
            )
        ),
    ),
)

_PSYCHIC = Entry(
    "psychic",
    _("Psychic powers"),
    (
        Point(
            _(
                "To manifest a power, roll its warp charge or more on 2D6. A psyker has a set "
                "number of casts and denials each turn, and tries each power only once."
            )
        ),
        Point(
            _(
                "An enemy psyker within 24″ denies the power by rolling higher on 2D6. Each power "
                "allows a single attempt."
            )
        ),
        Point(
            _(
                "Smite has a warp charge of 5. The closest visible enemy unit within 18″ takes D3 "
                "mortal wounds, or D6 if the test was 11 or more."
            )
        ),
        Point(_("The psyker's player picks among equally close units.")),
        Point(
            _(
                "Perils of the Warp: a double 1 or a double 6 on the test costs the psyker D3 "
                "mortal wounds. If that kills it, the power fails and every unit within 6″ takes "
                "D3 mortal wounds."
            )
        ),
    ),
)

_SHOOTING = Entry(
    "shooting",
    _("Shooting"),
    (
        Point(
            _(
                "Each model needs range and sight. It may fire all of its weapons, each at a "
                "different target if you wish."
            )
        ),
        Point(
            _(
                "Pistols aside, a unit cannot shoot while within 1″ of an enemy, nor at an enemy "
                "that is within 1″ of a friend."
            )
        ),
        Point(
            _(
                "A CHARACTER with fewer than 10 Wounds can be shot only by a model to which it "
                "is the closest visible enemy. This does not apply to Overwatch."
            )
        ),
    ),
    items=tables.weapon_types,
)

_ATTACK = Entry(
    "attack",
    _("Hit, wound, save, damage"),
    (
        Point(
            _(
                "Hit: roll the model's Ballistic Skill or more, or its Weapon Skill in a fight. "
                "Some weapons hit without a roll."
            )
        ),
        Point(
            _(
                "Wound: compare the Strength (S) with the target's Toughness (T), and use the "
                "first line of the table that fits. The target's owner then picks the model, "
                "starting with one that is already wounded."
            )
        ),
        Point(
            _(
                "Save: roll a D6, apply the weapon's AP, add 1 in cover, and reach the model's "
                "Save. An invulnerable save may be taken instead; neither AP nor cover changes "
                "it."
            )
        ),
        Point(
            _(
                "Damage: the model loses that many wounds. Whatever is left when it dies is lost. "
                "A model that can ignore wounds has one roll for each wound that it would lose."
            )
        ),
        Point(
            _(
                "A mortal wound allows no save and does 1 damage. Mortal wounds carry over from "
                "one model to the next."
            )
        ),
        Point(
            _(
                "Shots, Strength and Damage may be rolls, such as D3 or 2D6. A melee weapon's "
                "Strength may be its bearer's own (User), or follow from it (+2, x2) once that has "
                "been modified: Strength 4 with +1 and an x2 weapon strikes at 10."
            )
        ),
        ruling(
            _(
                "A unit with mixed Toughness uses that of most of its models as the attack "
                "begins, or the higher on a tie."
            )
        ),
        ruling(
            _("A random Strength is rolled once for all the like attacks that are rolled together.")
        ),
        ruling(
            _(
                "An ability that modifies saving throws also modifies an invulnerable save. The"
                " app takes the better save."
            )
        ),
        ruling(
            _(
                "Wounds go to a wounded model, then to the rank and file, specialists, leaders, "
                "and last the carrier of the Cache. To choose for yourself, tap “Ask who takes "
                "the wounds” on the unit's panel."
            )
        ),
    ),
    tables=(tables.wound_rolls,),
)

_COVER = Entry(
    "cover",
    _("Cover"),
    (
        Point(
            _(
                "Cover adds 1 to armour saves against shooting. It does nothing in a fight, or "
                "for an invulnerable save."
            )
        ),
        Point(_("A unit has cover when all of its models are in a ruin.")),
    ),
)

_CHARGE = Entry(
    "charge",
    _("Charges and Overwatch"),
    (
        Point(
            _(
                "A unit may charge if it is within 12″ of an enemy but not within 1″ of one, and "
                "has neither Advanced nor Fallen Back. It names its targets first."
            )
        ),
        Point(
            _(
                "Each target that is not already engaged fires Overwatch. It hits only on a 6, "
                "whatever its skill or modifiers."
            )
        ),
        Point(
            _(
                "Then roll 2D6. The charge succeeds if that many inches bring a model within 1″ "
                "of a target. Otherwise no model moves."
            )
        ),
        Point(
            _(
                "Once the charges are over, each of the other side's CHARACTERS within 3″ of an "
                "enemy, in combat or not, may move 3″ towards the nearest."
            )
        ),
        ruling(
            _(
                "Without a map, the app asks about this when an enemy has declared a charge, has "
                "Fallen Back or is in combat, when no enemy can charge, and always for the Cache's "
                "carrier. If an enemy merely moved within 3″, end the phase with the Heroic "
                "Intervention button."
            )
        ),
    ),
)

_FIGHT = Entry(
    "fight",
    _("Fighting"),
    (
        Point(
            _(
                "Each unit that charged, or is within 1″ of an enemy, fights once. Chargers go "
                "first. The players then take turns to pick a unit, starting with the one whose "
                "turn it is."
            )
        ),
        Point(
            _(
                "A unit piles in 3″, chooses its targets, attacks, then consolidates 3″. If it "
                "charged, it attacks only the units that it charged."
            )
        ),
        Point(
            _(
                "A model makes its Attacks if it is within 1″ of the enemy, or within 1″ of a "
                "model of its unit that is. Every model has a plain melee weapon: its own "
                "Strength, AP 0, Damage 1."
            )
        ),
    ),
)

_MORALE = Entry(
    "morale",
    _("Morale"),
    (
        Point(
            _(
                "Each unit, on either side, that lost models this turn rolls a D6 and adds the "
                "number slain. For each point above the unit's best Leadership, one model of its "
                "owner's choice flees."
            )
        ),
        Point(_("The fled are counted apart from the slain, because Hold Fast gives them back.")),
        ruling(_("A test that even a 6 would pass is not rolled.")),
    ),
)

PART = Part(
    _("Core rules"),
    (_DICE, _ROUND, _MOVEMENT, _PSYCHIC, _SHOOTING, _ATTACK, _COVER, _CHARGE, _FIGHT, _MORALE),
)
