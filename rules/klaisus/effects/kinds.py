"""What an effect can change. The codes are stored."""

from enum import Enum, StrEnum, auto


class Value(Enum):
    """What an effect of some kind holds in its ``value``."""

    NONE = auto()
    MODIFIER = auto()
    """A signed whole number."""
    NUMBER = auto()
    AMOUNT = auto()
    """A number or a roll, as ``amounts.amount`` reads it."""
    STRENGTH = auto()
    """As ``amounts.strength`` reads it."""
    ROLL = auto()
    """The least that a D6 must show, from 2 to 6."""
    REROLL = auto()
    """A code of ``attacks.Reroll``."""
    INCHES = auto()


class Topic(Enum):
    """The part of the rules that reads an effect."""

    NUMBER = auto()
    TARGET = auto()
    HIT = auto()
    WOUND = auto()
    SAVE = auto()
    DAMAGE = auto()
    DEFENCE = auto()
    """Attacks made against the unit. The topics above are those of its own attacks."""
    TURN = auto()
    MOVEMENT = auto()
    PSYCHIC = auto()
    CHARGE = auto()
    MORALE = auto()


class Kind(StrEnum):
    """Modifiers add up. Of two effects that set one value, the later wins unless one is best."""

    topic: Topic
    takes: Value

    def __new__(cls, code: str, topic: Topic, takes: Value = Value.NONE) -> "Kind":
        kind = str.__new__(cls, code)
        kind._value_, kind.topic, kind.takes = code, topic, takes
        return kind

    ATTACKS_MODIFIER = "attacks-modifier", Topic.NUMBER, Value.MODIFIER
    """To the model's Attacks characteristic."""
    EXTRA_ATTACKS = "extra-attacks", Topic.NUMBER, Value.AMOUNT
    """With this weapon, on top of the model's own."""
    MOST_ATTACKS = "most-attacks", Topic.NUMBER, Value.NUMBER
    """With this weapon, its extra attacks included."""
    HIT_ROLLS = "hit-rolls", Topic.NUMBER, Value.AMOUNT
    """For each attack."""
    SHOTS = "shots", Topic.NUMBER, Value.AMOUNT
    LEAST_SHOTS = "least-shots", Topic.NUMBER, Value.NUMBER
    FULL_SHOTS = "full-shots", Topic.NUMBER
    """The most that the weapon's dice can give."""
    BETTER_SHOTS = "better-shots", Topic.NUMBER
    """The better of two dice."""
    RAPID_FIRE_AT_FULL_RANGE = "rapid-fire-at-full-range", Topic.NUMBER
    ONCE_A_BATTLE = "once-a-battle", Topic.NUMBER
    BOTH_PROFILES = "both-profiles", Topic.NUMBER
    """A combi-weapon may fire both, at -1 to hit."""
    ONLY_WHEN = "only-when", Topic.NUMBER
    """The weapon cannot be used unless the effect's conditions hold."""

    NEEDS_NO_SIGHT = "needs-no-sight", Topic.TARGET
    PICKS_CHARACTERS = "picks-characters", Topic.TARGET
    FIRES_IN_COMBAT = "fires-in-combat", Topic.TARGET
    """While the bearer is within 1" of an enemy."""
    FIRES_INTO_COMBAT = "fires-into-combat", Topic.TARGET
    """At an enemy that is within 1" of a friend."""

    HIT_MODIFIER = "hit-modifier", Topic.HIT, Value.MODIFIER
    AUTO_HIT = "auto-hit", Topic.HIT
    HIT_REROLL = "hit-reroll", Topic.HIT, Value.REROLL
    HITS_ON = "hits-on", Topic.HIT, Value.ROLL
    """In place of the model's skill."""
    IGNORES_HIT_MODIFIERS = "ignores-hit-modifiers", Topic.HIT
    IGNORES_HIT_PENALTIES = "ignores-hit-penalties", Topic.HIT
    """Bonuses still count."""
    SIXES_HIT = "sixes-hit", Topic.HIT
    """An unmodified 6 hits, whatever the modifiers."""
    NO_MOVE_PENALTY = "no-move-penalty", Topic.HIT
    NO_ADVANCE_PENALTY = "no-advance-penalty", Topic.HIT
    OVERWATCH_HITS_ON = "overwatch-hits-on", Topic.HIT, Value.ROLL
    EXTRA_HITS = "extra-hits", Topic.HIT, Value.AMOUNT
    FURTHER_ATTACKS = "further-attacks", Topic.HIT, Value.NUMBER
    """Given by a hit roll. They roll to hit, and give no more."""
    AUTO_WOUND = "auto-wound", Topic.HIT
    BEARER_SLAIN = "bearer-slain", Topic.HIT
    BEARER_WOUNDED = "bearer-wounded", Topic.HIT, Value.AMOUNT
    """Mortal wounds for each roll that triggers it."""
    BEARER_WOUNDED_ONCE = "bearer-wounded-once", Topic.HIT, Value.AMOUNT
    """Mortal wounds, however many of the bearer's rolls trigger it."""

    WOUND_MODIFIER = "wound-modifier", Topic.WOUND, Value.MODIFIER
    MODEL_STRENGTH_MODIFIER = "model-strength-modifier", Topic.WOUND, Value.MODIFIER
    """To the model's Strength, before its weapon works on that."""
    STRENGTH_MODIFIER = "strength-modifier", Topic.WOUND, Value.MODIFIER
    """To the weapon's Strength, once it is worked out."""
    STRENGTH = "strength", Topic.WOUND, Value.STRENGTH
    WOUNDS_ON = "wounds-on", Topic.WOUND, Value.ROLL
    ALWAYS_WOUNDS_ON = "always-wounds-on", Topic.WOUND, Value.ROLL
    """Unmodified. A lower face may still wound by the table."""
    WOUND_REROLL = "wound-reroll", Topic.WOUND, Value.REROLL
    NO_DAMAGE = "no-damage", Topic.WOUND
    MORTAL_WOUNDS = "mortal-wounds", Topic.WOUND, Value.AMOUNT
    """As well as the attack's damage. Its trigger is a hit roll or a wound roll."""
    GREATER_MORTAL_WOUNDS = "greater-mortal-wounds", Topic.WOUND, Value.AMOUNT
    """In place of those that its own rule gives by the kind above."""
    MORTAL_WOUNDS_INSTEAD = "mortal-wounds-instead", Topic.WOUND, Value.AMOUNT

    AP = "ap", Topic.SAVE, Value.AMOUNT
    """Without its sign: ``3`` is AP -3."""
    AP_MODIFIER = "ap-modifier", Topic.SAVE, Value.MODIFIER
    """-1 makes the AP better."""
    IGNORES_COVER = "ignores-cover", Topic.SAVE
    IGNORES_INVULNERABLE = "ignores-invulnerable", Topic.SAVE

    DAMAGE = "damage", Topic.DAMAGE, Value.AMOUNT
    DAMAGE_MODIFIER = "damage-modifier", Topic.DAMAGE, Value.MODIFIER
    BETTER_DAMAGE = "better-damage", Topic.DAMAGE
    """The better of two dice."""
    LEAST_DAMAGE = "least-damage", Topic.DAMAGE, Value.NUMBER
    DAMAGE_CARRIES_OVER = "damage-carries-over", Topic.DAMAGE

    TO_BE_HIT = "to-be-hit", Topic.DEFENCE, Value.MODIFIER
    TO_BE_WOUNDED = "to-be-wounded", Topic.DEFENCE, Value.MODIFIER
    TOUGHNESS_MODIFIER = "toughness-modifier", Topic.DEFENCE, Value.MODIFIER
    SAVE_MODIFIER = "save-modifier", Topic.DEFENCE, Value.MODIFIER
    """To armour and invulnerable saves."""
    ARMOUR_MODIFIER = "armour-modifier", Topic.DEFENCE, Value.MODIFIER
    COVER_MODIFIER = "cover-modifier", Topic.DEFENCE, Value.MODIFIER
    """Added to the bonus that cover gives."""
    SAVE_REROLL = "save-reroll", Topic.DEFENCE, Value.REROLL
    INVULNERABLE = "invulnerable", Topic.DEFENCE, Value.ROLL
    IGNORES_WOUNDS = "ignores-wounds", Topic.DEFENCE, Value.ROLL
    IGNORES_MORTAL_WOUNDS = "ignores-mortal-wounds", Topic.DEFENCE, Value.ROLL
    DAMAGE_REDUCED = "damage-reduced", Topic.DEFENCE, Value.NUMBER
    """Never below 1."""
    DAMAGE_HALVED = "damage-halved", Topic.DEFENCE
    """Rounding up."""

    ARRIVES_LATER = "arrives-later", Topic.TURN, Value.INCHES
    """More than that far from the enemy."""
    MODELS_RETURN = "models-return", Topic.TURN, Value.ROLL
    REGAINS_WOUNDS = "regains-wounds", Topic.TURN, Value.AMOUNT
    SUFFERS_MORTAL_WOUNDS = "suffers-mortal-wounds", Topic.TURN, Value.AMOUNT
    """At once, from a power or a stratagem."""

    MOVE_MODIFIER = "move-modifier", Topic.MOVEMENT, Value.MODIFIER
    ADVANCE_MODIFIER = "advance-modifier", Topic.MOVEMENT, Value.MODIFIER
    ADVANCE_REROLL = "advance-reroll", Topic.MOVEMENT
    FULL_ADVANCE = "full-advance", Topic.MOVEMENT
    """Its Advance die is a 6, and is not rolled."""
    SHOOTS_AFTER_ADVANCE = "shoots-after-advance", Topic.MOVEMENT
    SHOOTS_AFTER_FALL_BACK = "shoots-after-fall-back", Topic.MOVEMENT
    CHARGES_AFTER_ADVANCE = "charges-after-advance", Topic.MOVEMENT
    CHARGES_AFTER_FALL_BACK = "charges-after-fall-back", Topic.MOVEMENT
    COUNTS_AS_STATIONARY = "counts-as-stationary", Topic.MOVEMENT
    """When it shoots after a move or an Advance."""

    CAST_MODIFIER = "cast-modifier", Topic.PSYCHIC, Value.MODIFIER
    DENY_MODIFIER = "deny-modifier", Topic.PSYCHIC, Value.MODIFIER
    SMITE_RANGE = "smite-range", Topic.PSYCHIC, Value.INCHES
    SMITE_DAMAGE = "smite-damage", Topic.PSYCHIC, Value.AMOUNT
    """Whatever the test, unless the next effect is there too."""
    GREATER_SMITE_DAMAGE = "greater-smite-damage", Topic.PSYCHIC, Value.AMOUNT
    """After a test of 11 or more."""

    CHARGE_MODIFIER = "charge-modifier", Topic.CHARGE, Value.MODIFIER
    CHARGE_REROLL = "charge-reroll", Topic.CHARGE
    CHARGE_REROLL_EITHER = "charge-reroll-either", Topic.CHARGE
    """One die or both."""
    INTERVENTION_RANGE = "intervention-range", Topic.CHARGE, Value.INCHES
    """How near an enemy a CHARACTER must be to intervene, and how far it then moves."""
    DRAWS_NO_OVERWATCH = "draws-no-overwatch", Topic.CHARGE
    FIGHTS_FIRST = "fights-first", Topic.CHARGE

    LEADERSHIP_MODIFIER = "leadership-modifier", Topic.MORALE, Value.MODIFIER
    MORALE_MODIFIER = "morale-modifier", Topic.MORALE, Value.MODIFIER
    MORALE_REROLL = "morale-reroll", Topic.MORALE
    PASSES_MORALE = "passes-morale", Topic.MORALE
    LEADERSHIP_FROM_SIZE = "leadership-from-size", Topic.MORALE
    LENDS_LEADERSHIP = "lends-leadership", Topic.MORALE
    """An aura: the units in it may use the Leadership of the unit that gives it."""
    LENDS_SIZE = "lends-size", Topic.MORALE
    """An aura: units that may use their own number of models as Leadership may use the giver's."""
    MOST_FLEE = "most-flee", Topic.MORALE, Value.NUMBER
