"""Clauses of psychic powers, and those that change Smite."""

from functools import partial

from rules.klaisus.effects.effect import Effect, Keywords, When
from rules.klaisus.effects.kinds import Kind, Topic
from rules.klaisus.effects.reading.context import Source
from rules.klaisus.effects.reading.logic import UnclearError
from rules.klaisus.effects.reading.meanings import (
    Effects,
    Mark,
    Meaning,
    clause,
    phrase,
    qualifier,
)
from rules.klaisus.effects.reading.phrases.subjects import unit_clause, unit_qualifier
from rules.klaisus.effects.reading.phrases.times import only_for

_POWER = (Source.POWER,)
_CAST = (Source.POWER, Source.SMITE)
_SMITE = (Source.SMITE,)
_OF_SMITE = (Source.ABILITY, Source.SMITE)
_USUAL_RANGE = 18
_USUAL_DAMAGE = Effect(Kind.SMITE_DAMAGE, "D3")


def _smites(inches: int, mortal: str) -> Effects:
    reach = () if inches == _USUAL_RANGE else (Effect(Kind.SMITE_RANGE, str(inches)),)
    return (*reach, Effect(Kind.SMITE_DAMAGE, mortal))


def _added(kind: Kind, mortal: str, when: When, effects: Effects) -> Effects:
    """A second damage for Smite. Nothing is left of two that only restate the core rule."""
    if not any(effect.kind is Kind.SMITE_DAMAGE for effect in effects):
        raise UnclearError
    if kind is Kind.GREATER_SMITE_DAMAGE and mortal == "D6" and _USUAL_DAMAGE in effects:
        return tuple(effect for effect in effects if effect != _USUAL_DAMAGE)
    whose = When(models=effects[-1].when.models, enemy_has=when.enemy_has)
    return (*effects, Effect(kind, mortal, when=whose))


def _greater(mortal: str) -> Meaning:
    return Meaning(revisions=(partial(_added, Kind.GREATER_SMITE_DAMAGE, mortal, When()),))


def _against(keywords: Keywords, mortal: str) -> Meaning:
    return Meaning(
        revisions=(partial(_added, Kind.SMITE_DAMAGE, mortal, When(enemy_has=keywords)),)
    )


_POWERS = (
    clause("[<colour> | this power] has warp charge [value] of <number>", only=_CAST),
    qualifier("if [successfully] manifested", only=_CAST),
    clause(
        "(suffer | take) {mortal}",
        lambda mortal: Effect(Kind.SUFFERS_MORTAL_WOUNDS, mortal),
        only=_POWER,
    ),
    unit_qualifier(
        "<whenever> <bearer> (attempt | try) to manifest [psychic] power",
        only_for(Kind.CAST_MODIFIER),
    ),
    unit_clause(
        "<whenever> psychic test or deny witch test is (taken | made) for <bearer>"
        " {adding} (total | result | roll)",
        lambda adding: (
            Effect(Kind.CAST_MODIFIER, str(adding)),
            Effect(Kind.DENY_MODIFIER, str(adding)),
        ),
    ),
    unit_clause(
        "<whenever> deny witch test is (taken | made) for <bearer> to (resist | deny) psychic power"
        " manifested by <enemy> {adding} (total | result | roll)",
        lambda adding: Effect(Kind.DENY_MODIFIER, str(adding)),
    ),
    unit_clause(
        "<whenever> psychic test is (taken | made) for <bearer> {adding} (total | result | roll)",
        lambda adding: Effect(Kind.CAST_MODIFIER, str(adding)),
    ),
    unit_clause(
        "<whenever> deny witch test is (taken | made) for <bearer>"
        " {adding} (total | result | roll)",
        lambda adding: Effect(Kind.DENY_MODIFIER, str(adding)),
    ),
)

# A psychic squad already measures from any of its models, and suffers Perils as one psyker.
_SQUADS = (
    unit_clause(
        "when manifesting or denying psychic power [with <bearer>]"
        " first select model in [this] unit measure <colour> from (this | that) model",
        Mark.ANCHORED,
    ),
    unit_clause(
        "if (this | the!) unit suffer peril of warp (it | is) suffer d3 mortal wound"
        ' [as described in core rule] but unit within 6" [will | with] only suffer damage'
        " if peril of warp cause last model in <colour> to be slain",
        Mark.ANCHORED,
    ),
)

_SMITES = (
    phrase("great", "[result of] psychic test (is | was) (more than 10 | 11 or more | 11+)"),
    phrase("smitten", "(target [unit] | it | that unit) suffer | [it] (inflict | cause | deal)"),
    phrase("usual", "(instead of | rather than) (d3 | d6) [mortal wound]"),
    clause(
        "(closest | nearest) [visible] enemy unit within {inches}"
        " [of [and visible to] [this] psyker] suffer {mortal}",
        _smites,
        only=_SMITE,
    ),
    clause(
        "if <great> <smitten> {mortal} instead | (or | and) {mortal} [<usual>] if <great>"
        " | {mortal} <usual> if <great>",
        _greater,
        only=_OF_SMITE,
    ),
    clause(
        "unless target [unit] is {keywords} in which case <smitten> {mortal} [<usual>]",
        _against,
        only=_SMITE,
    ),
    unit_qualifier("<whenever> <bearer> manifest smite [[psychic] power]", only_for(Topic.PSYCHIC)),
    phrase("usual_range", '(instead of | rather than) [within] 18"'),
    unit_clause(
        "<whenever> <bearer> manifest smite [[psychic] power] it [only]"
        " (has range of | affect closest enemy unit within) {inches} [<usual_range>]",
        lambda inches: Effect(Kind.SMITE_RANGE, str(inches)),
    ),
    unit_clause(
        "<smitten> [only] {mortal} (instead of | rather than) d3"
        " [whether or not <great> | even if <great>]",
        lambda mortal: Effect(Kind.SMITE_DAMAGE, mortal),
    ),
)

PHRASES = (*_POWERS, *_SQUADS, *_SMITES)
