"""Conditions, and the words that join clauses."""

from rules.klaisus.effects.effect import Contact, When
from rules.klaisus.effects.reading.logic import ALWAYS
from rules.klaisus.effects.reading.meanings import (
    NOTHING,
    Mark,
    Meaning,
    phrase,
    qualifier,
    term,
)
from rules.klaisus.effects.reading.phrases.nouns import WEAPON


def _except(case: Meaning) -> Meaning | None:
    only_a_condition = Meaning(when=case.when, marks=case.marks & ~Mark.OTHERWISE) == case
    return Meaning(unless=case.when) if only_a_condition and case.when != ALWAYS else None


# A <trait> is said of the target: "is a VEHICLE", "with 10 or more models".
_TRAITS = (
    phrase(
        "trait",
        "is [enemy] {its_keywords:keywords} [<unit>]"
        " | (has | with) [either | any of] {its_keywords:keywords} keyword",
        lambda keywords: When(enemy_has=keywords),
    ),
    phrase(
        "trait",
        "is (not | neither) {any_keyword} [<unit>] | (do not has | without) {any_keyword} keyword",
        lambda any_keyword: When(enemy_lacks=any_keyword),
    ),
    phrase("trait", "can fly", When(enemy_has=(("FLY",),))),
    phrase("trait", "can not fly", When(enemy_lacks=("FLY",))),
    phrase("holding", "has | with | of | contain | containing | (consist | consisting) of"),
    phrase("trait", "<holding> {at_least:n} model", lambda n: When(enemy_least_models=n)),
    phrase("trait", "<holding> {at_most:n} model", lambda n: When(enemy_most_models=n)),
    phrase(
        "trait",
        "<holding> [between] {number:least} (and | to) {number:most} model",
        lambda least, most: When(enemy_least_models=least, enemy_most_models=most),
    ),
    phrase(
        "trait",
        "(has | with) save [characteristic] of {roll} or better",
        lambda roll: When(enemy_worst_save=roll),
    ),
    phrase("trait", "[is] (in | receiving benefit of) cover", When(cover=True)),
    phrase("trait", "[is] not in cover", When(cover=False)),
    phrase("trait", "[is] <distance>"),
    phrase(
        "distance",
        "(within | at) half [of] [its | <weapon> 's] [maximum] range [of <weapon>] [or less]",
        When(half_range=True),
    ),
    phrase(
        "distance",
        "within {inches} [of <bearer>] | at [range of] {inches} or less",
        lambda inches: When(within=inches),
    ),
    phrase(
        "distance",
        "(more than | over) {inches} (away | [away] from <bearer>)",
        lambda inches: When(beyond=inches),
    ),
    phrase(
        "distance",
        "[at] (over | more than | beyond) half [its] range [away]",
        When(half_range=False),
    ),
)

