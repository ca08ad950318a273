"""Clauses on what a weapon may fire at, and on the target's cover and invulnerable save."""

from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.reading.meanings import clause, phrase

_TARGETS = (
    phrase("aim_at", "target | (be fired | fire | shoot) at"),
    phrase(
        "unseen",
        "[that | which | even if it] [is] not (visible | in line of sight) [(to | of) <bearer>]",
    ),
    phrase(
        "unseen", "[that | which] <bearer> can not see | [that | which is] out of [line of] sight"
    ),
    clause(
        "<aim_at> [<unit>] <unseen> | do not (require | need) line of sight [to <target>]",
        Kind.NEEDS_NO_SIGHT,
    ),
    clause(
        "<aim_at> [enemy] character [<unit>] even (if | when | though) it is not"
        " (closest | nearest) [visible] <unit> [to <bearer>]"
        " | ignore look out sir [rule]",
        Kind.PICKS_CHARACTERS,
    ),
    phrase("next_to", 'within (1" | engagement range) of [any]'),
    clause(
        "(be (fired | used) | (make attack with | fire | shoot with) <weapon>)"
        " [even] [if | when | while] ([<bearer> is] <next_to> enemy [unit | model]"
        " | there is enemy (unit | model) <next_to> <bearer>)",
        Kind.FIRES_IN_COMBAT,
    ),
    clause(
        "<aim_at> <unit> [that is | even if it is] <next_to> [other] friendly (unit | model)",
        Kind.FIRES_INTO_COMBAT,
    ),
)

_SAVES = (
    phrase("save", "save | saving throw | save roll"),
    phrase("to_saves", "(to | on) [its] [armour] <save>"),
    phrase("against_it", "against (<weapon> | (<attack> | wound | hit | damage) [<made>])"),
    phrase("victim", "<target> | <unit> [(targeted | attacked | hit) (by | with) <weapon>]"),
    phrase(
        "cover",
        "[any] (benefit | bonus) [<to_saves>] (of | for | from) [being in] [light] cover"
        " [<to_saves>] | [any] cover [bonus] [<to_saves>]",
    ),
    clause(
        "<victim> ((do | can) not (receive | gain | get | claim) | (receive | gain | get) no)"
        " <cover> [<against_it>]"
        " | <victim> (do | can) not benefit from cover [<against_it>]"
        " | ignore <cover>",
        Kind.IGNORES_COVER,
    ),
    clause(
        "(invulnerable <save> can not | no invulnerable <save> can) be (made | taken | used)"
        " [<against_it>]"
        " | ignore [all | any] invulnerable <save>"
        " | <victim> can not (make | take | use) [any] invulnerable <save> [<against_it>]",
        Kind.IGNORES_INVULNERABLE,
    ),
)

PHRASES = (*_TARGETS, *_SAVES)
