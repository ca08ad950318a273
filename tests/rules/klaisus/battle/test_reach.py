"""Whom an effect reaches, from where, and for how long."""

import pytest
from msgspec.structs import replace

from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.auras import that_matter
from rules.klaisus.battle.fight_order import next_to_fight
from rules.klaisus.battle.state import MoveKind
from rules.klaisus.battle.tapped import usable_abilities
from rules.klaisus.effects.effect import Effect, Reach, Until, When, Whom
from rules.klaisus.effects.kinds import Kind, Topic
from rules.klaisus.effects.reading.context import Context, Source
from rules.klaisus.effects.reading.reader import read_rule
from rules.klaisus.effects.rules import Power
from rules.klaisus.phases import Phase
from tests.rules.klaisus.battle.gifted import aura, gifted, leader, names_on
from tests.rules.klaisus.battle.ruler import HERE, alter, battle, east, ruin, stand, west
from tests.rules.klaisus.battle.table import TROOPER, D, psyker, squad

CAST = cmd.Cast("a1", "Spell")
WALL = squad(1, wounds=20, save=None)


def caster(*effects):
    return replace(psyker(), powers=(Power(name="Spell", range=18, effects=effects),))


def bolt(whom, *, visible):
    return Effect(Kind.SUFFERS_MORTAL_WOUNDS, "1", to=Reach(whom=whom, enemy=True, visible=visible))


@pytest.mark.parametrize("whom", [Whom.CHOSEN, Whom.CLOSEST])
@pytest.mark.parametrize(("visible", "struck"), [(True, "d2"), (False, "d1")])
def test_a_power_that_needs_sight_passes_over_a_hidden_unit(whom, visible, struck):
    table = battle(Phase.PSYCHIC, [caster(bolt(whom, visible=visible))], [WALL, WALL])
    stand(table, [ruin(east(1).x, blocks_sight=True)], a1=HERE, d1=east(8), d2=west(10))
    assert table.play(CAST, "33").last(ev.MortallyWounded).unit == struck


def test_a_real_table_is_told_that_the_target_must_be_seen_and_may_have_none():
    table = battle(Phase.PSYCHIC, [caster(bolt(Whom.CLOSEST, visible=True))], [WALL])
    assert table.play(CAST, "33", recipient="none").wounds("d1") == [20]
    assert "closest enemy unit in sight within 18″" in table.asked["recipient"].hint


@pytest.mark.parametrize(
    ("target", "visible"),
    [
        ('an enemy unit within 9" of the psyker', False),
        ('a visible enemy unit within 9" of the psyker', True),
        ('an enemy unit within 9" of and visible to the psyker', True),
        ('an enemy unit within 9" of the psyker and in line of sight', True),
    ],
)
def test_a_powers_text_says_whether_it_needs_sight(target, visible):
    text = f"If manifested, pick {target}. That unit suffers 2 mortal wounds."
    (effect,) = read_rule(text, Context(source=Source.POWER)).effects
    assert effect.to == Reach(whom=Whom.CHOSEN, enemy=True, inches=9, visible=visible)


def test_a_powers_aura_moves_with_the_psyker_and_ends_with_it():
    dome = replace(aura(Kind.INVULNERABLE, "5"), until=Until.NEXT_PHASE)
    table = battle(Phase.PSYCHIC, [caster(dome), squad(1), squad(1)], [WALL])
    stand(table, a1=HERE, a2=east(5), a3=west(9), d1=east(20)).play(CAST, "33")
    assert [names_on(table, key) for key in ("a1", "a2", "a3")] == [["Spell"], ["Spell"], []]
    stand(table, a1=west(4))
    assert [names_on(table, key) for key in ("a2", "a3")] == [[], ["Spell"]]
    assert names_on(table.play(cmd.CorrectModel("a1.1", 0)), "a3") == []


def test_a_real_table_is_asked_about_a_powers_aura_when_it_changes_a_roll():
    dome = replace(aura(Kind.INVULNERABLE, "5"), until=Until.NEXT_PHASE)
    table = battle(Phase.PSYCHIC, [caster(dome), WALL], [squad(1)]).play(CAST, "33")
    table.until(Phase.SHOOTING, D).play(cmd.Shoot("d1", "a2"), "66 1", auras=("a1:6",))
    assert table.pool("save") == (1, 5)


def test_a_power_for_the_whole_army_reaches_its_reserves():
    zeal = Effect(Kind.HIT_MODIFIER, "1", to=Reach(whom=Whom.ARMY), until=Until.END_OF_TURN)
    table = battle(Phase.PSYCHIC, [caster(zeal), squad()], [WALL])
    table.play(cmd.CorrectUnit("a2", in_reserve=True)).play(CAST, "33")
    assert names_on(table, "a2") == ["Spell"]


