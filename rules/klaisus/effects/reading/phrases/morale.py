"""Clauses on Morale tests and Leadership."""

from rules.klaisus.effects.effect import Effect, Reach, Whom
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.reading.meanings import after, phrase
from rules.klaisus.effects.reading.phrases.subjects import unit_clause, unit_phrase, unit_sequel

PHRASES = (
    unit_phrase("tested", "<whenever> morale test is (taken | made) for <bearer>"),
    unit_phrase("tested", "<whenever> (<bearer> take | taking) morale test"),
    unit_clause(
        "reroll [all | any] [failed] morale test"
        " | <tested> [you can] reroll (die | test | result | it)"
        " | reroll die (for | when taking) [failed] morale test",
        Kind.MORALE_REROLL,
    ),
    unit_clause(
        "(pass | passe) [all | any] morale test"
        " | (never | do not) (take | (need | has) to take) morale test"
        " | <tested> it is automatically passed"
        " | morale test (taken | made) for <bearer> is automatically passed",
        Kind.PASSES_MORALE,
    ),
    unit_sequel("do not roll [any] die | no die is rolled", after(Kind.PASSES_MORALE)),
    phrase("failed_test", "(as result of | due to | from | to) [any] [1] failed morale test"),
    unit_clause(
        "(never | not) lose more than {number} model <failed_test>"
        " | <tested> no more than {number} model can flee"
        " | no more than {number} model can flee [from <bearer>] <failed_test>",
        lambda number: Effect(Kind.MOST_FLEE, str(number)),
    ),
    unit_clause(
        "<tested> {adding} (result | test | roll)",
        lambda adding: Effect(Kind.MORALE_MODIFIER, str(adding)),
    ),
    phrase(
        "for_its_own", "(instead of | in place of | rather than) its own [when taking morale test]"
    ),
    unit_clause(
        "use ((<giver> 's | its) leadership [characteristic]"
        " | leadership [characteristic] of <giver>)"
        " [<for_its_own>]",
        Kind.LENDS_LEADERSHIP,
    ),
    unit_clause(
        "when using leadership characteristic of <bearer> you can use either its own leadership"
        " [characteristic] or [you can choose for characteristic to be equal to] [either] number of"
        " model in [this] unit or number of model in another friendly unit within {inches}"
        " [<having_it>]",
        lambda inches: (
            Effect(Kind.LEADERSHIP_FROM_SIZE),
            Effect(Kind.LENDS_SIZE, to=Reach(whom=Whom.AURA, inches=inches)),
        ),
    ),
    unit_clause(
        "use number of model in (its | this | the!) unit as its leadership [characteristic]",
        Kind.LEADERSHIP_FROM_SIZE,
    ),
)
