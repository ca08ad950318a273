"""What must hold after any command of legal play. Each check yields what it finds wrong."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from rules.crusade.awards import awards
from rules.crusade.battle import allowance
from rules.crusade.battle import events as ev
from rules.crusade.battle.aliens import REINFORCEMENTS_A_TURN
from rules.crusade.battle.board import events as on
from rules.crusade.battle.board import positions as at
from rules.crusade.battle.board.state import BLIP_MOVE
from rules.crusade.battle.commands import Command
from rules.crusade.battle.game import CRUSADE, report
from rules.crusade.battle.goals.progress import lacks_secondary
from rules.crusade.battle.secrets import view_of
from rules.crusade.battle.state import BattleState, Status
from rules.crusade.board import paths, sight
from rules.crusade.board.plan import Square
from rules.crusade.event_cards import DECK
from rules.crusade.lineup import ALIEN
from rules.engine.game import Outcome
from rules.engine.invariants import log_faults, survives_storing

Played: TypeAlias = Outcome[BattleState, ev.Event]


def faults(before: BattleState, command: Command, outcome: Played) -> Iterator[str]:
    """The invariants that are broken. Costly checks run only at the end of a turn."""
    state = outcome.state
    yield from log_faults(CRUSADE, before, command, outcome)
    yield from figure_faults(state)
    yield from _rule_faults(before, outcome)
    if at.has_board(state):
        yield from _board_faults(state)
        yield from _token_faults(before, outcome)
    if state.over or state.turn != before.turn:
        yield from record_faults(state)
        yield from _card_faults(state)
        yield from _leaks(state)


def figure_faults(state: BattleState) -> Iterator[str]:
    for figure in state.figures.values():
        if not 0 <= figure.life <= figure.kind.life:
            yield f"{figure.id} has {figure.life} LP"
        if (figure.life == 0) != (figure.status is Status.KILLED):
            yield f"{figure.id} is {figure.status} with {figure.life} LP"
        if figure.on_watch and not figure.on_board:
            yield f"{figure.id} is on watch off the board"
        if figure.life and len(figure.mounted) > figure.kind.mounts_at(figure.life):
            yield f"{figure.id} has {figure.life} LP and the weapons {figure.weapons}"


def record_faults(state: BattleState) -> Iterator[str]:
    if not survives_storing(state, BattleState):
        yield "the state changes when stored"
    if tuple(awards(state.muster, report(state))) != state.sides:
        yield "the report does not score every side"


def _rule_faults(before: BattleState, outcome: Played) -> Iterator[str]:
    """Each event is judged against the state in which it happened."""
    state = before
    for event in outcome.events:
        for name in _concerned(event):
            if not state.figures[name].on_board:
                yield f"{name} is off the board, yet {event!r}"
        if isinstance(event, on.Stepped):
            mover = state.figures[event.figure]
            here, big = at.square_of(mover), at.is_big(mover.kind)
            if not paths.can_step(at.layout(state), here, event.square, big=big):
                yield f"{mover.id} steps from {here} to {event.square}"
        elif isinstance(event, ev.Fired) and event.trigger is ev.Trigger.SNAP:
            firer = state.figures[event.firers[0]]
            if not firer.on_watch:
                yield f"{firer.id} takes a snap shot without being on watch"
        if at.has_board(state):
            yield from _board_event_faults(state, event)
        state = CRUSADE.apply(state, event)
    acting = state.on_board(state.turn)
    for figure in acting:
        if figure.activity.begun and not allowance.affords(state, figure):
            yield f"{figure.id} has done more than its turn allows"
    if sum(figure.activity.waiting for figure in acting) > REINFORCEMENTS_A_TURN:
        yield "too many reinforcements came"
    if state.over and at.marines(state):
        yield "the mission is over with a marine on the board"
    if state.round > len(DECK) + 1:
        yield "the mission has outlasted the event deck"


def _board_event_faults(state: BattleState, event: ev.Event) -> Iterator[str]:
    match event:
        case on.BlipsLaid():
            yield from _placed_in_sight(state, [blip.square for blip in event.blips])
        case ev.Arrived(arrival=ev.Arrival.REINFORCEMENT):
            yield from _placed_in_sight(state, at.cover(event.figures[0]))
        case ev.Left(status=Status.LEFT_BEHIND):
            marine = state.figures[event.figure]
            if marine.square in at.own_claw(state, marine.side):
                yield f"{marine.id} is left behind in his own claw"
        case ev.SecondaryAnnounced() if lacks_secondary(state):
            yield "a secondary is announced in a mission that has none"


def _placed_in_sight(state: BattleState, squares: Sequence[Square]) -> Iterator[str]:
    all_round = state.muster.options.tokens_ignore_facing
    for marine in at.marines(state):
        looking = None if all_round else at.cone(state, marine)
        if sight.sees(at.layout(state), at.cover(marine), squares, (), looking):
            yield f"an alien is placed in sight of {marine.id}"


def _concerned(event: ev.Event) -> tuple[str, ...]:
    """The figures that must be on the board for this to happen."""
    match event:
        case ev.Fired():
            return (*event.firers, *filter(None, [event.target]))
        case ev.Fought():
            return event.attacker, event.defender
        case ev.Moved() | on.Stepped() | on.Turned() | ev.Hit() | ev.Wounded() | ev.Left():
            return (event.figure,)
        case _:
            return ()


def _board_faults(state: BattleState) -> Iterator[str]:
    ground, figures, blips = at.layout(state), state.on_board(), state.board.blips.values()
    squares = [square for figure in figures for square in at.cover(figure)]
    squares += [blip.square for blip in blips]
    if len(set(squares)) < len(squares):
        yield f"two pieces share {Counter(squares).most_common(1)[0][0]}"
    if not ground.floor.issuperset(squares):
        yield "a piece is outside the hulk"
    for figure in figures:
        if at.is_big(figure.kind) and not paths.can_stand(ground, at.square_of(figure), big=True):
            yield f"{figure.id} straddles a wall or a doorway"
        if figure.square in ground.claw_squares and figure.square not in at.own_claw(
            state, figure.side
        ):
            yield f"{figure.id} is in a claw that is not its own"
    for blip in blips:
        if blip.square in ground.claw_squares or blip.steps > BLIP_MOVE:
            yield f"{blip.id} has gone where it may not"
    for marine in at.marines(state) if blips else ():
        seen = sight.view_from(ground, at.square_of(marine), at.cone(state, marine))
        yield from (f"{marine.id} sees {blip.id}" for blip in blips if blip.square in seen)


def _token_faults(before: BattleState, outcome: Played) -> Iterator[str]:
    """A token leaves the alien's hand or the board only to become a figure."""
    state, events = outcome.state, outcome.events
    if state.board is not before.board:
        spent = [each.kind for each in events if isinstance(each, on.BlipRevealed | on.TokenSpent)]
        if Counter(_tokens(before)) != Counter([*_tokens(state), *spent]):
            yield "tokens have appeared or vanished"
    if len(state.figures) > len(before.figures):
        standing = Counter(figure.kind for figure in state.on_board(ALIEN))
        for kind, count in standing.items():
            if count > kind.in_box:
                yield f"the board has {count} of {kind}, more than the box"


