"""What the opponent makes of weapon rules, powers, abilities and stratagems."""

import pytest
from msgspec.structs import replace

from rules.klaisus.armies import WeaponType
from rules.klaisus.battle.commands import Cast, EndPhase, Shoot, UseAbility, UseStratagem
from rules.klaisus.effects.effect import Effect, Reach, Step, Trigger, Until, When, Whom
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.rules import Power, Rule, Stratagem
from rules.klaisus.phases import Phase
from tests.rules.klaisus.battle.gifted import aura, gifted, leader
from tests.rules.klaisus.battle.table import A, gun, psyker, squad
from tests.rules.klaisus.opponent.test_tactics import TANK, aims, scene

OVERHEATS = Effect(Kind.BEARER_SLAIN, on=Trigger(step=Step.HIT, face=1, or_less=True))
COOL = gun("Cool", WeaponType.ASSAULT, strength="7", ap=-3, profile_of="Torch")
HOT = replace(COOL, name="Hot", strength="8", damage="2", rule=Rule(effects=(OVERHEATS,)))
FRIEND = Reach(whom=Whom.CHOSEN, inches=12)
OGRES = squad(3, wounds=2, level=9)


def knowing(*effects):
    return replace(psyker(casts=1), powers=(Power(name="Omen", effects=effects),))


def holders(table):
    return [unit.id for unit in table.state.units.values() if unit.given]


@pytest.mark.parametrize(
    ("level", "target", "helped", "profile"),
    [
        (3, OGRES, False, "Hot"),
        (3, squad(9), False, "Cool"),
        (24, OGRES, False, "Cool"),
        (24, OGRES, True, "Hot"),
    ],
)
def test_a_weapon_is_overcharged_only_when_the_gain_outweighs_the_risk(
    level, target, helped, profile
):
    gunners = squad(3, weapons=(HOT, COOL), level=level)
    banner = leader(aura(Kind.HIT_REROLL, "ones"), weapons=())
    places = {"a1": (20, 20), "a2": (17 if helped else 5, 20), "d1": (35, 20)}
    shot = scene(Phase.SHOOTING, [gunners, banner], [target], **places).wish()
    assert aims(shot) == {(f"Torch/{profile}", "d1")}


def test_a_weapon_goes_to_the_target_that_its_rule_is_for():
    bane = Effect(Kind.WOUNDS_ON, "2", when=When(enemy_has=(("VEHICLE",),)))
    hexer = gun("Hexer", WeaponType.ASSAULT, strength="1", rule=Rule(effects=(bane,)))
    places = {"a1": (20, 20), "d1": (35, 20), "d2": (35, 28)}
    shot = scene(Phase.SHOOTING, [squad(weapons=(hexer,))], [squad(9), TANK], **places).wish()
    assert aims(shot) == {("Hexer", "d2")}


def test_a_blessing_goes_to_the_unit_that_can_use_it():
    seer = knowing(Effect(Kind.HIT_MODIFIER, "+1", to=FRIEND, until=Until.END_OF_TURN))
    places = {"a1": (10, 20), "a2": (10, 25), "a3": (15, 20), "d1": (35, 20)}
    table = scene(Phase.PSYCHIC, [seer, squad(weapons=()), squad(9)], [squad(9)], **places).step()
    assert (table.commands, holders(table)) == ([Cast("a1", "Omen")], ["a3"])


def test_a_power_that_reaches_nobody_or_harms_friends_is_not_cast():
    blast = Effect(Kind.SUFFERS_MORTAL_WOUNDS, "D6", to=Reach(whom=Whom.AURA, inches=9))
    seer = knowing(blast, replace(blast, to=replace(blast.to, enemy=True)))
    assert scene(Phase.PSYCHIC, [seer], [squad()], a1=(5, 20), d1=(45, 20)).wish() == EndPhase()


def test_wounds_are_given_back_to_the_unit_that_has_lost_some():
    medic = leader(Effect(Kind.REGAINS_WOUNDS, "1", to=FRIEND), phase=Phase.MOVEMENT)
    places = {"a1": (10, 20), "a2": (10, 25), "a3": (15, 20), "d1": (55, 20)}
    table = scene(Phase.MOVEMENT, [medic, OGRES, OGRES], [squad()], **places)
    assert not isinstance(table.wish(), UseAbility)
    hurt = table.state.units["a3"]
    hurt = replace(hurt, models=(replace(hurt.models[0], wounds=1), *hurt.models[1:]))
    table.state = replace(table.state, units={**table.state.units, "a3": hurt})
    assert table.step().state.units["a3"].models[0].wounds == 2


def test_an_ability_is_used_before_the_attack_that_it_helps():
    keen = gifted(squad(), Effect(Kind.HIT_MODIFIER, "+1", until=Until.END_OF_PHASE))
    table = scene(Phase.SHOOTING, [keen], [squad(9)], a1=(20, 20), d1=(35, 20)).step().step()
    assert [type(command) for command in table.commands] == [UseAbility, Shoot]


def test_a_stratagem_is_bought_once_for_the_unit_that_gains_most():
    volley = Effect(Kind.RAPID_FIRE_AT_FULL_RANGE, until=Until.END_OF_PHASE)
    places = {"a1": (15, 14), "a2": (15, 20), "d1": (35, 20)}
    table = scene(Phase.SHOOTING, [squad(1), squad(9)], [squad(9)], **places)
    player = replace(table.state.players[A], stratagems=(Stratagem(name="V", effects=(volley,)),))
    table.state = replace(table.state, players={**table.state.players, A: player})
    assert (table.step().commands, holders(table)) == ([UseStratagem(A, 0)], ["a2"])
    assert isinstance(table.wish(), Shoot)


def test_a_stratagem_that_gives_an_aura_is_bought_once():
    volley = replace(aura(Kind.RAPID_FIRE_AT_FULL_RANGE, inches=12), until=Until.END_OF_PHASE)
    places = {"a1": (15, 14), "a2": (15, 20), "d1": (35, 20)}
    table = scene(Phase.SHOOTING, [squad(9), squad(9)], [squad(9)], **places)
    player = replace(table.state.players[A], stratagems=(Stratagem(name="V", effects=(volley,)),))
    table.state = replace(table.state, players={**table.state.players, A: player})
    assert table.step().commands == [UseStratagem(A, 0)]
    assert isinstance(table.wish(), Shoot)


def test_a_power_goes_to_a_unit_when_the_referee_measures_and_none_is_an_answer():
    foe = Reach(whom=Whom.CLOSEST, enemy=True, inches=18)
    seer = knowing(Effect(Kind.SUFFERS_MORTAL_WOUNDS, "4", to=foe))
    table = scene(Phase.PSYCHIC, [seer], [squad(9)], a1=(20, 20), d1=(30, 20))
    table.state = replace(table.state, by_hand=True)
    assert len(table.step().state.units["d1"].living) == 5
