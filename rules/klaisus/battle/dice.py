"""Every roll of a battle, with the re-rolls that it may get."""

from collections.abc import Callable
from typing import TypeAlias

from msgspec.structs import replace

from rules.engine.questions import BaseQuestion, Choice, Option, Roll, Shown
from rules.engine.words import gettext as _
from rules.klaisus import instructions
from rules.klaisus.amounts import D6, Amount
from rules.klaisus.attacks import Need
from rules.klaisus.battle.checks import Act
from rules.klaisus.battle.events import AmountRolled, PoolRolled, Quantity, RerollSpent, Step
from rules.klaisus.battle.state import CarryOver
from rules.klaisus.muster import Side
from rules.klaisus.rolling import OneOff, roll_amount, roll_pool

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
    """Roll, and re-roll what is not ``good``: all of it by an ability, or one die by carry-over."""
    faces = act.roll(question)
    if good(faces):
        return faces
    if ability:
        again = replace(
            question,
            key=f"{question.key}:again",
            hint=instructions.ability_reroll(),
            rule="abilities",
            to_roll=instructions.roll_again([Shown(D6, face) for face in faces]),
        )
        return act.roll(again)
    return _carry_over(act, Side(question.player), question, faces)


def _carry_over(act: Act, side: Side, roll: Roll, faces: Faces) -> Faces:
    """Offer the last battle's winner their one re-roll, on one of these dice."""
    if not holds_reroll(act, side, key_roll=True):
        return faces
    label = _("Re-roll the %(face)s")
    answers = [Option(str(face), label % {"face": face}) for face in sorted(set(faces))]
    shown = tuple(Shown(die, face) for die, face in zip(roll.dice, faces, strict=True))
    stakes = instructions.sentences(instructions.terms(roll.prompt), roll.goal)
    answer = offer_reroll(act, side, roll.key, stakes, answers, shown, roll.about)
    if answer == KEEP:
        return faces
    place = faces.index(int(answer))
    (now,) = act.roll(
        replace(
            roll,
            key=f"{roll.key}:carry-over",
            hint=instructions.won_reroll(),
            rule="campaign",
            table=shown,
            dice=(roll.dice[place],),
            to_roll=instructions.roll_again([shown[place]]),
        )
    )
    act.emit(RerollSpent(side, faces[place], now))
    return (*faces[:place], now, *faces[place + 1 :])


def holds_reroll(act: Act, side: Side, *, key_roll: bool) -> bool:
    when = act.state.players[side].reroll
    return when is CarryOver.EVERY_ROLL or (key_roll and when is CarryOver.KEY_ROLLS)


def offer_reroll(
    act: Act,
    side: Side,
    key: str,
    hint: str,
    answers: list[Option],
    shown: tuple[Shown, ...] = (),
    about: tuple[str, ...] = (),
) -> str:
    return act.choose(
        Choice(
            key=f"{key}:spend",
            player=side.value,
            prompt=_("Use the re-roll won in the last battle?"),
            hint=hint,
            about=about,
            rule="campaign",
            table=shown,
            options=(Option(KEEP, _("Save it for later")), *answers),
            likely=KEEP,
        )
    )


def one_off(act: Act, asking: BaseQuestion) -> OneOff | None:
    """The carry-over re-roll, as a pool or an amount offers it."""
    side = Side(asking.player)

    def offer(shown: tuple[Shown, ...]) -> bool:
        answers = [Option("spend", _("Re-roll one die"))]
        hint = instructions.sentences(instructions.terms(asking.prompt), asking.hint)
        if offer_reroll(act, side, asking.key, hint, answers, shown, asking.about) == KEEP:
            return False
        act.emit(RerollSpent(side))
        return True

    return offer if holds_reroll(act, side, key_roll=False) else None


def pool(act: Act, step: Step, asking: BaseQuestion, size: int, need: Need) -> int:
    """How many of ``size`` dice succeed."""
    rolled = roll_pool(act, asking, size, need, one_off(act, asking))
    if size:
        act.emit(PoolRolled(step, rolled))
    return rolled.successes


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
