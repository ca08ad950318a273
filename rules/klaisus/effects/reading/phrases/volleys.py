"""Clauses on how a whole unit shoots: on the move, with Rapid Fire weapons, and in Overwatch."""

from msgspec.structs import replace

from rules.klaisus.armies import WeaponType
from rules.klaisus.effects.effect import Effect, Keywords, Step, Trigger, When
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.reading.logic import UnclearError, both
from rules.klaisus.effects.reading.meanings import Effects, Meaning, after, phrase, term
from rules.klaisus.effects.reading.phrases.subjects import unit_clause, unit_phrase, unit_sequel

Cases = tuple[When, ...]
_DOUBLES = Kind.RAPID_FIRE_AT_FULL_RANGE
_SIX = Trigger(step=Step.HIT, face=6, unmodified=True)
_AS_EVER = When(half_range=True)


def _in_cases(cases: Cases) -> Meaning:
    """The later items of a list that began with the core rule's own case."""

    def revise(effects: Effects) -> Effects:
        if not effects or effects[0].kind is not _DOUBLES or not effects[0].when.half_range:
            raise UnclearError
        first = effects[0]
        base = replace(first.when, half_range=None)
        return (*effects, *(replace(first, when=both(base, case)) for case in cases))

    return Meaning(revisions=(revise,))


def _steady(types: tuple[str, ...] = ()) -> Effect:
    """For every type of weapon but these."""
    others = (kind.value for kind in WeaponType if kind not in (*types, WeaponType.MELEE))
    return Effect(Kind.COUNTS_AS_STATIONARY, when=When(weapon_types=tuple(others) if types else ()))


def _sure_sixes(effects: Effects) -> Effects:
    """Its trigger is part of the kind."""
    if any(effect.on != _SIX for effect in effects):
        raise UnclearError
    return tuple(replace(effect, on=None) for effect in effects)


def _and_again(count: str) -> Meaning:
    """The same 6 that always hits also gives further attacks."""

    def revise(effects: Effects) -> Effects:
        if [effect.kind for effect in effects] != [Kind.SIXES_HIT]:
            raise UnclearError
        return (*effects, replace(effects[0], kind=Kind.FURTHER_ATTACKS, value=count, on=_SIX))

    return Meaning(revisions=(revise,))


def _still(sorts: Keywords) -> When:
    return When(has=sorts, unit_moved=False)


_ON_THE_MOVE = (
    term("hurry", "moving and (firing | shooting) [with] heavy weapon", Kind.NO_MOVE_PENALTY),
    term(
        "hurry", "advancing and (firing | shooting) [with] assault weapon", Kind.NO_ADVANCE_PENALTY
    ),
    term(
        "hurries",
        "{hurry} [(or | and | nor) [for] {hurries}]",
        lambda hurry, hurries=(): (hurry, *hurries),
    ),
    phrase("hindrance", "[any] [-1] (penalty | modifier) [to [its] hit roll] [incurred] for"),
    unit_clause(
        "(ignore | do not suffer | suffer no) <hindrance> {hurries}"
        " | <hindrance> {hurries} do not apply to <bearer>",
        lambda hurries: hurries,
    ),
    phrase(
        "unhindered",
        "without (suffering | incurring | taking) [any] [-1] penalty [to [its] hit roll]"
        " | (without | with no) [-1] penalty [to [its] hit roll]",
    ),
    unit_clause("move and (fire | shoot) [with] heavy weapon <unhindered>", Kind.NO_MOVE_PENALTY),
    unit_clause(
        "advance and (fire | shoot) [with] assault weapon <unhindered>", Kind.NO_ADVANCE_PENALTY
    ),
    unit_clause(
        "(count | is treated) as (having remained | being | if it had remained) stationary",
        Kind.COUNTS_AS_STATIONARY,
    ),
    unit_clause(
        "if <bearer> (move | moved) or (advance | advanced) [<its_move>] [its] weapon"
        " [excluding {types} weapon] is (used | fired)"
        " as if (it | the! unit) had remained stationary",
        _steady,
    ),
    unit_clause(
        "ignore [any | all] hit [roll] [modifier] and ballistic skill modifier"
        " | ignore [any | all] (hit roll modifier | modifier to [its] hit roll)",
        Kind.IGNORES_HIT_MODIFIERS,
    ),
    unit_clause(
        "enemy unit (never | do not) (gain | receive) <cover>",
        Kind.IGNORES_COVER,
    ),
)

