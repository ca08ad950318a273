"""Which effects are on a unit: its own, its army's, auras, and those given until an end."""

import pytest
from msgspec.structs import replace

from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.giving import MAX_GIVEN
from rules.klaisus.battle.movement import speed
from rules.klaisus.battle.opening import begin
from rules.klaisus.battle.state import AttackKind
from rules.klaisus.battle.stored_modifiers import Modifiers
from rules.klaisus.effects.effect import Effect, Reach, Until, When, Whom
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.rules import Rule
from rules.klaisus.muster import Scenario
from rules.klaisus.phases import Phase
from tests.rules.klaisus.battle.gifted import aura, gifted, leader, names_on, told
from tests.rules.klaisus.battle.ruler import HERE, RADIUS, around_the_limit, east, stand, west
from tests.rules.klaisus.battle.table import TROOPER, A, D, Table, muster, skirmish, squad

SWIFT = Effect(Kind.MOVE_MODIFIER, "2")
SWIFT_AURA = aura(Kind.MOVE_MODIFIER, "2")
BEARER = replace(TROOPER, name="Bearer", wargear=("Icon",))


def test_an_ability_of_some_models_ends_with_them():
    unit = gifted(squad(2, BEARER), replace(SWIFT, when=When(models=("icon",))))
    table = skirmish(Phase.MOVEMENT, [unit])
    assert (names_on(table, "a1", "a1.1"), names_on(table, "a1", "a1.3")) == ([], ["Gift"])
    assert names_on(table.play(cmd.CorrectModel("a1.3", 0)), "a1") == []


def test_an_army_gives_its_abilities_to_its_own_units_only():
    start = muster()
    army = replace(start.attacker.army, abilities=(Rule(name="Creed", effects=(SWIFT,)),))
    state = begin(replace(start, attacker=replace(start.attacker, army=army)))
    assert [speed(state, state.units[key]) for key in ("a1", "d1")] == [8, 6]


@around_the_limit
def test_the_map_measures_an_aura(off, inside):
    table = skirmish(Phase.MOVEMENT, [squad(1), leader(SWIFT_AURA)])
    stand(table, a1=HERE, a2=east(6, off))
    assert names_on(table, "a1") == ["Banner"] * inside
    assert names_on(table, "a2") == ["Banner"]


@around_the_limit
def test_wholly_within_takes_all_of_every_base(off, inside):
    table = skirmish(Phase.MOVEMENT, [squad(2), leader(aura(Kind.MOVE_MODIFIER, "2", wholly=True))])
    stand(table, a1=[east(1), east(6, off - 2 * RADIUS)], a2=HERE)
    assert bool(names_on(table, "a1")) == inside


def test_auras_of_one_name_do_not_add_up():
    givers = [leader(SWIFT_AURA), leader(SWIFT_AURA), leader(SWIFT_AURA, name="Drum")]
    table = skirmish(Phase.MOVEMENT, [squad(1), *givers])
    state = stand(table, a1=HERE, a2=east(1), a3=west(1), a4=east(4)).state
    assert speed(state, state.units["a1"]) == 10


def test_an_aura_keeps_to_its_side_and_its_keywords():
    curse = leader(aura(Kind.MOVE_MODIFIER, "-1", enemy=True, keywords=(("BEAST",),)))
    beast = replace(squad(1), factions=("BEAST",))
    table = skirmish(Phase.MOVEMENT, [curse, beast], [beast, squad(1)])
    stand(table, a1=HERE, a2=west(1), d1=east(2), d2=east(4))
    assert [key for key in table.state.units if names_on(table, key)] == ["d1"]


@pytest.mark.parametrize("gone", [cmd.CorrectModel("a2.2", 0), cmd.CorrectUnit("a2", True)])
def test_a_dead_or_absent_bearer_gives_nothing(gone):
    icon = Effect(Kind.MOVE_MODIFIER, "2", when=When(models=("Icon",)), to=Reach(whom=Whom.ARMY))
    table = skirmish(Phase.MOVEMENT, [squad(), gifted(squad(1, BEARER), icon)])
    assert names_on(table, "a1") == ["Gift"]
    assert names_on(table.play(gone), "a1") == []


def test_a_real_table_is_asked_only_about_an_aura_that_changes_the_roll():
    drill = leader(aura(Kind.CHARGE_REROLL), name="Drill")
    table = skirmish(Phase.MOVEMENT, [squad(), leader(SWIFT_AURA), drill])
    table.play(cmd.Move("a1"), auras="a2:6")
    assert [option.label for option in table.asked["auras"].options] == ["Banner"]
    assert table.last(ev.Moved).inches == 8
    assert "In force on Squad 1: Banner." in told(table)


@pytest.mark.parametrize(("mover", "kept"), [("a1", False), ("a2", False), ("a3", True)])
def test_a_tick_is_remembered_until_either_unit_moves(mover, kept):
    table = skirmish(Phase.MOVEMENT, [squad(), leader(SWIFT_AURA), squad()])
    table.play(cmd.TickAuras("a1", {"a2:6": True})).play(cmd.Move(mover))
    assert bool(names_on(table, "a1")) == kept


def test_a_tick_can_be_corrected_and_is_not_asked_again():
    table = skirmish(Phase.MOVEMENT, [squad(), leader(SWIFT_AURA)])
    table.play(cmd.TickAuras("a1", {"a2:6": True})).play(cmd.TickAuras("a1", {"a2:6": False}))
    assert table.refusal(cmd.TickAuras("a1", {"d1:6": True})) == "unknown-aura"
    assert table.play(cmd.Move("a1")).last(ev.Moved).inches == 6
    assert not table.asked


