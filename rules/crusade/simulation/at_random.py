"""A player with no plan: a piece drawn at random does one of the things that the screen offers it.

Drawn evenly, half of all marines would dock in the first turn and most turns would end unplayed.
So it rarely docks, shoots at a rival or ends a turn early, and it attacks more often than not.
"""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import TypeAlias, TypeVar

from rules.crusade.battle import aliens
from rules.crusade.battle import commands as cmd
from rules.crusade.battle import overview as general
from rules.crusade.battle.board import commands as on
from rules.crusade.battle.board import overview as board
from rules.crusade.battle.board import positions as at
from rules.crusade.battle.board import reinforcements
from rules.crusade.battle.deck import overview as deck
from rules.crusade.battle.deck.commands import DealHand, DrawEvent, Explode, PlayHeld
from rules.crusade.battle.deck.timing import draw_due
from rules.crusade.battle.firing import MOST_FIRERS
from rules.crusade.battle.state import BattleState, Figure
from rules.crusade.board.layout import footprint
from rules.crusade.board.plan import Facing, Square
from rules.crusade.content.weapons import Pattern
from rules.crusade.lineup import ALIEN
from rules.engine.autoplay import Strategy
from rules.engine.responders import any_answer

T = TypeVar("T")
_Offer: TypeAlias = tuple[float, Callable[[], cmd.Command | None]]
"""A weight, and a way to draw such a command, which may turn out to have no object."""

_RARELY = 0.03
_SOMETIMES = 0.25


def commands(state: BattleState, side: str, random: Random) -> Iterator[cmd.Command]:
    """One command, which the rules must accept, unless it is a move that a rival may forbid."""
    while _needs_consent(state, command := _command(state, side, random)):
        yield command
    yield command


AT_RANDOM: Strategy[BattleState, cmd.Command] = Strategy(
    commands, lambda _state, question, random: any_answer(question, random)
)


def _needs_consent(state: BattleState, command: cmd.Command) -> bool:
    if len(state.squads) == 1 or state.turn == ALIEN:
        return False
    if isinstance(command, cmd.Move):
        return any(
            each.side != state.turn and each.square in command.path for each in at.marines(state)
        )
    return isinstance(command, cmd.Dock)


def _command(state: BattleState, side: str, random: Random) -> cmd.Command:
    if scan := board.scan_due(state):
        if side == ALIEN:
            return _lay(state, scan, random)
        carrying_on = random.random() < 0.5 and _act(state, scan.figure.id, random)
        return carrying_on or on.StandDown(scan.figure.id)
    cards = list(_event_cards(state) if side == ALIEN else squad_cards(state, random))
    if cards and random.random() < _SOMETIMES:
        return random.choice(cards)
    if draw_due(state):
        return DrawEvent()
    pieces = [each.id for each in state.on_board(side) if not each.activity.finished]
    pieces += [
        each.id for each in state.board.blips.values() if side == ALIEN and not each.finished
    ]
    for piece in _in_any_order(state, pieces, random) if random.random() > _RARELY else ():
        if command := _act(state, piece, random):
            return command
    return (side == ALIEN and _reinforce(state, random)) or cmd.EndTurn()


def _in_any_order(state: BattleState, pieces: list[str], random: Random) -> list[str]:
    """A figure that has begun usually goes on, since it loses the rest once another acts."""
    random.shuffle(pieces)
    begun = [
        each for each in pieces if each in state.figures and state.figures[each].activity.begun
    ]
    others = [each for each in pieces if each not in begun]
    return begun + others if random.random() < 0.7 else others


def squad_cards(state: BattleState, random: Random) -> Iterator[cmd.Command]:
    yield from (cmd.PlayOrder(order) for order in general.playable_orders(state))
    yield from (cmd.UseEquipment(card) for card in general.playable_equipment(state))
    if state.board.looks and not any(each.activity.begun for each in state.figures_of(state.turn)):
        unknown = [each.id for each in state.board.blips.values() if each.kind is None]
        if unknown:
            yield on.LookAtBlips(_some(unknown, random, 1, state.board.looks))


def _event_cards(state: BattleState) -> Iterator[cmd.Command]:
    cards = deck.overview(state)
    if cards.to_deal:
        yield DealHand()
    yield from (PlayHeld(card) for card in cards.playable)
    yield from (Explode(android.id) for android in cards.may_explode)


