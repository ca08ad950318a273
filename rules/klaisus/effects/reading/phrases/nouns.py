"""The weapon, its bearer, its attacks and their target, and the values that clauses take."""

from rules.klaisus.armies import WeaponType
from rules.klaisus.effects.effect import When
from rules.klaisus.effects.reading.context import Source
from rules.klaisus.effects.reading.meanings import Mark, phrase, qualifier, term

WEAPON = (Source.WEAPON,)
UNIT = (Source.ABILITY, Source.POWER)

_VALUES = (
    # A {roll} is the least that a D6 must show.
    term(
        "roll",
        "{or_more:face} | {number:face} or (more | higher | better)",
        lambda face: face if 2 <= face <= 6 else None,
    ),
    term("roll", "6", 6),
    term("roll", "5 (or | to | and) 6", 5),
    term("roll", "4 (to | 5 or) 6", 4),
    term("at_least", "{or_more:n} | {number:n} or more | at least {number:n}", lambda n: n),
    term("at_least", "more than {number}", lambda number: number + 1),
    term("at_most", "{number} or (fewer | less)", lambda number: number),
    term("at_most", "(fewer | less) than {number}", lambda number: number - 1),
    *(term("type", kind.replace("-", " "), kind) for kind in WeaponType if kind != "melee"),
    term(
        "types",
        "{type} [(or | and) {types} | , {types}]",
        lambda type, types=(): (type.value, *types),
    ),
    # {keywords} are an ``effect.Keywords``: "X Y or Z" is an X that is a Y or a Z.
    term(
        "any_keyword",
        "{keyword} [[unit | model] (or | and | nor | / | ,) {any_keyword:rest}]",
        lambda keyword, rest=(): (keyword, *rest),
    ),
    # What one unit is said to be. Here "X and Y" would mean both, so it is not read.
    term(
        "either_keyword",
        "{keyword} [[unit | model] (or | / | ,) {either_keyword:rest}]",
        lambda keyword, rest=(): (keyword, *rest),
    ),
    term("its_keywords", "{either_keyword}", lambda either_keyword: (either_keyword,)),
    term(
        "its_keywords",
        "{keyword} !, {its_keywords:rest}",
        lambda keyword, rest: ((keyword,), *rest),
    ),
    term("keywords", "{any_keyword}", lambda any_keyword: (any_keyword,)),
    term("keywords", "{keyword} !, {keywords}", lambda keyword, keywords: ((keyword,), *keywords)),
)

_OURS = (
    phrase("weapon", "this (weapon | relic | profile | firing mode)", Mark.ANCHORED, only=WEAPON),
    phrase("weapon", "the! weapon | that weapon | same weapon", only=WEAPON),
    phrase("weapon", "it", Mark.IT, only=WEAPON),
    phrase("weapon", "this weapon ['s] profile", Mark.ANCHORED, only=WEAPON),
    phrase(
        "weapon",
        "(this weapon 's | the!) <own_word> [<own_word>] profile",
        Mark.ANCHORED,
        only=WEAPON,
    ),
    phrase("weapon", "weapon with this ability | this <type> weapon", Mark.ANCHORED, only=WEAPON),
    phrase("weapon", "[this | each | its] <weapon_name>"),
    phrase("weapon", "[its] (melee | close combat) weapon", When(melee=True), only=UNIT),
    phrase("weapon", "[its] (ranged | shooting) weapon", When(melee=False), only=UNIT),
    phrase("weapon", "[its] {types} weapon", lambda types: When(weapon_types=types), only=UNIT),
    phrase("bearer", "this (model | unit) | [this] <bearer_name>", Mark.ANCHORED),
    phrase("bearer", "[each | all] model in this unit", Mark.ANCHORED),
    phrase("bearer", "[its | that] bearer | wielder", only=WEAPON),
    phrase("bearer", "[its] bearer | wielder", Mark.ANCHORED, only=UNIT),
    phrase("bearer", "it", Mark.IT),
    phrase(
        "bearer",
        "[firing | attacking] model [(armed | equipped) with <weapon> | carrying it]"
        " | firer | user | this weapon 's bearer | bearer of <weapon>",
        only=WEAPON,
    ),
    phrase(
        "bearer",
        "model (firing | using) <weapon> | model firing <any_name> | firing unit",
        only=WEAPON,
    ),
    # <attack> and <made> may hold a condition: "melee attacks made by this model".
    phrase("attack", "[all | any | each | its] attack"),
    phrase("attack", "this attack", only=WEAPON),
    phrase("attack", "that [individual] (attack | hit | wound | shot)"),
    phrase("attack", "[all | any | its] (melee | close combat) attack", When(melee=True)),
    phrase("attack", "[all | any | its] (ranged | shooting) attack", When(melee=False)),
    phrase("attack", "[all | any | its] overwatch (attack | shot)", When(overwatch=True)),
    phrase("attack", "<weapon> 's (attack | shot)"),
    phrase(
        "made",
        "[[that] is] [made | caused | inflicted] (with | for | by | from | using) <weapon>"
        " [<made>]",
    ),
    phrase("made", "[[that] is] [made] (for | by) <bearer> [<made>]"),
    phrase("made", "[[that] is] [made] (for | with | by) <attack> [<made>]"),
    phrase("made", "made [when using <weapon>]"),
    qualifier("<made> | <attack> | <weapon> | <bearer>"),
    qualifier("[you] (can | must | will) | also | always | automatically | immediately | then"),
)

_THEIRS = (
    phrase("unit", "[enemy] (unit | model | target [unit | model]) | enemy"),
    phrase("target", "[its | this | that | your] target [unit | model] | (that | enemy) unit"),
    phrase("target", "target of (<attack> [<made>] | <weapon>)"),
    # An <enemy> is a target with something said about it, or nothing.
    phrase("enemy", "[any | all | its] <unit> [[that | which | who] <trait>]"),
    phrase(
        "enemy",
        "[any | all] [enemy] {keywords} [<unit>] [[that | which] <trait>]",
        lambda keywords: When(enemy_has=keywords),
    ),
    phrase(
        "enemy",
        "(non | [any | all] (<unit> | anything) (other than | except | excluding)) {any_keyword}"
        " [<unit>]",
        lambda any_keyword: When(enemy_lacks=any_keyword),
    ),
    phrase(
        "enemy",
        "[any | all] <unit> that is non {any_keyword}",
        lambda any_keyword: When(enemy_lacks=any_keyword),
    ),
    phrase("enemy", "[all | any] other <unit>", Mark.OTHERWISE),
)

PHRASES = (*_VALUES, *_OURS, *_THEIRS)
