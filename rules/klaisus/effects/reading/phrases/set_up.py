"""Clauses on arriving after deployment, and those that only concern building an army."""

from functools import partial

from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.reading.meanings import phrase
from rules.klaisus.effects.reading.phrases.protections import pending, valued
from rules.klaisus.effects.reading.phrases.subjects import unit_clause, unit_phrase

_ARRIVING = (
    unit_phrase("set_up", "set up <bearer> | set <bearer> up"),
    phrase("hideout", "<colour> | in high altitude transport [<colour>]"),
    phrase("placing", "(placing it | setting it up | deploying it | being set up)"),
    unit_clause(
        "during deployment [if each model in this unit has this ability [then]]"
        " (you can <set_up> | <bearer> can be set up) <hideout>"
        " (instead of | rather than) [<placing>] on battlefield",
        pending(Kind.ARRIVES_LATER),
    ),
    unit_clause(
        "during deployment if <bearer> (has | is equipped with) <item> you can <set_up> <colour>"
        " (instead of | rather than) [<placing>] on battlefield",
        pending(Kind.ARRIVES_LATER),
    ),
    phrase(
        "arrival_time",
        "(at end of | in reinforcement step of) (any | 1) of your [subsequent] movement phase",
    ),
    phrase(
        "it_arrives", "set (it | this unit | this model) up | set up (it | this unit | this model)"
    ),
    unit_clause(
        "[if you do [so] [then]] <arrival_time> ([<colour>] [when it do so] <it_arrives>"
        " | <colour> be set up) anywhere [on battlefield] [that is]"
        " more than {inches:value} [away] from [any | all] enemy [model | unit]",
        partial(valued, (Kind.ARRIVES_LATER,)),
    ),
)

# These have no effect and leave no reminder: the roster is already built.
_BUILDING = (
    phrase("slot", "[additional] (battlefield role | force organisation | <any_name>) slot | slot"),
    phrase(
        "in_the_army",
        "in ([each] detachment [in your army] | your army | [1] army"
        " | that detachment | same detachment)",
    ),
    phrase("some_units", "[second] (this | <run> | <any_name>) [unit | model]"),
    unit_clause(
        "(can (not | never) | must) be [(chosen | selected) (as | to be)] your [army 's] warlord"
        " | can (not | never) (has | be given | take)"
        " (warlord trait [or relic] | relic [or warlord trait])"
        " | [if <bearer> is your [army 's] warlord it] must (has | take) <colour> warlord trait"
        " | [<some_units>] do not take up <slot> [<in_the_army> [that include <colour>]]"
        " | you can not take this <colour> on <colour>"
        " | [for each <some_units> included <in_the_army>] <some_units> can be included"
        " <in_the_army> without taking up <slot>"
        " | (you can only include | your army can only include) 1 [of] <some_units> [<in_the_army>]"
        " | only 1 of <some_units> can be included <in_the_army>",
    ),
)

PHRASES = (*_ARRIVING, *_BUILDING)
