"""Clauses on Advancing, Falling Back, charging and the order of fights."""

from itertools import product

from rules.klaisus.effects.effect import Effect
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.reading.meanings import Effects, after, phrase, term
from rules.klaisus.effects.reading.phrases.subjects import (
    unit_clause,
    unit_qualifier,
    unit_sequel,
)
from rules.klaisus.effects.reading.phrases.times import only_for

Words = tuple[str, ...]
_LEAVES = {
    ("shoot", "advance"): Kind.SHOOTS_AFTER_ADVANCE,
    ("shoot", "fall back"): Kind.SHOOTS_AFTER_FALL_BACK,
    ("charge", "advance"): Kind.CHARGES_AFTER_ADVANCE,
    ("charge", "fall back"): Kind.CHARGES_AFTER_FALL_BACK,
}
_REROLLS = {"advance": Kind.ADVANCE_REROLL, "charge": Kind.CHARGE_REROLL}
_MODIFIERS = {"advance": Kind.ADVANCE_MODIFIER, "charge": Kind.CHARGE_MODIFIER}


def _allowed(actions: Words, moves: Words) -> Effects:
    return tuple(Effect(_LEAVES[pair]) for pair in product(actions, moves))


def _rerolled(dashes: Words) -> Effects:
    return tuple(Effect(_REROLLS[dash]) for dash in dashes)


def _listed(one: str, rest: Words = ()) -> Words:
    return (one, *rest)


_AFTER_A_MOVE = (
    term("action", "shoot | fire | be (chosen | selected) to shoot with", "shoot"),
    term("action", "charge | declare charge | be (chosen | selected) to charge with", "charge"),
    term("actions", "{action:one} [(and | or | and / or) [can] {actions:rest}]", _listed),
    term("move", "advance | advanced | advancing", "advance"),
    term("move", "(fall | fell | falling | fallen) back", "fall back"),
    term("moves", "{move:one} [or {moves:rest}]", _listed),
    phrase("earlier", "[earlier] <this_turn> | <its_move> | earlier in turn"),
    unit_clause(
        "[still | is eligible to] {actions} (even (if | though) it [has] {moves} [<earlier>]"
        " | (in | during | on) [any | same] turn (in which | that) it [has] {moves}"
        " | [even] after {moves})"
        " | {moves} and [still] {actions} (in | during) same turn",
        _allowed,
    ),
    unit_clause(
        "{actions} {qualifier:lasting} even if it [has] {moves} [<earlier>]",
        lambda actions, moves, lasting: (
            (_allowed(actions, moves), lasting) if lasting.until else None
        ),
    ),
    unit_qualifier("[though | but] not if it fell back", only_for(Kind.CHARGES_AFTER_ADVANCE)),
)

_ROLLS = (
    term("dash", "advance", "advance"),
    term("dash", "charge | make charge move", "charge"),
    term("dashes", "{dash:one} [[roll] (and | or) {dashes:rest}]", _listed),
    unit_clause(
        "reroll [all | any] [failed] [its | <bearer> 's] {dashes} (roll | distance)"
        " | reroll [all | any] failed {dashes}"
        " | reroll die when determining how far <bearer> (move when it | can) {dashes}"
        " | when {dashes} roll is made for <bearer> [you can] reroll (die | roll | result | it)",
        _rerolled,
    ),
    unit_clause(
        "[then] <whenever> {dashes} roll is made for <bearer> add {number} to (roll | result)",
        lambda dashes, number: tuple(Effect(_MODIFIERS[dash], str(number)) for dash in dashes),
    ),
    unit_qualifier(
        "<whenever> <bearer> advance or (charge | make charge move)", only_for(*_MODIFIERS.values())
    ),
    unit_qualifier(
        "<whenever> <bearer> advance", only_for(Kind.ADVANCE_MODIFIER, Kind.ADVANCE_REROLL)
    ),
    unit_clause(
        "enemy [unit | model] can not fire overwatch (at | against) <bearer>"
        " | overwatch can not be fired (at | against) <bearer>"
        " | <bearer> can not be targeted by overwatch [attack]",
        Kind.DRAWS_NO_OVERWATCH,
    ),
)

_FIGHTS = (
    unit_clause(
        "fight first [in fight phase] [even if it (did not charge | has not charged)]"
        " | if <bearer> is <next_to> enemy unit [at <start> of fight phase] it can fight first"
        " that phase"
        " | at <start> of fight phase if <bearer> is <next_to> enemy unit it can fight first"
        " that phase",
        Kind.FIGHTS_FIRST,
    ),
    phrase(
        "rivals",
        "(enemy | your opponent) has unit that (has charged | charged) or [that] has similar"
        " ability",
    ),
    unit_sequel(
        "if <rivals> [then] alternate (choosing | selecting) unit to fight with"
        " starting with player whose turn (is taking place | it is)",
        after(Kind.FIGHTS_FIRST),
    ),
)

PHRASES = (*_AFTER_A_MOVE, *_ROLLS, *_FIGHTS)
