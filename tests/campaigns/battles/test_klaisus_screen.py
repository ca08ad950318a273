"""The Klaisus screen offers all that the engine can do, and keeps what was typed."""

import re
from html import unescape
from random import Random
from typing import get_args

import pytest
from django.http import QueryDict
from django.template import Context, Template

from campaigns.battles import history, log
from campaigns.battles.klaisus.screen import FORMS, PANELS, TARGETS
from campaigns.battles.klaisus.volleys import ShootForm
from campaigns.battles.records import decode
from rules.engine.game import Line
from rules.engine.questions import Source, counted
from rules.engine.responders import app_dice, likely_answer
from rules.klaisus.armies import WeaponType
from rules.klaisus.attacks import Reroll
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle.state import Status
from rules.klaisus.effects.effect import Effect
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.rules import Stratagem
from rules.klaisus.muster import Scenario, Side
from rules.klaisus.phases import Phase
from tests.campaigns.battles.moon import (
    BRUTES,
    CINDER,
    DAWN,
    FURNACE,
    LANCES,
    SEER,
    every_die,
    on_map,
    play,
    reach,
    start,
)
from tests.campaigns.battles.table import tap
from tests.rules.klaisus.battle.table import gun, skirmish, squad
from tests.rules.klaisus.battle.test_stratagems import knowing


@pytest.fixture
def client(signed_in, player):
    return signed_in(player)


@pytest.fixture
def battle(group, player):
    battle = start(group, player, reroll=True)
    reach(battle, Side.ATTACKER, Phase.SHOOTING)
    return battle


def page(client, battle, **chosen):
    response = client.get(battle.get_absolute_url(), chosen)
    assert response.status_code == 200
    return response.text


def commands(html):
    found = re.findall(r'name="command" value="([^"]+)"', html)
    return [decode(unescape(text), cmd.Command) for text in found]


def question(battle):
    return history.pending_of(battle).outcome.question


HASTE = {
    "name": "Haste",
    "side": "attacker",
    "effect-kind": "move-modifier",
    "effect-modifier": 2,
    "effect-until": "end-of-turn",
}
FILLED = {
    "volleys": ({"unit": DAWN, "target-0": FURNACE}, cmd.Shoot),
    "blows": ({"unit": DAWN, "target-0": FURNACE}, cmd.Fight),
    "power": ({"unit": SEER, "power": "Veil", "warp_charge": 6}, cmd.Cast),
    "charges": ({"unit": DAWN, "targets": [FURNACE, CINDER]}, cmd.Charge),
    "mortal": ({"unit": BRUTES, "amount": "D3"}, cmd.MortalWounds),
    "inflict": ({"unit": BRUTES, "amount": "D3"}, cmd.MortalWounds),
    "abilities": ({"unit": DAWN, **HASTE}, cmd.GiveEffects),
    "apply": ({"unit": DAWN, **HASTE}, cmd.GiveEffects),
    "model": ({"unit": BRUTES, "model": "d7.1", "wounds": 1}, cmd.CorrectModel),
    "position": ({"unit": DAWN, "engaged": [FURNACE]}, cmd.CorrectUnit),
    "carrier": ({"model": "a3.1"}, cmd.CorrectCarrier),
    "alarm": ({"raised": "yes"}, cmd.CorrectAlarm),
    "amount": ({"side": "attacker", "change": 5}, cmd.ChangeCommandPoints),
    "verdict": ({"winner": "draw"}, cmd.EndBattle),
}


def test_every_command_of_full_refereeing_has_a_button_or_a_form(client, group, player, battle):
    pages = [page(client, start(group, player))]
    pages += [page(client, battle, unit=key) for key in (SEER, DAWN)]
    pages += [page(client, battle, panel=name, unit=DAWN) for name in (*PANELS, *TARGETS)]
    play(battle, cmd.MortalWounds(DAWN, "4"))
    pages.append(page(client, battle))
    reach(battle, Side.ATTACKER, Phase.MORALE)
    pages.append(page(client, battle))
    play(battle, cmd.EndBattle(Side.ATTACKER))
    pages.append(page(client, battle))
    schemers = knowing(skirmish(Phase.MOVEMENT), Stratagem(name="Feint")).state
    scheming = log.start_battle(group, "klaisus", "", schemers, {"attacker": player})
    pages.append(page(client, scheming, panel="points"))
    offered = {type(command) for command in commands("".join(pages))}
    assert FILLED.keys() == FORMS.keys()
    offered |= {kind for _data, kind in FILLED.values()}
    elsewhere = {cmd.MeasureByHand, cmd.CorrectPlaces, *get_args(cmd.Mark)}
    with_abilities = {cmd.UseAbility, cmd.EndEffects}
    only_stored = {cmd.SetModifiers}
    assert set(get_args(cmd.Command)) - offered == elsewhere | with_abilities | only_stored


