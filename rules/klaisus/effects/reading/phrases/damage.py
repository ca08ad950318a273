"""Clauses on damage dice, mortal wounds, and harm to the bearer."""

from rules.klaisus.effects.effect import Effect
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.reading.meanings import clause, phrase, term

_DICE = (
    phrase(
        "keep_best",
        "[and] ((discard | discarding | ignore) (lowest | lower | 1 [of])"
        " | (keep | use | pick | choose) (highest | higher | best)) [result | die | roll]",
    ),
    phrase(
        "two_dice", "roll (2 (die | d6 | d3) | 2d6 | 2d3 | (1 | a!) additional (die | d6 | d3))"
    ),
    phrase(
        "for_damage",
        "(when (inflicting | determining | rolling [for]) | for) [its | <weapon> 's] damage",
    ),
    clause(
        "<two_dice> <for_damage> [<made>] <keep_best>"
        " | <for_damage> [<made>] <two_dice> <keep_best>",
        Kind.BETTER_DAMAGE,
    ),
    # {low} is the least roll that is left alone.
    term("low", "of 1", 2),
    term("low", "of 1 (or | and | to) 2", 3),
    term("low", "of (1 2 or | 1 to) 3", 4),
    term("low", "[of] (less | lower) than {number}", lambda number: number),
    phrase(
        "damage_roll", "[any | all] damage (roll | result) | <for_damage> [any] (roll | result)"
    ),
    clause(
        "(<damage_roll> [<made>] {low} [<made>] (count | is treated) as"
        " | (treat <damage_roll> | <for_damage> treat [any] (roll | result)) [<made>] {low}"
        " [<made>] as)"
        " {number} [instead]",
        lambda low, number: Effect(Kind.LEAST_DAMAGE, str(number)) if low == number else None,
    ),
    clause(
        "(do not (inflict | cause | deal | do) [any] | (inflict | cause | deal | do) no) damage"
        " [(on | to) <target>]",
        Kind.NO_DAMAGE,
    ),
    clause(
        "excess damage [<made>] (is not lost [instead] keep allocating damage to another model in"
        " (<target> | unit) until [either] all damage has been allocated or (<target> | unit)"
        " (is | has been) destroyed | (carry | carrie | spill) over [to another model])",
        Kind.DAMAGE_CARRIES_OVER,
    ),
)

_MORTAL_WOUNDS = (
    term("mortal", "{amount} mortal wound", lambda amount: amount),
    term("mortal", "a! mortal wound", "1"),
    phrase(
        "deals",
        "inflict | cause | deal | do | you do"
        " | (<target> | it | the! unit) [also | immediately] (suffer | take)",
    ),
    phrase("on_target", "(on | to | against) (<target> | it | the! unit)"),
    phrase(
        "its_damage",
        "[any | all | its | <weapon> 's] [other | normal | usual | regular] damage [<on_target>]",
    ),
    clause(
        "<deals> {mortal} [<on_target>] (in addition to | as well as) <its_damage>"
        " | <deals> {mortal} [<on_target>] in addition"
        " | <deals> {additional:mortal} mortal wound [<on_target>]",
        lambda mortal: Effect(Kind.MORTAL_WOUNDS, mortal),
    ),
    clause(
        "<deals> {mortal} [<on_target>]"
        " ((instead of | rather than) [inflicting] <its_damage> | and attack sequence end)",
        lambda mortal: Effect(Kind.MORTAL_WOUNDS_INSTEAD, mortal),
    ),
)

_BACKFIRES = (
    phrase(
        "afterwards",
        "(after | once) ([all] [of] [<weapon> 's | its] [shot | attack] (has been | is) resolved"
        " | (shooting | firing) [with] <weapon>"
        " | resolving [all] [of] (<weapon> 's | its) (shot | attack))",
    ),
    clause(
        "<bearer> is (slain | destroyed | killed | removed as casualty) [<afterwards>]",
        Kind.BEARER_SLAIN,
    ),
    clause(
        "(<bearer> (suffer | take) {mortal} [<afterwards>]"
        " | <any_name> suffer {mortal} <afterwards>)",
        lambda mortal: Effect(Kind.BEARER_WOUNDED, mortal),
    ),
)

PHRASES = (*_DICE, *_MORTAL_WOUNDS, *_BACKFIRES)
