"""Where blips and reinforcements may go, given that each marine faces one way."""

from random import Random

import pytest

from rules.crusade.battle.board import automatic
from rules.crusade.battle.board import positions as at
from rules.crusade.battle.board.commands import LayBlips, Reinforce, Token
from rules.crusade.battle.board.events import BlipsLaid
from rules.crusade.battle.deck.commands import DrawEvent
from rules.crusade.battle.events import Arrived
from rules.crusade.content.profiles import ORK
from rules.crusade.event_cards import EventCard
from tests.rules.crusade.battle.board.hulk import EAST, WEST, Hulk
from tests.rules.crusade.battle.table import REX, Table

BEHIND, AHEAD = (7, 5), (2, 1)
ALL_ROUND = [{"tokens_ignore_facing": True}, {"facing": False}]


def looking_west(**more):
    """Rex has entered the west room and turned round, like the rest of his squad."""
    hulk = Hulk(**more)
    for marine in hulk.state.on_board():
        hulk.put(marine.id, marine.square, WEST)
    return hulk.play(hulk.to(REX, (4, 1), facing=WEST))


def test_a_blip_is_laid_behind_a_marine_but_not_in_his_cone():
    hulk = looking_west(blips=["ork"])
    assert hulk.refused(LayBlips((Token(ORK, AHEAD),))) == "blip-square"
    hulk.play(LayBlips((Token(ORK, BEHIND),)))
    assert isinstance(hulk.events[-1], BlipsLaid)
    assert [blip.square for blip in hulk.board.blips.values()] == [BEHIND]


def test_a_reinforcement_comes_on_behind_a_marine_but_not_in_his_cone():
    hulk, wave = looking_west(reserves=["ork"]).end_turn(), Reinforce((Token(ORK, BEHIND),))
    assert hulk.put(REX, (3, 3), EAST).refused(wave) == "entry-square"
    assert hulk.put(REX, (3, 3), WEST).play(wave).only(Arrived).figures[0].square == BEHIND


def test_re_deploy_lays_a_blip_behind_a_marine():
    hulk = Table.end_turn(looking_west(blips=["ork"]).play(LayBlips()))
    hulk.play(DrawEvent(EventCard.RE_DEPLOY), "ork", at.name_of(BEHIND))
    assert hulk.only(BlipsLaid).blips[0].square == BEHIND


@pytest.mark.parametrize("options", ALL_ROUND)
def test_marines_who_see_all_round_keep_both_kinds_of_token_from_their_backs(options):
    hulk = looking_west(blips=["ork"], reserves=["ork"], options=options)
    assert hulk.refused(LayBlips((Token(ORK, BEHIND),))) == "blip-square"
    hulk.play(LayBlips()).end_turn()
    assert hulk.refused(Reinforce((Token(ORK, BEHIND),))) == "entry-square"


def test_the_app_uses_an_entry_in_plain_view_last():
    hulk = looking_west(reserves=["ork"] * 4).end_turn()
    assert [token.square for token in automatic.reinforce(hulk.state).tokens][3:] == [BEHIND]


def test_the_app_lays_a_blip_where_turning_round_does_not_reveal_it():
    hulk = looking_west(blips=["ork"]).play(LayBlips()).next_round().put(REX, (7, 2))
    hulk.play(hulk.to(REX, (8, 2), facing=WEST)).put(REX, (7, 2), WEST)
    exposed = at.sight_all_round(hulk.state)
    assert exposed.intersection(at.hidden_squares(hulk.state, 1))
    for seed in range(20):
        (token,) = automatic.lay_blips(hulk.state, Random(seed)).tokens
        assert token.square not in exposed
