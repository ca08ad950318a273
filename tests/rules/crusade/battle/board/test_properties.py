from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.crusade.battle.board.events import Stepped
from rules.crusade.battle.board.state import BoardState
from rules.crusade.battle.commands import Dock, Fight, Fire, Move
from rules.crusade.battle.events import Cornered, Fired, Fought, Hit, ShotHeld, Trigger
from rules.crusade.battle.game import CRUSADE
from rules.crusade.battle.state import Status, begin
from rules.crusade.board.plan import Area, Edge
from rules.crusade.simulation import SIMULATOR
from rules.engine.responders import likely_answer
from tests.rules.crusade.battle.board.hulk import mission
from tests.rules.crusade.battle.table import CANNON, MISSILE, PLASMA, muster, squad
from tests.rules.crusade.board.maps import random_plan

KINDS = ["gretchin", "gretchin", "ork", "ork", "android", "chaos-heavy-marine", "dreadnought"]
SKILLS = ["calm", "cautious", "lightning-reflexes", "counter-attack"]
seeds = st.integers(0, 2**32)

pytestmark = pytest.mark.slow


def random_battle(random):
    """A random hulk of two boards, with two claws along its southern side."""
    plan = random_plan(random, 10, 8)
    plan = replace(
        plan,
        floor=(*plan.floor, "." * 10, "1111122222"),
        walls=(*plan.walls, *(Edge(x, 8, False) for x in range(2, 8))),
        boards=(Area(0, 4, 10, 5), Area(0, 0, 10, 4)),
        entries=tuple((x, 0) for x, ground in enumerate(plan.floor[0]) if ground != " "),
    )
    squads = [
        squad(
            key,
            skill=random.choice(SKILLS),
            sergeant_skill=random.choice(SKILLS),
            heavy=random.choice((CANNON, MISSILE, PLASMA)),
        )
        for key in ("red", "blue")[: random.randint(1, 2)]
    ]
    return begin(replace(muster(*squads), mission=mission(KINDS, KINDS, plan)))


def random_play(seed, length):
    """The random player fails on a refusal, and the simulator on a broken invariant."""
    random = Random(seed)
    state = random_battle(random)
    strategies = SIMULATOR.strategies(state, at_random=SIMULATOR.camps)
    for command, outcome in islice(SIMULATOR.play(state, strategies, random), length):
        yield state, command, outcome
        state = outcome.state


@settings(max_examples=8, deadline=None, derandomize=True)
@given(seeds)
def test_whatever_is_offered_on_any_hulk_can_be_played_and_replays_without_dice(seed):
    for before, command, outcome in random_play(seed, 120):
        assert CRUSADE.run(before, command, outcome.answers).events == outcome.events


def referee_reading(outcome):
    """Answers a boardless battle's questions with what the board battle's log shows."""
    answers, events = list(outcome.answers), outcome.events
    hits = [each for each in events if isinstance(each, Hit)]
    arcs = [(each.figure, each.arc) for each in hits]
    arcs += [(each.defender, each.arc) for each in events if isinstance(each, Fought)]
    snappers = [[]]
    for each in events:
        if isinstance(each, Stepped):
            snappers.append([])
        elif isinstance(each, Fired | ShotHeld) and each.trigger is Trigger.SNAP:
            snappers[-1].append(each.firers[0] if isinstance(each, Fired) else each.figure)

    def read(question):
        kind, _, name = question.key.partition(":")
        offered = [option.value for option in getattr(question, "options", ())]
        match kind:
            case "arc":
                return (next((arc for figure, arc in arcs if figure == name and arc), "side"),)
            case "spotted" | "seen":
                by_step = (tuple(each for each in step if each in offered) for step in snappers)
                return next(filter(None, by_step), ())
            case "blast" | "beam":
                caught = {each.figure for each in hits if each.share == kind}
                return tuple(each for each in offered if each in caught)
            case "cannon-target":
                served = (each.figure for each in hits if each.share == "cannon")
                first = () if "nobody" in offered else (question.likely,)
                return (next((each for each in (*served, *first) if each in offered), "nobody"),)
            case "free-square":
                return ("no" if Cornered(name) in events else "yes",)
            case "line":
                return (
                    "yes" if any(each.key == f"return-fire:{name}" for each in answers) else "no",
                )
        for answer in answers:
            if answer.key == question.key and question.accepts(answer.value):
                answers.remove(answer)
                return answer.value
        # Without a board more targets are offered, so a few more choices are put.
        declined = [each for each in ("keep", "nobody") if each in offered]
        return tuple(declined[:1]) or likely_answer(question)

    return read


def without_board(state):
    return replace(state, muster=replace(state.muster, mission=None), board=BoardState())


def fates(state):
    return {
        each.id: (
            each.status,
            each.life,
            each.killer,
            each.weapons,
            each.on_watch,
            each.activity.halted,
        )
        for each in state.figures.values()
    }


@settings(max_examples=8, deadline=None, derandomize=True)
@given(seeds)
def test_a_board_battle_and_a_boardless_one_agree_given_the_same_facts_and_dice(seed):
    for state, command, outcome in random_play(seed, 120):
        revealed = len(outcome.state.figures) > len(state.figures)
        match command:
            case Move() if not state.figures[command.figure].activity.stride and not revealed:
                same = Move(command.figure, short=outcome.events[0].short)
                if outcome.state.figures[command.figure].status is Status.DOCKED:
                    same = Dock(command.figure)
            case Fire() | Fight() if not revealed:
                shot = next(each for each in outcome.events if isinstance(each, Fired | Fought))
                same = (
                    replace(command, target=shot.target) if isinstance(command, Fire) else command
                )
            case _:
                continue
        referee = referee_reading(outcome)
        boardless = CRUSADE.run(without_board(state), same, responders=[referee])
        assert boardless.done, (command, boardless.question or boardless.refusal)
        assert fates(boardless.state) == fates(outcome.state), command
