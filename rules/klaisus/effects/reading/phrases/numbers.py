"""Clauses on how many attacks a weapon makes, and on when it can be used."""

from functools import partial

from msgspec.structs import replace

from rules.klaisus.effects.effect import Effect, When
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.reading.logic import ALWAYS, UnclearError, without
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
from rules.klaisus.effects.reading.phrases.nouns import WEAPON


def _on_top(effects: Effects) -> Effects:
    """The attacks that a weapon is limited to are extra ones."""
    kinds = {effect.kind for effect in effects}
    if Kind.EXTRA_ATTACKS in kinds:
        return effects
    if kinds != {Kind.MOST_ATTACKS}:
        raise UnclearError
    return (*(replace(limit, kind=Kind.EXTRA_ATTACKS) for limit in effects), *effects)


def _of_a_companion(amount: str, effects: Effects) -> Effects:
    if effects:
        raise UnclearError
    extra = Effect(Kind.EXTRA_ATTACKS, amount)
    return (extra, Effect(Kind.MOST_ATTACKS, amount)) if amount.isdigit() else (extra,)


def _never_then(effects: Effects) -> Effects:
    """Turns the conditions under which a weapon is forbidden into those that allow it."""
    allowed = without(ALWAYS, effects[0].when)
    if len(effects) != 1 or len(allowed) != 1:
        raise UnclearError
    return (replace(effects[0], when=allowed[0]),)


_EXTRA = (
    term(
        "additional",
        "{amount} (additional | bonus | more) | (additional | further) {amount}",
        lambda amount: amount,
    ),
    term("additional", "a! (additional | bonus | further) | another", "1"),
    phrase("same", "(against | at | on) (same | that) (target [unit] | unit)"),
    clause(
        "(make | gain | get | give | grant | generate) {additional} [close combat | melee] attack"
        " [<made>] [<same>] | allow {additional} attack to be made",
        lambda additional: Effect(Kind.EXTRA_ATTACKS, additional),
    ),
    clause(
        "make {additional} attack with each <any_name> [it is (equipped | armed) with]"
        " | model (armed | equipped) with <any_name> can make {additional} attack with it"
        " | <any_name> can make {additional} attack with this weapon",
        lambda additional: Effect(Kind.EXTRA_ATTACKS, additional),
        only=WEAPON,
    ),
    clause(
        "make {additional} hit roll [<made>] [<same>]",
        lambda additional: Effect(Kind.FURTHER_ATTACKS, additional),
    ),
    phrase("more", "[any] (further | additional | more | bonus) [additional | bonus]"),
    sequel(
        "(these | this | those) [additional | bonus] (attack | hit roll) (can | do) not"
        " [themselve | itself]"
        " (generate | trigger | cause | grant) <more> (attack | hit roll)",
        after(Kind.FURTHER_ATTACKS),
    ),
    sequel(
        "(these | this | those) [additional | bonus] hit (can | do) not [themselve | itself]"
        " (generate | trigger | cause | score) <more> hit",
        after(Kind.EXTRA_HITS),
    ),
    clause(
        "{adding} (its | <bearer> 's) attack characteristic"
        " | {adding} attack characteristic of <bearer>"
        " | increase its attack characteristic by {number:adding}",
        lambda adding: Effect(Kind.ATTACKS_MODIFIER, str(adding)),
        only=WEAPON,
    ),
    clause(
        "(make | roll) {amount} hit roll (for each attack | each time you attack) [<made>]"
        " [(instead of | rather than) [only] 1]"
        " | (make | roll) {amount} hit roll (instead of | rather than) [only] 1 [for each attack]",
        lambda amount: Effect(Kind.HIT_ROLLS, amount),
    ),
    clause(
        "after (<bearer> [(on | riding | accompanied by) ((this | its) mount | <any_name>)]"
        " | <any_name>) (make | has made) its [close combat | melee] attack"
        " you can attack with [its] <any_name> [('s | and) <any_name>]",
        Mark.UNFINISHED,
        only=WEAPON,
    ),
    clause(
        "make {additional} attack using <weapon>",
        lambda additional: Meaning(revisions=(partial(_of_a_companion, additional),)),
        only=WEAPON,
    ),
)

