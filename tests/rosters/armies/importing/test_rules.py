"""Who gets each of a roster's rules."""

import pytest

from rosters.armies.importing import Code, UnreadableRosterError, errors, library, read_roster
from rosters.armies.importing.summary import as_json as summary_of
from rosters.armies.importing.tree import MAX_PROSE_LENGTH
from rules.klaisus.effects.effect import Effect, Reach, Until, Whom
from rules.klaisus.effects.kinds import Kind
from tests.rosters.armies import shares
from tests.rosters.armies.importing.test_command import PUBLIC_ROSTERS
from tests.rosters.armies.rosters import (
    ability,
    as_json,
    gear,
    hero,
    model,
    profile,
    psyker,
    roster,
    selection,
    stats,
    unit,
    weapon,
)

STEADY = "Models with this creed can re-roll hit rolls of 1."
REROLL = Effect(Kind.HIT_REROLL, "ones")
RALLY = ability("Rally", 'Friendly <GUILD> units within 6" of this model pass Morale tests.')


def guards(*parts, name="Guards", **options):
    return unit(name, model("Guard", stats("Guard"), number=4), *parts, **options)


def lord(*parts, **options):
    return hero("Lord", stats("Lord"), *parts, **options)


def force(*selections, rules=None, catalogue=""):
    listed = [{"name": name, "description": text} for name, text in (rules or {}).items()]
    return {"selections": list(selections), "rules": listed, "catalogueName": catalogue}


def imported(*forces):
    return read_roster(as_json(roster() | {"forces": list(forces)}))


def army(*selections, **options):
    return imported(force(*selections, **options)).army


def names(rules):
    return [rule.name for rule in rules]


def power(name, text, charge="6"):
    return profile(name, "Psychic Power", {"Warp Charge": charge, "Range": '12"', "Details": text})


def test_a_weapon_rule_given_by_name_is_looked_up_and_is_no_ability():
    rules = {"Keen": "Re-roll hit rolls of 1 for this weapon."}
    found = army(lord(gear("Rifle", Abilities="Keen")), rules=rules)
    assert found.units[0].models[0].weapons[0].rule.effects == (REROLL,)
    assert (found.abilities, found.units[0].abilities) == ((), ())


def test_a_rosters_long_account_of_a_glossary_rule_is_applied_and_is_no_ability():
    lore = "Big guns have a minimum of 3 shots at 6 to 10 foes. At 11 or more, use their maximum."
    found = army(lord(gear("Bomb", Abilities="Blast. It ignores cover.")), rules={"Blast": lore})
    kinds = [effect.kind for effect in found.units[0].models[0].weapons[0].rule.effects]
    assert kinds[:2] == [Kind.LEAST_SHOTS, Kind.FULL_SHOTS]
    assert (found.abilities, found.units[0].abilities) == ((), ())


@pytest.mark.parametrize(("item", "applied"), [("Lamp", True), ("Towershield", False)])
def test_a_weapons_exception_for_wargear_is_settled_by_its_bearers(item, applied):
    dirk = gear("Dirk", Abilities="It ignores cover unless the bearer is armed with a shield.")
    (found,) = army(lord(dirk, selection(item))).units
    assert found.models[0].weapons[0].rule.applied is applied


def test_a_weapon_rule_that_is_listed_on_the_unit_is_no_ability():
    rule = ability("Keen", "Re-roll hit rolls of 1 for a weapon with this ability.")
    (found,) = army(lord(rule, gear("Rifle", Abilities="Keen"))).units
    assert (found.models[0].weapons[0].rule.effects, found.abilities) == ((REROLL,), ())


@pytest.mark.parametrize("heading", [True, False])
def test_a_combi_weapons_shared_text_is_on_each_profile(heading):
    text = "Pick one or both of the profiles. If you fire both, subtract 1 from hit rolls."
    shared = weapon("Twin", "-", S="-", Abilities=text) if heading else ability("Twin", text)
    twin = selection("Twin", shared, weapon("Slug"), weapon("Jet", Abilities="It ignores cover."))
    (found,) = army(lord(twin)).units
    kinds = [[e.kind for e in each.rule.effects] for each in found.models[0].weapons]
    assert kinds == [[Kind.BOTH_PROFILES], [Kind.BOTH_PROFILES, Kind.IGNORES_COVER]]
    assert found.abilities == ()


