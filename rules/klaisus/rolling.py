"""Rolling pools and amounts through an ``Action``, whether the answer is faces or a figure."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from msgspec import Struct, structs

from rules.engine.action import Action
from rules.engine.dice import Die
from rules.engine.questions import BaseQuestion, Count, Number, Roll, Shown, Total
from rules.engine.words import gettext as _
from rules.engine.words import ngettext
from rules.klaisus.amounts import D6, Amount
from rules.klaisus.attacks import Need

MOST_FACES_TYPED = 2
"""More dice than this are added up at the table, and their total is typed."""

OneOff: TypeAlias = Callable[[tuple[Shown, ...]], bool]
"""Offers a one-off re-roll of one die, and spends it if it answers True.

It is called only when a re-roll could help, with that die, or with none if the pool was counted.
"""


class Rolled(Struct, frozen=True, omit_defaults=True):
    """A pool after its re-rolls. Events may store it."""

    size: int
    need: int
    successes: int
    faces: tuple[int, ...] = ()
    """As they finally lie. Empty if any were counted at the table, or none had to be rolled."""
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
    hint = " ".join(filter(None, (asking.hint, _reroll_hint(need))))
    first = act.count(
        Count(
            **_fields(asking, hint=hint),
            dice=(D6,) * size,
            need=need.face,
            reroll_up_to=need.reroll_up_to,
        )
    )
    kept = tuple(face for face in first.faces if face > need.reroll_up_to)
    rerolled = tuple(face for face in first.faces if face <= need.reroll_up_to)
    rolled = Rolled(size, need.face, first.figure, kept, rerolled)
    if rerolled:
        rolled = _roll_again(act, asking, "reroll", len(rerolled), rolled)

    # No die is re-rolled twice: only a failure that the pool's own re-roll left alone qualifies.
    failed = [face for face in kept if face < need.face]
    may_have_failed = not first.faces and rolled.failures and need.reroll_up_to < need.face - 1
    if one_off and (failed or may_have_failed):
        worst = tuple(sorted(failed)[:1])
        if one_off(tuple(Shown(D6, face) for face in worst)):
            if rolled.faces:
                faces = list(rolled.faces)
                faces.remove(worst[0])
                rolled = structs.replace(rolled, faces=tuple(faces), rerolled=rerolled + worst)
            rolled = _roll_again(act, asking, "one-off", 1, rolled)
    return rolled


def roll_amount(
    act: Action[Any, Any],
    asking: BaseQuestion,
    amount: Amount,
    times: int = 1,
    one_off: OneOff | None = None,
) -> Summed:
    """The sum of ``times`` rolls of an amount: the shots of five D6 weapons, say."""
    dice, plus = amount.dice * times, amount.plus * times
    if len(dice) <= MOST_FACES_TYPED:
        faces = act.roll(Roll(**_fields(asking), dice=dice))
    else:
        question = Total(**_fields(asking), dice=dice)
        tally = act.total(question)
        faces = tally.faces
        if not faces:
            if one_off and tally.figure < question.highest and one_off(()):
                return Summed(_retotal(act, question, tally.figure) + plus)
            return Summed(tally.figure + plus)
    faces = _reroll_lowest(act, asking, dice, faces, one_off)
    return Summed(sum(faces) + plus, faces)


def roll_each(
    act: Action[Any, Any],
    asking: BaseQuestion,
    amount: Amount,
    times: int,
    one_off: OneOff | None = None,
) -> tuple[int, ...]:
    """``times`` separate rolls in one question: for Damage, whose excess a total would hide."""
    dice, each = amount.dice * times, len(amount.dice)
    faces = _reroll_lowest(act, asking, dice, act.roll(Roll(**_fields(asking), dice=dice)), one_off)
    return tuple(sum(faces[n * each : (n + 1) * each]) + amount.plus for n in range(times))


def _roll_again(
    act: Action[Any, Any], asking: BaseQuestion, step: str, size: int, rolled: Rolled
) -> Rolled:
    """Roll ``size`` failed dice, which ``rolled.faces`` no longer holds."""
    prompt = ngettext(
        "Re-roll %(count)d die, needing %(need)d+.",
        "Re-roll %(count)d dice, needing %(need)d+.",
        size,
    ) % {"count": size, "need": rolled.need}
    fields = _fields(asking, key=f"{asking.key}:{step}", prompt=prompt, hint=asking.prompt)
    again = act.count(Count(**fields, dice=(D6,) * size, need=rolled.need))
    faces = rolled.faces + again.faces
    return structs.replace(
        rolled,
        successes=rolled.successes + again.figure,
        faces=faces if len(faces) == rolled.size else (),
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
    if faces[at] == max(dice[at].faces) or not one_off((Shown(dice[at], faces[at]),)):
        return faces
    fields = _fields(asking, key=f"{asking.key}:one-off", prompt=_("Roll that die again."))
    return faces[:at] + act.roll(Roll(**fields, dice=(dice[at],))) + faces[at + 1 :]


def _retotal(act: Action[Any, Any], question: Total, total: int) -> int:
    """Only the table knows what the re-rolled die showed, so the new total is asked for."""
    swing = max(question.dice[0].faces) - 1
    prompt = _("Re-roll one of those dice. What do they all add up to now?")
    return act.number(
        Number(
            **_fields(question, key=f"{question.key}:one-off", prompt=prompt),
            lowest=max(question.lowest, total - swing),
            highest=min(question.highest, total + swing),
            likely=total,
        )
    )


def _reroll_hint(need: Need) -> str:
    if not need.reroll_up_to:
        return ""
    if need.reroll_up_to == 1:
        return _("Re-roll the 1s before you count.")
    return _("Re-roll the dice that show %(face)d or less before you count.") % {
        "face": need.reroll_up_to
    }


def _fields(asking: BaseQuestion, **changes: str) -> dict[str, Any]:
    return {name: getattr(asking, name) for name in BaseQuestion.__struct_fields__} | changes
