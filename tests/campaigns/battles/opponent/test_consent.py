"""The app's marine needs a person's consent to walk through that person's squad."""

from random import Random

import pytest
from msgspec.structs import replace

from campaigns.battles import answering, history, log
from rules.crusade.board.mission import Activate
from rules.crusade.board.plan import Area, Plan
from tests.campaigns.battles.hidden import seated
from tests.campaigns.battles.opponent.hall import head
from tests.campaigns.battles.table import REX, tap
from tests.rules.crusade.battle.board.hulk import Hulk
from tests.rules.crusade.battle.table import squad

CORRIDOR = Plan(floor=("11" + "." * 12, *("11",) * 2, *("22",) * 3), boards=(Area(2, 0, 12, 1),))
BLOCKER = 5


class BaseQuestion(Random):
    def random(self):
        return 0.0


@pytest.fixture
def battle(group, player, monkeypatch):
    """A blue marine of the player's stands in the corridor, between Rex and the console."""
    monkeypatch.setattr(answering, "whim", BaseQuestion())
    state = Hulk(rivals=[squad("blue")]).put(REX, (2, 0)).put("blue:1", (BLOCKER, 0)).state
    mission = replace(state.muster.mission, plan=CORRIDOR, primary=Activate(((13, 0),)))
    state = replace(
        state,
        muster=replace(state.muster, mission=mission),
        board=replace(state.board, scanned=(0,)),
    )
    battle = seated(group, state, None, None, blue=player)
    log.set_automatic(battle, ["red"])
    return battle


def test_one_refusal_holds_for_the_turn_and_the_app_plays_on(battle, player, signed_in):
    client = signed_in(player)
    assert "do you let" in tap(client, battle, app="turn").text
    assert "Against the rules" not in tap(client, battle, option="no").text
    assert (head(battle).pending, head(battle).paused) == (None, False)
    tap(client, battle, app="turn")
    state = history.state_of(battle)
    assert state.turn == "blue"
    assert max(marine.square[0] for marine in state.on_board("red")) == BLOCKER - 1


def test_the_question_comes_again_after_an_undo(battle, player, signed_in):
    client = signed_in(player)
    for fields in ({"app": "turn"}, {"option": "no"}, {"app": "turn"}):
        tap(client, battle, **fields)
    log.undo(battle, to=0)
    assert "do you let" in tap(client, battle, app="turn").text
    tap(client, battle, option="yes")
    assert max(marine.square[0] for marine in history.state_of(battle).on_board("red")) > BLOCKER
