"""Which faces of a hit die or a wound die set effects off, and what each face then does."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rules.klaisus.amounts import Amount
from rules.klaisus.attacks import Need
from rules.klaisus.effects.effect import Named, Step, Trigger
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.selection import Selection, added
from rules.klaisus.volleys import OnHit


def bands(
    effects: Sequence[Named], step: Step, modifier: int, succeeds_on: int
) -> Iterator[tuple[range, list[Named]]]:
    """Runs of faces that set off the same effects. Only a low trigger follows a failure."""
    waiting = [(named, on) for named in effects if (on := named.effect.on) and on.step is step]
    if not waiting:
        return

    def outcome(face: int) -> tuple[bool, list[Named]]:
        succeeds = face >= succeeds_on
        return succeeds, [
            named
            for named, on in waiting
            if _shows(on, face, modifier) and (succeeds or on.or_less)
        ]

    for (_succeeds, fired), run in groupby(range(1, 7), outcome):
        if fired:
            faces = list(run)
            yield range(faces[0], faces[-1] + 1), fired


def on_hit(
    effects: Sequence[Named], hit: Need, modifier: int, acted: list[Named]
) -> Iterator[OnHit]:
    for faces, fired in bands(effects, Step.HIT, modifier, hit.face):
        acted += fired
        these = Selection(fired)
        yield OnHit(
            faces=faces,
            causes=names(fired),
            extra_hits=these.amount(Kind.EXTRA_HITS),
            further_attacks=these.total(Kind.FURTHER_ATTACKS),
            auto_wound=these.has(Kind.AUTO_WOUND) and not these.has(Kind.MORTAL_WOUNDS_INSTEAD),
            mortal_wounds=mortal_wounds(these),
            ends=these.has(Kind.MORTAL_WOUNDS_INSTEAD),
            bearer_slain=these.has(Kind.BEARER_SLAIN),
            bearer_wounds=these.amount(Kind.BEARER_WOUNDED),
            bearer_wounds_once=these.amount(Kind.BEARER_WOUNDED_ONCE),
        )


def mortal_wounds(fired: Selection) -> Amount:
    raised = {named.name for named in fired.every(Kind.GREATER_MORTAL_WOUNDS)}
    usual = Selection(one for one in fired.every(Kind.MORTAL_WOUNDS) if one.name not in raised)
    return added(
        usual.amount(Kind.MORTAL_WOUNDS),
        fired.amount(Kind.GREATER_MORTAL_WOUNDS),
        fired.amount(Kind.MORTAL_WOUNDS_INSTEAD),
    )


def names(effects: Sequence[Named]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(named.name for named in effects if named.name))


def _shows(trigger: Trigger, face: int, modifier: int) -> bool:
    roll = face if trigger.unmodified else max(1, face + modifier)
    return roll <= trigger.face if trigger.or_less else roll >= trigger.face
