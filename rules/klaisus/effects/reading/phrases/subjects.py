"""Whom an ability is for: its own models, the units in an aura, or a unit that is picked."""

from functools import partial

from msgspec.structs import replace

from rules.klaisus.effects.effect import Keywords, Reach, When, Whom
from rules.klaisus.effects.reading.context import Source
from rules.klaisus.effects.reading.logic import UnclearError, stated
from rules.klaisus.effects.reading.meanings import (
    Effects,
    Mark,
    Meaning,
    clause,
    phrase,
    qualifier,
    sequel,
    term,
)
from rules.klaisus.effects.reading.phrases.nouns import UNIT
from rules.klaisus.effects.reading.scope import ROLLED_FOR_THE_UNIT

Runs = tuple[tuple[str, ...], ...]
unit_phrase = partial(phrase, only=UNIT)
unit_clause = partial(clause, only=UNIT)
unit_qualifier = partial(qualifier, only=UNIT)
unit_sequel = partial(sequel, only=UNIT)


def _sorts(runs: Runs) -> Keywords | None:
    """An X that is one of the others: "X A, B or C", "X A or X B", "A X and B X"."""
    if len({run[1:] for run in runs}) == 1:
        return (tuple(run[0] for run in runs), *((keyword,) for keyword in runs[0][1:]))
    shared = runs[0][:-1]
    if any(run[:-1] not in ((), shared) for run in runs):
        return None
    return (*((keyword,) for keyword in shared), tuple(run[-1] for run in runs))


def _others(whom: Whom, *, enemy: bool = False, sorts: Keywords = ()) -> Meaning:
    return Meaning(to=Reach(whom=whom, enemy=enemy, keywords=sorts), marks=Mark.OTHERS)


def _giver(bearer: Meaning) -> Meaning | None:
    """The unit that an aura comes from, which is not the subject of the sentence."""
    if bearer.to or bearer.marks & Mark.THAT_UNIT or stated(bearer.when).keys() - {"has", "models"}:
        return None
    return Meaning(when=When(models=bearer.when.models))


def _its_own_too(effects: Effects) -> Effects:
    return (*(replace(effect, to=None) for effect in effects), *effects)


def _while_it_lives(effects: Effects) -> Effects:
    """``When.models`` lets one model's item serve the others only in the unit's own rolls."""
    if any(one.when.models and one.kind not in ROLLED_FOR_THE_UNIT for one in effects):
        raise UnclearError
    return effects


def picked(others: Meaning, whom: Whom = Whom.CHOSEN) -> Meaning:
    if not others.to:
        raise UnclearError
    visible = Mark.VISIBLE in others.marks
    return replace(others, to=replace(others.to, whom=whom, visible=visible))


def _once_each(effects: Effects) -> Effects:
    """The engine lets an ability be used once a turn, and counts one name once on a unit."""
    if not effects or not all(effect.to for effect in effects):
        raise UnclearError
    return effects


_WHILE_IT_LIVES = Meaning(revisions=(_while_it_lives,))

