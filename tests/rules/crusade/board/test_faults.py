import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.crusade.board.faults import faults
from rules.crusade.board.limits import malformed
from rules.crusade.board.mission import Activate, Destroy, Hold, Mission, Retrieve, Tokens
from rules.crusade.board.plan import Area, Edge, Plan
from rules.crusade.content import BUILT_IN
from rules.crusade.content.profiles import DREADNOUGHT, GENESTEALER, GRETCHIN, MARINE, ORK
from tests.rules.crusade.board.maps import wall

DOOR, BOARD = Edge(6, 0, True), Area(3, 0, 6, 2)
ORKS = ((Tokens(ORK, 2),),)
SOUND = Mission(
    name="Cold store",
    plan=Plan(floor=("111===...",) * 2, doors=(DOOR,), boards=(BOARD,), entries=((8, 0),)),
    primary=Retrieve((8, 1)),
    blips=ORKS,
    reinforcements=ORKS,
)


def mapped(**changes):
    return replace(SOUND, plan=replace(SOUND.plan, **changes))


def aiming(goal):
    return replace(SOUND, secondary=goal)


def against(*tokens):
    return replace(SOUND, blips=(tokens,))


def test_a_sound_mission_has_no_fault():
    assert faults(SOUND) == []


def test_a_sealed_room_is_named_with_the_entry_and_objective_in_it():
    floor, entry, objective = faults(mapped(walls=wall((8, 0), (8, 2))))
    assert floor == (
        "Some of the floor cannot be reached from every docking claw.",
        ((8, 0), (8, 1)),
    )
    assert entry == ("An entry square is cut off from the marines.", ((8, 0),))
    assert objective == ("An objective is out of the marines' reach.", ((8, 1),))


UNPLAYABLE = {
    "no name": replace(SOUND, name=" "),
    "map has no floor": mapped(floor=()),
    "Squad 2 has no docking claw": replace(SOUND, blips=ORKS * 2, reinforcements=ORKS * 2),
    "at least 5 squares": mapped(floor=(" 11===...",) * 2),
    "in one piece": mapped(walls=wall((1, 0), (1, 2))),
    "does not lead into the ship": mapped(walls=wall((3, 0), (3, 2))),
    "floor on each side": mapped(doors=(Edge(6, 1, True),)),
    "across a door": mapped(walls=(DOOR,)),
    "doors overlap": mapped(doors=(DOOR, DOOR)),
    "outside every board": mapped(boards=(Area(3, 0, 5, 2),)),
    "boards overlap": mapped(boards=(BOARD, Area(8, 0, 2, 2))),
    "Board 2 has no floor": mapped(boards=(BOARD, Area(20, 0, 2, 2))),
    "no entry square": mapped(entries=()),
    "entry square must be in a room": mapped(entries=((0, 0),)),
    "marked twice": mapped(entries=((8, 0), (8, 0))),
    "objective must be in a room": aiming(Retrieve((20, 20))),
    "no console": aiming(Activate(())),
    "from 1 to 1": aiming(Activate(((4, 0),), 2)),
    "share a square": aiming(Activate(((4, 0), (4, 0)))),
    "area to hold": aiming(Hold(Area(0, 0, 2, 2))),
    "at least one turn": aiming(Hold(BOARD, 0)),
    "no marine": aiming(Destroy((MARINE,))),
    "more kills": aiming(Destroy((ORK, ORK), 5)),
    "(Ork): the box has 8": against(Tokens(ORK, 5), Tokens(ORK, 4)),
    "for this: Genestealer": against(Tokens(GENESTEALER, 1)),
    "more blips than squares": against(Tokens(GRETCHIN, 13)),
    "Dreadnought has no room": replace(
        mapped(walls=wall((4, 1), (8, 1))), blips=((Tokens(DREADNOUGHT, 1),),)
    ),
}
MALFORMED = {
    "40 squares wide": mapped(floor=("." * 41,)),
    "80 characters": replace(SOUND, name="x" * 81),
    "100 doors": mapped(doors=(DOOR,) * 100_000),
    "20 consoles": aiming(Activate(((4, 0),) * 21)),
    "one to three squads": replace(SOUND, reinforcements=()),
    "kinds": aiming(Destroy((ORK,) * 100)),
    "cannot be printed": replace(SOUND, story="\0"),
    "neither room": mapped(floor=("?",)),
    "within a grid": aiming(Hold(Area(0, 0, 10**18, 10**18))),
    "from 0 to 99": against(Tokens(ORK, 10**18)),
}


@pytest.mark.parametrize("cause", UNPLAYABLE)
def test_an_unplayable_mission_is_told_its_one_fault_and_is_still_a_valid_draft(cause):
    (fault,) = faults(UNPLAYABLE[cause])
    assert cause in fault.text
    assert malformed(UNPLAYABLE[cause]) == []


@pytest.mark.parametrize("cause", MALFORMED)
def test_a_mission_out_of_bounds_is_examined_no_further(cause):
    (fault,) = faults(MALFORMED[cause])
    assert cause in fault.text
    assert malformed(MALFORMED[cause]) == [fault]


def some(items, most=3):
    return st.lists(items, max_size=most).map(tuple)


@st.composite
def scrambled(draw):
    numbers = draw(st.sampled_from([st.integers(0, 6), st.integers(1, 6), st.integers()]))
    squares, kinds = st.tuples(numbers, numbers), st.sampled_from(BUILT_IN.profiles)
    edges = some(st.builds(Edge, numbers, numbers, st.booleans()))
    areas = st.builds(Area, numbers, numbers, numbers, numbers)
    goals = (
        st.builds(Destroy, some(kinds), numbers)
        | st.builds(Activate, some(squares), numbers)
        | st.builds(Retrieve, squares)
        | st.builds(Hold, areas, numbers)
    )
    tokens = st.tuples(*[some(st.builds(Tokens, kinds, numbers))] * draw(st.integers(1, 3)))
    plan = Plan(
        floor=draw(some(st.text(" .=123", max_size=7), 7)),
        walls=draw(edges),
        doors=draw(edges),
        boards=draw(some(areas)),
        entries=draw(some(squares)),
    )
    return replace(
        SOUND, plan=plan, primary=draw(goals), blips=draw(tokens), reinforcements=draw(tokens)
    )


@settings(max_examples=100, deadline=None, derandomize=True)
@given(scrambled())
def test_any_mission_gets_whole_sentences_each_said_once(mission):
    found = faults(mission)
    assert len(set(found)) == len(found)
    assert all(fault.text.endswith(".") and "%" not in fault.text for fault in found)
