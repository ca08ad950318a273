"""How weapon rules, abilities, powers and stratagems are played."""

from django.utils.translation import gettext_lazy as _

from rules.reference.entries import Entry, Item, Mark, Part, Point, ruling


def _glossary() -> list[Item]:
    return [
        Item(_("Plague Weapon"), _("Re-roll wound rolls of 1.")),
        Item(
            _("Poisoned Weapon"),
            _("Wounds on 4+, or on the number in brackets. It wounds a VEHICLE on 6+."),
        ),
        Item(
            _("Blast (9th edition)"),
            _("At least 3 shots against 6 to 10 models, and the most possible against 11 or more."),
        ),
    ]


def _core_stratagems() -> list[Item]:
    return [
        Item(_("Re-roll one die"), _("One of your own dice, just after it is rolled."), _cost(1)),
        Item(
            _("Fight next"),
            _("Once an enemy unit that charged has fought, one of your units fights next."),
            _cost(2),
        ),
        Item(
            _("Pass a Morale test"),
            _("Before the roll, one of your units passes its test."),
            _cost(2),
        ),
    ]


def _cost(points: int) -> str:
    return _("%(count)d CP") % {"count": points}


_EFFECTS = Entry(
    "effects",
    _("What the app applies"),
    (
        Point(
            _(
                "Weapon rules, abilities, powers and stratagems are made of effects. An effect "
                "says what changes, when, for whom and for how long. The log names each one that "
                "acts."
            )
        ),
        Point(
            _(
                "The words shown in a battle are those of your own roster. A sentence is either "
                "applied whole, or left whole to the table as a reminder."
            )
        ),
        Point(
            _(
                "To play a reminder, give a unit an effect with a name and an end. To have it "
                "applied in later battles, add the effect to the rule in your army."
            )
        ),
        Point(
            _(
                "An effect may depend on the target, the range, the weapon, the round, or what "
                "its unit did this turn. At a real table, the app asks for a fact only when it "
                "changes the roll."
            )
        ),
    ),
)

_WEAPON_RULES = Entry(
    "weapon-rules",
    _("Weapon rules"),
    (
        Point(
            _(
                "A result such as “6+” or “1” is read after modifiers. So with −1 to hit, a "
                "weapon that overheats on a 1 does so on a 2 as well, and with +1 it is safe. "
                "“Unmodified” means the die's face, after any re-roll."
            )
        ),
        Point(
            _(
                "Only a successful roll triggers a bonus. An automatic hit has no roll, and "
                "triggers nothing."
            )
        ),
        Point(
            _(
                "Extra hits go on to wound: “scores 3 hits” gives 2 extra. Further attacks roll "
                "to hit, and bring no more attacks."
            )
        ),
        Point(_("A weapon harms its bearer only once its shots are done.")),
        Point(
            _(
                "A re-roll covers the 1s, or the rolls that fail before modifiers. A re-roll of "
                "any roll takes every die that fails after them. A success is never re-rolled."
            )
        ),
        Point(
            _(
                "A weapon that wounds on a fixed roll ignores Strength and Toughness, but "
                "modifiers to wound still apply."
            )
        ),
        Point(
            _(
                "A weapon's extra attacks come on top of the model's own, which go to its best "
                "other weapon if it has one."
            )
        ),
        Point(_("A combi-weapon may fire both of its profiles, at −1 to hit.")),
        Point(
            _(
                "With real dice, the app asks for a second count, such as the number of 6s, only "
                "when an effect needs it."
            )
        ),
        ruling(_("A bonus on a “6” comes on 6 or more.")),
        ruling(
            _("Damage is halved first, rounding up, and then reduced. It is never less than 1.")
        ),
        ruling(
            _(
                "A model with two of a melee weapon gets the extra attacks of each, unless the "
                "rule is about having the pair."
            )
        ),
        ruling(
            _("In Overwatch, no modifier to hit applies, even to a roll that triggers an effect.")
        ),
        ruling(
            _(
                "Once a target is destroyed, the weapons still aimed at it roll nothing, so "
                "they cannot harm their bearers."
            )
        ),
        ruling(
            _(
                "Of one weapon's wounds, the ordinary ones are resolved first, then those that "
                "triggered an effect, then the mortal wounds."
            )
        ),
    ),
)

