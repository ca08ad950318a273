"""The rolls that set an effect off: "on an unmodified hit roll of 6"."""

from msgspec.structs import replace

from rules.klaisus.effects.effect import Step, Trigger
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.reading.logic import UnclearError
from rules.klaisus.effects.reading.meanings import Effects, Meaning, phrase, qualifier, term


def _trigger(step: Step, faces: tuple[int, bool], natural: bool = False) -> Trigger:
    face, or_less = faces
    return Trigger(step=step, face=face, or_less=or_less, unmodified=natural)


def _however_many(effects: Effects) -> Effects:
    """The effects happen once, however many dice show the face. Only harm to the bearer can."""
    once = tuple(
        replace(effect, kind=Kind.BEARER_WOUNDED_ONCE)
        if effect.kind is Kind.BEARER_WOUNDED
        else effect
        for effect in effects
    )
    if any(effect.kind not in (Kind.BEARER_SLAIN, Kind.BEARER_WOUNDED_ONCE) for effect in once):
        raise UnclearError
    return once


_ONCE = Meaning(revisions=(_however_many,))

PHRASES = (
    term("natural", "unmodified | natural", True),
    term("faces", "{roll}", lambda roll: (roll, False)),
    term("faces", "{or_more}", lambda or_more: (or_more, False) if or_more > 6 else None),
    term("faces", "1 [or (less | lower)]", (1, True)),
    term("faces", "1 (or | to) 2", (2, True)),
    phrase(
        "die",
        "[{natural}] ({step} roll [<made>] of [{natural}] {faces} | [roll of] {faces} to {step})",
        _trigger,
    ),
    phrase("die", "successful {step} [roll]", lambda step: Trigger(step=step, face=1)),
    phrase("you_roll", "you (make | roll | score) | <bearer> (make | roll)"),
    qualifier("[on | for | with] [each | any | all] <die>"),
    phrase("fact", "<you_roll> <die> | <die> [<made>] is (made | rolled | scored)"),
    phrase("fact", "<you_roll> (any | 1 or more) <die>", _ONCE),
    phrase("fact", "(any | 1 or more) <die> [<made>] is (made | rolled)", _ONCE),
    phrase(
        "fact",
        "[{natural}] {step} roll [<made>] (is | result in) [{natural}] {faces}",
        _trigger,
    ),
    phrase(
        "fact",
        "hit is scored | <attack> [<made>] ([successfully] hit [<target>] | score hit)",
        Trigger(step=Step.HIT, face=1),
    ),
    phrase(
        "fact", "<attack> [<made>] successfully wound [<target>]", Trigger(step=Step.WOUND, face=1)
    ),
    phrase(
        "fact",
        "you successfully {step} <enemy> [with <weapon>]",
        lambda step: Trigger(step=step, face=1),
    ),
    qualifier(
        "[each | any] hit that roll {faces} (for its wound roll | to wound)",
        lambda faces: _trigger(Step.WOUND, faces),
    ),
)