def _act(state: BattleState, piece: str, random: Random) -> cmd.Command | None:
    """None if it can neither move nor attack: turning and opening doors alone keep nobody busy."""
    offers: list[_Offer] = [(1, lambda: _move(state, piece, random))]
    extras: list[cmd.Command] = [on.OpenDoor(piece, door) for door in board.doors_at(state, piece)]
    if figure := state.figures.get(piece):
        can = general.abilities(state, figure)
        if not can.anything:
            return None
        if can.fire:
            offers.append((2, lambda: _fire(state, figure, can, random)))
        if can.fight:
            offers.append((2, lambda: _fight(state, figure, can, random)))
        if can.dock and random.random() < _RARELY * (1 + state.round / 5):
            offers.append((1, lambda: _dock(state, figure)))
        extras.append(
            on.Turn(piece, random.choice([way for way in Facing if way != figure.facing]))
        )
    if extras and random.random() < 2 * _RARELY:
        return random.choice(extras)
    offers.sort(key=lambda offer: random.expovariate(offer[0]))
    return next(filter(None, (draw() for _weight, draw in offers)), None)


def _move(state: BattleState, piece: str, random: Random) -> cmd.Command | None:
    """The farther of two squares, so that it gets somewhere. Only ``_dock`` enters a claw."""
    claws = at.layout(state).claw_squares
    ways = [path for to, path in board.destinations(state, piece).items() if to not in claws]
    if not ways:
        return None
    path = max(random.choices(ways, k=2), key=len)
    return board.move_command(state, piece, path, random.choice([None, None, *Facing]))


def _dock(state: BattleState, marine: Figure) -> cmd.Command | None:
    claw = at.own_claw(state, marine.side)
    in_reach = marine.square in claw or not claw.isdisjoint(board.destinations(state, marine.id))
    return cmd.Dock(marine.id) if in_reach else None


def _fire(
    state: BattleState, firer: Figure, can: general.Abilities, random: Random
) -> cmd.Command | None:
    weapon = random.choice(can.weapons)
    if weapon.pattern is Pattern.BLAST and random.random() < 2 * _RARELY:
        squares = sorted(board.blast_squares(state, firer.id))
        return cmd.Fire(firer.id, weapon=weapon, square=random.choice(squares)) if squares else None
    target = _any_target(firer, board.in_sights(state, firer, weapon), random)
    if target is None:
        return None
    if weapon.pattern is Pattern.BEAM and random.random() < _SOMETIMES:
        aimed_at = state.figures[target]
        if not at.is_big(aimed_at.kind):
            return cmd.Fire(firer.id, weapon=weapon, square=aimed_at.square)
    if weapon.grouped_fire and random.random() < 0.5:
        partners = tuple(each.id for each in board.partners(state, firer.id, target, weapon))
        if len(partners) < MOST_FIRERS:
            return cmd.Fire(firer.id, target, weapon=weapon, partners=partners)
    return cmd.Fire(firer.id, target, aimed=random.choice([None, False, can.aim]), weapon=weapon)


def _fight(
    state: BattleState, attacker: Figure, can: general.Abilities, random: Random
) -> cmd.Command | None:
    target = _any_target(attacker, board.in_reach(state, attacker), random)
    if target is None:
        return None
    card = next((each for each in can.fight_cards if random.random() < 0.5), None)
    return cmd.Fight(attacker.id, target, card=card)


def _any_target(attacker: Figure, figures: Sequence[Figure], random: Random) -> str | None:
    if random.random() > _RARELY:
        figures = [each for each in figures if each.is_enemy_of(attacker)]
    return random.choice(figures).id if figures else None


def _lay(state: BattleState, scan: board.Scan, random: Random) -> on.LayBlips:
    kinds = [kind for kind in state.board.unlaid if kind]
    most = min(len(kinds), len(scan.squares))
    count = most if scan.last else random.randint(0, most)
    tokens = map(on.Token, random.sample(kinds, count), random.sample(scan.squares, count))
    return on.LayBlips(tuple(tokens))


def _reinforce(state: BattleState, random: Random) -> on.Reinforce | None:
    owed = reinforcements.owed(state)
    if not owed and random.random() > _SOMETIMES:
        return None
    count = random.randint(owed, aliens.reinforcements_left(state))
    tokens: list[on.Token] = []
    taken: set[Square] = set()
    hand = [kind for kind in state.board.reserves if kind]
    for kind in random.sample(hand, len(hand)):
        in_box = aliens.spare(state, kind) > sum(each.kind is kind for each in tokens)
        if len(tokens) == count:
            break
        if in_box and (squares := reinforcements.entry_squares(state, kind, taken)):
            tokens.append(on.Token(kind, random.choice(squares)))
            taken.update(footprint(tokens[-1].square, big=at.is_big(kind)))
    return on.Reinforce(tuple(tokens)) if tokens else None


def _some(items: Sequence[T], random: Random, fewest: int, most: int) -> tuple[T, ...]:
    return tuple(random.sample(items, random.randint(fewest, min(most, len(items)))))
