"""The event cards whose effect the on-screen board works out."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.crusade.battle.board.positions import cover
from rules.crusade.battle.board.state import Blip
from rules.crusade.battle.changes import with_figure, with_figures
from rules.crusade.battle.commands import EndTurn, Move
from rules.crusade.battle.deck.commands import DrawEvent, Explode
from rules.crusade.battle.game import CRUSADE
from rules.crusade.battle.state import Figure, begin
from rules.crusade.board.mission import Destroy, Mission, Tokens
from rules.crusade.board.plan import Area, Edge, Facing, Plan
from rules.crusade.content import BUILT_IN, profiles
from rules.crusade.content.profiles import CHAOS_COMMANDER
from rules.crusade.event_cards import EventCard
from rules.engine.questions import Choice
from rules.engine.responders import app_dice, likely_answer
from tests.rules.crusade.battle.deck.cards import draw, wasted
from tests.rules.crusade.battle.table import (
    ANDROID,
    BOR,
    CAL,
    DREADNOUGHT,
    GRETCHIN,
    ORK,
    REX,
    STEALER,
    Table,
    muster,
    offered,
    squad,
)
from tests.rules.crusade.board.maps import wall

DOOR = Edge(7, 1, True)
PLAN = Plan(
    floor=("11==........",) * 3 + ("  ==........",),
    walls=wall((7, 0), (7, 1)) + wall((7, 3), (7, 4)),
    doors=(DOOR,),
    boards=(Area(2, 0, 5, 4), Area(7, 0, 5, 4)),
    entries=((11, 0),),
)
"""A claw, a corridor, a room, and a second room behind a door."""
ORKS = ((Tokens(profiles.ORK, 2),),)
MISSION = Mission(
    name="Test",
    plan=PLAN,
    primary=Destroy((CHAOS_COMMANDER,)),
    blips=ORKS,
    reinforcements=((),),
)


def board(places, blips=()):
    """The alien turn starts. Unplaced marines are in the claw, and blips are gretchins."""
    table = Table()
    state = begin(replace(muster(squad(), snap_fire=False), mission=MISSION))
    for name, square in places.items():
        if name in state.figures:
            state = with_figure(state, name, square=square, facing=Facing.EAST)
            continue
        kind = BUILT_IN.profile(name.rpartition("-")[0])
        weapons = (kind.gun,)
        alien = Figure(id=name, side="alien", kind=kind, number=1, life=kind.life)
        state = with_figures(state, replace(alien, weapons=weapons, square=square))
    laid = [
        Blip(id=f"blip-{number}", square=square, kind=profiles.GRETCHIN)
        for number, square in enumerate(blips, 1)
    ]
    pieces = replace(
        state.board, scanned=(0, 1), blips={each.id: each for each in laid}, blips_laid=len(laid)
    )
    table.state = replace(state, turn="alien", board=pieces)
    return table


def test_the_first_alien_turn_already_needs_its_draw():
    assert board({}).refused(EndTurn()) == "no-event-card"


def test_a_genestealer_takes_a_free_square_beside_the_marine():
    table = board({REX: (6, 0), ORK: (5, 0)})
    assert set(offered(table.question(DrawEvent(EventCard.GENESTEALER)))) >= {"5,1", "6,1"}
    assert draw(table, "genestealer", "6,1")[STEALER].square == (6, 1)


def test_no_card_reaches_into_a_docking_claw():
    for card in ("genestealer", "auto-defence", "booby-trap", "lure-of-chaos"):
        assert wasted(board({}), card)


def test_auto_defence_finds_the_marine_in_the_corridor():
    assert draw(board({REX: (3, 0), BOR: (4, 0)}), "auto-defence", (3,)).dead() == {REX}


def test_a_booby_trap_catches_neighbours_unless_a_wall_shields_them():
    table = board({REX: (6, 0), BOR: (5, 1), CAL: (4, 0), ORK: (7, 0)})
    assert draw(table, "booby-trap", REX, (3, 0)).dead() == {REX, BOR}


def test_a_lured_marine_leaves_his_square_to_a_chaos_marine():
    assert draw(board({REX: (5, 2)}), "lure-of-chaos", (3,))["chaos-marine-1"].square == (5, 2)


def test_a_suicide_android_hits_those_beside_the_square_where_it_stops():
    table = draw(board({REX: (3, 0), BOR: (3, 3), ANDROID: (6, 0)}), "suicide-android")
    table.play(Move(ANDROID, path=((5, 0), (4, 0)))).play(Explode(ANDROID), (2, 1))
    assert table.dead() == {REX, ANDROID}


def test_mechanical_assault_takes_an_android_eight_squares():
    table = draw(board({ANDROID: (11, 1)}), "mechanical-assault")
    path = tuple((x, 1) for x in range(10, 2, -1))
    assert table.play(Move(ANDROID, path=path))[ANDROID].square == (3, 1)


def test_a_card_for_a_race_is_wasted_only_if_no_blip_could_be_of_it():
    assert wasted(board({ORK: (9, 0)}), "android-fault")
    assert not wasted(board({ORK: (9, 0)}, blips=[(11, 3)]), "android-fault")


def test_the_teleporter_swaps_squares():
    table = draw(board({ORK: (4, 0), GRETCHIN: (9, 3)}), "alien-teleporter", ORK)
    assert (table[ORK].square, table[GRETCHIN].square) == ((9, 3), (4, 0))


def test_the_teleporter_puts_the_dreadnought_only_where_it_fits():
    assert wasted(board({DREADNOUGHT: (4, 0), ORK: (11, 3)}), "alien-teleporter")
    table = draw(board({DREADNOUGHT: (4, 0), ORK: (9, 1)}), "alien-teleporter", ORK)
    assert (9, 1) in cover(table[DREADNOUGHT])
    assert table[ORK].square == (4, 0)


def test_re_deploy_lays_up_to_three_blips_new_or_moved():
    table = board({REX: (4, 1)}, blips=[(8, 0)])
    draw(table, "re-deploy", "ork", "9,1", "blip-1", "10,2", "ork", "11,3")
    assert {blip.square: blip.kind for blip in table.state.board.blips.values()} == {
        (9, 1): profiles.ORK,
        (10, 2): profiles.GRETCHIN,
        (11, 3): profiles.ORK,
    }
    assert table.asked[0].secret


def test_the_task_force_adds_two_unused_tokens():
    state = board({}).state
    command = DrawEvent(EventCard.ALIEN_TASK_FORCE)
    after = CRUSADE.run(state, command, responders=[app_dice(Random(1))]).state.board
    assert (len(after.reserves), len(after.unused)) == (2, len(state.board.unused) - 2)


def test_master_controls_open_a_door_on_a_blip_and_shut_an_open_one():
    table = draw(board({REX: (5, 1)}, blips=[(9, 1)]), "master-controls", ("door:7,1,1",))
    assert (table.state.board.open_doors, table[GRETCHIN].square) == ((DOOR,), (9, 1))
    table.state = replace(table.state, deck=board({}).state.deck)
    assert draw(table, "master-controls", ("door:7,1,1",)).state.board.open_doors == ()


def test_a_mothership_scan_reveals_a_whole_board():
    assert wasted(board({}), "mothership-scan")
    table = draw(board({}, blips=[(9, 0), (11, 3)]), "mothership-scan")
    assert (table.state.board.blips, len(table.state.on_board("alien"))) == ({}, 2)


def test_a_mission_with_no_secondary_has_none_to_announce():
    assert wasted(board({}), "mothership-communication")


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.sampled_from(EventCard), st.integers(0, 1000))
def test_any_card_with_any_choices_finishes_and_leaves_one_piece_to_a_square(card, seed):
    random = Random(seed)
    near = random.sample([(x, y) for x in range(2, 7) for y in range(4)], 6)
    places = dict(zip((REX, BOR, CAL, ORK, GRETCHIN, ANDROID), near, strict=True))
    state = board(places | {DREADNOUGHT: (8, 0)}, blips=[(11, 3)]).state

    def any_choice(question):
        return (random.choice(offered(question)),) if isinstance(question, Choice) else None

    responders = (app_dice(random), any_choice, likely_answer)
    outcome = CRUSADE.run(state, DrawEvent(card), responders=responders)
    assert outcome.done
    after = outcome.state
    squares = [square for figure in after.on_board() for square in cover(figure)]
    squares += [blip.square for blip in after.board.blips.values()]
    assert len(set(squares)) == len(squares)
    assert CRUSADE.replay(state, outcome.events) == after