_OWN = (
    term("run", "{keyword} [!, {run}]", lambda keyword, run=(): (keyword, *run)),
    term(
        "runs",
        "{run} [(or | and | and / or | / | ,) {runs} | unit (or | and) [friendly] {runs}]",
        lambda run, runs=(): (run, *runs),
    ),
    term("sorts", "{runs}", _sorts),
    phrase(
        "trait_name",
        "ability | rule | tactic | doctrine | trait | attribute | kultur | code | dogma | tenet"
        " | adaptation | adaption | obsession | conviction | creed | form | tradition"
        " | <any_name> (tactic | doctrine | trait | attribute | code | dogma | tenet | tradition)",
    ),
    phrase("all", "all [of] | each | any"),
    phrase("having_it", "(with | that has) this <trait_name>"),
    unit_phrase("bearer", "[<all>] (model | unit) <having_it>", Mark.ANCHORED),
    unit_phrase(
        "bearer",
        "[<all>] {sorts} [model | unit] <having_it>",
        lambda sorts: (When(has=sorts), Mark.ANCHORED),
    ),
    unit_phrase("bearer", "the! (model | psyker) | this psyker | [<all>] its model"),
    unit_phrase("bearer", "[<all>] model in the! unit"),
    unit_phrase("bearer", "(your | all | each | any) <bearer_name> | <bearer_name> (model | unit)"),
    unit_phrase("bearer", "[this | <all>] <model_name> [model] [in this unit]"),
    unit_phrase("bearer", "[<all>] [<bearer_name>] model (in | from | of) <whole_unit>"),
    unit_phrase("bearer", "<bearer_name> in this unit | unit of <bearer_name>"),
    unit_phrase("bearer", "that <bearer_name>"),
    unit_phrase("fact", "a! unit (has | include) [any] <item>", (_WHILE_IT_LIVES, Mark.ANCHORED)),
    unit_phrase("bearer", "<whole_unit>"),
    unit_phrase(
        "whole_unit",
        "this (unit | squad) | (bearer | this model) 's unit | unit <having_it>",
        Mark.ANCHORED,
    ),
    unit_phrase("whole_unit", "its unit | that model 's unit | <bearer_name> unit"),
    unit_phrase("whole_unit", "(that | such | those) unit | such model", Mark.THAT_UNIT),
    unit_phrase(
        "whole_unit",
        "(chosen | selected) unit | unit you (picked | selected | chose)",
        Mark.THAT_UNIT,
    ),
    unit_phrase("whole_unit", "that (enemy | friendly) unit", Mark.THAT_UNIT),
    unit_phrase("whole_unit", "ordered unit", _others(Whom.CHOSEN)),
    unit_phrase("bearer", "that model", Mark.THAT_UNIT),
    phrase("with_item", "[that is] (equipped | armed) with | with | that has | carrying"),
    unit_phrase(
        "bearer", "[<all>] (model | <bearer_name>) [in this unit] <with_item> <item>", Mark.ANCHORED
    ),
    unit_phrase(
        "bearer",
        "[<all>] unit (<with_item> | that (include | contain)) [any] [model <with_item>] <item>",
        (_WHILE_IT_LIVES, Mark.ANCHORED),
    ),
    unit_phrase(
        "deed",
        "(has | include | contain) [any] [model <with_item>] <item>",
        _WHILE_IT_LIVES,
    ),
    unit_phrase(
        "deed",
        "(has | include | contain | number) {at_least:n} model",
        lambda n: When(least_models=n),
    ),
)

_AURAS = (
    unit_phrase(
        "others",
        "[<all>] friendly ({sorts} [unit] | unit) | {sorts} unit [(from | in) your army]"
        " | all {sorts} unit | unit (from | in) your army",
        partial(_others, Whom.AURA),
    ),
    unit_phrase(
        "others", "[<all>] enemy ({sorts} [unit] | unit)", partial(_others, Whom.AURA, enemy=True)
    ),
    unit_phrase(
        "giver", "[any | 1 or more] [friendly] [<keyword>] {bearer} [(from | in) your army]", _giver
    ),
    unit_phrase(
        "range",
        "within {inches} of <giver>",
        lambda inches: Reach(whom=Whom.AURA, inches=inches),
    ),
    unit_phrase(
        "range",
        "(wholly | entirely | completely) within {inches} of <giver>",
        lambda inches: Reach(whom=Whom.AURA, inches=inches, wholly=True),
    ),
    unit_phrase("range", "within engagement range of <giver>", Reach(whom=Whom.AURA, inches=1)),
    unit_phrase(
        "bearer", "[[<all>] model (in | from)] <others> [[(that | which | who) is] <range>]"
    ),
    unit_qualifier("(<whenever> | as long as) [it is | its unit is | that unit is] <range>"),
    unit_qualifier("while <others> is <range>"),
    unit_phrase(
        "bearer",
        "friendly {sorts} unit within {inches}",
        lambda sorts, inches: (
            _others(Whom.AURA, sorts=sorts),
            Reach(whom=Whom.AURA, inches=inches),
        ),
    ),
    unit_phrase(
        "bearer",
        "unit [that is] within {inches} of any enemy <own_name>",
        lambda inches: (_others(Whom.AURA, enemy=True), Reach(whom=Whom.AURA, inches=inches)),
    ),
    unit_phrase(
        "bearer",
        "(this model | <own_name>) and [for] <others> [that is] <range>",
        Meaning(revisions=(_its_own_too,)),
    ),
    unit_phrase("own_name", "{bearer_name:bearer}", _giver),
)