_RAPID_FIRE = (
    unit_phrase("rapid", "rapid fire [<bolt_weapon>] weapon"),
    phrase("shooter", "(firing | shooting) model"),
    term("case", "<shooter> 's target is within half [of] weapon 's [maximum] range", _AS_EVER),
    term("case", "<shooter> is {sorts}", lambda sorts: When(has=sorts)),
    phrase("its_models", "each model (in | from) (its | that) unit | its unit | it"),
    term(
        "case",
        "<shooter> (is | belong to) {sorts} [unit] [excluding centurion model]"
        " and <its_models> remained stationary <its_move>",
        _still,
    ),
    term("cases", "[<bullet>] {case} [{cases}]", lambda case, cases=(): (case, *cases)),
    unit_clause(
        "[instead of following normal rule for rapid fire weapon]"
        " (<bearer> (firing | shooting) <rapid> | <rapid> used by <bearer>)"
        " make (double | twice) number of attack if any of following [condition] apply {cases}"
        " [<bolt_defined>]",
        lambda cases: tuple(Effect(_DOUBLES, when=case) for case in cases),
    ),
    unit_clause("{cases} [<bolt_defined>]", _in_cases),
    unit_sequel("<bolt_defined>", after(_DOUBLES)),
    phrase(
        "bolt_defined",
        "for purpose of this ability rapid fire bolt weapon is any [bolt] weapon with rapid fire"
        " (type | typ) [whose (profile | name) include word bolt]",
    ),
    phrase(
        "relics",
        "this also applie when firing boltgun profile of combi weapon"
        " [including <colour> [<colour>]]"
        " and when firing relic that replace rapid fire <known_bolt> weapon"
        " [(so | as) long as relic is also rapid fire weapon] [<relics>]"
        " | <colour> is also [considered] rapid fire <known_bolt> weapon [as is <colour>]",
    ),
    unit_sequel("<relics>", after(_DOUBLES)),
    unit_clause(
        "(fire twice | make double number of attack) with <rapid> at [range of] {inches}"
        " [instead of [only being able to fire twice with it] (up to | at | within) half"
        " [weapon 's] [maximum] range]",
        lambda inches: Effect(_DOUBLES, when=When(within=inches)),
    ),
)

_SIXES = (
    unit_clause(
        "that (hit roll | attack) [always] (succeed | hit) (regardless | irrespective) of [any]"
        " modifier",
        Meaning((Effect(Kind.SIXES_HIT),), revisions=(_sure_sixes,)),
    ),
    unit_clause(
        "[immediately] make {additional:count} hit roll <same> using same weapon",
        _and_again,
    ),
    unit_sequel(
        "when firing weapon with randomly determined characteristic any additional hit roll use"
        " same characteristic as hit roll that generated (it | additional hit roll)"
        " | this ability do not affect weapon that automatically hit [its target]",
        after(Kind.FURTHER_ATTACKS),
    ),
    unit_phrase("weapon", "same weapon"),
    unit_phrase("attack", "those attack"),
)

_OVERWATCH = (
    unit_clause(
        "(hit [successfully] | score hit | [successful] hit is scored) on [[hit] roll of] {roll}"
        " [(instead of | rather than) [only] 6]",
        lambda roll: Effect(Kind.HITS_ON, str(roll)),
    ),
    unit_sequel(
        "irrespective of firing model 's ballistic skill or any modifier",
        after(Kind.OVERWATCH_HITS_ON),
    ),
)

PHRASES = (*_ON_THE_MOVE, *_RAPID_FIRE, *_SIXES, *_OVERWATCH)
