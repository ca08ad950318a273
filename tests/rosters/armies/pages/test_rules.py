"""The list of an army's rules, the rule editor, and the rules in the unit editor."""

import pytest
from django.urls import reverse
from msgspec.structs import replace

from rosters.armies import writes
from rosters.armies.forms.rules import mark_of
from rosters.versions import Seen, fingerprint
from rules.klaisus.armies import Army
from rules.klaisus.effects.effect import Effect, Until, When
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.limits import MAX_EFFECTS, MAX_RULES
from rules.klaisus.effects.reading.reader import read_rule
from rules.klaisus.effects.rules import Reminder, Rule, Stratagem
from rules.klaisus.phases import Phase
from tests.campaigns.crusade.table import filled, send
from tests.rosters.armies.pages.conftest import WARDENS

SURE, ODD = "Re-roll hit rolls of 1.", "Le canon <b>chante."
REROLL, AUTO = Effect(Kind.HIT_REROLL, "ones"), Effect(Kind.AUTO_HIT)
GLARE = Rule(name="Glare", text="Elle éblouit.", reminders=(Reminder("Elle éblouit."),))
GIVE_AUTO = {"effect-kind": "auto-hit"}


def squad(name, rule=None, abilities=(GLARE,)):
    model = WARDENS.units[0].models[0]
    gun = replace(model.weapons[0], name="Gun", rule=rule or read_rule(f"{SURE} {ODD}"))
    models = (replace(model, name="Trooper", weapons=(gun,), wargear=("Lamp, brass",)),)
    return replace(WARDENS.units[0], name=name, models=models, abilities=abilities, powers=())


def army_of(player, *units, **more):
    return writes.create_army(player.group, player, Army(name="Ours", units=units, **more))


@pytest.fixture
def listed(player):
    return army_of(player, squad("First"), squad("Second"), sentries=squad("Watch"))


def at(listed, place):
    return reverse("armies:rule", args=[listed.pk, place])


def now(listed):
    listed.refresh_from_db()
    return listed.army


def guns(listed):
    army = now(listed)
    return [unit.models[0].weapons[0].rule for unit in (*army.units, army.sentries) if unit]


def test_each_text_is_listed_once_and_reminders_come_first(owner, player):
    listed = army_of(player, squad("Sure", read_rule(SURE)), squad("First"), squad("Second"))
    page = owner.get(reverse("armies:rules", args=[listed.pk]))
    unapplied, applied = page.context["listing"]
    assert [(row.names, row.units) for row in unapplied] == [
        (["Gun"], ["First", "Second"]),
        (["Glare"], ["Sure", "First", "Second"]),
    ]
    assert [row.units for row in applied] == [["Sure"]]
    assert "<b>" not in page.text


@pytest.mark.parametrize("place", ["weapon-0-0-0", "ability-sentries-0-0"])
def test_saving_an_untouched_rule_changes_nothing(owner, listed, place):
    before = listed.army
    assert send(owner, at(listed, place)).status_code == 302
    assert now(listed) == before


def test_an_effect_carries_out_a_reminder_wherever_the_army_has_that_text(owner, listed):
    ticks = {"carried_out": [fingerprint(SURE), fingerprint(ODD)]}
    data = filled(owner.get(at(listed, "weapon-1-0-0")), GIVE_AUTO | ticks)
    for _ in range(2):
        assert owner.post(at(listed, "weapon-1-0-0"), data).status_code == 302
    assert guns(listed) == [Rule(text=f"{SURE} {ODD}", effects=(REROLL, AUTO))] * 3
    assert listed.version == 1


def test_a_change_can_be_for_one_weapon_and_is_then_not_undone_by_default(owner, listed):
    send(owner, at(listed, "weapon-1-0-0"), GIVE_AUTO | {"everywhere": None})
    send(owner, at(listed, "weapon-0-0-0"))
    assert [AUTO in rule.effects for rule in guns(listed)] == [False, True, False]


def test_a_reminder_is_not_carried_out_by_no_effect(owner, listed):
    page = send(owner, at(listed, "ability-0-0-0"), {"carried_out": [fingerprint(GLARE.text)]})
    assert "Give an effect first" in page.text
    assert now(listed).units[0].abilities == (GLARE,)


def test_without_its_last_effect_a_rule_is_all_reminders(owner, listed):
    send(owner, at(listed, "weapon-0-0-0"), {"removed": [mark_of(REROLL)]})
    assert guns(listed)[0] == Rule(text=f"{SURE} {ODD}", reminders=(Reminder(SURE), Reminder(ODD)))


def test_an_effect_is_opened_and_changed_in_its_place(owner, listed):
    opening = GIVE_AUTO | {"open": f"effect-{mark_of(REROLL)}"}
    address = send(owner, at(listed, "weapon-0-0-0"), opening).url.partition("#")[0]
    send(owner, address, {"effect-reroll": "failed"})
    assert guns(listed)[0].effects == (Effect(Kind.HIT_REROLL, "failed"), AUTO)


def test_a_new_text_is_read_and_the_players_own_effect_stays(owner, listed):
    send(owner, at(listed, "weapon-0-0-0"), GIVE_AUTO)
    send(owner, at(listed, "weapon-0-0-0"), {"text": "Re-roll failed wound rolls."})
    read = Effect(Kind.WOUND_REROLL, "failed")
    assert guns(listed) == [Rule(text="Re-roll failed wound rolls.", effects=(read, AUTO))] * 3


