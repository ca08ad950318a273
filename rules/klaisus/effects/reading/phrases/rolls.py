"""Clauses that modify, re-roll or replace hit rolls and wound rolls."""

from msgspec.structs import replace

from rules.klaisus.attacks import Reroll
from rules.klaisus.effects.effect import Effect, Step
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.reading.logic import UnclearError
from rules.klaisus.effects.reading.meanings import (
    Effects,
    Meaning,
    after,
    clause,
    phrase,
    sequel,
    term,
)
from rules.klaisus.effects.reading.phrases.nouns import UNIT

_MODIFIERS = {Step.HIT: Kind.HIT_MODIFIER, Step.WOUND: Kind.WOUND_MODIFIER}
_REROLLS = {Step.HIT: Kind.HIT_REROLL, Step.WOUND: Kind.WOUND_REROLL}


def _modified(rolls: tuple[Step, ...], change: int) -> Effects:
    return tuple(Effect(_MODIFIERS[step], str(change)) for step in rolls)


def _rerolled(rolls: tuple[Step, ...], which: Reroll) -> Effects:
    return tuple(Effect(_REROLLS[step], which.value) for step in rolls)


def _hits_on(roll: int, *others: Effect) -> Effects:
    return (Effect(Kind.HITS_ON, str(roll)), *others)


def _sure_to_hit(effects: Effects) -> Effects:
    """A modified 6 hits anyway. An unmodified one needs an effect."""
    if any(not one.on or one.on.face != 6 for one in effects):
        raise UnclearError
    natural = (one for one in effects if one.on and one.on.unmodified)
    return (*effects, *(replace(one, kind=Kind.SIXES_HIT, on=None) for one in natural))


_CHANGES = (
    term("step", "[to] hit", Step.HIT),
    term("step", "[to] wound", Step.WOUND),
    term(
        "rolls",
        "[all | any] [that attack 's | this weapon ['s]] ({step} roll | roll to {step})",
        lambda step: (step,),
    ),
    term(
        "rolls",
        "[all | any | that attack 's] [to] hit [roll] and [to] wound roll",
        (Step.HIT, Step.WOUND),
    ),
    term("rolls", "[all] its {rolls}", lambda rolls: rolls, only=UNIT),
    # An {adding} is a signed change, up to the thing changed: "subtract 1 from".
    term("adding", "add ({number} | {plus:number}) to", lambda number: number),
    term("adding", "(subtract | deduct) ({number} | {minus:number}) from", lambda number: -number),
    term("signed", "{plus}", lambda plus: plus),
    term("signed", "{minus}", lambda minus: -minus),
    clause("{adding:change} {rolls}", _modified),
    clause(
        "[has | get | gain | suffer] {signed:change} [penalty | bonus | modifier] (to | on)"
        " {rolls}",
        _modified,
    ),
    clause(
        "[has | get | gain | suffer] {signed} to {step} [penalty | bonus | modifier]",
        lambda signed, step: _modified((step,), signed),
    ),
    clause(
        "add {number:hit} to hit roll and {number:wound} to wound roll",
        lambda hit, wound: (*_modified((Step.HIT,), hit), *_modified((Step.WOUND,), wound)),
    ),
    clause(
        "reroll [all | any] [failed] {rolls} [<made>] of 1"
        " | reroll hit roll of 1 and {rolls:also} of 1",
        lambda rolls=(Step.HIT,), also=(): _rerolled((*rolls, *also), Reroll.ONES),
    ),
    clause(
        "reroll [all | any] !a failed {rolls}"
        " | reroll !a failed hit [roll] and failed {rolls:also}",
        lambda rolls=(Step.HIT,), also=(): _rerolled((*rolls, *also), Reroll.FAILED),
    ),
    clause("reroll !a {rolls}", lambda rolls: _rerolled(rolls, Reroll.ANY)),
    phrase("penalty", "[any] [-1] penalty [to [its] hit [roll]] [incurred] (for | from | when)"),
    phrase("spared", "(ignore | do not (suffer | take) | suffer no) <penalty>"),
    clause(
        "<spared> moving and (firing | shooting) ([this] heavy weapon | <weapon>)",
        Kind.NO_MOVE_PENALTY,
    ),
    clause(
        "<spared> advancing and (firing | shooting) ([this] assault weapon | <weapon>)",
        Kind.NO_ADVANCE_PENALTY,
    ),
    clause(
        "[all | any] !a failed {rolls} [<made>] (is | can be) rerolled",
        lambda rolls: _rerolled(rolls, Reroll.FAILED),
    ),
    clause(
        "{rolls} of 1 [<made>] (is | can be) rerolled", lambda rolls: _rerolled(rolls, Reroll.ONES)
    ),
)

