"""The English of the log and the questions. Tests of rules read events instead."""

import pytest

from rules.klaisus.battle.commands import MortalWounds, Move
from rules.klaisus.battle.events import Damaged, Moved
from rules.klaisus.battle.game import KLAISUS
from rules.klaisus.layout import Point
from rules.klaisus.phases import Phase
from tests.rules.klaisus.battle.ruler import HERE, battle, east, stand
from tests.rules.klaisus.battle.table import skirmish, squad
from tests.rules.klaisus.battle.test_rulings import LEADER


@pytest.mark.parametrize(
    ("target", "wounds", "text"),
    [
        (squad(5), "3", "Squad loses 3 models."),
        (squad(2, LEADER), "1", "Squad loses 1 model: Trooper."),
        (squad(2, LEADER), "3", "Squad loses 3 models: 2 × Trooper, 1 × Leader."),
        (squad(1), "1", "Squad is slain."),
    ],
)
def test_casualties_are_counted(target, wounds, text):
    table = skirmish(Phase.SHOOTING, defenders=[target]).play(MortalWounds("d1", wounds))
    assert KLAISUS.narrate(table.state, table.last(Damaged)).text == text


def test_on_a_map_the_log_gives_the_distance_covered():
    table = stand(battle(Phase.MOVEMENT, [squad(1)], [squad(1)]), a1=HERE, d1=east(20))
    table.play(Move("a1", places={"a1.1": Point(HERE.x + 251, HERE.y)}))
    assert KLAISUS.narrate(table.state, table.last(Moved)).text == "Squad moves 2.5″."
