"""A unit's panel lists the effects on it, and lets the players change them."""

import re

import pytest

from campaigns.battles import history, log
from rules.klaisus.battle import commands as cmd
from rules.klaisus.effects.effect import Effect, Until
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.phases import Phase
from tests.campaigns.battles.moon import every_die, play
from tests.campaigns.battles.table import tap
from tests.campaigns.battles.test_klaisus_screen import HASTE, commands, page
from tests.rules.klaisus.battle.gifted import aura, gifted, leader
from tests.rules.klaisus.battle.ruler import HERE, east, stand, west
from tests.rules.klaisus.battle.table import skirmish, squad
from tests.rules.klaisus.battle.test_returns import lose, undying


@pytest.fixture
def client(signed_in, player):
    return signed_in(player)


@pytest.fixture
def battle(group, player):
    sprint = Effect(Kind.MOVE_MODIFIER, "3", until=Until.END_OF_PHASE)
    runners = gifted(squad(), sprint, name="Sprint", phase=Phase.MOVEMENT)
    state = skirmish(Phase.MOVEMENT, [runners, leader(aura(Kind.CHARGE_REROLL))]).state
    return log.start_battle(group, "klaisus", "", state, {"attacker": player})


def test_an_effect_that_is_added_shows_its_end_and_can_be_ended(client, battle):
    tap(client, battle, panel="abilities", unit="a1", **{**HASTE, "name": "<i>Haste"})
    html = page(client, battle, unit="a1")
    assert "<b>&lt;i&gt;Haste</b>" in html
    assert "Until the end of the turn" in html
    assert cmd.EndEffects("a1", 0) in commands(html)


def test_a_form_without_its_effect_keeps_the_name(client, battle):
    html = tap(client, battle, panel="abilities", unit="a1", **{**HASTE, "effect-kind": ""}).text
    assert 'value="Haste"' in html
    assert not history.state_of(battle).units["a1"].given


def test_an_aura_is_ticked_and_corrected_from_the_panel(client, battle):
    inside, outside = (cmd.TickAuras("a1", {"a2:6": tick}) for tick in (True, False))
    assert inside in commands(page(client, battle, unit="a1"))
    play(battle, inside)
    assert outside in commands(page(client, battle, unit="a1"))


def test_returning_models_are_sent_by_a_tap_on_the_map(client, group, player, monkeypatch):
    monkeypatch.setattr(log, "roll_dice", every_die(6))
    table = stand(skirmish(Phase.CHARGE, [squad(1)], [undying(2)]), a1=east(9), d1=[HERE, west(1)])
    battle = log.start_battle(group, "klaisus", "", lose(table, "d1.2").state, {"attacker": player})
    log.submit(battle, cmd.EndPhase(), player)
    html = page(client, battle, to=f"{east(5).x},{HERE.y}", moving="d1")
    tap(client, battle, places=re.findall(r'name="places" value="([^"]+)"', html)[0])
    assert history.state_of(battle).model("d1.2").at == east(2, -5)


def test_a_phase_offers_its_abilities_until_they_are_used(client, battle):
    use = cmd.UseAbility("a1", 0)
    assert use in commands(page(client, battle))
    play(battle, use)
    html = page(client, battle)
    assert use not in commands(html)
    assert "9″" in html
