import pytest
from msgspec.structs import replace

from rules.crusade.battle.board.readiness import faults, token_faults
from rules.crusade.board.mission import Tokens
from rules.crusade.board.missions import READY
from rules.crusade.board.plan import Area, Edge
from rules.crusade.content.profiles import DREADNOUGHT
from rules.crusade.options import Options
from tests.rules.crusade.board.test_faults import SOUND, mapped

NO_BLIP = "No blip can be laid"
GALLERY = mapped(doors=())
"""A straight corridor, which the squad sees from end to end."""
HALL = mapped(
    floor=("   ......",) * 2 + ("111......",) * 2 + ("   ......",) * 2,
    doors=(),
    boards=(Area(3, 0, 6, 6),),
)
"""Only its near corners are outside the marines' cones."""


def test_a_map_that_hides_no_square_from_the_marines_is_not_ready():
    (fault,) = faults(GALLERY)
    assert NO_BLIP in fault.text


def test_a_door_behind_which_blips_can_wait_is_enough():
    assert faults(SOUND) == []


def test_the_door_by_which_the_marines_come_in_hides_nothing():
    (fault,) = faults(mapped(doors=(Edge(3, 0, True),)))
    assert NO_BLIP in fault.text


def test_a_mission_without_blips_needs_no_hiding_place():
    assert faults(replace(GALLERY, blips=((),))) == []


@pytest.mark.parametrize("options", [Options(facing=False), Options(tokens_ignore_facing=True)])
def test_an_open_hall_hides_blips_only_from_marines_who_face_one_way(options):
    assert faults(HALL) == []
    (fault,) = token_faults(HALL, 1, options)
    assert NO_BLIP in fault.text


def test_a_dreadnought_in_reserve_needs_room_at_an_entry_square():
    def entering_at(square):
        mission = mapped(floor=("111===....", "111===... "), boards=(Area(3, 0, 7, 2),))
        plan = replace(mission.plan, entries=(square,))
        return replace(mission, plan=plan, reinforcements=((Tokens(DREADNOUGHT, 1),),))

    assert faults(entering_at((8, 0))) == []
    (fault,) = faults(entering_at((9, 0)))
    assert "Dreadnought cannot come on" in fault.text
    assert fault.squares == ((9, 0),)


@pytest.mark.parametrize("name", READY)
def test_the_ready_missions_are_ready_with_or_without_facing(name):
    mission = READY[name]()
    assert faults(mission) == []
    assert [*token_faults(mission, len(mission.blips), Options(facing=False))] == []
