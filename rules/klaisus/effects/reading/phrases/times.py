"""When an ability holds or is used, and how long what it gives lasts."""

from rules.klaisus.effects.effect import Contact, Until, When
from rules.klaisus.effects.kinds import Kind, Topic
from rules.klaisus.effects.reading.context import Source
from rules.klaisus.effects.reading.logic import UnclearError
from rules.klaisus.effects.reading.meanings import Effects, Meaning, phrase, term
from rules.klaisus.effects.reading.phrases.nouns import UNIT
from rules.klaisus.effects.reading.phrases.subjects import (
    picked,
    unit_clause,
    unit_phrase,
    unit_qualifier,
)
from rules.klaisus.phases import TURN, Phase

_ORDINALS = ("first", "second", "third", "fourth", "fifth")


def only_for(*wanted: Kind | Topic) -> Meaning:
    """For words that add nothing to these effects, and would change any other."""

    def check(effects: Effects) -> Effects:
        if not all(one.kind in wanted or one.kind.topic in wanted for one in effects):
            raise UnclearError
        return effects

    return Meaning(revisions=(check,))


_SUBJECT_OF: dict[str, tuple[Kind | Topic, ...]] = {
    "morale": (Topic.MORALE,),
    "psychic": (Topic.PSYCHIC,),
    "charge": (Kind.CHARGE_MODIFIER, Kind.CHARGE_REROLL, Kind.CHARGES_AFTER_ADVANCE),
    "movement": (Kind.MOVE_MODIFIER, Kind.ADVANCE_MODIFIER, Kind.ADVANCE_REROLL),
}

_MOMENTS = (
    phrase("start", "start | beginning"),
    phrase("each_of_your", "[each of | each] your"),
    phrase(
        "turn_start",
        "at <start> of <each_of_your> turn | (in | at <start> of) <each_of_your> command phase",
    ),
    *(term("phase", f"{phase.value} phase", phase) for phase in TURN),
    term("moment", "<turn_start>", Phase.MOVEMENT),
    term(
        "moment",
        "(at (<start> | end) of | in | during) <each_of_your> {phase}",
        lambda phase: phase,
    ),
    unit_clause(
        "{moment} [<giver> can] <pick> {candidate}",
        lambda moment, candidate: (picked(candidate), moment),
    ),
    *(
        unit_qualifier(f"(in | during) [each | your] {phase} phase", only_for(*kinds))
        for phase, kinds in _SUBJECT_OF.items()
    ),
    unit_qualifier(
        "at <start> of (morale | the!) phase [for duration of phase]", only_for(Topic.MORALE)
    ),
    unit_qualifier("at <start> of [your] charge phase", only_for(*_SUBJECT_OF["charge"])),
    unit_qualifier("at <start> of fight phase", only_for(Kind.FIGHTS_FIRST)),
    unit_qualifier(
        "<whenever> <bearer> (fight | is (chosen | selected) to fight)", When(melee=True)
    ),
    unit_qualifier(
        "<whenever> <bearer> (shoot | is (chosen | selected) to shoot)", When(melee=False)
    ),
    unit_qualifier("<whenever> shooting", When(melee=False)),
    unit_qualifier("<whenever> fighting", When(melee=True)),
    unit_qualifier(
        "including (when firing | in | during) overwatch", only_for(Topic.HIT, Topic.WOUND)
    ),
    unit_qualifier("<whenever> <bearer> make <attack> <made> | <whenever> <bearer> attack"),
    unit_qualifier("<whenever> <bearer> (shoot | fire) at <enemy>", When(melee=False)),
    unit_phrase("fact", "it was targeting <enemy>"),
    term("contact", "(was | is) charged by enemy [unit]", Contact.WAS_CHARGED, only=UNIT),
    unit_phrase("deed", "{contacts} in charge phase", lambda contacts: When(contact=contacts)),
    unit_qualifier("so long as <fact>"),
    unit_phrase("fact", "<bearer> (attack | target) <enemy>"),
    unit_phrase("its_move", "(in | during) its prior movement phase"),
    term("contact", "charge | [has] (made | make) successful charge", Contact.CHARGED, only=UNIT),
    term("contact", "[has] (made | make) heroic intervention", Contact.INTERVENED, only=UNIT),
    unit_qualifier("(in | on | during) turn (that | when) <fact>"),
)

_ROUNDS = (
    *(term("ordinal", word, number) for number, word in enumerate(_ORDINALS, 1)),
    unit_qualifier(
        "(in | during) {ordinal} battle round",
        lambda ordinal: When(first_round=ordinal, last_round=ordinal),
    ),
    unit_qualifier(
        "from [<start> of] {ordinal:first} battle round [onward]"
        " | from battle round {number:first} [onward]",
        lambda first: When(first_round=first),
    ),
    # The rows of a table of bonuses that are gained round by round, each with its title.
    unit_qualifier(
        "battle round ({number:first} | {or_more:first}) , <colour> ,",
        lambda first: When(first_round=first if first > 1 else None),
    ),
)

_ENDS = (
    unit_qualifier(
        "until end of [this | that] phase | for (rest | remainder | duration) of [this] phase"
        " | until that fight is resolved | this phase",
        Until.END_OF_PHASE,
    ),
    unit_qualifier(
        "until end of [this | that] turn | for (rest | remainder) of [this] turn | this turn",
        Until.END_OF_TURN,
    ),
    unit_qualifier("until end of ensuing fight phase", Until.END_OF_TURN),
    unit_qualifier(
        "until [<start> of] your next (turn | (command | movement) phase)", Until.NEXT_TURN
    ),
    phrase(
        "qualifier",
        "until [<start> of] your next psychic phase",
        Until.NEXT_PHASE,
        only=(Source.POWER,),
    ),
    unit_qualifier(
        "until end of (battle | game) | for (rest | remainder) of (battle | game)",
        Until.END_OF_BATTLE,
    ),
)

PHRASES = (*_MOMENTS, *_ROUNDS, *_ENDS)
