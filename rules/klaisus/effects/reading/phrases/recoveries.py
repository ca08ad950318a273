"""Clauses on the wounds and the models that a unit gets back."""

from functools import partial

from rules.klaisus.effects.effect import Effect
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.reading.meanings import after, phrase, term
from rules.klaisus.effects.reading.phrases.protections import pending, valued
from rules.klaisus.effects.reading.phrases.subjects import unit_clause, unit_sequel

_RETURNS = after(Kind.MODELS_RETURN)
_REGAINS = "(regain | recover | heal) {wounds} [lost earlier in battle]"

PHRASES = (
    term("wounds", "[up to] {amount} [lost] wound", lambda amount: amount),
    term("wounds", "a! [lost] wound", "1"),
    unit_clause(
        f"<turn_start> <bearer> {_REGAINS} | <bearer> {_REGAINS} <turn_start>",
        lambda wounds: Effect(Kind.REGAINS_WOUNDS, wounds),
    ),
    phrase("wiped_out", "unless [whole | entire] unit (has been | is) [completely] destroyed"),
    phrase("for_the_slain", "<a_die> for each (slain | destroyed) model (from | in | of) <bearer>"),
    unit_clause(
        "<for_the_slain> [<wiped_out>] <turn_start> | <turn_start> <for_the_slain> [<wiped_out>]",
        pending(Kind.MODELS_RETURN),
    ),
    phrase("inactive", "otherwise it (remain | stay) <colour> [although <roll_again>]"),
    phrase(
        "roll_again",
        "you can (roll | make <colour> roll for this model) again"
        " (in | at <start> of <each_of_your>) (subsequent | later) turn",
    ),
    unit_clause(
        "on [roll of] {roll:value} [<colour> and]"
        " ((it | [that] model) (is returned | return) | return (it | [that] model)) to"
        " (this | its | the!) unit [with [its] full [complement of | compliment of] wound]"
        " [<inactive>]",
        partial(valued, (Kind.MODELS_RETURN,)),
    ),
    unit_sequel(
        "[when <colour>] set it up in [unit] coherency [with [any | another] model from this unit"
        " [that has not returned [to unit] [as result of <colour>] this turn]]"
        ' and more than 1" from [any] enemy [model]',
        _RETURNS,
    ),
    unit_sequel(
        "if [you can not do (this | so) because] there is no room [to place (model | it)]"
        " do not set it up [<roll_again>]",
        _RETURNS,
    ),
    unit_sequel("do not roll for model that [has] fled [[from] unit]", _RETURNS),
)