@pytest.mark.parametrize(
    ("text", "models"),
    [
        ("Re-roll hit rolls of 1 for the bearer.", ("Lens",)),
        ("Re-roll hit rolls of 1 for this model.", ("Lens",)),
        ("Re-roll hit rolls of 1 for models in this unit.", ()),
    ],
)
def test_an_items_ability_is_its_bearers_unless_it_speaks_of_the_unit(text, models):
    chief = model("Chief", stats("Chief"), selection("Lens", ability("Lens", text)))
    (found,) = army(guards(chief)).units
    assert [effect.when.models for effect in found.abilities[0].effects] == [models]
    assert [each.wargear for each in found.models] == [(), models]


def test_an_ability_that_is_listed_twice_counts_once():
    text = "Add 1 to hit rolls for this unit."
    chief = model("Chief", stats("Chief"), ability("Drill", "Add 1 to hit rolls for this model."))
    found = army(guards(ability("Drill", text), chief), rules={"Drill": text})
    assert (names(found.units[0].abilities), found.abilities) == (["Drill"], ())


def test_a_keyword_of_one_model_is_not_the_squads():
    chief = model("Chief", stats("Chief")) | {"categories": [{"name": "Plated"}]}
    rule = ability("Plate", "PLATED models with this ability have a 5+ invulnerable save.")
    (found,) = army(guards(rule, chief)).units
    assert found.keywords == ("INFANTRY",)
    assert [each.invulnerable for each in found.models] == [None, 5]


def test_a_setting_is_the_armys_if_every_unit_has_it():
    found = army(selection("Creed", ability("Steady", STEADY)), guards(), lord())
    assert [rule.effects for rule in found.abilities] == [(REROLL,)]


def test_a_setting_stays_in_its_detachment():
    ours = force(selection("Creed", ability("Steady", STEADY)), guards())
    found = imported(ours, force(lord())).army
    assert [names(each.abilities) for each in (*found.units, found)] == [["Steady"], [], []]


@pytest.mark.parametrize("rest", [STEADY, "They hold the line."])
def test_a_granted_rule_goes_to_the_units_that_it_names(rest):
    found = army(guards(), lord(), rules={"Line": f"Troops units gain this ability. {rest}"})
    assert [names(each.abilities) for each in found.units] == [["Line"], []]
    assert found.units[0].abilities[0].effects == (REROLL,) * (rest == STEADY)


def reached(found):
    (keywords,) = {e.to.keywords for rule in found.units[0].abilities for e in rule.effects}
    return [all(set(group) & set(each.factions) for group in keywords) for each in found.units]


def test_a_placeholder_that_no_unit_lists_is_on_them_all():
    assert reached(army(lord(RALLY), guards())) == [True, True]


def test_a_placeholder_leaves_out_the_units_that_lack_it():
    guild = ["Faction: <Guild>"]
    hired = guards(keywords=["Faction: Hirelings"])
    found = army(lord(RALLY, keywords=guild), guards(keywords=guild), hired)
    assert reached(found) == [True, True, False]


def test_a_placeholder_stands_for_its_detachments_choice():
    def chosen(name):
        return selection("Guild Choice", selection(f"Guild: {name}"))

    guild = ["Faction: <Guild>"]
    ours = force(chosen("Ash"), lord(RALLY, keywords=guild), guards(keywords=["Faction: Ash"]))
    theirs = force(chosen("Tin"), guards(keywords=guild))
    assert reached(imported(ours, theirs).army) == [True, True, False]


def test_units_with_no_faction_take_their_catalogues():
    assert army(guards(), catalogue="League - Wardens").units[0].factions == ("WARDENS",)


def test_a_power_has_its_charge_range_and_effects():
    text = 'Pick a friendly unit within 12". That unit passes Morale tests this turn.'
    (found,) = army(lord(psyker(), power("Calm", text))).units[0].powers
    to = Reach(whom=Whom.CHOSEN, inches=12)
    assert (found.warp_charge, found.range) == (6, 12)
    assert found.effects == (Effect(Kind.PASSES_MORALE, to=to, until=Until.END_OF_TURN),)


