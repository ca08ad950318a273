"""Effects on the attack's panel, its form and the light mode's card."""

from urllib.parse import urlencode

import pytest
from django.http import QueryDict
from msgspec.structs import replace

from campaigns.battles import history, log
from campaigns.battles.klaisus.light.card import CardForm
from campaigns.battles.klaisus.light.figures import Cell
from campaigns.battles.klaisus.volleys import FightForm, ShootForm
from rules.klaisus import odds
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle.overview import strikes
from rules.klaisus.effects.effect import Contact, Effect
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.rules import Reminder, Rule
from rules.klaisus.muster import Scenario
from rules.klaisus.phases import Phase
from tests.campaigns.battles.table import tap
from tests.campaigns.battles.test_klaisus_light import ticked
from tests.campaigns.battles.test_klaisus_screen import page
from tests.rules.klaisus.battle.armed import OVERHEATS, SIX_TO_WOUND, blade, only, ruled
from tests.rules.klaisus.battle.gifted import aura, gifted, leader
from tests.rules.klaisus.battle.ruler import battle
from tests.rules.klaisus.battle.table import GRENADE, PISTOL, TROOPER, squad
from tests.rules.klaisus.battle.test_light import light

LEFT = "It hums <loudly> when it hits."
EFFECTS = OVERHEATS, Effect(Kind.AP, "3", SIX_TO_WOUND), only(Kind.DAMAGE, "3", half_range=True)
LANCE = replace(
    ruled(name="Lance", range=12),
    rule=Rule(text=f"It runs hot. {LEFT}", effects=EFFECTS, reminders=(Reminder(LEFT),)),
)
HAZE = Rule(name="Haze", reminders=(Reminder("Shots that target this unit go astray."),))
RAIDERS = [squad(3, weapons=(LANCE,)), leader(aura(Kind.HIT_MODIFIER, "1"))]
GUARDS = [replace(squad(3, wounds=3, save=3), name="Guards", abilities=(HAZE,))]
CARD = {"panel": "card", "unit": "a1", "kind": "shooting", "target": "d1"}
FORM = {"panel": "volleys", "unit": "a1", "target": "d1"}


@pytest.fixture
def client(signed_in, player):
    return signed_in(player)


@pytest.fixture
def begun(group, player):
    def begin(table):
        started = log.start_battle(group, "klaisus", "", table.state, {"attacker": player})
        log.change_settings(started, app_dice=False, best_reroll=True)
        return started

    return begin


def card(state, **ticks):
    return CardForm.shown(state, QueryDict(urlencode(CARD | ticks, doseq=True)))


@pytest.mark.parametrize("chosen", [CARD, FORM, {"panel": "shoot", "unit": "a1"}])
def test_a_weapons_rule_and_the_reminders_are_shown_in_the_players_words(client, begun, chosen):
    table = light(Scenario.OWN, RAIDERS, GUARDS)
    table = table if chosen is CARD else battle(Phase.SHOOTING, RAIDERS, GUARDS)
    html = page(client, begun(table), **chosen)
    assert "It runs hot.\n" in html
    assert "Left to the table:</b> It hums &lt;loudly&gt; when it hits." in html
    assert "Shots that target this unit go astray." in html


@pytest.mark.parametrize("chosen", [CARD | {"weapons": "Lance"}, FORM | {"target-0": "d1"}])
def test_an_aura_and_added_effects_are_ticks_on_the_attack(client, begun, chosen):
    table = light(Scenario.OWN, RAIDERS, GUARDS)
    live = begun(table if "weapons" in chosen else battle(Phase.SHOOTING, RAIDERS, GUARDS))
    other = {"effect-kind": "shots", "effect-amount": "lots"}
    assert "Give a number or a roll" in tap(client, live, **chosen, **other).text
    other["effect-amount"] = "2"
    tap(client, live, **chosen, **other, auras="a1/a2:6", own_effects="hit-reroll:ones", cover="")
    while (question := history.pending_of(live).outcome.question).key != "hit":
        tap(client, live, option=question.likely)
    assert (len(question.dice), question.need, question.reroll_up_to) == (6, 2, 1)


def test_a_card_opens_with_the_aura_that_was_last_ticked(client, begun):
    table = light(Scenario.OWN, RAIDERS, GUARDS)
    table.play(cmd.Attack("a1", "d1", lost=0, auras={"a1": {"a2:6": True}}))
    assert ticked(page(client, begun(table), **CARD)) == {"Lance", "a1/a2:6"}


def test_a_card_notes_what_some_faces_do_and_has_a_tick_for_a_distance():
    state = light(Scenario.OWN, RAIDERS, GUARDS).state
    assert card(state).sheet()["figures"][0].cells == (
        Cell("3"),
        Cell("3+", ("on 1: harms the bearer",)),
        Cell("4+"),
        Cell("3+", ("on 6: 6+",)),
        Cell("1"),
    )
    near = card(state, version=1, weapons="Lance", **{"within-6": "on"})
    assert (near["within-6"].label, near.sheet()["figures"][0].cells[4]) == ("Within 6″", Cell("3"))


