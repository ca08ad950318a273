"""The one gateway for writing to a battle.

Each function acts on the ``Battle`` as it was read, and brings that object up to date. If someone
else has written since, it raises ``StaleError`` and nothing is stored.
"""

from collections.abc import Collection, Mapping, Sequence
from random import SystemRandom
from typing import Any, TypeAlias

from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.battles import history
from campaigns.battles.games import game_of
from campaigns.battles.models import MAX_TITLE_LENGTH, Battle, Entry, Seat, Step
from campaigns.battles.records import STATUS_AFTER, Automatic, Breach, encode
from rosters.models import Group, Player
from rosters.versions import RefusedError
from rules.engine.game import Outcome
from rules.engine.questions import Answer, Lot, Question, Roll, Source, Value
from rules.engine.responders import Responder, app_dice, best_reroll

roll_dice = app_dice(SystemRandom())

Wishes: TypeAlias = Mapping[str, bool]
"""By side, whether the app plays the best re-roll. Other sides follow the battle's setting."""


class LogError(RefusedError):
    """A write that was not made. The message tells the user why."""


class StaleError(LogError):
    def __init__(self) -> None:
        super().__init__(
            _("The battle had moved on, so that tap was not applied. Here is how it stands now.")
        )


@transaction.atomic
def start_battle(
    group: Group,
    game: str,
    title: str,
    state: object,
    seats: Mapping[str, Player | None] | None = None,
    *,
    app_dice: bool = True,
    best_reroll: bool = True,
    automatic: Collection[str] = (),
) -> Battle:
    """Freeze a starting state. ``seats`` says who holds each side, ``automatic`` the app's."""
    start = encode(state)
    battle = Battle.objects.create(
        group=group,
        game=game,
        title=title[:MAX_TITLE_LENGTH],
        start=start,
        state=start,
        app_dice=app_dice,
        best_reroll=best_reroll,
    )
    Seat.objects.bulk_create(
        Seat(battle=battle, side=side, player=player)
        for side, player in (seats or {}).items()
        if player
    )
    set_automatic(battle, automatic)
    return battle


def check_version(battle: Battle, seen: int) -> None:
    if seen != battle.version:
        raise StaleError


def submit(
    battle: Battle,
    command: object,
    author: Player | None = None,
    responders: Sequence[Responder] = (),
    wishes: Wishes | None = None,
) -> Outcome[Any, Any]:
    """Run a command as far as it goes. ``responders`` answer before the battle's own settings."""
    _require_live(battle)
    if history.head_of(battle).pending is not None:
        raise LogError(_("Finish or cancel the action under way first."))
    return _run(battle, command, (), (), author, responders, wishes)


def answer(
    battle: Battle,
    value: Value | None,
    author: Player | None = None,
    responders: Sequence[Responder] = (),
    wishes: Wishes | None = None,
) -> Outcome[Any, Any]:
    """Answer the open question. For a roll, ``None`` has the app roll it."""
    pending = _require_pending(battle)
    question, source = pending.outcome.question, Source.PERSON
    if value is None and isinstance(question, Roll):
        value, source = roll_dice(question), Source.APP
    if question is None or value is None or not question.accepts(value):
        raise LogError(_("That does not answer the question."))
    answers = (*pending.outcome.answers, Answer(question.key, value, source))
    return _run(battle, pending.command, answers, pending.allowed, author, responders, wishes)


def allow(
    battle: Battle,
    author: Player | None = None,
    responders: Sequence[Responder] = (),
    wishes: Wishes | None = None,
) -> Outcome[Any, Any]:
    """Let the half-finished command go on, overruling the refusal that holds it up."""
    pending = _require_pending(battle)
    allowed, refusal = pending.allowed, pending.outcome.refusal
    if refusal:
        if not refusal.may_allow:
            raise LogError(refusal.reason)
        allowed += (refusal.code,)
    return _run(
        battle, pending.command, pending.outcome.answers, allowed, author, responders, wishes
    )


def cancel(battle: Battle, author: Player | None = None) -> None:
    """Drop the half-finished command. Its dice stay in the log, and count for nothing."""
    pending = _require_pending(battle)
    entry = Entry(step=Step.CANCEL, command=encode(pending.command), author=author)
    entry.answers, entry.events = encode(pending.outcome.answers), encode(pending.outcome.events)
    _append(battle, entry)


def undo(battle: Battle, author: Player | None = None, to: int | None = None) -> None:
    """Take back the last command, or all those after the version ``to`` (0 for the start)."""
    _require_live(battle)
    position = history.head_of(battle).position
    if to is None:
        before = history.latest(battle, 1, until=position - 1)
        to = before[0][0] if before else 0
    if to >= position:
        raise LogError(_("There is nothing to undo."))
    _travel(battle, Step.UNDO, to, author)


def redo(battle: Battle, author: Player | None = None, to: int | None = None) -> None:
    """Put back the next undone command, with the same dice, or all those up to ``to``."""
    _require_live(battle)
    head = history.head_of(battle)
    if to is None and head.position < head.tip:
        first = next(first for first, last in head.spans if last > head.position)
        undone = battle.entries.filter(step=Step.COMMAND, version__gt=head.position)
        to = undone.filter(version__gte=first).values_list("version", flat=True).first()
    if to is None or to <= head.position:
        raise LogError(_("There is nothing to redo."))
    _travel(battle, Step.REDO, to, author)


