"""Every roll of a battle, with the re-rolls that it may get."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from rules.engine.questions import BaseQuestion, Choice, Option, Roll, Shown
from rules.engine.words import gettext as _
from rules.klaisus import instructions
from rules.klaisus.amounts import D6, Amount
from rules.klaisus.attacks import Need
from rules.klaisus.battle.checks import Act
from rules.klaisus.battle.events import AmountRolled, PoolRolled, Quantity, RerollSpent, Step
from rules.klaisus.battle.events.powers import Core, CoreStratagemUsed
from rules.klaisus.battle.state import CarryOver
from rules.klaisus.muster import Side
from rules.klaisus.rolling import OneOff, Rolled, roll_amount, roll_each, roll_pool
from rules.klaisus.volleys import Throw

Faces: TypeAlias = tuple[int, ...]
KEEP = "keep"


def d6(
    side: Side, key: str, prompt: str, rule: str, count: int = 1, *, goal: str, hint: str = ""
) -> Roll:
    dice = (D6,) * count
    return Roll(
        key=key,
        player=side.value,
        prompt=prompt,
        hint=hint,
        rule=rule,
        dice=dice,
        to_roll=instructions.roll(dice),
        goal=goal,
    )


def throw(
    act: Act, question: Roll, good: Callable[[Faces], bool], *, ability: bool = False
) -> Faces:
    """Roll, and re-roll what is not ``good``: all of it by an ability, or else one die."""
    faces = act.roll(question)
    if good(faces):
        return faces
    if ability:
        return act.roll(_again(question, faces))
    return _reroll_one(act, question, faces)


def throw_either(act: Act, question: Roll, good: Callable[[Faces], bool]) -> Faces:
    """Roll two dice, and re-roll the lower one or both, whichever is likelier to be ``good``."""
    faces = act.roll(question)
    if good(faces):
        return faces
    high = max(faces)
    with_one = len(D6.faces) * sum(good((high, face)) for face in D6.faces)
    with_both = sum(map(good, product(D6.faces, repeat=2)))
    kept, failed = ((high,), (min(faces),)) if with_one >= with_both else ((), faces)
    return (*kept, *act.roll(_again(question, failed)))


def _again(question: Roll, failed: Faces) -> Roll:
    return replace(
        question,
        key=f"{question.key}:again",
        hint=instructions.ability_reroll(),
        rule="abilities",
        dice=question.dice[: len(failed)],
        to_roll=instructions.roll_again([Shown(D6, face) for face in failed]),
    )


def _reroll_one(act: Act, roll: Roll, faces: Faces) -> Faces:
    label = _("Re-roll the %(face)s")
    answers = [Option(str(face), label % {"face": face}) for face in sorted(set(faces))]
    shown = tuple(Shown(die, face) for die, face in zip(roll.dice, faces, strict=True))
    stakes = instructions.sentences(instructions.terms(roll.prompt), roll.goal)
    taken = _take_reroll(act, roll, stakes, answers, shown, key_roll=True)
    if taken is None:
        return faces
    place = faces.index(int(taken.answer))
    (now,) = act.roll(
        replace(
            roll,
            key=f"{roll.key}:bought" if taken.bought else f"{roll.key}:carry-over",
            hint=instructions.one_off_reroll(),
            rule="stratagems" if taken.bought else "campaign",
            table=shown,
            dice=(roll.dice[place],),
            to_roll=instructions.roll_again([shown[place]]),
        )
    )
    _pay(act, Side(roll.player), taken, faces[place], now)
    return (*faces[:place], now, *faces[place + 1 :])


class _Taken(NamedTuple):
    answer: str
    bought: bool


def _take_reroll(
    act: Act,
    asking: BaseQuestion,
    hint: str,
    answers: list[Option],
    shown: tuple[Shown, ...],
    *,
    key_roll: bool,
) -> _Taken | None:
    """The re-roll won in the last battle, or else one for a command point."""
    side, key, about = Side(asking.player), asking.key, asking.about
    if holds_reroll(act, side, key_roll=key_roll):
        answer = offer_reroll(act, side, key, hint, answers, shown, about)
        if answer != KEEP:
            return _Taken(answer, bought=False)
    player = act.state.players[side]
    if player.command_points < Core.REROLL.cost:
        return None
    if not (_covers(player.command_reroll, key_roll) or act.is_interrupted(side.value)):
        return None
    answer = offer_reroll(act, side, key, hint, answers, shown, about, bought=True)
    return None if answer == KEEP else _Taken(answer, bought=True)


def _pay(
    act: Act, side: Side, taken: _Taken, was: int | None = None, now: int | None = None
) -> None:
    if taken.bought:
        left = act.state.players[side].command_points - Core.REROLL.cost
        act.emit(CoreStratagemUsed(side, Core.REROLL, left, was=was, now=now))
    else:
        act.emit(RerollSpent(side, was, now))


def _covers(when: CarryOver, key_roll: bool) -> bool:
    return when is CarryOver.EVERY_ROLL or (key_roll and when is CarryOver.KEY_ROLLS)


def holds_reroll(act: Act, side: Side, *, key_roll: bool) -> bool:
    return _covers(act.state.players[side].reroll, key_roll)


def offer_reroll(
    act: Act,
    side: Side,
    key: str,
    hint: str,
    answers: list[Option],
    shown: tuple[Shown, ...] = (),
    about: tuple[str, ...] = (),
    *,
    bought: bool = False,
) -> str:
    won, sold = _("Use the re-roll won in the last battle?"), _("Spend 1 CP to re-roll a die?")
    return act.choose(
        Choice(
            key=f"{key}:buy" if bought else f"{key}:spend",
            player=side.value,
            prompt=sold if bought else won,
            hint=hint,
            about=about,
            rule="stratagems" if bought else "campaign",
            table=shown,
            options=(Option(KEEP, _("Save it for later")), *answers),
            likely=KEEP,
        )
    )


def one_off(act: Act, asking: BaseQuestion) -> OneOff:
    """The re-roll of one die, as a pool or an amount offers it."""

    def offer(shown: tuple[Shown, ...], stands: str) -> bool:
        answers = [Option("spend", _("Re-roll one die"))]
        hint = instructions.sentences(instructions.terms(asking.prompt), stands)
        if taken := _take_reroll(act, asking, hint, answers, shown, key_roll=False):
            _pay(act, Side(asking.player), taken)
        return taken is not None

    return offer


def pool(act: Act, step: Step, asking: BaseQuestion, size: int, need: Need) -> Rolled:
    rolled = roll_pool(act, asking, size, need, one_off(act, asking))
    if size:
        act.emit(PoolRolled(step, rolled))
    return rolled


def each(
    act: Act, quantity: Quantity, asking: BaseQuestion, throw: Throw, times: int
) -> tuple[int, ...]:
    """``times`` results that are not added up."""
    results = roll_each(act, asking, throw, times, one_off(act, asking))
    if throw.dice:
        act.emit(AmountRolled(quantity, sum(results), results, apart=True))
    return results


def total(
    act: Act, quantity: Quantity, asking: BaseQuestion, amount: Amount, times: int = 1
) -> int:
    if not amount.dice:
        return amount.plus * times
    summed = roll_amount(act, asking, amount, times, one_off(act, asking))
    act.emit(AmountRolled(quantity, summed.total, summed.faces))
    return summed.total


def ask(side: Side, key: str, prompt: str, hint: str, about: tuple[str, ...]) -> BaseQuestion:
    """One step of an attack."""
    return BaseQuestion(
        key=key, player=side.value, prompt=prompt, hint=hint, rule="attack", about=about
    )