@pytest.mark.parametrize(
    ("reach", "usual", "great", "changes"),
    [
        (18, "D3", "D6", {}),
        (9, "D3", "D6", {Kind.SMITE_RANGE: "9"}),
        (18, "1", "2", {Kind.SMITE_DAMAGE: "1", Kind.GREATER_SMITE_DAMAGE: "2"}),
    ],
)
def test_smite_is_kept_only_where_it_differs(reach, usual, great, changes):
    text = (
        f'The nearest enemy unit within {reach}" suffers {usual} mortal wounds. '
        f"If the Psychic test was 11 or more, it suffers {great} mortal wounds instead."
    )
    (found,) = army(lord(psyker(), power("Smite", text))).units
    assert {e.kind: e.value for rule in found.abilities for e in rule.effects} == changes
    assert (found.powers, len(found.abilities)) == ((), bool(changes))


@pytest.mark.parametrize(("name", "applied"), [("Bolt rifle", True), ("Old Thunder", False)])
def test_a_rule_on_bolt_relics_is_applied_only_if_no_hero_may_have_one(name, applied):
    text = (
        "Models in this unit firing Rapid Fire bolt weapons make twice the number of attacks "
        "if any of the following apply: the firing model is a BIKER. "
        "Old Thunder is also a Rapid Fire bolt weapon."
    )
    found = army(guards(ability("Volley", text), gear("Boltlock")), lord(gear(name)))
    (rule,) = found.units[0].abilities
    assert rule.applied is applied
    assert "Boltlock" in rule.effects[0].when.weapons


def test_the_summary_says_which_rules_are_applied():
    parts = (
        gear("Jet", Abilities="It hits automatically. The gun hums."),
        gear("Rifle"),
        ability("Ward", "This model has a 4+ invulnerable save."),
        psyker(),
        power("Dread", "The foe forgets its orders."),
    )
    (found,) = summary_of(imported(force(lord(*parts), rules={"Steady": STEADY})))["units"]
    assert [tuple(rule.values()) for rule in found["rules"]] == [
        ("Jet", "weapon", False),
        ("Ward", "ability", True),
        ("Steady", "ability", True),
        ("Smite", "power", True),
        ("Dread", "power", False),
    ]


def test_the_summary_sums_up_a_weapons_rule():
    jet = gear("Jet", Abilities="This weapon hits automatically. The gun hums.")
    maul = gear("Maul", "Melee", Abilities="Subtract 1 from hit rolls for this weapon.")
    (found,) = summary_of(imported(force(lord(jet, maul))))["units"]
    jet, maul = found["profiles"][0]["weapons"]
    assert (jet["auto_hit"], jet["notes"], maul["hit_modifier"]) == (True, "The gun hums.", -1)


def test_a_text_that_is_cut_is_all_a_reminder():
    text = "This model has a 4+ invulnerable save. " + "word " * MAX_PROSE_LENGTH
    (rule,) = army(lord(ability("Ward", text))).units[0].abilities
    assert (rule.effects, len(rule.text), rule.applied) == ((), MAX_PROSE_LENGTH, False)


def test_rules_past_the_limit_on_reading_are_reminders_with_a_warning(monkeypatch):
    monkeypatch.setattr(library, "MAX_TEXT_READ", len(STEADY))
    found = imported(force(guards(ability("Steady", STEADY)), lord(RALLY)))
    assert [each.abilities[0].applied for each in found.army.units] == [True, False]
    assert [each.code for each in found.warnings] == [Code.RULES_UNREAD]


def test_too_much_text_is_refused(monkeypatch):
    monkeypatch.setattr(errors, "MAX_TEXT_KEPT", 20)
    with pytest.raises(UnreadableRosterError, match="too many rules"):
        army(lord(RALLY))


@pytest.mark.skipif(not PUBLIC_ROSTERS.is_dir(), reason="../shared/armies is absent")
def test_most_of_the_public_rosters_rules_are_applied():
    found = shares.shares(shares.armies_in(PUBLIC_ROSTERS))
    weapons, abilities = found["units with every weapon rule"], found["abilities"]
    assert weapons.applied >= 0.85 * weapons.total > 0
    assert abilities.applied >= 0.5 * abilities.total