_FIXED = (
    phrase("skipped", "do not (make | roll) [any] hit roll [<made>] | do not roll to hit"),
    clause(
        "[<skipped> [instead] (it | <attack>)] (automatically (hit [<target>] | score hit)"
        " | hit [<target>] automatically)",
        Kind.AUTO_HIT,
    ),
    sequel("<skipped> | no hit roll is (made | required | needed)", after(Kind.AUTO_HIT)),
    term("on_roll", "on [[[to] hit | [to] wound] roll of] {roll}", lambda roll: roll),
    phrase("skill", "[<bearer> 's | its] (ballistic | weapon) skill"),
    phrase("regardless", "(regardless | irrespective) of [<skill> (or | and)] [any] modifier"),
    clause(
        "always hit [<target>] {on_roll:roll}"
        " | successfully hit {on_roll:roll} [(rather than | instead of) 6]",
        _hits_on,
    ),
    clause(
        "[only] hit [<target>] {on_roll:roll} <regardless>",
        lambda roll: _hits_on(roll, Effect(Kind.IGNORES_HIT_MODIFIERS)),
    ),
    clause(
        "hit {on_roll:roll} even when firing overwatch <regardless>",
        lambda roll: _hits_on(
            roll, Effect(Kind.IGNORES_HIT_MODIFIERS), Effect(Kind.OVERWATCH_HITS_ON, str(roll))
        ),
    ),
    clause(
        "(wound [<enemy> | <target>] | inflict wound [against <enemy>]) {on_roll}",
        lambda on_roll: Effect(Kind.WOUNDS_ON, str(on_roll)),
    ),
    clause(
        "<natural> wound roll [<made>] of {roll} [<made>]"
        " (is always successful | always succeed"
        " | (always | [always] successfully) wound [<target>])",
        lambda roll: Effect(Kind.ALWAYS_WOUNDS_ON, str(roll)),
    ),
    clause(
        "ignore (any or all | [any | all] negative)"
        " (hit [roll] modifier | modifier to [its] hit roll)"
        " | ignore any or all hit roll and ballistic skill modifier"
        " | ignore [any | all] penalty to [its] hit roll",
        Kind.IGNORES_HIT_PENALTIES,
    ),
    clause("wound roll of 2+ is always successful", Effect(Kind.WOUNDS_ON, "2")),
)

_ON_A_HIT = (
    phrase("score", "score | cause | inflict | generate | result in | count as"),
    clause(
        "<score> {additional} [automatic] hit [on <target>]",
        lambda additional: Effect(Kind.EXTRA_HITS, additional),
    ),
    clause(
        "<score> {number} hit [on <target>] [(instead of | rather than) 1]",
        lambda number: Effect(Kind.EXTRA_HITS, str(number - 1)) if number > 1 else None,
    ),
    clause(
        "automatically <wounds_it> | wound [<target>] automatically",
        Kind.AUTO_WOUND,
    ),
    clause(
        "automatically (hit | score hit) and <wounds_it>",
        Meaning((Effect(Kind.AUTO_WOUND),), revisions=(_sure_to_hit,)),
    ),
    phrase("wounds_it", "[successfully] wound [<target>] | result in wound"),
    sequel("do not (make wound roll | roll to wound)", after(Kind.AUTO_WOUND)),
)

PHRASES = (*_CHANGES, *_FIXED, *_ON_A_HIT)