@pytest.mark.parametrize("name", FORMS)
def test_each_form_gives_its_command(client, battle, monkeypatch, name):
    data, kind = FILLED[name]
    given = []
    monkeypatch.setattr(log, "submit", lambda _battle, command, _author, **_: given.append(command))
    assert "<form" in page(client, battle, panel=name, unit=DAWN)
    tap(client, battle, panel=name, reason="Stratagem", **data)
    assert [type(command) for command in given] == [kind]


@pytest.mark.parametrize("name", [*FORMS, *PANELS, *TARGETS, "unit", "mission", "nonsense"])
def test_a_panel_for_no_unit_or_with_nothing_typed_changes_nothing(client, battle, name):
    version = battle.version
    page(client, battle, panel=name, unit="z9", target="z9")
    assert 'role="alert"' in tap(client, battle, panel=name, unit="z9").text
    assert battle.version == version


def test_a_refused_form_keeps_what_was_typed(client, battle):
    html = tap(client, battle, panel="mortal", unit=DAWN, amount="lots", reason="Orbital").text
    assert "neither a number nor a roll" in html
    assert 'value="Orbital"' in html


def test_the_slain_and_the_fled_are_told_apart(client, battle):
    play(battle, cmd.MortalWounds(DAWN, "2"), cmd.CorrectModel("d7.1", 1))
    tap(client, battle, panel="model", unit=DAWN, model="a3.1", wounds=1, fled="on", reason="Fear")
    assert history.state_of(battle).model("a3.1").status is Status.FLED
    html = page(client, battle)
    assert "7 models · 2 slain · 1 fled" in html
    assert "3 models · 1/3 W" in html
    assert "Ana <b>" not in html


def test_each_target_shows_its_expected_casualties(client, battle):
    html = page(client, battle, panel="shoot", unit=LANCES)
    assert cmd.Shoot(LANCES, BRUTES) in commands(html)
    assert len(re.findall(r"≈ \d\.\d slain", html)) == 4
    assert len(re.findall(r"≈ \d\.\d W lost", html)) == 2


def test_fire_is_split_and_modifiers_are_remembered(client, battle, monkeypatch):
    monkeypatch.setattr(log, "roll_dice", every_die(1))
    split = {"target-1": FURNACE, "models-1": 3, "target-1b": BRUTES, "models-1b": 1}
    extras = {"cover": "no", "own_effects": "hit-reroll:ones", "remember": "on"}
    extras["target_effects"] = "save-modifier:+1"
    html = tap(client, battle, panel="volleys", unit=LANCES, **split, **extras).text
    assert "Pit brutes" in html
    unit = history.state_of(battle).units[LANCES]
    assert unit.activity.shot
    assert [given.effects for given in unit.given] == [(Effect(Kind.HIT_REROLL, Reroll.ONES),)]


def test_the_attack_form_starts_from_the_usual_weapons_and_keeps_a_refused_choice(client, battle):
    html = page(client, battle, panel="volleys", unit=DAWN, target=BRUTES)
    assert html.count(f'value="{BRUTES}" selected') == 3
    html = tap(
        client, battle, panel="volleys", unit=DAWN, **{"target-1": CINDER, "target-1b": BRUTES}
    ).text
    assert "say how many go to one of its two targets" in html
    assert f'value="{CINDER}" selected' in html


def test_a_charger_fights_its_only_target_in_one_tap(client, battle):
    reach(battle, Side.ATTACKER, Phase.CHARGE)
    charge = cmd.Charge(DAWN, (BRUTES,))
    assert charge in commands(page(client, battle, panel="charge", unit=DAWN))
    play(battle, charge, cmd.EndPhase())
    assert commands(page(client, battle)) == [cmd.Fight(DAWN, BRUTES), cmd.EndPhase()]


def test_a_pool_of_real_dice_is_one_number(client, battle):
    log.change_settings(battle, app_dice=False, best_reroll=True)
    fire = {"target": BRUTES, "target-1": BRUTES, "models-1": 4, "cover": "no"}
    html = tap(client, battle, panel="volleys", unit=LANCES, **fire).text
    assert re.findall(r'name="count" value="(\d+)"', html) == list("01234")
    assert "does not answer" in tap(client, battle, count=5).text
    tap(client, battle, count=3)
    assert len(question(battle).dice) == 3
    assert history.pending_of(battle).outcome.answers[-1].value == counted(3)