def test_a_stratagem_is_typed_in_french_and_added_once(owner, listed):
    address = at(listed, "stratagem-army-0-new")
    typed = {"name": "Feu", "text": "Ça touche.", "cost": "2", "phase": "shooting", "whole": "on"}
    data = filled(owner.get(address), typed | GIVE_AUTO)
    for _ in range(2):
        assert "open=stratagem-army-0-0" in owner.post(address, data).url
    effects = (Effect(Kind.AUTO_HIT, until=Until.END_OF_PHASE),)
    assert now(listed).stratagems == (
        Stratagem(name="Feu", text="Ça touche.", cost=2, phase=Phase.SHOOTING, effects=effects),
    )


def test_a_power_and_an_ability_of_the_army_are_added(owner, listed):
    send(owner, at(listed, "power-1-0-new"), {"name": "Veil", "warp_charge": "7", "range": "18"})
    send(owner, at(listed, "ability-army-0-new"), {"name": "Drill"} | GIVE_AUTO)
    army = now(listed)
    assert [(p.name, p.warp_charge, p.range) for p in army.units[1].powers] == [("Veil", 7, 18)]
    assert army.abilities == (Rule(name="Drill", effects=(AUTO,)),)


@pytest.mark.parametrize(("sent", "left"), [({}, [0, 1]), ({"everywhere": ""}, [0, 0])])
def test_a_rule_is_removed_from_one_unit_or_from_all(owner, listed, sent, left):
    address = reverse("armies:remove_rule", args=[listed.pk, "ability-0-0-0"])
    owner.post(address, {"version": 0} | sent)
    assert [len(unit.abilities) for unit in now(listed).units] == left


def test_a_mistake_in_the_effect_keeps_all_that_was_typed(owner, listed):
    typed = {"text": "Mine", "effect-kind": "damage", "effect-amount": "lots"}
    typed |= {"effect-enemy_has": "FLY", "effect-contact": ["charged"]}
    page = send(owner, at(listed, "weapon-0-0-0"), typed)
    assert {name: filled(page)[name] for name in typed} == typed
    assert now(listed).units[0] == squad("First")


def test_a_rule_that_moved_in_the_meantime_is_still_the_one_saved(owner, listed):
    address = at(listed, "weapon-1-0-0")
    data = filled(owner.get(address), GIVE_AUTO | {"everywhere": None})
    writes.duplicate_unit(listed, 0, Seen(0))
    refused = owner.post(address, data)
    assert "Somebody changed this" in refused.text
    owner.post(address, filled(refused))
    assert [AUTO in rule.effects for rule in guns(listed)] == [False, False, True, False]


def test_a_rule_that_is_gone_overwrites_no_other_and_hands_back_what_was_typed(owner, listed):
    address = at(listed, "ability-0-0-0")
    data = filled(owner.get(address), {"text": "Mine"})
    writes.remove_unit(listed, 0, Seen(0))
    page = owner.post(address, data)
    assert "no longer in the army" in page.text
    assert filled(page)["text"] == "Mine"
    assert now(listed).units == (squad("Second"),)


def test_the_limits_on_rules_and_effects_are_stated(owner, player):
    many = Rule(effects=tuple(Effect(Kind.AUTO_HIT, when=When(within=n + 1)) for n in range(30)))
    listed = army_of(player, squad("Full", many, (GLARE,) * MAX_RULES))
    assert f"{MAX_EFFECTS} effects" in send(owner, at(listed, "weapon-0-0-0"), GIVE_AUTO).text
    assert f"{MAX_RULES} rules" in send(owner, at(listed, "ability-0-0-new"), {"name": "X"}).text
    assert owner.get(at(listed, "power-army-0-new")).status_code == 404


def test_a_shared_change_stays_with_the_bearers_of_an_item(owner, player):
    def shield(roll, *models):
        effect = Effect(Kind.INVULNERABLE, roll, when=When(models=models))
        return (Rule(name="Shield", text="It shields.", effects=(effect,)),)

    units = squad("All", None, shield("5")), squad("Some", None, shield("5", "Lamp, brass"))
    listed = army_of(player, *units)
    opened = mark_of(shield("5")[0].effects[0])
    send(owner, f"{at(listed, 'ability-0-0-0')}?effect={opened}", {"effect-roll": "4"})
    assert [unit.abilities for unit in now(listed).units] == [
        shield("4"),
        shield("4", "Lamp, brass"),
    ]


def test_the_unit_editor_keeps_rules_even_of_a_renamed_weapon_or_model(owner, player):
    def own(model):
        return (Rule(name="Own", effects=(replace(AUTO, when=When(models=(model,))),)),)

    unit = replace(squad("First", Rule(effects=(AUTO,)), own("Trooper")), factions=("LAMPS",))
    listed = army_of(player, unit)
    address = reverse("armies:unit", args=[listed.pk, 0])
    send(owner, address, {"weapons-__prefix__-name": None})
    assert now(listed).units == (unit,)
    send(owner, address, {"weapons-0-name": "Rifle", "model-name": "Guard"})
    assert guns(listed) == [Rule(effects=(AUTO,))]
    assert listed.army.units[0].abilities == own("Guard")


def test_the_unit_editor_reads_a_weapons_text_and_takes_faction_keywords(owner, listed):
    typed = {"weapons-0-text": SURE, "factions": "lamps, Night watch", "open": "rules"}
    response = send(owner, reverse("armies:unit", args=[listed.pk, 0]), typed)
    assert guns(listed)[0] == Rule(text=SURE, effects=(REROLL,))
    assert listed.army.units[0].factions == ("LAMPS", "NIGHT WATCH")
    assert owner.get(response.url).context["unit"].name == "First"