def _tokens(state: BattleState) -> list[object]:
    board = state.board
    return [*board.unlaid, *board.reserves, *board.unused, *(b.kind for b in board.blips.values())]


def _card_faults(state: BattleState) -> Iterator[str]:
    if Counter(state.deck.discards + state.deck.held) - Counter(DECK):
        yield "an event card is out more often than the deck has it"
    for key, squad in state.squads.items():
        lineup = state.lineup(key)
        if Counter(squad.equipment) - Counter(lineup.equipment):
            yield f"{key} holds equipment that it did not bring"
        if Counter(squad.orders) - Counter(lineup.chapter.orders):
            yield f"{key} holds an order twice, or another chapter's"
    for objective in ("primary", "secondary"):
        if sum(getattr(squad, objective) for squad in state.squads.values()) > 1:
            yield f"two squads have achieved the {objective} mission"


def _leaks(state: BattleState) -> Iterator[str]:
    for side in state.sides:
        view = view_of(state, side)
        if any(
            view.squads[key].orders or view.lineup(key).orders for key in {*view.squads} - {side}
        ):
            yield f"{side} sees a rival's orders"
        board = view.board
        kinds = [blip.kind for blip in board.blips.values() if side not in blip.known_to]
        if side != ALIEN and any((*kinds, *board.unlaid, *board.reserves, *view.deck.held)):
            yield f"{side} sees the alien player's secrets"