def test_the_app_can_roll_one_pool_for_those_with_real_dice(client, battle, monkeypatch):
    monkeypatch.setattr(log, "roll_dice", every_die(6))
    log.change_settings(battle, app_dice=False, best_reroll=True)
    fire = {"target-1": FURNACE, "models-1": 8, "half-1": 8, "cover": "no"}
    tap(client, battle, panel="volleys", unit=DAWN, **fire)
    html = tap(client, battle, roll="").text
    assert history.pending_of(battle).outcome.answers[-1].source is Source.APP
    assert "&times;16" in html


def test_a_spectator_sees_the_alarm_and_the_mission_but_no_button(client, group):
    battle = start(group, scenario=Scenario.THE_CACHE)
    play(battle, cmd.Deploy())
    html = page(client, battle, panel="mission")
    assert "No alarm yet" in html
    assert "within 3″ of the entry point" in html
    assert commands(html) == []


def test_a_tap_takes_at_most_12_queries(client, battle, django_assert_max_num_queries):
    data = {"version": battle.version, "command": '{"type":"end-phase"}'}
    with django_assert_max_num_queries(12):
        client.post(battle.get_absolute_url(), data, headers={"HX-Request": "true"})


@pytest.mark.slow
@pytest.mark.parametrize("scenario", [Scenario.THE_CACHE, Scenario.DEATH_RUN, Scenario.HOLD_FAST])
def test_whatever_is_tapped_the_screen_offers_a_way_on(
    client, group, player, monkeypatch, scenario
):
    random = Random(8)
    monkeypatch.setattr(log, "roll_dice", app_dice(random))
    battle = start(group, player, scenario)
    html = page(client, battle)
    for _tap in range(60):
        if history.state_of(battle).over:
            break
        if pending := history.pending_of(battle):
            if pending.outcome.refusal:
                log.cancel(battle)
            else:
                log.answer(battle, likely_answer(pending.outcome.question), None, [likely_answer])
            html = page(client, battle)
            continue
        links = re.findall(r'<a class="button act[^"]*" href="([^"]+)"', html)
        chosen = random.choice(commands(html) + links or ["./"])
        if isinstance(chosen, str):
            html = client.get(battle.get_absolute_url() + unescape(chosen).removeprefix("./")).text
        else:
            html = tap(client, battle, chosen).text
        assert re.search(r'class="button[^"]* grow"|Go to the debrief', html)
    assert history.state_of(battle).round >= 1


def test_a_folded_volley_says_who_fired_and_who_fell():
    told = [
        Line("Dawn: 9 attacks on Brutes.", rule="attack", telling=True),
        *[Line("A roll.", rule="attack")] * 6,
        Line("Brutes loses 1 model.", rule="attack", notable=True),
    ]
    page = Template("{% load battle_log %}{% digest told '/' %}").render(Context({"told": told}))
    unfolded = page.partition("<details>")[0]
    assert "Dawn: 9 attacks" in unfolded
    assert "Brutes loses 1 model." in unfolded
    assert "A roll." not in unfolded


def test_a_second_profile_is_not_silently_left_unfired():
    profiles = [gun(name, WeaponType.ASSAULT, profile_of="Arc") for name in ("Low", "High")]
    state = skirmish(Phase.SHOOTING, [squad(weapons=tuple(profiles))]).state

    def faults(fields):
        return ShootForm(state, QueryDict(f"unit=a1&target-1=d1&{fields}")).non_field_errors()

    assert faults("target-0=d1")[0].startswith("High: no model is free for it.")
    assert not faults("target-0=")
    assert not faults("target-0=d1&models-1=1")


def test_the_forecast_gives_wounds_against_models_that_have_several(client, battle):
    html = page(client, battle, panel="volleys", unit=DAWN, target=BRUTES)
    assert re.search(r"Pit brutes ≈ [01]\.[1-9] W, 0\.\d slain", html)


def test_the_next_deployment_shows_how_the_last_attempt_ended(client, group, player):
    battle = on_map(group, player, Scenario.HOLD_FAST, [DAWN], [FURNACE])
    play(battle, cmd.Deploy(automatic=True), cmd.EndBattle(Side.ATTACKER), cmd.TryAgain())
    assert re.search(r'tries again</h2>\s*<ol class="attempts"><li>Victory: ', page(client, battle))
