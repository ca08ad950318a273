"""Sensible placements for the alien in one tap. They need his view of the battle."""

from collections.abc import Sequence
from random import Random

from rules.crusade.battle import aliens
from rules.crusade.battle.board import positions as at
from rules.crusade.battle.board.blips import is_last_board
from rules.crusade.battle.board.commands import LayBlips, Reinforce, Token
from rules.crusade.battle.board.reinforcements import entry_squares
from rules.crusade.battle.state import BattleState
from rules.crusade.board.layout import footprint, layout_of
from rules.crusade.board.paths import can_stand, rings
from rules.crusade.board.plan import Square
from rules.crusade.content.profiles import Profile

_AMBUSH = 7
"""So many steps from the marines, a blip is beyond most moves, yet soon upon them."""
_EXPOSED = 100
"""A blip in plain view behind a marine is revealed at his first step, so such squares go last."""
_ONE_BLAST = 2
"""Two squares whose ``distance`` is no more than this are neighbours."""


def lay_blips(state: BattleState, random: Random) -> LayBlips:
    """This board's fair share, spread out. Chance picks the kinds, so a square tells nothing."""
    if not state.board.entered:
        return LayBlips()
    kinds = [kind for kind in state.board.unlaid if kind]
    random.shuffle(kinds)
    boards_left = len(at.plan_of(state).boards) - len(state.board.scanned)
    share = len(kinds) if is_last_board(state) else -(-len(kinds) // boards_left)
    return place_blips(state, kinds[:share], random)


def place_blips(state: BattleState, kinds: Sequence[Profile], random: Random) -> LayBlips:
    """Lay as many of these blips as fit on the board being scanned, hidden and spread out."""
    squares = at.hidden_squares(state, state.board.entered[0][0])
    steps = _steps_from_marines(state)
    ground = at.layout(state)
    appeal = {each: -abs(steps.get(each, 99) - _AMBUSH) + 6 * random.random() for each in squares}
    for each in at.sight_all_round(state).intersection(squares):
        appeal[each] -= _EXPOSED
    tokens = []
    for kind in kinds[: len(squares)]:
        roomy = [each for each in appeal if can_stand(ground, each, big=at.is_big(kind))]
        square = max(roomy or appeal, key=appeal.__getitem__)
        del appeal[square]
        for other in appeal:
            appeal[other] -= 8 * (at.distance(square, other) <= _ONE_BLAST)
        tokens.append(Token(kind, square))
    return LayBlips(tuple(tokens))


def reinforce(state: BattleState) -> Reinforce:
    """Bring on all the reinforcements allowed, strongest first, nearest to the marines.

    They wait a turn, so they avoid the entries that a marine could fire at by turning round.
    """
    steps, exposed = _steps_from_marines(state), at.sight_all_round(state)
    tokens: list[Token] = []
    taken: set[Square] = set()
    for kind in sorted(filter(None, state.board.reserves), key=lambda kind: -kind.points):
        if len(tokens) >= aliens.reinforcements_left(state):
            break
        squares = entry_squares(state, kind, taken)
        if squares and sum(each.kind is kind for each in tokens) < aliens.spare(state, kind):
            square = min(squares, key=lambda each: (each in exposed, steps.get(each, len(steps))))
            tokens.append(Token(kind, square))
            taken.update(footprint(square, big=at.is_big(kind)))
    return Reinforce(tuple(tokens))


def _steps_from_marines(state: BattleState) -> dict[Square, int]:
    plan = at.plan_of(state)
    around = rings(layout_of(plan, plan.doors), [at.square_of(each) for each in at.marines(state)])
    return {square: steps for steps, ring in enumerate(around) for square in ring}
