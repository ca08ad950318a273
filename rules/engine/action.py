"""One run of a rule: it reads the state, asks questions, and emits events.

A rule is straight-line code. When it asks something that nobody has answered yet, the run stops,
and the rule is later run again from its start with one more answer.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Generic, NoReturn, TypeAlias, TypeVar

from msgspec import UNSET, Struct, structs

from rules.engine.dice import Die
from rules.engine.questions import (
    INTERRUPTION,
    Answer,
    Choice,
    Count,
    Lot,
    Number,
    Pick,
    Place,
    Question,
    Roll,
    Source,
    Tally,
    Total,
    Value,
    figure_of,
)
from rules.engine.responders import Responder

State = TypeVar("State")
Event = TypeVar("Event")

Decider: TypeAlias = Callable[[State, Question], Value | None]
"""A responder that needs the state reached so far. It is asked first, and never for a roll."""


class Refusal(Struct, frozen=True):
    code: str
    reason: str
    rule: str = ""
    may_allow: bool = True
    """False when the command makes no sense at all, so that no referee can allow it."""


class RefusedError(Exception):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.reason)
        self.refusal = refusal


class UnansweredError(Exception):
    def __init__(self, question: Question) -> None:
        super().__init__(question.key)
        self.question = question


class Action(Generic[State, Event]):
    def __init__(
        self,
        state: State,
        apply: Callable[[State, Event], State],
        answers: Sequence[Answer] = (),
        responders: Sequence[Responder] = (),
        allowed: Collection[str] = (),
        decide: Decider[State] | None = None,
    ) -> None:
        self.state = state
        """The state after the events emitted so far."""
        self.events: list[Event] = []
        self.answers: list[Answer] = []
        self.overruled: list[Refusal] = []
        self._apply = apply
        self._given = list(answers)
        self._responders = responders
        self._allowed = allowed
        self._decide: Decider[State] | None = decide

    def emit(self, event: Event) -> None:
        self.state = self._apply(self.state, event)
        self.events.append(event)

    @property
    def next_answered(self) -> str | None:
        """The key of the next stored answer, if one is left.

        A rule that gains or loses a question reads it, so that a command left half answered
        before the change keeps its dice.
        """
        return self._given[0].key if self._given else None

    def has_passed(self, key: str) -> bool:
        """Whether the stored answers go on without this question."""
        return self.next_answered not in (None, key)

    @contextmanager
    def holding_back(self, key: str) -> Iterator[None]:
        """If the next stored answer has this key, it waits for the questions of the block."""
        held = [self._given.pop(0)] if self.next_answered == key else []
        yield
        self._given[:0] = held

    def is_interrupted(self, player: str) -> bool:
        """Whether the player has stopped the rule here, just after an answer. Nothing is asked.

        If not, that answer stays open to them until other dice are rolled.
        """
        if self.next_answered == INTERRUPTION.key:
            self.answers.append(self._given.pop(0))
            return True
        self.answers[-1] = structs.replace(self.answers[-1], open_to=player)
        return False

    def refuse(self, code: str, reason: str, rule: str = "") -> None:
        """Stop the command, unless the referee has allowed this breach: then the rule goes on."""
        refusal = Refusal(code, reason, rule)
        if code not in self._allowed:
            raise RefusedError(refusal)
        self.overruled.append(refusal)

    def impossible(self, code: str, reason: str, rule: str = "") -> NoReturn:
        raise RefusedError(Refusal(code, reason, rule, may_allow=False))

    def roll(self, question: Roll) -> tuple[int, ...]:
        if not question.dice:
            return ()
        return tuple(int(face) for face in self._ask(question))

    def lot(self, key: str, player: str, among: int) -> int:
        """The index of one of so many things, drawn blind."""
        if among == 1:
            return 0
        dice = (Die("lot", tuple(range(among))),)
        return self.roll(Lot(key=key, player=player, prompt="", dice=dice, secret=True))[0]

    def count(self, question: Count) -> Tally:
        return self._tally(question, lambda face: face >= question.need)

    def total(self, question: Total) -> Tally:
        return self._tally(question, lambda face: face)

    def choose(self, question: Choice) -> str:
        if len(question.options) == 1:
            return question.options[0].value
        return str(self._ask(question)[0])

    def pick(self, question: Pick) -> tuple[str, ...]:
        if not question.options:
            return ()
        return tuple(str(value) for value in self._ask(question))

    def number(self, question: Number) -> int:
        if question.lowest == question.highest:
            return question.lowest
        return int(self._ask(question)[0])

    def place(self, question: Place) -> tuple[int, ...]:
        return tuple(int(figure) for figure in self._ask(question))

    def _tally(self, question: Count | Total, worth: Callable[[int], int]) -> Tally:
        value = self._ask(question) if question.dice else ()
        figure = figure_of(value)
        if figure is not None:
            return Tally(figure)
        faces = tuple(int(face) for face in value)
        return Tally(sum(map(worth, faces)), faces)

    def _ask(self, question: Question) -> Value:
        answer = self._next_given(question) or self._from_responders(question)
        if isinstance(question, Count | Total):
            answer = structs.replace(answer, pool=question.pool)
        if isinstance(question, Roll):
            self.answers = [_closed(earlier) for earlier in self.answers]
        self.answers.append(_closed(answer))
        return answer.value

    def _next_given(self, question: Question) -> Answer | None:
        if self._given:
            answer = self._given.pop(0)
            pool = question.pool if isinstance(question, Count | Total) else UNSET
            same = answer.key == question.key and answer.pool in (UNSET, pool)
            if same and question.accepts(answer.value):
                return answer
            # The rule has changed since these answers were stored: the rest no longer line up.
            self._given.clear()
        return None

    def _from_responders(self, question: Question) -> Answer:
        for value in self._offers(question):
            if value is not None:
                if not question.accepts(value):
                    raise ValueError(f"{value!r} does not answer {question!r}")
                return Answer(question.key, value, Source.APP)
        raise UnansweredError(question)

    def _offers(self, question: Question) -> Iterator[Value | None]:
        if self._decide and not isinstance(question, Roll):
            yield self._decide(self.state, question)
        for respond in self._responders:
            yield respond(question)


def _closed(answer: Answer) -> Answer:
    return answer if answer.open_to is UNSET else structs.replace(answer, open_to=UNSET)
