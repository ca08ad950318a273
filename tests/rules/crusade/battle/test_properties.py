"""Whatever is played, the log replays, is stored faithfully, reads well and never gets stuck."""

from random import Random
from typing import get_args

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.crusade.arcs import Arc
from rules.crusade.battle import commands as cmd
from rules.crusade.battle import overview
from rules.crusade.battle.board.commands import Token
from rules.crusade.battle.game import CRUSADE
from rules.crusade.battle.state import begin
from rules.crusade.board.plan import Edge, Square
from rules.crusade.content import BUILT_IN
from rules.crusade.content.equipment import Gear
from rules.crusade.content.parts import with_parts
from rules.crusade.content.profiles import Profile
from rules.crusade.content.weapons import BOLTER
from rules.crusade.lineup import ALIEN
from rules.crusade.options import Options
from rules.crusade.simulation.at_random import squad_cards
from rules.crusade.simulation.homemade import with_drawn_content
from rules.crusade.simulation.invariants import figure_faults, record_faults
from rules.engine.invariants import log_faults, survives_storing
from rules.engine.questions import Lot, Roll
from rules.engine.responders import any_answer, likely_answer
from tests.rules.crusade.battle.board.hulk import DOOR, Hulk
from tests.rules.crusade.battle.table import muster, squad
from tests.rules.crusade.homemade import LURKER

SEEDS = st.integers(0, 2**32)
SWITCHES = [field.name for field in msgspec.structs.fields(Options) if field.type is bool]

pytestmark = pytest.mark.slow


def any_battle(random):
    squads = [
        squad(
            key,
            rex=random.choice(["marine", "heavy-marine", "terminator"]),
            skill=random.choice(BUILT_IN.held_skills[4:]).code,
            sergeant=random.choice([kind for kind in BUILT_IN.profiles if kind.commander]).code,
            sergeant_skill=random.choice(BUILT_IN.held_skills[4:]).code,
            heavy=random.choice(BUILT_IN.heavy_weapons),
            cards=map(str, random.sample(BUILT_IN.equipment[1:], 6)),
            targeter=random.choice([BOLTER, *BUILT_IN.heavy_weapons]).code,
            orders=map(str, random.sample(BUILT_IN.orders, 4)),
        )
        for key in ("red", "blue", "yellow")[: random.randint(1, 3)]
    ]
    start = muster(*squads, **{name: random.random() < 0.8 for name in SWITCHES})
    return begin(with_drawn_content(start, random) if random.random() < 0.5 else start)


def anybody(random):
    """Any answer, but a referee who finds groups in order, and few figures in one blast."""

    def respond(question):
        assert question.prompt or isinstance(question, Lot)
        assert isinstance(question, Roll) or question.accepts(likely_answer(question))
        if question.key in ("chain", "blips"):
            return likely_answer(question)
        return any_answer(question, random)

    return respond


def legal_commands(state, random):
    """Some of what the overview offers without a board, where the random player cannot play."""
    yield cmd.EndTurn()
    yield from squad_cards(state, random)
    if spare := [kind for kind, count in overview.box(state).items() if count]:
        yield cmd.Reveal(random.choice(spare))
    for figure in state.on_board(state.turn):
        can, arc = overview.abilities(state, figure), random.choice([None, *Arc])
        if can.move:
            yield cmd.Move(figure.id)
        if can.dock and random.random() < 0.1:
            yield cmd.Dock(figure.id)
        if not (targets := overview.targets(state, figure)):
            continue
        target = random.choice(targets[:6]).id
        for weapon in can.weapons:
            yield cmd.Fire(figure.id, target, arc, random.choice([None, can.aim]), weapon)
            if partners := overview.partners(state, figure, weapon):
                yield cmd.Fire(figure.id, target, arc, weapon=weapon, partners=(partners[0].id,))
        if can.fight:
            yield cmd.Fight(figure.id, target, arc, *can.fight_cards)


