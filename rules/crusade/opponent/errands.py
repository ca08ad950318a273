"""Chooses a marine's destination: the primary, a cheap secondary, more kills, or the claw."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from statistics import median_high

from rules.crusade.battle import allowance
from rules.crusade.battle.board import positions as at
from rules.crusade.battle.commands import Objective
from rules.crusade.battle.game import report
from rules.crusade.battle.goals.progress import loose_relic
from rules.crusade.battle.goals.state import Progress
from rules.crusade.battle.state import BattleState, Figure
from rules.crusade.board.mission import Activate, Destroy, Goal, Hold, Retrieve
from rules.crusade.board.plan import Square
from rules.crusade.opponent.chart import FAR, Steps, along, nearest, steps_to
from rules.crusade.opponent.survey import Survey
from rules.crusade.ranks import held_event_cards
from rules.crusade.scoring import scores

_MARCH, _HURRY, _RUN = 0.45, 1.2, 4.0
"""What a step towards the goal is worth, as time runs short."""
_PACE = 0.8
"""The share of his moves that a marine can count on, in a crowd and under fire."""
_SPARE_TURNS = 2
_LEASH = 5
"""How many steps a marine gets ahead of the middle of his squad, or of the relic."""
_CHEAP = 10
"""The longest detour for the secondary, or for more kills."""
_FIT_TO_HUNT = 3
_A_FEW_KILLS = 20
_HOLDING = 4.0


@dataclass(frozen=True)
class Errand:
    steps: Steps
    pull: float
    """What each step nearer is worth."""
    near_enough: int = 0
    prizes: Mapping[Square, float] = field(default_factory=dict)
    """What ending a move on these squares is worth."""
    posts: Mapping[Square, float] = field(default_factory=dict)
    """What standing on these squares is worth."""
    homeward: bool = False


@dataclass(frozen=True)
class _Aim:
    squares: Collection[Square]
    prizes: Mapping[Square, float] = field(default_factory=dict)
    posts: Mapping[Square, float] = field(default_factory=dict)
    turns: int = 0
    """To be spent there."""


def turns_left(state: BattleState) -> int:
    """A squad's turns, the one under way included."""
    if state.last_round is not None:
        return state.last_round - state.round + 1
    undealt = 0 if state.deck.dealt else held_event_cards(state.muster.alien.rank)
    return state.deck.left - undealt + 1


def errand_of(survey: Survey, marine: Figure) -> Errand:
    here = at.square_of(marine)
    home = steps_to(survey.chart, at.own_claw(survey.state, survey.side))
    pace = _PACE * allowance.squares(survey.state, marine)
    time = turns_left(survey.state) - _SPARE_TURNS
    bearer = _bearer(survey)
    aim = _aim(survey) if bearer is None or _primary_first(survey, bearer) else None
    if aim and aim.squares:
        steps = steps_to(survey.chart, aim.squares)
        there = along(survey.chart, steps, here, FAR)
        slack = time - aim.turns - (steps.get(here, FAR) + home.get(there, FAR)) / pace
        if slack >= 0:
            middle = median_high(steps.get(at.square_of(each), FAR) for each in survey.own)
            pull = _MARCH if slack > 2 * _SPARE_TURNS else _HURRY
            leash = _LEASH if slack > 2 * _SPARE_TURNS else 2 * _LEASH
            return Errand(steps, pull, max(0, middle - leash), aim.prizes, aim.posts)
    if time - home.get(here, FAR) / pace < 1:
        return Errand(home, _RUN, homeward=True)
    if bearer is None or bearer.id == marine.id:
        return Errand(home, _HURRY if bearer else _MARCH, homeward=True)
    escort = max(0, home.get(at.square_of(bearer), 0) - _LEASH)
    return Errand(home, _MARCH, escort, homeward=not escort)


def _bearer(survey: Survey) -> Figure | None:
    """The marine of this squad who carries a relic, the primary's if there are two."""
    bearers = [progress.bearer for _objective, _goal, progress in survey.goals]
    return next((each for name in bearers for each in survey.own if each.id == name), None)


