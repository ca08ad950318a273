"""What Overwatch asks, and what it then fires."""

import pytest

from rules.engine.questions import Roll
from rules.klaisus.battle.commands import Charge
from rules.klaisus.phases import Phase
from tests.rules.klaisus.battle.ruler import HERE, battle, east, stand
from tests.rules.klaisus.battle.table import GRENADE, PISTOL, RIFLE, skirmish, squad

CHARGE = Charge("a1", ("d1",), needed=8)


@pytest.fixture
def table():
    return skirmish(Phase.CHARGE, None, [squad(weapons=(RIFLE, GRENADE))])


def questions(table):
    return [name for name, question in table.asked.items() if not isinstance(question, Roll)]


@pytest.mark.parametrize(("answer", "save"), [("usual", 4), ("cover", 3)])
def test_one_answer_settles_weapons_range_and_cover(table, answer, save):
    table.play(CHARGE, "111116 6 6 11", stand=answer)
    assert questions(table) == ["stand"]
    assert (table.pool("hit"), table.pool("save")) == ((6, 6), (1, save))


def test_a_unit_may_hold_its_fire(table):
    assert "hit" not in table.play(CHARGE, "11", stand="hold").asked


def test_other_weapons_are_picked_and_measured_on_request(table):
    table.play(CHARGE, "4 1111 11", stand="otherwise", overwatch="Grenade")
    assert questions(table) == ["stand", "overwatch", "range", "cover"]


@pytest.mark.parametrize(("spare", "asked"), [(PISTOL, []), (GRENADE, ["overwatch"])])
def test_on_a_map_the_weapons_are_asked_for_only_if_another_would_do_more(spare, asked):
    table = battle(Phase.CHARGE, [squad(1)], [squad(1, weapons=(RIFLE, spare))])
    stand(table, a1=HERE, d1=east(9)).play(CHARGE, "11 11")
    assert questions(table) == asked
