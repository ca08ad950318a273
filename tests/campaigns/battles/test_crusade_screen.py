"""Everything that the Space Crusade engine offers can be reached from its screen."""

import re
from html import unescape
from typing import get_args

import pytest

from campaigns.battles import history, log
from campaigns.battles.crusade.corrections import CORRECTIONS
from campaigns.battles.crusade.panels import PANELS
from campaigns.battles.records import decode
from rules.crusade.arcs import Arc
from rules.crusade.battle import commands as cmd
from rules.crusade.battle.board.commands import BoardCommand
from rules.crusade.battle.deck.commands import DeckCommand
from rules.crusade.battle.state import Status
from rules.crusade.content import equipment
from rules.crusade.content.orders import MOVE_IT
from rules.crusade.content.profiles import DREADNOUGHT, ORK
from rules.crusade.content.weapons import ASSAULT_CANNON, BOLTER, MISSILE_LAUNCHER, PLASMA_GUN
from tests.campaigns.battles.table import GUNNER, OTHO, REX, SERGEANT, VETERAN, play, start, tap


@pytest.fixture
def battle(group):
    battle = start(group)
    play(battle, cmd.Reveal(ORK, 2), cmd.Reveal(DREADNOUGHT))
    return battle


@pytest.fixture
def client(signed_in, referee):
    return signed_in(referee)


@pytest.fixture
def screen(client, battle):
    return lambda **chosen: client.get(battle.get_absolute_url(), chosen).text


def commands(page):
    values = re.findall(r'name="command" value="([^"]*)"', page)
    return [decode(unescape(value), cmd.Command) for value in values]


def test_every_command_of_a_boardless_turn_has_a_button(screen, battle):
    pages = [screen(panel=name) for name in (*PANELS, "menu")]
    pages += [screen(), screen(figure=REX), screen(figure=REX, target="ork-1")]
    play(battle, cmd.SetMode(light=True), cmd.MarkLoss("ork", by=REX))
    pages += [screen(panel="mark", figure=REX), screen(panel="squad", side="red")]
    pages += [screen(panel="attack", figure=REX, target="ork")]
    offered = {type(command) for page in pages for command in commands(page)}
    elsewhere = (cmd.Correction, *get_args(BoardCommand), DeckCommand)
    expected = {each for each in get_args(cmd.Command) if not issubclass(each, elsewhere)}
    assert offered >= expected


def test_each_arc_shows_its_exact_odds(screen):
    page = screen(figure=REX, target="ork-1")
    assert "Side <b>33.3%</b>" in page  # Two white dice make 2 or more in 12 rolls of 36.
    assert "Rear <b>55.6%</b>" in page
    assert cmd.Fire(REX, "ork-1", Arc.REAR, True, BOLTER) in commands(page)
    assert cmd.Fight(REX, "ork-1", Arc.FRONT, card=equipment.MELTA_BOMB) in commands(page)


def test_no_arc_is_asked_for_the_dreadnought_and_no_aim_after_a_move(screen, battle):
    play(battle, cmd.Move(REX))
    page = screen(figure=REX, target="dreadnought-1")
    shots = [each for each in commands(page) if isinstance(each, cmd.Fire)]
    assert [(shot.arc, shot.aimed) for shot in shots] == [(None, False)]


def test_grouped_fire_takes_the_chosen_partners(screen):
    page = screen(figure=REX, target="ork-1", **{"with": [OTHO, VETERAN, GUNNER]})
    shots = [each for each in commands(page) if isinstance(each, cmd.Fire)]
    assert {shot.partners for shot in shots} == {(OTHO, VETERAN)}


def test_a_missile_can_be_fired_at_an_empty_square(screen):
    assert cmd.Fire(GUNNER, weapon=MISSILE_LAUNCHER) in commands(screen(figure=GUNNER))


@pytest.mark.parametrize(
    ("figure", "weapon"), [("dreadnought-1", ASSAULT_CANNON), ("ork-1", PLASMA_GUN)]
)
def test_another_weapon_can_be_chosen(screen, battle, figure, weapon):
    play(battle, cmd.EndTurn())
    assert f"weapon={weapon}" in screen(figure=figure, target=REX)
    assert commands(screen(figure=figure, target=REX, weapon=weapon.code))[0].weapon is weapon


def test_the_turn_shows_who_has_acted_and_who_is_on_watch(screen, battle):
    play(battle, cmd.Move(SERGEANT), cmd.Fire(REX, "ork-1", Arc.SIDE, False), dice=[(0, 0)])
    assert "Has moved" in screen()
    assert "Has fired" in screen()
    play(battle, cmd.EndTurn())
    assert screen().count("On watch</span>") == 4


def test_an_unknown_figure_or_panel_shows_the_turn(screen):
    assert "Crimson Talons to play" in screen(figure="nobody", target="ork-1", panel="nothing")


CORRECTED = {
    "life": ({"figure": SERGEANT, "life": 2}, lambda state: state.figures[SERGEANT].life == 2),
    "points": ({"side": "alien", "points": -4}, lambda state: state.alien_adjustment == -4),
    "add": ({"kind": "genestealer"}, lambda state: "genestealer-1" in state.figures),
    "remove": (
        {"figure": "ork-1", "removal": "killed", "killer": REX},
        lambda state: state.figures["ork-1"].killer == REX,
    ),
    "restore": ({"figure": OTHO}, lambda state: state.figures[OTHO].status is Status.ON_BOARD),
    "hazard": (
        {"figure": REX, "others": ["ork-2"], "red": 2, "white": 0, "blast": "on"},
        lambda state: not (state.figures[REX].on_board or state.figures["ork-2"].on_board),
    ),
    "weapon": ({"figure": GUNNER}, lambda state: state.figures[GUNNER].weapons == (BOLTER,)),
    "equipment": (
        {"card": "red:melta-bomb:"},
        lambda state: len(state.squads["red"].equipment) == 2,
    ),
    "order": ({"card": "red:move-it"}, lambda state: MOVE_IT in state.squads["red"].orders),
}


@pytest.mark.parametrize("name", CORRECTIONS)
def test_a_correction_is_logged_with_its_reason(client, screen, battle, monkeypatch, name):
    monkeypatch.setattr(log, "roll_dice", lambda question: (3, 3))
    play(battle, cmd.Dock(OTHO))
    fields, holds = CORRECTED[name]
    assert "Apply the correction" in screen(panel=name)
    page = tap(client, battle, panel=name, reason="<b>Event</b>", **fields).text
    assert holds(history.state_of(battle))
    assert "&lt;b&gt;Event" in page


@pytest.mark.parametrize("fault", [{"life": "x"}, {"life": 9}, {"life": 2, "version": 0}])
def test_a_refused_correction_keeps_what_was_typed(client, battle, fault):
    page = tap(client, battle, panel="life", figure=SERGEANT, reason="Miscounted", **fault).text
    assert 'value="Miscounted"' in page
    assert 'role="alert"' in page
    assert battle.version == 2


def test_the_log_is_worded_in_the_readers_language(client, battle):
    page = client.get(battle.get_absolute_url(), headers={"Accept-Language": "fr"}).text
    assert "Fin du tour" in page
    assert "Revealed" not in page
    assert "/rules/crusade/#blips" in page
