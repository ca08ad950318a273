"""Rolling pools and amounts through an ``Action``, whether the answer is faces or a figure."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

from msgspec import Struct, structs

from rules.engine.action import Action
from rules.engine.dice import Die
from rules.engine.questions import BaseQuestion, Count, Number, Roll, Shown, Total
from rules.engine.words import gettext as _
from rules.klaisus import instructions
from rules.klaisus.amounts import D6, Amount
from rules.klaisus.attacks import Need
from rules.klaisus.instructions import sentences
from rules.klaisus.volleys import Throw

MOST_FACES_TYPED = 2
"""More dice than this are added up at the table, and their total is typed."""

OneOff: TypeAlias = Callable[[tuple[Shown, ...], str], bool]
"""Offers a one-off re-roll of one die, and spends it if it answers True.

It is called only when a re-roll could help, with that die, or with none if the pool was counted,
and with how the whole roll stands, in words.
"""


class Rolled(Struct, frozen=True, omit_defaults=True):
    """A pool after its re-rolls. Events may store it."""

    size: int
    need: int
    successes: int
    faces: tuple[int, ...] = ()
    """As they lie, each re-roll in its die's place.

    Empty if any were counted at the table, or none had to be rolled.
    """
    rerolled: tuple[int, ...] = ()
    """What the re-rolled dice showed at first."""

    @property
    def failures(self) -> int:
        return self.size - self.successes

    @property
    def shown(self) -> tuple[Shown, ...]:
        return tuple(Shown(D6, face) for face in sorted(self.faces, reverse=True))


class Summed(NamedTuple):
    total: int
    faces: tuple[int, ...] = ()


def roll_pool(
    act: Action[Any, Any],
    asking: BaseQuestion,
    size: int,
    need: Need,
    one_off: OneOff | None = None,
) -> Rolled:
    """Roll ``size`` D6. Someone who counts is asked once, for the successes after re-rolls."""
    if not size or need.automatic or need.impossible:
        return Rolled(size, need.face, size if need.automatic else 0)
    hint = sentences(asking.hint, instructions.ability_reroll() if need.reroll_up_to else "")
    first = act.count(
        Count(
            **_fields(asking, hint=hint),
            dice=(D6,) * size,
            to_roll=instructions.roll((D6,) * size),
            goal=instructions.count(size, need),
            need=need.face,
            reroll_up_to=need.reroll_up_to,
        )
    )
    rolled = Rolled(size, need.face, first.figure, first.faces)
    low = {place: face for place, face in enumerate(first.faces) if face <= need.reroll_up_to}
    if low:
        rolled = _roll_again(act, asking, "reroll", instructions.ability_reroll(), low, rolled)

    # No die is re-rolled twice: only a failure that the pool's own re-roll left alone qualifies.
    failed = [
        (f, place) for place, f in enumerate(first.faces) if need.reroll_up_to < f < need.face
    ]
    may_have_failed = not first.faces and rolled.failures and need.reroll_up_to < need.face - 1
    if one_off and (failed or may_have_failed):
        worst = {place: face for face, place in sorted(failed)[:1]}
        text = _("Successes on %(need)d+: %(count)d of %(size)d.")
        stands = text % {"need": need.face, "count": rolled.successes, "size": size}
        if one_off(tuple(Shown(D6, face) for face in worst.values()), stands):
            rolled = _roll_again(
                act, asking, "one-off", instructions.one_off_reroll(), worst, rolled
            )
    return rolled


def sort_successes(
    act: Action[Any, Any], asking: BaseQuestion, rolled: Rolled, hints: Mapping[int, str]
) -> dict[int, int]:
    """The successes in each band of faces, by its lowest face, which ``hints`` explains.

    Of a pool that was counted, each band above the lowest needs another count.
    """
    found, left, top = {}, rolled.successes, 6
    for face in sorted((face for face in hints if rolled.need < face <= 6), reverse=True):
        if rolled.faces:
            found[face] = sum(face <= shown <= top for shown in rolled.faces)
        else:
            prompt = instructions.second_count(left, face, top)
            fields = _fields(asking, key=f"{asking.key}:{face}", prompt=prompt, hint=hints[face])
            likely = round(left * (top - face + 1) / (top - rolled.need + 1))
            found[face] = act.number(Number(**fields, lowest=0, highest=left, likely=likely))
        left, top = left - found[face], face - 1
    return {rolled.need: left, **dict(reversed(found.items()))}


def roll_amount(
    act: Action[Any, Any],
    asking: BaseQuestion,
    amount: Amount,
    times: int = 1,
    one_off: OneOff | None = None,
) -> Summed:
    """The sum of ``times`` rolls of an amount: the shots of five D6 weapons, say."""
    dice, plus = amount.dice * times, amount.plus * times
    asking = structs.replace(asking, hint=sentences(asking.hint, instructions.added(plus)))
    if len(dice) <= MOST_FACES_TYPED or len(set(dice)) > 1:
        faces = _faces(act, asking, dice)
    else:
        to_roll, goal = instructions.roll(dice), _("What do they add up to?")
        question = Total(**_fields(asking), dice=dice, to_roll=to_roll, goal=goal)
        tally = act.total(question)
        faces = tally.faces
        if not faces:
            if (
                one_off
                and tally.figure < question.highest
                and one_off((), _showing([tally.figure]))
            ):
                return Summed(_retotal(act, question, tally.figure) + plus)
            return Summed(tally.figure + plus)
    faces = _reroll_lowest(act, asking, dice, faces, one_off)
    return Summed(sum(faces) + plus, faces)


def roll_each(
    act: Action[Any, Any],
    asking: BaseQuestion,
    throw: Throw,
    times: int,
    one_off: OneOff | None = None,
) -> tuple[int, ...]:
    """``times`` separate rolls in one question: for Damage, whose excess a total would hide."""
    dice, each = throw.dice * times, len(throw.dice)
    hint = sentences(asking.hint, instructions.added(throw.amount.plus))
    asking = structs.replace(asking, hint=hint)
    faces = _reroll_lowest(act, asking, dice, _faces(act, asking, dice), one_off)
    return tuple(throw.result(faces[n * each : (n + 1) * each]) for n in range(times))


def roll_failures(act: Action[Any, Any], asking: BaseQuestion, size: int, need: Need) -> Rolled:
    """A pool that cannot succeed, and whose faces matter all the same."""
    first = _faces(act, asking, (D6,) * size)
    low = tuple(face for face in first if face <= need.reroll_up_to)
    again = structs.replace(asking, key=f"{asking.key}:reroll", hint=instructions.ability_reroll())
    now = iter(_faces(act, again, (D6,) * len(low)))
    faces = tuple(next(now) if face <= need.reroll_up_to else face for face in first)
    return Rolled(size, need.face, 0, faces, low)


def _faces(act: Action[Any, Any], asking: BaseQuestion, dice: tuple[Die, ...]) -> tuple[int, ...]:
    to_roll, goal = instructions.roll(dice), instructions.read_faces(len(dice))
    return act.roll(Roll(**_fields(asking), dice=dice, to_roll=to_roll, goal=goal))


def _roll_again(
    act: Action[Any, Any],
    asking: BaseQuestion,
    step: str,
    why: str,
    failed: Mapping[int, int],
    rolled: Rolled,
) -> Rolled:
    """Roll the ``failed`` dice, whose faces are given by their place in the pool.

    Of a pool that was counted no face is known, and any one failure is rolled.
    """
    shown, size = [Shown(D6, face) for face in sorted(failed.values())], len(failed) or 1
    again = act.count(
        Count(
            **_fields(asking, key=f"{asking.key}:{step}", hint=why),
            dice=(D6,) * size,
            to_roll=instructions.roll_again(shown) if shown else _("Re-roll 1 die that failed."),
            goal=instructions.count(size, Need(rolled.need)),
            need=rolled.need,
        )
    )
    now = dict(zip(failed, again.faces, strict=False))
    return structs.replace(
        rolled,
        successes=rolled.successes + again.figure,
        faces=tuple(now.get(n, face) for n, face in enumerate(rolled.faces)) if now else (),
        rerolled=(*rolled.rerolled, *failed.values()),
    )


def _reroll_lowest(
    act: Action[Any, Any],
    asking: BaseQuestion,
    dice: tuple[Die, ...],
    faces: tuple[int, ...],
    one_off: OneOff | None,
) -> tuple[int, ...]:
    if not (one_off and faces):
        return faces
    at = faces.index(min(faces))
    lowest = Shown(dice[at], faces[at])
    if lowest.face == max(dice[at].faces) or not one_off((lowest,), _showing(faces)):
        return faces
    question = Roll(
        **_fields(asking, key=f"{asking.key}:one-off", hint=instructions.one_off_reroll()),
        dice=(dice[at],),
        to_roll=instructions.roll_again([lowest]),
        goal=instructions.read_faces(1),
    )
    return faces[:at] + act.roll(question) + faces[at + 1 :]


def _showing(figures: Iterable[int]) -> str:
    return _("Rolled: %(figures)s.") % {"figures": ", ".join(map(str, figures))}


def _retotal(act: Action[Any, Any], question: Total, total: int) -> int:
    """Only the table knows what the re-rolled die showed, so the new total is asked for."""
    swing = max(question.dice[0].faces) - 1
    prompt = _("Re-roll the lowest die. What do they all add up to now?")
    hint = sentences(instructions.terms(question.prompt), instructions.one_off_reroll())
    return act.number(
        Number(
            **_fields(question, key=f"{question.key}:one-off", prompt=prompt, hint=hint),
            lowest=max(question.lowest, total - swing),
            highest=min(question.highest, total + swing),
            likely=total,
        )
    )


def _fields(asking: BaseQuestion, **changes: str) -> dict[str, Any]:
    return {name: getattr(asking, name) for name in BaseQuestion.__struct_fields__} | changes
