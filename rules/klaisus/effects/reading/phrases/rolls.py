"""Clauses that modify, re-roll or replace hit rolls and wound rolls."""

from rules.klaisus.effects.effect import Effect, Step
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.reading.meanings import Effects, clause, phrase, term

_MODIFIERS = {Step.HIT: Kind.HIT_MODIFIER, Step.WOUND: Kind.WOUND_MODIFIER}
_REROLLS = {Step.HIT: Kind.HIT_REROLL, Step.WOUND: Kind.WOUND_REROLL}


def _modified(rolls: tuple[Step, ...], change: int) -> Effects:
    return tuple(Effect(_MODIFIERS[step], str(change)) for step in rolls)


def _rerolled(rolls: tuple[Step, ...], which: str) -> Effects:
    return tuple(Effect(_REROLLS[step], which) for step in rolls)


PHRASES = (
    term("step", "[to] hit", Step.HIT),
    term("step", "[to] wound", Step.WOUND),
    term(
        "rolls",
        "[all | any | its | that attack 's] ({step} roll | roll {step})",
        lambda step: (step,),
    ),
    term("rolls", "[all | any | its] hit [roll] and [to] wound roll", (Step.HIT, Step.WOUND)),
    # An {adding} is a signed change, up to the thing changed: "subtract 1 from".
    term("adding", "add ({number} | {plus:number}) to", lambda number: number),
    term("adding", "subtract ({number} | {minus:number}) from", lambda number: -number),
    clause("{adding:change} {rolls}", _modified),
    phrase("of_1", "of 1"),
    clause("reroll {rolls} [<made>] <of_1>", lambda rolls: _rerolled(rolls, "ones")),
    clause("reroll [all | any] failed {rolls}", lambda rolls: _rerolled(rolls, "failed")),
    clause("reroll {rolls}", lambda rolls: _rerolled(rolls, "any")),
    clause("automatically hit [<target>] | hit [<target>] automatically", Kind.AUTO_HIT),
)