_PICKS = (
    phrase("pick", "[you can] (select | pick | choose | nominate) [1]"),
    phrase("in_sight", "[that is | and] visible (to <giver> | to it)", Mark.VISIBLE),
    phrase("visible", "visible", Mark.VISIBLE),
    phrase("in_line_of_sight", "[and] in line of sight", Mark.VISIBLE),
    unit_phrase(
        "candidate",
        "[<visible>] <others> [<in_sight> and] [[that is] <range>] [<in_sight>]"
        " | <others> [that is] <range> <in_line_of_sight>",
    ),
    unit_phrase(
        "candidate",
        "[<visible>] <others> [that is] within {inches} [[of] <in_sight>]",
        lambda inches: Reach(whom=Whom.AURA, inches=inches),
    ),
    clause("<pick> {candidate:others}", picked, only=(Source.POWER,)),
    unit_phrase(
        "bearer",
        "(closest | nearest) {candidate:others}",
        partial(picked, whom=Whom.CLOSEST),
    ),
    unit_sequel(
        "(each | a!) unit can only be (chosen | selected | affected | targeted)"
        " (as target of | for | by | with) this ability once (per | [in] each) (turn | phase)",
        _once_each,
    ),
)

_GRANTS = (
    phrase("battle_forged", "if your army is battle forged [then]"),
    unit_qualifier("<battle_forged>"),
    term("role", "troop", (("TROOPS",),)),
    unit_clause(
        "[<battle_forged>] [<all>] ({sorts} | {role:sorts}) [unit | model]"
        " [in {run} detachment] (gain | has) (this | following) ability",
        lambda sorts, run=(): (When(has=(*((word,) for word in run), *sorts)), Mark.GRANTS),
    ),
    # With a second sort of unit, the sentence only tells which units to remind.
    unit_clause(
        "[<battle_forged>] [<all>] {role} unit in <run> detachment and <all> <run> unit in"
        " <colour> gain this ability",
        lambda role: (When(has=role), Mark.GRANTS, Mark.UNFINISHED),
    ),
)

_ATTACKED = (
    phrase("at", "against | [that | which] target | targeting | (that | which) is made against"),
    unit_qualifier("[made] <at> <bearer>", Mark.DEFENDING),
    unit_qualifier("for [enemy] (model | unit) that target <bearer>", Mark.DEFENDING),
    unit_qualifier("your opponent (must | will)", Mark.DEFENDING),
    unit_qualifier("against (<attack> | <weapon>) [<made>]", Mark.DEFENDING),
    unit_qualifier("against shooting", (When(melee=False), Mark.DEFENDING)),
    unit_qualifier(
        "<whenever> (<attack> | <weapon>) [<made>] (is (made | resolved) [<made>] against"
        " | target | is allocated to) <bearer>"
        " | <whenever> (targeting | attacking) <bearer>",
        Mark.DEFENDING,
    ),
    unit_qualifier(
        "<whenever> (shooting | firing) at <bearer>", (When(melee=False), Mark.DEFENDING)
    ),
    unit_qualifier(
        "(at range of | from | if (it | attacker | firer | (attacking | firing) (model | unit)) is"
        " | [made] by model [that is]) more than {inches} [away]",
        lambda inches: (When(beyond=inches), Mark.DEFENDING),
    ),
    unit_phrase(
        "attack",
        "[any] attack (with | that has) damage [characteristic] of 1",
        (When(most_damage=1), Mark.DEFENDING),
    ),
    unit_phrase(
        "fact",
        "(<attack> | the! weapon) has damage [characteristic] of 1",
        (When(most_damage=1), Mark.DEFENDING),
    ),
)

PHRASES = (*_OWN, *_AURAS, *_PICKS, *_GRANTS, *_ATTACKED)
