"""A skill of words alone is on the referee's screen when its figure acts or is attacked."""

import pytest
from django.utils.html import escape

from campaigns.battles import log
from rules.crusade.battle.commands import EndTurn, SetMode
from tests.campaigns.battles.table import play
from tests.rules.crusade.battle import carriers
from tests.rules.crusade.battle.board.hulk import Hulk
from tests.rules.crusade.battle.table import BOR, ORK, REX, Table

WORDS = escape(carriers.WORDS["text"])


@pytest.fixture
def shows(group, signed_in, referee):
    client = signed_in(referee)

    def begin(table, *commands):
        state = carriers.skill(table).state
        battle = log.start_battle(group, "crusade", "Test", state, {"red": None})
        play(battle, *commands)
        return lambda **chosen: WORDS in client.get(battle.get_absolute_url(), chosen).text

    return begin


def on_a_board():
    return Hulk().put(REX, (3, 1)).put(BOR, (3, 2)).alien("ork", (6, 1))


@pytest.mark.parametrize("table", [lambda: Table("ork"), on_a_board])
def test_with_full_refereeing(shows, table):
    shown = shows(table())
    assert shown(figure=REX)
    assert shown(figure=REX, target=ORK)
    assert not shown(figure=BOR, target=ORK)
    shown = shows(table().end_turn())
    assert shown(figure=ORK, target=REX)
    assert not shown(figure=ORK, target=BOR)


def test_in_the_light_mode(shows):
    shown = shows(Table(), SetMode(light=True))
    assert shown(panel="mark", figure=REX)
    assert shown(panel="attack", figure=REX, target="ork")
    assert shown(panel="attack", figure="ork", target=REX, way="fight")
    assert not shown(panel="attack", figure="ork", target=BOR)
    assert shows(Table(), SetMode(light=True), EndTurn())()