# A <fact> follows "if" or "unless". A <deed> is said of the bearer.
_FACTS = (
    phrase("fact", "<target> <trait> [and <trait>]", Mark.TARGET_AS_SUBJECT),
    phrase("fact", "<bearer> ['s unit] <deed>"),
    phrase("fact", "[you | <weapon> | <bearer> | <attack>] [is] <aiming>"),
    phrase(
        "fact", "(<weapon> | <attack>) [<made>] (target | is (made against | allocated to)) <enemy>"
    ),
    phrase(
        "fact",
        "<weapon> is (equipped | mounted) on {keywords}",
        lambda keywords: When(has=keywords),
        only=WEAPON,
    ),
    phrase("fact", "you is within half range", When(half_range=True)),
    phrase(
        "fact",
        "[<bearer> | <weapon>] [is] (firing | fire | fired in) overwatch",
        When(overwatch=True),
    ),
    phrase(
        "aiming",
        "(targeting | attacking | (firing | shooting | fired) at | [used] against) <enemy>",
    ),
    phrase("aiming", "(targeting | attacking) <enemy> with <weapon>"),
    phrase("this_turn", "[in | during] (this | that | its | same | current) turn"),
    phrase("its_move", "(in | during) [its | your] [preceding | previous | last] movement phase"),
    term(
        "contact",
        "[has] ([successfully] charged | (made | completed) [successful] charge [move]"
        " | successfully completed charge) | make charge move",
        Contact.CHARGED,
    ),
    term("contact", "(was | is | has been) charged", Contact.WAS_CHARGED),
    term("contact", "[has] (performed | made | perform) heroic intervention", Contact.INTERVENED),
    term(
        "contacts",
        "{contact} [(or | ,) [it] {contacts}]",
        lambda contact, contacts=(): (contact, *contacts),
    ),
    phrase(
        "deed",
        "{contacts} [<this_turn> | in preceding charge phase]",
        lambda contacts: When(contact=contacts),
    ),
    phrase(
        "deed",
        "((did | do | has) not (move | moved) | [has] (remained | remain) stationary)"
        " [<its_move>] [<this_turn>]",
        When(moved=False),
    ),
    phrase("deed", "[has] (moved | move) [<its_move>] [<this_turn>]", When(moved=True)),
    phrase("deed", "[has] advanced [<this_turn>]", When(advanced=True)),
    phrase("deed", "(did | has) not (advance | advanced) [<this_turn>]", When(advanced=False)),
    phrase(
        "pair",
        "<two> [pair] [of] (<weapon> | these [weapon]) | [<two>] pair of <any_name>",
        When(paired=True),
        only=WEAPON,
    ),
    phrase("two", "2 [or more] | more than 1 | pair"),
    phrase(
        "armed",
        "(armed | equipped) with (<pair> | <two> [of] <any_name> [/ <any_name>])",
        When(paired=True),
        only=WEAPON,
    ),
    phrase("deed", "is <armed> | has <pair>"),
    phrase("bearer", "model <armed>"),
    phrase("fact", "<armed>"),
    phrase(
        "fact",
        "<target> 's [armour] save [characteristic] is {roll} or better",
        lambda roll: When(enemy_worst_save=roll),
    ),
)

_QUALIFIERS = (
    phrase("whenever", "when | whenever | each time | if | while"),
    qualifier("(<whenever> | as long as) <fact> [and <fact>]"),
    qualifier("(in | on | during) [any] turn in which <fact>"),
    qualifier("(unless | except [when | if] | other than [when]) {fact:case}", _except),
    qualifier("[made] against <enemy> | [that | which] target <enemy>"),
    qualifier("(within | at) half range", When(half_range=True)),
    qualifier("(other than | except) against {enemy:case}", _except),
    qualifier("(excluding | except) {enemy:case}", _except),
    qualifier("<whenever> (resolving | making | you (make | resolve) | <bearer> make) <attack>"),
    qualifier("<whenever> <attack> [<made>] is (made | resolved)"),
    qualifier(
        "<whenever> (attacking | firing | shooting | fighting | using | you (attack | fire | use)"
        " | <bearer> (attack | fire | shoot | fight)) [with] <weapon>",
        only=WEAPON,
    ),
    qualifier("<whenever> <weapon> is (fired | used)", only=WEAPON),
    qualifier(
        "(when | whenever | each time) (<bearer> | <any_name> | model with <any_name>)"
        " (fight | attack | shoot | is (chosen | selected) to (fight | shoot))",
        only=WEAPON,
    ),
    qualifier("<whenever> you (choose | select) <weapon> to (shoot | fight) with", only=WEAPON),
    qualifier("<whenever> you (choose | select) target for <weapon>"),
    qualifier("before (selecting | choosing) target", only=WEAPON),
    qualifier("(in | during) [your | each] shooting phase", When(melee=False, overwatch=False)),
    qualifier(
        "(in | during) [each] fight phase | (in | during) (close combat | melee)", When(melee=True)
    ),
    qualifier("(in | during) overwatch", When(overwatch=True)),
    qualifier(
        "on [any] {keywords} [<unit>] | on non {any_keyword:others} [<unit>]",
        lambda keywords=(), others=(): When(enemy_has=keywords, enemy_lacks=others),
        only=WEAPON,
    ),
    qualifier(
        "unless (<bearer> is [also] (armed | equipped) with | [<bearer> is] using) <lacked>",
        only=WEAPON,
    ),
    qualifier("(if | when) within half range", When(half_range=True)),
)

_LINKS = (
    phrase("link", "and | but | [and] (in addition | additionally | furthermore)", NOTHING),
    phrase("link", "otherwise", Mark.OTHERWISE),
    phrase("link", "in which case", Mark.IN_THAT_CASE),
    qualifier("instead", Mark.INSTEAD),
)

PHRASES = (*_TRAITS, *_FACTS, *_QUALIFIERS, *_LINKS)
