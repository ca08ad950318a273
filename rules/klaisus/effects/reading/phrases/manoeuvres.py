"""Clauses on Advancing, Falling Back, charging and the order of fights."""

from itertools import product

from msgspec.structs import replace

from rules.klaisus.effects.effect import Effect
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.reading.logic import UnclearError
from rules.klaisus.effects.reading.meanings import Effects, Mark, Meaning, after, phrase, term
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


def _either_die(effects: Effects) -> Effects:
    if [effect.kind for effect in effects] != [Kind.CHARGE_REROLL]:
        raise UnclearError
    return (replace(effects[0], kind=Kind.CHARGE_REROLL_EITHER),)


def _moving(inches: int) -> Meaning:
    """Finishes a longer Heroic Intervention, whose move must be as long as its reach."""

    def check(effects: Effects) -> Effects:
        if [(one.kind, one.value) for one in effects] != [(Kind.INTERVENTION_RANGE, str(inches))]:
            raise UnclearError
        return effects

    return Meaning(revisions=(check,))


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
    unit_sequel(
        "(when | if you) (doing | do) so you can reroll (all or any | any or all | either or both)"
        " [of] die",
        _either_die,
    ),
    unit_clause(
        "add {inches} to distance it can move when it {dashes}",
        lambda dashes, inches: tuple(Effect(_MODIFIERS[dash], str(inches)) for dash in dashes),
    ),
    phrase("for_the_move", "(for (that | this) | until end of [that]) [movement] phase"),
    phrase("advance_roll", "(rolling | roll) (die | d6) | (making | make) advance roll"),
    unit_clause(
        '<whenever> <bearer> advance (add 6" to <its_speed> [<for_the_move>]'
        " (instead of | rather than) <advance_roll>"
        ' | do not <advance_roll> instead [<for_the_move>] add 6" to <its_speed> [<for_the_move>])',
        Kind.FULL_ADVANCE,
    ),
    unit_clause(
        "<whenever> <bearer> advance do not <advance_roll>", (Kind.FULL_ADVANCE, Mark.UNFINISHED)
    ),
    unit_sequel(
        'instead [<for_the_move>] add 6" to <its_speed> [<for_the_move>]', after(Kind.FULL_ADVANCE)
    ),
    phrase(
        "its_speed",
        "its move characteristic"
        " | move characteristic of (model in this unit | this model | its model)",
    ),
    unit_clause(
        "enemy [unit | model] can not fire overwatch [or set to defend] (at | against) <bearer>"
        " | overwatch can not be fired (at | against) <bearer>"
        " | <bearer> can not be targeted by overwatch [attack]",
        Kind.DRAWS_NO_OVERWATCH,
    ),
)

_INTERVENTIONS = (
    phrase("usual_3", '(instead of | rather than) 3"'),
    unit_clause(
        "(perform | make) heroic intervention if"
        " [after enemy has completed all [of] its charge move]"
        " (there is [any] enemy unit within {inches} of it"
        " | it is within {inches} of [any] enemy unit) [<usual_3>]",
        lambda inches: (Effect(Kind.INTERVENTION_RANGE, str(inches)), Mark.UNFINISHED),
    ),
    phrase("intervening", "when (doing so | (performing | making) heroic intervention)"),
    unit_clause(
        "[<intervening>] [it] can move up to {inches} [<intervening>] [<usual_3>]"
        " [(so | as) long as it end [its] move closer to (nearest | closest) enemy model]",
        _moving,
    ),
)

_FIGHTS = (
    unit_sequel(
        "this ability can only be used first time this model fight each turn",
        after(Kind.ATTACKS_MODIFIER),
    ),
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

PHRASES = (*_AFTER_A_MOVE, *_ROLLS, *_INTERVENTIONS, *_FIGHTS)
