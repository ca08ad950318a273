"""Clauses on a unit's saves, its rolls to ignore wounds, and the damage that it takes."""

from functools import partial

from msgspec.structs import replace

from rules.klaisus.attacks import Reroll
from rules.klaisus.effects.effect import Effect, When
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.reading.logic import UnclearError
from rules.klaisus.effects.reading.meanings import Effects, Mark, Meaning, phrase, term
from rules.klaisus.effects.reading.phrases.subjects import (
    unit_clause,
    unit_phrase,
    unit_qualifier,
    unit_sequel,
)
from rules.klaisus.effects.reading.phrases.times import only_for

_IGNORING = (Kind.IGNORES_WOUNDS, Kind.IGNORES_MORTAL_WOUNDS)


def pending(kind: Kind) -> Meaning:
    """An effect whose value the next clause has to give."""
    return Meaning((Effect(kind, "6"),), marks=Mark.UNFINISHED)


def valued(kinds: tuple[Kind, ...], value: int) -> Meaning:
    """The sequel that gives a ``pending`` effect its value."""

    def revise(effects: Effects) -> Effects:
        if not effects or any(effect.kind not in kinds for effect in effects):
            raise UnclearError
        return tuple(replace(effect, value=str(value)) for effect in effects)

    return Meaning(revisions=(revise,))


def _never_added(effects: Effects) -> Effects:
    """A model makes only its best roll to ignore a wound."""
    if not effects or any(effect.kind not in _IGNORING for effect in effects):
        raise UnclearError
    return effects


def _not_for_saves(effects: Effects) -> Effects:
    if not effects or any(effect.kind is not Kind.SAVE_MODIFIER for effect in effects):
        raise UnclearError
    return tuple(replace(effect, kind=Kind.ARMOUR_MODIFIER) for effect in effects)


def _valued_at(kind: Kind, value: object) -> Effect:
    return Effect(kind, str(value))


_SAVES = (
    phrase("ward", "invulnerable (save | saving throw)"),
    term("ward_of", "{roll} <ward> | <ward> of {roll}", lambda roll: roll),
    unit_clause(
        "(has | gain | receive | get) {ward_of:value} | (its | <bearer> 's) <ward> is {roll:value}"
        " | (grant | give | confer on) <bearer> {ward_of:value}",
        partial(_valued_at, Kind.INVULNERABLE),
    ),
    unit_clause(
        "which (is (increased | improved) | increase | improve) to {ward_of:value}",
        partial(_valued_at, Kind.INVULNERABLE),
    ),
    term("saves", "[all | any] [its | <own_words>] <save>", Kind.SAVE_MODIFIER),
    term("saves", "[all | any] [its | <own_words>] armour <save>", Kind.ARMOUR_MODIFIER),
    term("saves", "[all | any] [its] <save> excluding <ward>", Kind.ARMOUR_MODIFIER),
    unit_phrase("own_words", "<bearer> 's"),
    unit_clause(
        "add [additional] {number:value} to {saves:kind} [of <bearer>]",
        _valued_at,
    ),
    unit_sequel("<ward> is (not affected | unaffected)", _not_for_saves),
    unit_clause(
        "reroll [all | any] [failed] [its] <save> [<made>] of 1",
        Effect(Kind.SAVE_REROLL, Reroll.ONES.value),
    ),
    unit_clause(
        "reroll [all | any] !a failed <save>", Effect(Kind.SAVE_REROLL, Reroll.FAILED.value)
    ),
    phrase("covered", "in cover | (receiving | gaining | getting) benefit of cover"),
    unit_clause(
        "add {number} (instead of | rather than) 1 to [its] [armour] <save> [<made>]"
        " ((when | while | if) [it is | <bearer> is] | that is) <covered>"
        " | add {number} (instead of | rather than) 1 to [its] [armour] <save> [<made>]"
        " (when | while | if) it receive benefit of cover"
        " | (when | while | if) <bearer> is <covered> add {number} to [its] [armour] <save>"
        " (instead of | rather than) 1"
        " | add {number} to [its] [armour] <save> (instead of | rather than) 1"
        " (when | while | if) it (is <covered> | receive benefit of cover)"
        " | add {number} to [its] [armour] <save> [<made>] (when | while | if) it"
        " (is <covered> | receive benefit of cover) (instead of | rather than) 1",
        lambda number: Effect(Kind.COVER_MODIFIER, str(number - 1)) if number > 1 else None,
    ),
    unit_qualifier(
        "(when | while | if) <bearer> is <covered>",
        (When(cover=True), only_for(Kind.ARMOUR_MODIFIER, Kind.SAVE_MODIFIER, Kind.TO_BE_HIT)),
    ),
)

_WOUNDS = (
    phrase("a_die", "roll [1] (d6 | die)"),
    phrase("loses", "[would] (lose | suffer) [unsaved] wound [or mortal wound]"),
    phrase(
        "loses_mortal",
        "[would] (suffer mortal wound | lose wound (as result of | due to | to) mortal wound)",
    ),
    *(
        unit_clause(
            f"<a_die> <whenever> <bearer> <{loses}> | <whenever> <bearer> <{loses}> [<while_near>]"
            " [you can] <a_die>",
            pending(kind),
        )
        for loses, kind in zip(("loses", "loses_mortal"), _IGNORING, strict=True)
    ),
    unit_phrase("while_near", "while [it is] <range>"),
    unit_clause(
        "on [roll of] {roll:value} ([that | this] [mortal] wound is (not lost | ignored)"
        " | (damage is ignored and [that] (model | unit) | [that | this] (model | unit) | it"
        " | [that] <any_name>) do not lose [that | this] wound | it is (not lost | ignored)"
        " | <any_name> shrug off damage and do not lose wound | ignore [that] wound)",
        partial(valued, _IGNORING),
    ),
    unit_sequel(
        "this [ability] (is not cumulative with | do not stack with) [any] other"
        " (rule | ability) that (ignore | allow model to ignore) [lost] wound"
        " | you can not make <colour> roll for this model if you do so"
        " | if model has similar ability you can choose which [ability] to use"
        " [when model lose wound] but you can not use both",
        _never_added,
    ),
)

_DAMAGE = (
    phrase("at_least_1", "to minimum of 1"),
    unit_phrase("suffered", "[all | any] damage (suffered by | inflicted on | dealt to) <bearer>"),
    unit_clause(
        "reduce <suffered> by {number:value} <at_least_1>"
        " | <suffered> is reduced by {number:value} <at_least_1>",
        partial(_valued_at, Kind.DAMAGE_REDUCED),
    ),
    unit_clause(
        "(subtract {number:value} from damage [characteristic] of <attack>"
        " | reduce [any] damage [characteristic of <attack> | inflicted [by <attack>] | suffered]"
        " by {number:value}) <at_least_1>",
        partial(_valued_at, Kind.DAMAGE_REDUCED),
    ),
    unit_clause("(<suffered> is halved | halve <suffered>) rounding up", Kind.DAMAGE_HALVED),
    unit_clause(
        "halve damage [characteristic of <attack> | inflicted | suffered] rounding up",
        Kind.DAMAGE_HALVED,
    ),
)

PHRASES = (*_SAVES, *_WOUNDS, *_DAMAGE)