def any_command(state, random):
    """Anything that decodes, sensible or not."""

    def value(kind):
        if kind == Square:
            return random.randint(-1, 14), random.randint(-1, 6)
        if kind in (cmd.Fire, cmd.Fight):
            return filled(kind)
        if kind is Token:
            return Token(value(Profile), value(Square))
        if get_args(kind)[-1:] == (...,):
            return tuple(value(get_args(kind)[0]) for _ in range(random.choice([0, 0, 1, 2])))
        if get_args(kind):
            return value(random.choice(get_args(kind)))
        samples = {
            str: [*state.figures, *state.board.blips, *state.sides * 3, "", "%(x)s\0"],
            int: [-(10**20), -1, 0, 1, 1, 2, 2, 3, 10**20],
            bool: [False, True],
            type(None): [None],
            Edge: [DOOR, Edge(-1, 99, False)],
            Gear: [Gear(card) for card in state.muster.available.equipment],
        }
        declared = [each for each in state.muster.available if type(each) is kind]
        return random.choice(samples.get(kind) or declared or list(kind))

    def filled(kind):
        return kind(**{field.name: value(field.type) for field in msgspec.structs.fields(kind)})

    return filled(
        random.choice([each for each in get_args(cmd.Command) if each is not cmd.EndMission])
    )


def check(before, command, outcome):
    state = outcome.state
    assert not list(log_faults(CRUSADE, before, command, outcome))
    assert not [*figure_faults(state), *record_faults(state)]
    assert state.muster.mission or any(CRUSADE.narrate(state, each) for each in outcome.events)


@given(SEEDS)
@settings(max_examples=25)
def test_legal_play_is_never_refused_replays_without_dice_and_reaches_an_end(seed):
    random = Random(seed)
    state = start = any_battle(random)
    log = []
    while not state.over:
        command = random.choice(list(legal_commands(state, random)))
        if state.turn == ALIEN and state.round == 3 and state.last_round is None:
            command = cmd.DrawLastEvent()
        outcome = CRUSADE.run(state, command, responders=[anybody(random)])
        assert outcome.done, (command, outcome.refusal)
        assert CRUSADE.run(state, command, outcome.answers).events == outcome.events
        check(state, command, outcome)
        state = outcome.state
        log += outcome.events
    assert CRUSADE.replay(start, log) == state
    assert survives_storing(start, CRUSADE.state_type)


@given(SEEDS)
@settings(max_examples=25)
def test_any_command_ends_or_is_refused_even_if_the_referee_allows_everything(seed):
    random = Random(seed)
    state = play_anything(any_battle(random), random, 150)
    end = CRUSADE.run(state, cmd.EndTurn(), responders=[anybody(random)], allowed=["no-event-card"])
    assert state.over or end.done


@given(SEEDS)
@settings(max_examples=10)
def test_no_command_breaks_a_board_battle(seed):
    hulk = Hulk(blips=["ork", "dreadnought"], reserves=["ork", "dreadnought"], marks=1)
    hulk.alien("ork", (5, 2)).blip("dreadnought", (9, 2)).blip("gretchin", (12, 4))
    state = play_anything(hulk.state, Random(seed), 300)
    assert all(figure.square for figure in state.figures.values())


@given(SEEDS)
@settings(max_examples=10)
def test_no_command_breaks_a_battle_with_home_made_aliens_in_either_mode(seed):
    random = Random(seed)
    content = with_parts(any_alien(f"own-{number}", random) for number in range(12))
    state = begin(msgspec.structs.replace(any_battle(random).muster, content=content))
    for light in (True, False, True, False):
        state = play_anything(state, random, 80)
        if state.light is not light:
            switch = CRUSADE.run(state, cmd.SetMode(light=light), responders=[anybody(random)])
            check(state, cmd.SetMode(light=light), switch)
            state = switch.state
        assert state.light is light


def any_alien(code, random):
    mounts = random.randint(0, 2)
    traits = ("has_facing", "may_aim", "may_be_blip", "fires_all_weapons")
    return LURKER.replace(
        code=code,
        race=random.choice([LURKER.race, *BUILT_IN.races]),
        life=random.randint(1, 4),
        gun=random.choice([None, *BUILT_IN.weapons]),
        in_box=random.randint(1, 3),
        size=random.randint(1, 2),
        mounts=mounts,
        loses_weapons=bool(mounts) and random.random() < 0.7,
        **{trait: random.random() < 0.6 for trait in traits},
    )


def play_anything(state, random, commands):
    for _ in range(commands):
        command, allowed = any_command(state, random), set()
        if isinstance(command, cmd.Fire | cmd.Fight):
            overview.odds(state, command)
        while True:
            outcome = CRUSADE.run(state, command, responders=[anybody(random)], allowed=allowed)
            if outcome.done or not outcome.refusal.may_allow:
                break
            allowed.add(outcome.refusal.code)
        if outcome.done:
            check(state, command, outcome)
            state = outcome.state
    return state