def _primary_first(survey: Survey, bearer: Figure) -> bool:
    """The secondary's relic goes home only once the primary is settled."""
    objective, _goal, progress = survey.goals[0]
    return objective is Objective.PRIMARY and progress.bearer != bearer.id


def _aim(survey: Survey) -> _Aim:
    squad = [at.square_of(each) for each in survey.own]
    aims = {
        objective: aim
        for objective, goal, progress in survey.goals
        if (aim := _aim_for(survey, objective, goal, progress)).squares
    }
    primary, secondary = aims.get(Objective.PRIMARY), aims.get(Objective.SECONDARY)
    if primary and secondary:
        in_passing = {square: prize / 2 for square, prize in secondary.prizes.items()}
        return _Aim(primary.squares, {**in_passing, **primary.prizes}, primary.posts, primary.turns)
    if secondary and nearest(steps_to(survey.chart, secondary.squares), squad) <= _CHEAP:
        return secondary
    return primary or _Aim(_prey(survey, squad))


def _prey(survey: Survey, squad: list[Square]) -> list[Square]:
    """With no objective left, a sound squad hunts nearby if a few kills would give it the lead."""
    prey = [at.square_of(each) for each in survey.enemies if not at.is_big(each.kind)]
    if len(squad) < _FIT_TO_HUNT or nearest(steps_to(survey.chart, prey), squad) > _CHEAP:
        return []
    totals = scores(survey.state.muster, report(survey.state))
    ours = totals.pop(survey.side).total
    behind = max(score.total for score in totals.values()) - ours
    return prey if 0 <= behind <= _A_FEW_KILLS else []


def _aim_for(survey: Survey, objective: Objective, goal: Goal, progress: Progress) -> _Aim:
    match goal:
        case Destroy():
            return _Aim(_quarry(survey, goal, search=objective is Objective.PRIMARY))
        case Retrieve():
            relic = loose_relic(goal, progress)
            return _Aim([relic], {relic: survey.prizes[objective] / 2}) if relic else _Aim(())
        case Activate():
            done = progress.consoles.get(survey.side, ())
            left = [square for square in goal.squares if square not in done]
            first = _next_console(survey, left, goal.count - len(done))
            return _Aim(first, dict.fromkeys(first, survey.prizes[objective] / 3))
        case Hold():
            area = survey.squares_of(goal.area)
            inside = any(each.square in area for each in survey.own)
            intruders = [square for square in survey.threats if square in area]
            turns = goal.turns - progress.turns_held.get(survey.side, 0)
            squares = intruders if inside and intruders else area
            return _Aim(squares, posts=dict.fromkeys(area, _HOLDING), turns=turns)


def _next_console(survey: Survey, consoles: list[Square], needed: int) -> list[Square]:
    """The one that starts the shortest round, going each time to the nearest that is left."""
    squad = [at.square_of(each) for each in survey.own]
    steps = {each: steps_to(survey.chart, [each]) for each in consoles}

    def length(here: Square) -> int:
        total, left = nearest(steps[here], squad), [each for each in consoles if each != here]
        for _console in range(min(needed - 1, len(left))):
            leg, here = min((steps[each].get(here, FAR), each) for each in left)
            total += leg
            left.remove(here)
        return total + nearest(steps[here], at.own_claw(survey.state, survey.side))

    return sorted(consoles, key=length)[:1]


def _quarry(survey: Survey, goal: Destroy, *, search: bool) -> list[Square]:
    """Where the aliens to be killed are, or else, to ``search``, where they may be."""
    board, plan = survey.state.board, survey.chart.plan
    known = [at.square_of(each) for each in survey.enemies if each.kind in goal.kinds]
    known += [square for square, blip in survey.blips.items() if blip.kind in goal.kinds]
    suspects = [square for square, blip in survey.blips.items() if blip.kind is None]
    if not search or (known and goal.count == 1):
        return known
    if known:
        return known + suspects
    unscanned = [
        square
        for index, area in enumerate(plan.boards)
        if board.unlaid and index not in board.scanned
        for square in survey.squares_of(area)
        if square not in survey.chart.all_open.claw_squares
    ]
    if suspects or unscanned or not board.reserves:
        return suspects + unscanned
    return survey.threats or list(plan.entries)
