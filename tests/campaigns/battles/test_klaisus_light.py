"""The screens of Klaisus's light mode."""

import re
from typing import get_args

import pytest
from django.http import QueryDict
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode

from campaigns.battles import history, log
from campaigns.battles.klaisus.light.card import CardForm
from campaigns.battles.klaisus.light.figures import Cell, figures, ignoring
from rules.engine.action import Action
from rules.klaisus.armies import WeaponType
from rules.klaisus.attacks import Reroll
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle.apply import apply
from rules.klaisus.battle.light.attacks import plan
from rules.klaisus.battle.state import MoveKind
from rules.klaisus.battle.stored_modifiers import Modifiers
from rules.klaisus.muster import Scenario
from tests.campaigns.battles.moon import (
    BRUTES,
    DAWN,
    FURNACE,
    LANCES,
    SCAVENGERS,
    every_die,
    play,
    start,
)
from tests.campaigns.battles.table import tap
from tests.campaigns.battles.test_klaisus_screen import commands, page
from tests.rules.klaisus.battle.table import gun, squad
from tests.rules.klaisus.battle.test_light import LEADER, light

CARD = {"panel": "card", "unit": DAWN, "kind": "shooting", "target": FURNACE}


@pytest.fixture
def client(signed_in, player):
    return signed_in(player)


@pytest.fixture
def battle(group, player):
    battle = start(group, player, Scenario.OWN, light=True, app_dice=False)
    play(battle, cmd.Deploy())
    return battle


def ticked(html):
    boxes = re.findall(r'<input type="checkbox" name="(\w+)"(?: value="([^"]+)")?([^>]*)>', html)
    return {value or name for name, value, rest in boxes if "checked" in rest}


def test_every_mark_has_a_button(client, group, player):
    battle = start(group, player, Scenario.THE_CACHE, reroll=True, light=True)
    play(battle, cmd.Deploy(), cmd.EndTurn())
    pages = [page(client, battle, **chosen) for chosen in ({}, {"unit": DAWN}, {"panel": "take"})]
    play(battle, cmd.TakeCache("a1.1"))
    pages += [page(client, battle), page(client, battle, panel="menu")]
    offered = {type(command) for command in commands("".join(pages))}
    assert {*get_args(cmd.Mark), cmd.SetMode} - offered == {cmd.Attack}


@pytest.mark.parametrize("app_dice", [True, False])
def test_the_app_rolls_an_advance_only_if_it_has_the_dice(client, group, player, app_dice):
    battle = start(group, player, Scenario.OWN, light=True, app_dice=app_dice)
    play(battle, cmd.Deploy())
    advance = cmd.Move(DAWN, MoveKind.ADVANCE, rolled_at_table=not app_dice)
    assert advance in commands(page(client, battle))


def test_a_card_opens_with_what_is_on_record_ticked(client, battle):
    assert ticked(page(client, battle, **CARD)) == {"Coil rifle", "Tripod repeater", "Coil pistol"}
    play(battle, cmd.Move(LANCES))
    assert "moved" in ticked(page(client, battle, **CARD | {"unit": LANCES}))
    play(battle, cmd.EndTurn(), cmd.Move(FURNACE, MoveKind.ADVANCE))
    html = page(client, battle, **CARD | {"unit": FURNACE, "target": DAWN})
    assert ticked(html) == {"Rivet carbine", "Slag torch", "advanced"}


def test_a_card_opens_with_the_units_abilities_and_changes_them_for_one_attack(client, battle):
    keen = Modifiers(hit=1, reroll_wounds=Reroll.ONES, ignores_cover=True)
    state = play(battle, cmd.SetModifiers(DAWN, keen))
    opened = CardForm.shown(state, QueryDict(urlencode(CARD)))
    assert (opened.has_effects, opened.sheet()["figures"][0].cells[1]) == (False, Cell("2+"))
    tap(client, battle, **CARD, weapons="Coil rifle", own_effects="hit-modifier:-1")
    assert history.pending_of(battle).outcome.question.need == 3
    assert history.state_of(battle).units[DAWN].modifiers == keen


def test_the_app_goes_on_rolling_after_a_question(client, battle, monkeypatch):
    monkeypatch.setattr(log, "roll_dice", every_die(4))
    play(battle, cmd.SetModifiers(FURNACE, Modifiers(picks_casualties=True)))
    tap(
        client,
        battle,
        **CARD,
        weapons=["Coil rifle", "Tripod repeater"],
        target_effects="save-modifier:-1",
        roll="",
    )
    asked = history.pending_of(battle).outcome.question
    assert asked.key.startswith("allocate")
    tap(client, battle, option=asked.likely)
    assert history.state_of(battle).units[DAWN].activity.shot


