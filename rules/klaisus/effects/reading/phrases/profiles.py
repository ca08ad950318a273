"""Clauses that set or change a weapon's shots, Strength, AP or Damage."""

from rules.klaisus.effects.effect import Effect, When
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.reading.meanings import Effects, clause, phrase, term
from rules.klaisus.effects.reading.phrases.nouns import WEAPON

_MODIFIERS = {
    Kind.STRENGTH: Kind.STRENGTH_MODIFIER,
    Kind.AP: Kind.AP_MODIFIER,
    Kind.DAMAGE: Kind.DAMAGE_MODIFIER,
}


def _set(stat: Kind, figure: tuple[Kind, str]) -> Effect | None:
    fits, value = figure
    return Effect(stat, value) if fits is stat else None


def _improved(stats: tuple[Kind, ...], number: int) -> Effects | None:
    if not _MODIFIERS.keys() >= set(stats):
        return None
    return tuple(Effect(_MODIFIERS[s], str(-number if s is Kind.AP else number)) for s in stats)


def _added(stats: tuple[Kind, ...], adding: int) -> Effects | None:
    """Adding to an AP may mean either direction."""
    return None if Kind.AP in stats else _improved(stats, adding)


_NAMES = (
    term("stat_word", "ap | armour penetration", Kind.AP),
    term("stat_word", "damage", Kind.DAMAGE),
    term("stat_word", "strength", Kind.STRENGTH),
    term("stat_word", "type", Kind.SHOTS, only=WEAPON),
    term("stat", "{stat_word} [characteristic | value]", lambda stat_word: stat_word),
    term("stats", "{stat} [(and | ,) {stats}]", lambda stat, stats=(): (stat, *stats)),
    # A {figure} is a value, with a characteristic that it could be of.
    term("figure", "{minus_amount}", lambda minus_amount: (Kind.AP, minus_amount)),
    term("figure", "0", (Kind.AP, "0")),
    term("figure", "{amount}", lambda amount: (Kind.DAMAGE, amount)),
    term("figure", "{amount:text} | {times:text}", lambda text: (Kind.STRENGTH, text)),
    term("figure", "{plus}", lambda plus: (Kind.STRENGTH, f"+{plus}")),
    term("figure", "user", (Kind.STRENGTH, "User")),
    term("figure", "<own_type> {amount}", lambda amount: (Kind.SHOTS, amount)),
    phrase("formerly", "(instead of | rather than) ([<stat>] [of] <figure> | its normal <stat>)"),
    phrase("whose", "(<weapon> | <attack>) 's | this weapon"),
    phrase("of_it", "of (<weapon> | <attack>) [<made>] | (caused | inflicted) [by <attack>]"),
)


# Characteristics that are said to be a weapon's or an attack's.
_ITS_STAT = "(<whose> {stat} | {stat} <of_it> | [its] {stat})"
_ITS_STATS = "(<whose> {stats} | {stats} <of_it>)"

_CLAUSES = (
    phrase("setting", "{stat} [of] {figure} [<formerly>]", _set),
    phrase("setting", "{amount} damage [<formerly>]", lambda amount: Effect(Kind.DAMAGE, amount)),
    phrase("settings", "<setting> [(and | ,) <settings>]"),
    clause("(has | is [instead] (resolved | made | treated) (with | at | as having)) <settings>"),
    clause(
        "(inflict | cause | deal | do) {amount} damage [<formerly>]",
        lambda amount: Effect(Kind.DAMAGE, amount),
    ),
    clause(
        f"(increase | change | improve) {_ITS_STAT} [from <figure>] to {{figure}}"
        f" | {_ITS_STAT}"
        " (is | become | (change | increase | is (increased | changed | improved)) to) {figure}"
        " [<formerly>]",
        _set,
    ),
    clause(f"{{adding}} {_ITS_STATS}", _added),
    clause("{adding} {stats}", _added, only=WEAPON),
    clause(
        f"(increase | improve) {_ITS_STATS} by ({{number}} | {{plus:number}})"
        f" | {_ITS_STATS} is (increased | improved) by {{number}}",
        _improved,
    ),
    clause("(increase | improve) [its] {stats} by {number}", _improved, only=WEAPON),
    clause(
        "(inflict | cause | deal) {additional} damage",
        lambda additional: Effect(Kind.DAMAGE_MODIFIER, additional),
    ),
    # A Heavy weapon that keeps its -1 only after an Advance behaves as an Assault weapon.
    clause(
        "change (<whose> | its) type from heavy to assault",
        (Kind.SHOOTS_AFTER_ADVANCE, Effect(Kind.NO_MOVE_PENALTY, when=When(advanced=False))),
        only=WEAPON,
    ),
)

PHRASES = (*_NAMES, *_CLAUSES)
