"""Clauses on damage dice, mortal wounds, and harm to the bearer."""

from functools import partial

from msgspec.structs import replace

from rules.klaisus.effects.effect import Effect, Step, Trigger
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.reading.logic import UnclearError
from rules.klaisus.effects.reading.meanings import (
    Effects,
    Mark,
    Meaning,
    after,
    clause,
    phrase,
    sequel,
    term,
)


def _raised(roll: int, mortal: str, effects: Effects) -> Effects:
    """A higher wound roll gives other mortal wounds, on the same conditions."""
    higher = tuple(
        replace(one, kind=Kind.GREATER_MORTAL_WOUNDS, value=mortal, on=replace(on, face=roll))
        for one in effects
        if one.kind is Kind.MORTAL_WOUNDS and (on := one.on)
        if on.step is Step.WOUND and on.face < roll
    )
    if not higher:
        raise UnclearError
    return effects + higher


def _two_tiers(low: int, mortal: str, greater: str) -> Effects:
    on = Trigger(step=Step.WOUND, face=low, unmodified=True)
    return _raised(6, greater, (Effect(Kind.MORTAL_WOUNDS, mortal, on),))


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
        "<excess> (is not lost <allocating> | (carry | carrie | spill) over [to another model])",
        Kind.DAMAGE_CARRIES_OVER,
    ),
    clause("<excess> is not lost", (Kind.DAMAGE_CARRIES_OVER, Mark.UNFINISHED)),
    sequel("<allocating>", after(Kind.DAMAGE_CARRIES_OVER)),
    phrase("excess", "excess damage [<made> | it inflict]"),
    phrase(
        "allocating",
        "[instead] keep allocating [excess] damage to another model in (<target> | unit) until"
        " [either] all [excess] damage has been allocated or (<target> | unit) (is | has been)"
        " destroyed",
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

_TIERS = (
    clause(
        "(if you (make | roll) | on) [<natural>] [wound roll of] {roll} [<made>] [it] <deals>"
        " {mortal} [<on_target>] <in_its_place> | if [<natural>] wound roll is {roll} [it] <deals>"
        " {mortal} [<on_target>] <in_its_place>",
        lambda roll, mortal: Meaning(revisions=(partial(_raised, roll, mortal),)),
    ),
    phrase("in_its_place", "instead [of 1 [mortal wound]]"),
    clause(
        "<natural> wound roll of {number:low} (to | or) 5 <deals> {mortal} [<on_target>]"
        " in addition to <its_damage> and <natural> wound roll of 6 <deals> {mortal:greater}"
        " [<on_target>] in addition to <its_damage>",
        _two_tiers,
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

PHRASES = (*_DICE, *_MORTAL_WOUNDS, *_TIERS, *_BACKFIRES)