@pytest.mark.parametrize(
    ("until", "ends"),
    [
        (Until.END_OF_ATTACK, (1, A, Phase.CHARGE)),
        (Until.END_OF_PHASE, (1, A, Phase.CHARGE)),
        (Until.END_OF_TURN, (1, D, Phase.MOVEMENT)),
        (Until.NEXT_TURN, (2, A, Phase.MOVEMENT)),
        (Until.NEXT_PHASE, (2, A, Phase.SHOOTING)),
    ],
)
def test_a_given_effect_expires_and_is_logged(until, ends):
    table = skirmish(Phase.SHOOTING).play(cmd.GiveEffects("d1", "Hex", (SWIFT,), until, A))
    while names_on(table, "d1"):
        table.play(cmd.EndPhase())
    assert table.moment == ends
    assert "Hex ends for Squad." in told(table)


def test_an_effect_for_one_attack_ends_with_it():
    table = skirmish(Phase.SHOOTING, [squad(), squad()])
    keen, tough = Effect(Kind.HIT_MODIFIER, "1"), Effect(Kind.SAVE_MODIFIER, "1")
    for unit, effect in (("a1", keen), ("a2", keen), ("d1", tough), ("a1", tough)):
        table.play(cmd.GiveEffects(unit, effect.kind, (effect,), Until.END_OF_ATTACK))
    table.play(cmd.Shoot("a1", "d1"), rest=1)
    held = [names_on(table, key) for key in ("a1", "a2", "d1")]
    assert held == [[tough.kind], [keen.kind], []]


def test_in_the_light_mode_an_effect_is_for_the_phase_of_the_next_attack():
    table = skirmish(Phase.MOVEMENT).play(cmd.SetMode(light=True))
    table.play(cmd.GiveEffects("a1", "Aim", (Effect(Kind.HIT_MODIFIER, "1"),)))
    assert table.play(cmd.Attack("a1", "d1"), rest=1).pool("hit")[1] == 2
    assert table.play(cmd.Attack("a1", "d1", AttackKind.FIGHT), rest=1).pool("hit")[1] == 3


def test_only_an_effect_for_the_whole_battle_outlasts_an_attempt():
    table = Table(Scenario.HOLD_FAST).until(Phase.MOVEMENT, D)
    for until in (Until.NEXT_TURN, Until.END_OF_BATTLE):
        table.play(cmd.GiveEffects("a1", until, (SWIFT,), until))
    table.play(cmd.EndBattle(A)).play(cmd.TryAgain())
    assert names_on(table, "a1") == [Until.END_OF_BATTLE]


def test_the_referee_ends_an_effect_and_cannot_give_nonsense():
    table = skirmish(Phase.MOVEMENT).play(cmd.GiveEffects("a1", "Haste", (SWIFT,)))
    assert table.refusal(cmd.EndEffects("a1", 1)) == "no-effect"
    assert table.refusal(cmd.GiveEffects("a1", "", (SWIFT,) * MAX_GIVEN)) == "many-effects"
    assert table.refusal(cmd.GiveEffects("a1", "", (replace(SWIFT, value="far"),))) == "effect"
    assert names_on(table.play(cmd.EndEffects("a1", 0)), "a1") == []


def test_stored_modifiers_are_effects_and_their_setting_stays_apart():
    table = skirmish(Phase.MOVEMENT)
    table.play(cmd.SetModifiers("a1", Modifiers(move=3, picks_casualties=True)))
    assert speed(table.state, table.state.units["a1"]) == 9
    assert names_on(table.play(cmd.EndEffects("a1", None)), "a1") == []
    assert table.state.units["a1"].picks_casualties
    assert not table.play(cmd.AskCasualties("a1", asked=False)).state.units["a1"].picks_casualties


def _blessing(phase, **reach):
    to = Reach(whom=Whom.CHOSEN, inches=3, **reach)
    return leader(replace(SWIFT, to=to, until=Until.END_OF_TURN), name="Blessing", phase=phase)


def test_an_ability_with_an_end_is_used_by_a_tap_at_its_phase_once_a_turn():
    table = skirmish(Phase.MOVEMENT, [squad(), squad(), _blessing(Phase.PSYCHIC)])
    use = cmd.UseAbility("a3", 0)
    assert names_on(table, "a3") == []
    assert table.refusal(use) == "wrong-phase"
    assert table.play(cmd.EndPhase()).state.phase is Phase.PSYCHIC
    table.play(use, recipient="a2")
    assert [names_on(table, key) for key in ("a1", "a2")] == [[], ["Blessing"]]
    assert table.refusal(use) == "ability-used"
    assert table.until(Phase.PSYCHIC, round=2).run(use).done


def test_on_a_map_it_goes_only_to_a_unit_in_range():
    priest = _blessing(Phase.MOVEMENT, keywords=(("BEAST",),))
    table = skirmish(Phase.MOVEMENT, [squad(1, keywords=("BEAST",)), priest])
    use = cmd.UseAbility("a2", 0)
    assert stand(table, a1=east(3, 1), a2=HERE).refusal(use) == "no-recipient"
    assert names_on(stand(table, a1=east(3)).play(use), "a1") == ["Blessing"]
