"""Whose secrets a request may know: worked out here once, and applied to all that it is sent.

One side, the keeper, has the secrets that matter. A device that passes between the players shows
them only from the keeper's tap until play moves on to someone else.
"""

from dataclasses import dataclass
from typing import Any

from django.contrib.sessions.backends.base import SessionBase
from django.utils.translation import gettext as _

from campaigns.battles import history, log
from campaigns.battles.access import Visit, sides_open_to
from campaigns.battles.games import Secrets, screen_of
from campaigns.battles.models import Battle, Status
from rules.engine.game import Line
from rules.engine.questions import REFEREE, Roll


@dataclass(frozen=True)
class Reader:
    secrets: Secrets[Any, Any] | None = None
    """``None`` in a game that has none, and once the battle is finished."""
    knows: frozenset[str] = frozenset()
    at_stake: bool = False
    """Until the keeper has a secret, everyone plays every side, with no hand-over."""
    keeper_closed: bool = False
    """Meanwhile, whether the keeper's side is another player's alone."""
    plays: frozenset[str] = frozenset()
    """The sides that may be played on this device, after a hand-over if need be."""
    entitled: bool = False
    """The keeper's holder, or a referee with no side."""
    passed_round: bool = False
    """Whether the keeper's secrets wait for a hand-over on this device."""
    seat_shared: bool | None = None
    """Whether the reader's own sides may be played on other devices. ``None`` with no side."""
    against_app: bool = False
    """Whether the app plays the keeper, whose secrets then go to nobody."""
    trusted: bool = False
    """Against the app: no person's secrets are at risk, so anything may be undone or corrected."""

    @property
    def blind(self) -> bool:
        return self.secrets is not None and self.at_stake and self.secrets.keeper not in self.knows

    @property
    def is_restricted(self) -> bool:
        """Whether what could give a secret away is refused."""
        return self.blind and not self.trusted

    @property
    def exposed(self) -> bool:
        return self.at_stake and not self.blind

    @property
    def may_look(self) -> bool:
        return self.secrets is not None and self.blind and self.secrets.keeper in self.plays

    def view(self, state: Any) -> Any:
        return self.secrets.seen_by(state, self.knows) if self.secrets else state

    def reads(self, line: Line) -> bool:
        return not (self.secrets and line.secret_to and self.knows.isdisjoint(line.secret_to))

    def waits(self, state: Any) -> bool:
        """Whether it is the keeper's turn, and this reader cannot play it as things stand."""
        if self.secrets is None or self.against_app or self.secrets.open_turn(state):
            return False
        return self.blind and self.secrets.turn(state)[1] == self.secrets.keeper

    def may_give(self, state: Any, command: object) -> bool:
        """Whether the reader may give this command. Against the app, they give the keeper's too."""
        if self.secrets is None:
            return True
        if not self.at_stake:
            return not (self.keeper_closed and self.secrets.keeper_only(command))
        owner = self.secrets.owner(state, command)
        return owner in (None, *self.knows) or (self.against_app and owner == self.secrets.keeper)

    def may_follow(self, battle: Battle, pending: history.Pending) -> bool:
        """Whether the reader may read the question or refusal that holds a command up."""
        question = pending.outcome.question
        if not self.at_stake:
            if not (self.secrets and question and question.secret):
                return True
            return question.player in (*self.knows, self.secrets.keeper)
        if question:
            return not question.secret or question.player in self.knows
        return self.may_give(history.state_of(battle), pending.command)

    def may_answer(self, battle: Battle, pending: history.Pending) -> bool:
        """Whether the reader may answer. Only the keeper's secret questions need a hand-over."""
        question = pending.outcome.question
        if self.secrets and self.at_stake and question and question.player == self.secrets.keeper:
            return question.player in (self.knows if question.secret else self.plays)
        return self.may_follow(battle, pending)