_GLOSSARY = Entry(
    "glossary",
    _("Rules known by name"),
    (
        Point(
            _(
                "When a weapon gives only a rule's name, the app looks for it among the roster's "
                "rules, and then in this list."
            )
        ),
    ),
    items=_glossary,
)

_ABILITIES = Entry(
    "abilities",
    _("Abilities, auras and powers"),
    (
        Point(
            _(
                "An ability acts on its unit, on its army, on one chosen unit, or as an aura on "
                "the units that have a keyword within a range. It may include the unit that gives "
                "it."
            )
        ),
        Point(
            _(
                "Auras of the same name do not add up. The map measures an aura. At a real table "
                "you tick it, and the tick is remembered until either unit moves."
            )
        ),
        Point(
            _(
                "An effect that has an end does nothing until it is given: by using the ability, "
                "manifesting the power or paying for the stratagem."
            )
        ),
        Point(
            _("Slain models return, and wounds are regained, at the start of their side's turn.")
        ),
        ruling(
            _(
                "No model returns that fled, whose unit is wiped out, or that was lost in an "
                "earlier attempt at Hold Fast."
            )
        ),
        ruling(
            _(
                "Units that fight first do so among the chargers. The sides alternate, starting "
                "with the one whose turn it is."
            )
        ),
        ruling(
            _(
                "An ability that allows it always re-rolls a failed charge, a failed Morale "
                "test, and an Advance of 1 to 3. If either die of a charge may be re-rolled, "
                "the app takes the likelier way."
            )
        ),
        ruling(
            _(
                "At a real table, a pile-in or a consolidation leaves the ticks as they are. "
                "Change one that is no longer true."
            )
        ),
        ruling(
            _(
                "An aura that lasts for a time moves with the unit that gives it, and ends if "
                "that unit is destroyed."
            )
        ),
        ruling(
            _(
                "A unit gains from an ability, a power or a stratagem only once at a time, "
                "however often it is given."
            )
        ),
        ruling(
            _(
                "In the enemy's turn, a unit has moved or Advanced if it did so in its own last "
                "turn."
            )
        ),
        ruling(
            _(
                "In a charge at several units, a bonus that depends on the target is judged by "
                "the first one named."
            )
        ),
        Point(
            _(
                "A psyker knows Smite and its own powers. Each has a warp charge and a range, and "
                "inflicts mortal wounds or gives effects until a stated time."
            )
        ),
        ruling(
            _(
                "The three missions say where every unit is set up, so no unit arrives later by "
                "an ability. In your group's own missions it may."
            )
        ),
        Point(
            _(
                "A campaign can allow such arrivals in the three missions too, except for a "
                "Defender before the alarm (off by default)."
            ),
            Mark.OPTION,
        ),
    ),
)

_STRATAGEMS = Entry(
    "stratagems",
    _("Stratagems"),
    (
        Point(
            _(
                "Command points (CP) buy the three stratagems below, and your army's own. Enter "
                "each of those in your army, with its cost, its phase and its effects."
            )
        ),
        ruling(
            _(
                "Each side's counter starts at 3 command points. Add those that your detachments "
                "give."
            )
        ),
        ruling(
            _(
                "Only one die of a roll can be re-rolled for a command point, and never one "
                "that an ability has re-rolled."
            )
        ),
        ruling(_("An enemy that fights first counts as a charger for fighting next.")),
    ),
    items=_core_stratagems,
)

PART = Part(_("Rules of your army"), (_EFFECTS, _WEAPON_RULES, _GLOSSARY, _ABILITIES, _STRATAGEMS))