_LIMITS = (
    term(
        "most",
        "(only [these | those] | no more than | maximum of | at most) {number}",
        lambda number: number,
    ),
    term(
        "most",
        "{number} and only {number:again}",
        lambda number, again: number if number == again else None,
    ),
    phrase("each_fight", "(each | per) (turn | fight phase | fight)"),
    phrase(
        "each_weapon",
        "<weapon> | a! <any_name> | each <any_name> [it is (equipped | armed) with]",
        only=WEAPON,
    ),
    clause(
        "(make {most} | only [ever] make {number:most}"
        " | (not | never) make more than {number:most})"
        " [[close] combat] attack with <each_weapon> [<each_fight>]"
        " | {most} attack can be made with <each_weapon> [<each_fight>]"
        " | [<each_weapon> can] only be used (to make | for) {number:most} attack [<each_fight>]",
        lambda most: Effect(Kind.MOST_ATTACKS, str(most)),
    ),
    sequel(
        "(this | these) [attack] is [made] in addition to (<bearer> 's | its) [normal | other]"
        " attack",
        _on_top,
    ),
    sequel(
        "[any | all] (remaining | other) attack must be made with (different | another) [melee]"
        " weapon",
        after(Kind.MOST_ATTACKS),
    ),
    phrase("used", "used | fired | shot | shot with | thrown"),
    clause(
        "[<each_weapon> can] (only be <used> | be <used> only) once (per | each) (battle | game)"
        " | only (use | fire | shoot [with] | attack with) <each_weapon> once per (battle | game)"
        " | 1 (use | shot) only | be <used> once per (battle | game)",
        (Kind.ONCE_A_BATTLE, Mark.ANCHORED),
    ),
    clause("only (be <used> | (attack with | use | fire | shoot with) <weapon>)", Kind.ONLY_WHEN),
    clause(
        "(not | never) (be <used> | (attack with | use | fire | shoot with) <weapon>)",
        Meaning((Effect(Kind.ONLY_WHEN),), revisions=(_never_then,)),
    ),
    clause(
        "(not | never) (be <used> (to (make | fire) | for) | fire) overwatch [attack]",
        Effect(Kind.ONLY_WHEN, when=When(overwatch=False)),
        only=WEAPON,
    ),
)

_SHOTS = (
    clause(
        "roll 2 (die | d6) (for number of (attack | shot) [when firing <weapon>]"
        " | when firing <weapon>"
        " | when determining (number of attack | how many attack is made) [<made>]) <keep_best>",
        Kind.BETTER_SHOTS,
    ),
    clause(
        "(increase | change) number of (hit roll | attack | shot) [made] to {amount}",
        lambda amount: Effect(Kind.SHOTS, amount),
        only=WEAPON,
    ),
    clause(
        "[make] minimum [of] {number} attack | make at least {number} attack",
        lambda number: Effect(Kind.LEAST_SHOTS, str(number)),
    ),
    clause("make [its] maximum [possible] number of (attack | shot)", Kind.FULL_SHOTS),
    phrase(
        "listed",
        "[of] [its | <weapon> 's | following] profile [below | above]"
        " [to (make attack | attack | shoot) with]",
    ),
    clause("(choose | select | pick) 1 <listed>", only=WEAPON),
    clause(
        "(choose | select | pick) (1 or both | either or both) <listed>",
        (Kind.BOTH_PROFILES, Mark.UNFINISHED),
        only=WEAPON,
    ),
    sequel(
        "if you (choose | select | pick | fire | use) both [profile] [then] [you must]"
        " [each time attack is made with <weapon> [this phase]] subtract 1 from <rolls_to_hit>"
        " [<made>] [this phase]",
        after(Kind.BOTH_PROFILES),
    ),
    phrase("rolls_to_hit", "[all | any | that attack 's] [to] hit roll"),
    clause(
        "change <weapon> to <own_type> {amount}",
        lambda amount: Effect(Kind.SHOTS, amount),
        only=WEAPON,
    ),
)

PHRASES = (*_EXTRA, *_LIMITS, *_SHOTS)