def change_settings(
    battle: Battle, author: Player | None = None, *, app_dice: bool, best_reroll: bool
) -> None:
    _require_live(battle)
    if (app_dice, best_reroll) != (battle.app_dice, battle.best_reroll):
        chosen = {"app_dice": app_dice, "best_reroll": best_reroll}
        _append(battle, Entry(step=Step.SETTINGS, command=encode(chosen), author=author), **chosen)


@transaction.atomic
def share_seats(battle: Battle, holder: Player, *, shared: bool) -> None:
    """Let the holder's sides be played on the other players' devices, or no longer."""
    _require_live(battle)
    if battle.seats.filter(player=holder).exclude(shared=shared).update(shared=shared):
        _append(battle, Entry(step=Step.SHARING, command=encode({"shared": shared}), author=holder))


def set_automatic(battle: Battle, sides: Collection[str], author: Player | None = None) -> None:
    """Have the app play these sides, and no others."""
    _require_live(battle)
    chosen = Automatic(tuple(sorted(set(sides))))
    if chosen.sides != history.head_of(battle).automatic:
        _append(battle, Entry(step=Step.AUTOMATIC, command=encode(chosen), author=author))


def note_hand_over(battle: Battle, author: Player) -> None:
    """Leave a trace that an opponent's device was shown the secrets."""
    _require_live(battle)
    _append(battle, Entry(step=Step.HAND_OVER, author=author))


def finish(battle: Battle, author: Player | None = None) -> None:
    """Close the log once its result is recorded. Repeating it changes nothing."""
    _change_status(battle, Step.FINISH, author)


def abandon(battle: Battle, author: Player | None = None) -> None:
    """Close the log with no result. Repeating it changes nothing."""
    _change_status(battle, Step.ABANDON, author)


def reopen(battle: Battle, author: Player | None = None) -> None:
    _change_status(battle, Step.REOPEN, author)


def _change_status(battle: Battle, step: Step, author: Player | None) -> None:
    if battle.status == STATUS_AFTER[step]:
        return
    if step is not Step.REOPEN:
        _require_live(battle)
    _append(battle, Entry(step=step, author=author), status=STATUS_AFTER[step])


def _require_live(battle: Battle) -> None:
    if not battle.live:
        raise LogError(_("This battle is closed, so it can no longer be changed."))


def _require_pending(battle: Battle) -> history.Pending:
    _require_live(battle)
    pending = history.pending_of(battle)
    if pending is None:
        raise LogError(_("No action is under way."))
    return pending


def _run(
    battle: Battle,
    command: object,
    answers: Sequence[Answer],
    allowed: Sequence[str],
    author: Player | None,
    responders: Sequence[Responder],
    wishes: Wishes | None,
) -> Outcome[Any, Any]:
    def reroll(question: Question) -> Value | None:
        wanted = (wishes or {}).get(question.player, battle.best_reroll)
        return best_reroll(question) if wanted else None

    helpers = [*responders, roll_dice if battle.app_dice else _draw_lots, reroll]
    game = game_of(battle.game)
    outcome = game.run(history.state_of(battle), command, answers, helpers, allowed)
    if outcome.refusal and not (outcome.refusal.may_allow or outcome.answers or allowed):
        raise LogError(outcome.refusal.reason)
    breaches = dict.fromkeys(Breach(refusal.code, refusal.rule) for refusal in outcome.overruled)
    entry = Entry(
        step=Step.COMMAND if outcome.done else Step.PENDING,
        command=encode(command),
        answers=encode(outcome.answers),
        overruled=encode(list(breaches)),
        author=author,
    )
    if not outcome.done:
        _append(battle, entry)
        battle.pending_entry = entry
        return outcome
    state = encode(outcome.state)
    entry.events = encode(outcome.events)
    block = history.SNAPSHOT_EVERY
    if (battle.version + 1) // block != history.head_of(battle).position // block:
        entry.snapshot = state
    _append(battle, entry, state=state)
    return outcome


def _draw_lots(question: Question) -> Value | None:
    return roll_dice(question) if isinstance(question, Lot) else None


def _travel(battle: Battle, step: Step, to: int, author: Player | None) -> None:
    if to and history.latest(battle, 1, until=to) != [(to,)]:
        raise LogError(_("That point is no longer part of this battle."))
    state = encode(history.state_at(battle, to))
    _append(battle, Entry(step=step, target=to, author=author), state=state)


def _append(battle: Battle, entry: Entry, **changes: object) -> None:
    entry.battle, entry.version = battle, battle.version + 1
    changes |= {"version": entry.version, "head": encode(history.head_of(battle).after(entry))}
    with transaction.atomic():
        if not Battle.objects.filter(pk=battle.pk, version=battle.version).update(**changes):
            raise StaleError
        entry.save(force_insert=True)
    for name, value in changes.items():
        setattr(battle, name, value)