def reader_of(visit: Visit, session: SessionBase) -> Reader:
    """This visitor's ``Reader``. It forgets a lapsed hand-over, so no undo can bring it back."""
    battle = visit.battle
    secrets = screen_of(battle.game).secrets
    if secrets is None or battle.status == Status.FINISHED:
        return Reader()
    state = history.state_of(battle)
    keeper, sides = secrets.keeper, frozenset(secrets.sides(state))
    allowed = sides_open_to(visit.me, visit.seats, sides)
    if not secrets.kept(state):
        # A half-finished or undone command may still hold one.
        session.pop(_key(battle, "handed-over"), None)
        return Reader(secrets, allowed - {keeper}, keeper_closed=keeper not in allowed)
    if not visit.runs:
        return Reader(secrets, at_stake=True, against_app=keeper in visit.automatic)
    held = visit.held
    plays = allowed - visit.automatic
    if keeper in visit.automatic:
        session.pop(_key(battle, "handed-over"), None)
        trusted = keeper in allowed or keeper in history.head_of(battle).throughout
        return Reader(secrets, plays, at_stake=True, plays=plays, against_app=True, trusted=trusted)
    entitled = keeper in held or not held
    passed_round = not entitled or session.get(
        _key(battle, "passed-round"), bool(held) and plays != {keeper}
    )
    if not passed_round:
        knows = plays
    elif _still_handed_over(battle, secrets, state, session) and keeper in plays:
        knows = frozenset({keeper})
    else:
        knows = plays - {keeper}
    shared = any(seat.shared for seat in visit.seats if seat.side in held) if held else None
    return Reader(
        secrets,
        knows,
        at_stake=True,
        plays=plays,
        entitled=entitled,
        passed_round=passed_round,
        seat_shared=shared,
    )


def spectator(battle: Battle) -> Reader:
    """A reader who knows no secret, for the big screen, whoever is signed in on it."""
    secrets = screen_of(battle.game).secrets
    if secrets is None or battle.status == Status.FINISHED:
        return Reader()
    return Reader(secrets, at_stake=True)


def use_device(visit: Visit, reader: Reader, session: SessionBase, use: str) -> None:
    """``show`` or ``hide`` the secrets, or say that the device is ``shared`` or ``private``."""
    battle, secrets = visit.battle, reader.secrets
    if secrets is None or not reader.at_stake or (use == "show" and reader.exposed):
        return
    if use == "show" and reader.may_look:
        if not reader.entitled:
            log.note_hand_over(battle, visit.me)
        moment = _moment(battle, secrets, history.state_of(battle))
        session[_key(battle, "handed-over")] = [moment, history.head_of(battle).pending]
    elif use == "hide":
        session.pop(_key(battle, "handed-over"), None)
    elif use in ("shared", "private") and reader.entitled:
        session.pop(_key(battle, "handed-over"), None)
        session[_key(battle, "passed-round")] = use == "shared"
    else:
        raise log.LogError(_("The alien player's secrets show only on that player's own device."))


def cover(visit: Visit, session: SessionBase, side: str) -> None:
    """A side taken back from the app shows its secrets only on request, unless it is one's own."""
    secrets = screen_of(visit.battle.game).secrets
    if secrets and side == secrets.keeper and not visit.held:
        session[_key(visit.battle, "passed-round")] = True


def _still_handed_over(
    battle: Battle, secrets: Secrets[Any, Any], state: Any, session: SessionBase
) -> bool:
    key = _key(battle, "handed-over")
    if key not in session:
        return False
    moment, asked = session[key]
    if moment == _moment(battle, secrets, state) and (
        asked == history.head_of(battle).pending or not _opponent_is_asked(battle, secrets, state)
    ):
        return True
    del session[key]
    return False


def _moment(battle: Battle, secrets: Secrets[Any, Any], state: Any) -> str:
    """A hand-over lasts for the keeper's turn or, in another's turn, for one command."""
    number, side = secrets.turn(state)
    if side == secrets.keeper:
        return f"round {number}"
    return f"after {history.head_of(battle).position}"


def _opponent_is_asked(battle: Battle, secrets: Secrets[Any, Any], state: Any) -> bool:
    """During his own command, the keeper taps in the others' dice and keeps the device."""
    pending = history.pending_of(battle)
    if pending is None:
        return False
    question = pending.outcome.question
    if question and question.player == secrets.keeper:
        return False
    if secrets.owner(state, pending.command) != secrets.keeper:
        return True
    return not (question is None or question.player == REFEREE or isinstance(question, Roll))


def _key(battle: Battle, name: str) -> str:
    return f"battle-{battle.pk}-{name}"