def test_a_card_warns_of_a_turn_that_was_not_ended(client, battle):
    assert "out of turn" not in page(client, battle, **CARD)
    assert "out of turn" in page(client, battle, **CARD | {"unit": FURNACE, "target": DAWN})


def test_a_card_says_who_fell_first(client, battle):
    tap(client, battle, **CARD, weapons="Coil rifle", first="d3.1", lost=2)
    fallen = [m.id for m in history.state_of(battle).units[FURNACE].models if not m.wounds]
    assert fallen == ["d3.1", "d3.11"]


def test_a_card_counts_the_models_in_range_and_at_half_range(client, battle):
    tap(client, battle, **CARD, weapons="Coil rifle", **{"models-0": 5, "half-0": 2})
    assert len(history.pending_of(battle).outcome.question.dice) == 7


@pytest.mark.parametrize(
    "faulty",
    [
        {"weapons": []},
        {"weapons": "Sling"},
        {"lost": "many"},
        {"lost": -1},
        {"first": "a1.1"},
        {"models-0": 99},
        {"kind": "glare"},
        {"target": DAWN},
        {"unit": "z9"},
    ],
)
def test_a_faulty_card_records_nothing(client, battle, faulty):
    version = battle.version
    html = tap(client, battle, **CARD | {"weapons": "Coil rifle", "lost": 1} | faulty).text
    assert 'role="alert"' in html
    assert battle.version == version


def test_an_open_card_follows_casualties_marked_on_another_device(client, battle):
    kept = CARD | {"version": battle.version, "weapons": "Coil rifle", "models-0": 8}
    play(battle, cmd.MarkLosses(DAWN, cmd.Losses(3)))
    assert "<td>5</td>" in page(client, battle, **kept)
    play(battle, cmd.MarkLosses(FURNACE, cmd.Losses(12)))
    assert "Tap its target." in page(client, battle, **kept)


def test_a_correction_needs_a_reason_only_in_full_refereeing(client, battle):
    tap(client, battle, panel="model", unit=BRUTES, model="d7.1", wounds=2)
    play(battle, cmd.SetMode(light=False))
    tap(client, battle, panel="model", unit=BRUTES, model="d7.1", wounds=1)
    assert history.state_of(battle).model("d7.1").wounds == 2


def test_the_big_screen_shows_the_marks_and_offers_none(client, battle):
    play(battle, cmd.MarkLosses(SCAVENGERS, cmd.Losses(2)))
    html = client.get(reverse("battles:big_screen", args=[battle.pk])).text
    assert "3 models · 2 slain" in html
    assert commands(html) == []


def test_a_card_words_dice_rerolls_and_mixed_saves():
    wild = gun("Wild gun", WeaponType.ASSAULT, shots="D3", strength="D6", damage="D6+1", ap=-3)
    table = light(Scenario.OWN, [squad(2, weapons=(wild,))], [squad(3, LEADER, ignore_wounds=5)])
    table.play(cmd.SetModifiers("a1", Modifiers(reroll_hits=Reroll.FAILED)))
    planned = plan(Action(table.state, apply), cmd.Attack("a1", "d1"))
    assert figures(planned)[0].cells == (
        Cell("2D3"),
        Cell("3+", ("re-roll 1–2",)),
        Cell("3+…6+", ("Strength D6",)),
        Cell("—", ("Leader 6+",)),
        Cell("D6+1"),
    )
    assert ignoring(planned) == ["Trooper: each lost wound is ignored on a 5+."]


def test_a_player_marks_any_casualties_but_attacks_only_with_their_own_side(
    client, battle, organiser
):
    battle.seats.create(side="defender", player=organiser, seen_at=timezone.now())
    theirs = CARD | {"unit": FURNACE, "target": DAWN}
    assert "panel=card" in page(client, battle, unit=DAWN)
    assert "panel=card" not in page(client, battle, unit=FURNACE)
    assert "attack-card" not in page(client, battle, **theirs)
    assert "another device" in tap(client, battle, **theirs, weapons="Slag torch", lost=1).text
    tap(client, battle, cmd.MarkLosses(FURNACE, cmd.Losses(2)))
    assert len(history.state_of(battle).units[FURNACE].living) == 10


def test_a_second_profile_is_not_recorded_as_the_first():
    profiles = [gun(name, WeaponType.ASSAULT, profile_of="Arc") for name in ("Low", "High")]
    state = light(attackers=[squad(weapons=tuple(profiles))]).state
    card = "version=1&unit=a1&kind=shooting&target=d1&weapons=Arc/High"
    assert CardForm(state, QueryDict(card)).is_valid()
    assert CardForm(state, QueryDict(f"{card}&weapons=Arc/Low")).non_field_errors() == [
        "High: no model is free for it. Untick another weapon."
    ]