@pytest.mark.parametrize(("medic_is_near", "left"), [(True, 2), (False, 1)])
def test_an_ability_is_measured_from_the_model_that_has_it(medic_is_near, left):
    patient = Reach(whom=Whom.CHOSEN, inches=3, keywords=(("BEAST",),))
    heals = Effect(Kind.REGAINS_WOUNDS, "1", when=When(models=("Medic",)), to=patient)
    team = gifted(squad(1, replace(TROOPER, name="Medic")), heals)
    table = battle(Phase.MOVEMENT, [team, squad(1, keywords=("BEAST",), wounds=3)], [WALL])
    table.play(cmd.CorrectModel("a2.1", 1))
    places = [west(2), HERE] if medic_is_near else [HERE, west(2)]
    stand(table, a1=places, a2=east(3), d1=east(20))
    for place in usable_abilities(table.state, table.state.units["a1"]):
        table.play(cmd.UseAbility("a1", place))
    assert table.wounds("a2") == [left]


def test_wounds_are_regained_at_once_only_where_the_conditions_hold():
    mend = Effect(Kind.REGAINS_WOUNDS, "1", when=When(first_round=2))
    table = battle(Phase.PSYCHIC, [caster(mend)], [WALL]).play(cmd.CorrectModel("a1.1", 1))
    assert table.play(CAST, "33").wounds("a1") == [1]


def test_an_ability_used_again_before_its_end_counts_once():
    rage = Effect(Kind.ATTACKS_MODIFIER, "1", until=Until.END_OF_BATTLE)
    table = battle(Phase.MOVEMENT, [leader(rage, name="Rage")], [WALL])
    table.play(cmd.UseAbility("a1", 0)).until(Phase.MOVEMENT, round=2).play(cmd.UseAbility("a1", 0))
    assert names_on(table, "a1") == ["Rage"]


def test_a_real_table_is_asked_about_an_aura_once_for_a_whole_combat():
    banner = leader(aura(Kind.ATTACKS_MODIFIER, "1"))
    table = alter(battle(Phase.FIGHT, [WALL, banner], [WALL]), engaged=(("a1", "d1"),))
    table.play(cmd.Fight("a1", "d1"), "11", auras=("a2:6",))
    table.until(Phase.FIGHT, D).play(cmd.Fight("d1", "a1"), "1").play(cmd.Fight("a1", "d1"), "11")
    assert "auras" not in table.asked


@pytest.mark.parametrize(("inside", "inches"), [(("d2:6",), 6), ((), 3)])
def test_an_aura_that_lengthens_an_intervention_is_asked_about(inside, inches):
    hero = squad(1, keywords=("CHARACTER",))
    table = battle(Phase.CHARGE, [WALL], [hero, leader(aura(Kind.INTERVENTION_RANGE, "6"))])
    table.play(cmd.EndPhase(interventions=True), auras=inside, intervene=("d1",), engaged=("a1",))
    assert table.last(ev.Moved) == ev.Moved("d1", MoveKind.INTERVENTION, inches, intervenes=True)


def test_an_outcome_is_not_worked_out_for_an_aura_of_another_topic():
    leaders = [leader(aura(Kind.PASSES_MORALE)), leader(aura(Kind.HIT_MODIFIER, "1"))]
    state, tried = battle(Phase.SHOOTING, [squad(), *leaders], [WALL]).state, []

    def outcome(ticks):
        tried.append(ticks)
        return ticks

    (found,) = that_matter(state, state.units["a1"], outcome, [Topic.HIT])
    assert (found.key, tried) == ("a3:6", [{"a3:6": True}, {"a3:6": False}])


def test_an_aura_that_a_tap_gives_in_the_fight_phase_can_change_who_is_next():
    haste = replace(aura(Kind.FIGHTS_FIRST), until=Until.END_OF_PHASE)
    table = battle(Phase.FIGHT, [WALL], [WALL, leader(haste, phase=Phase.FIGHT)])
    alter(table, engaged=(("a1", "d1"),)).play(cmd.UseAbility("d2", 0), auras=("d2:6",))
    assert [unit.id for unit in next_to_fight(table.state)] == ["d1"]


def test_an_aura_that_lasts_may_be_given_before_anyone_is_in_it():
    dread = replace(aura(Kind.HIT_MODIFIER, "-1", enemy=True), until=Until.NEXT_TURN)
    table = stand(battle(Phase.MOVEMENT, [leader(dread)], [WALL]), a1=HERE, d1=east(9))
    table.play(cmd.UseAbility("a1", 0))
    assert names_on(stand(table, d1=east(5)), "d1") == ["Banner"]