def test_a_card_takes_a_new_fight_to_begin_with_a_charge_if_that_matters():
    fierce = gifted(squad(2), only(Kind.ATTACKS_MODIFIER, "1", contact=tuple(Contact)))
    opened = card(light(Scenario.OWN, [fierce]).state, kind="fight")
    assert [(field.label, field.value()) for field in opened.facts] == [("Squad charged", True)]
    assert opened.sheet()["figures"][0].cells[0] == Cell("4")
    assert card(light().state, kind="fight").facts == []


def test_the_form_for_a_fight_shares_attacks_as_the_one_tap_does():
    saw, fist = blade(Effect(Kind.EXTRA_ATTACKS, "1"), name="Saw"), blade(strength="8")
    sergeant = replace(TROOPER, name="Sergeant", attacks="2", weapons=(saw, fist))
    state = battle(Phase.FIGHT, [squad(2, sergeant)], GUARDS).state
    aimed = {"unit": "a1", "target": "d1", **{f"target-{n}": "d1" for n in range(3)}}
    form = FightForm(state, QueryDict(urlencode(aimed)))
    assert form.is_valid()
    ((strike, groups),) = strikes(state, form.command())
    made = [(pool.name, pool.volley.weapons) for pool in strike.pools(groups)]
    assert made == [("Blade", 2), ("Saw", 1), ("", 2)]


@pytest.mark.parametrize("chosen", [CARD, FORM])
def test_the_forecast_gives_the_risk_to_the_bearers(client, begun, chosen):
    table = light(Scenario.OWN, RAIDERS, GUARDS)
    table = table if chosen is CARD else battle(Phase.SHOOTING, RAIDERS, GUARDS)
    assert "Risk to the bearers: ≈ 0.5 slain" in page(client, begun(table), **chosen)


def test_a_weapon_that_cannot_overheat_has_no_risk():
    state = light(Scenario.OWN, RAIDERS, GUARDS).state
    safe = card(state, version=1, weapons="Lance", auras="a1/a2:6")
    assert safe.sheet()["notes"] == []


@pytest.mark.parametrize("estimated", [False, True])
def test_a_forecast_says_when_it_is_an_estimate(monkeypatch, estimated):
    monkeypatch.setattr(odds, "expected_casualties", lambda _: odds.Expected(1, 4, estimated))
    state = battle(Phase.SHOOTING, RAIDERS, GUARDS).state
    in_form = ShootForm(state, QueryDict(urlencode(FORM | {"target-0": "d1"}))).forecast().lines[0]
    on_card = card(light(Scenario.OWN, RAIDERS, GUARDS).state).sheet()["forecast"]
    assert [text.endswith("(estimate)") for text in (in_form, on_card)] == [estimated] * 2


def test_a_card_names_the_rules_before_its_keypad_and_words_them_after_it(client, begun):
    html = page(client, begun(light(Scenario.OWN, RAIDERS, GUARDS)), **CARD)
    before, _keypad, after = html.partition('class="keypad')
    assert "Left to the table:</b> Lance, Haze" in before
    assert [text in after for text in ("It runs hot.", "go astray")] == [True, True]


def test_a_card_has_no_tick_for_a_rule_about_other_weapons():
    braced = gifted(squad(2), only(Kind.HIT_MODIFIER, "1", melee=False, moved=False))
    state = light(Scenario.OWN, [braced]).state
    assert "moved" in card(state).fields
    assert card(state, kind="fight").facts == []


def test_an_auras_tick_shows_a_players_names_as_text(client, begun):
    chief = replace(RAIDERS[1], name="<i>Chief")
    html = page(client, begun(light(Scenario.OWN, [RAIDERS[0], chief], GUARDS)), **CARD)
    assert "<small>Within 6″ of &lt;i&gt;Chief</small>" in html


def test_a_card_offers_no_tick_on_the_attacker_for_its_targets_move():
    biker = gifted(squad(2), only(Kind.TO_BE_HIT, "-1", advanced=True))
    facts = card(light(Scenario.OWN, [squad(2)], [biker]).state).facts
    assert [field.name for field in facts] == ["half", "cover"]


def test_a_card_for_overwatch_opens_with_the_move_of_the_units_last_turn():
    steady = gifted(squad(2), only(Kind.HIT_REROLL, "ones", unit_moved=False))
    table = light(Scenario.OWN, [steady]).play(cmd.Move("a1")).play(cmd.EndTurn())
    assert card(table.state, kind="overwatch")["moved"].value() is True


def test_a_guns_other_profile_is_listed_beside_the_usual_one():
    low = ruled(name="Low", profile_of="Lance")
    high = ruled(OVERHEATS, name="High", profile_of="Lance", strength="8")
    raiders = [squad(3, weapons=(GRENADE, high, PISTOL, low))]
    choices = card(light(Scenario.OWN, raiders).state).fields["weapons"].choices
    form = ShootForm.shown(
        battle(Phase.SHOOTING, raiders, GUARDS).state, QueryDict(urlencode(FORM))
    )
    assert [name for _key, name in choices][:2] == ["Low", "High"]
    assert [one["name"] for one in form.weapons][:2] == ["Low ×3", "High ×3"]
