"""Clauses that change a model's characteristics, or add to the rolls that a unit makes."""

from rules.klaisus.effects.effect import Effect, When
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.reading.meanings import Effects, phrase, term
from rules.klaisus.effects.reading.phrases.nouns import UNIT
from rules.klaisus.effects.reading.phrases.subjects import unit_clause, unit_phrase

Kinds = tuple[Kind, ...]
_CHARACTERISTICS = {
    "attack": Kind.ATTACKS_MODIFIER,
    "strength": Kind.MODEL_STRENGTH_MODIFIER,
    "toughness": Kind.TOUGHNESS_MODIFIER,
    "leadership": Kind.LEADERSHIP_MODIFIER,
    "move | movement": Kind.MOVE_MODIFIER,
}
_TESTS = {
    "advance": Kind.ADVANCE_MODIFIER,
    "charge": Kind.CHARGE_MODIFIER,
    "[to] hit": Kind.HIT_MODIFIER,
    "[to] wound": Kind.WOUND_MODIFIER,
    "psychic": Kind.CAST_MODIFIER,
    "deny witch": Kind.DENY_MODIFIER,
    "morale": Kind.MORALE_MODIFIER,
}


def _changed(kinds: Kinds, change: int) -> Effects:
    return tuple(Effect(kind, str(change)) for kind in kinds)


def _further(kinds: Kinds, change: int) -> Effects | None:
    distances = {Kind.MOVE_MODIFIER, Kind.ADVANCE_MODIFIER, Kind.CHARGE_MODIFIER}
    return _changed(kinds, change) if distances.issuperset(kinds) else None


def _listed(one: Kind, rest: Kinds = ()) -> Kinds:
    return (one, *rest)


_NAMES = (
    *(term("feature", words, kind) for words, kind in _CHARACTERISTICS.items()),
    *(term("test", words, kind) for words, kind in _TESTS.items()),
    term(
        "features",
        "{feature:one} [characteristic] [(and | ,) [its] {features:rest}]",
        _listed,
        only=UNIT,
    ),
    phrase("throw", "roll | test [roll]"),
    term(
        "tests",
        "{test:one} (<throw> | [<throw>] (and | or | ,) ({tests:rest} | {features:rest}))",
        _listed,
        only=UNIT,
    ),
    term("inching", "add {inches} to", lambda inches: inches),
    term("inching", "subtract {inches} from", lambda inches: -inches),
    term("raising", "increase | improve", 1),
    term("raising", "reduce | decrease", -1),
    unit_phrase("own", "its | <bearer> 's | <bearer>"),
    unit_phrase("of_whom", "of <bearer>"),
    unit_phrase(
        "made",
        "(you (make | take) | [that is] taken) (for | with | by) (<bearer> | <attack>) [<made>]"
        " | you make for <bearer> 's <weapon> | <bearer> (make | take)",
    ),
    unit_phrase(
        "weapon",
        "<bearer> 's <weapon>"
        " | [all] <weapon_list> (<bearer> | the! unit) is (armed | equipped) with",
    ),
    unit_phrase("weapon", "all <weapon_list> | <weapon_list> (of | used by | carried by) <bearer>"),
    unit_phrase("weapon_list", "melee weapon", When(melee=True)),
    unit_phrase("weapon_list", "ranged weapon", When(melee=False)),
    unit_phrase("weapon_list", "{types} weapon", lambda types: When(weapon_types=types)),
    unit_phrase("weapon", "[that | its | all [of] its] weapon"),
    unit_phrase("attack", "<bearer> 's [all] attack"),
    unit_phrase("attack", "<bearer> 's (melee | close combat) attack", When(melee=True)),
    unit_phrase("attack", "<bearer> 's (ranged | shooting) attack", When(melee=False)),
)

_WHAT = "([<own>] {features:kinds} | {features:kinds} <of_whom>)"
_ROLLS = "[result of] [all | any] [its | <bearer> 's] {tests:kinds} [<of_whom>]"

_CLAUSES = (
    unit_clause(f"{{adding:change}} ({_WHAT} | {_ROLLS})", _changed),
    unit_clause(f"{{inching:change}} ({_WHAT} | {_ROLLS})", _further),
    unit_clause(
        f"{{raising}} {_WHAT} by {{number}}",
        lambda raising, kinds, number: _changed(kinds, raising * number),
    ),
    unit_clause(
        f"{{raising}} {_WHAT} by {{inches}}",
        lambda raising, kinds, inches: _further(kinds, raising * inches),
    ),
    unit_clause(f"{_WHAT} is (increased | improved) by {{number:change}}", _changed),
    unit_clause("(has | get | gain) {signed:change} [to] [its] {features:kinds}", _changed),
    unit_clause(
        "has {number} attack (instead of | rather than) {number:usual}",
        lambda number, usual: Effect(Kind.ATTACKS_MODIFIER, str(number - usual)),
    ),
    unit_clause(
        "make {additional} attack in fight phase (for | with) <bearer>",
        lambda additional: Effect(Kind.ATTACKS_MODIFIER, additional),
    ),
)

PHRASES = (*_NAMES, *_CLAUSES)
