import pytest
from msgspec.structs import replace

from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.given import EffectsActed
from rules.klaisus.battle.reminders import due
from rules.klaisus.battle.state import Announced
from rules.klaisus.effects.effect import Effect, Reach, Until, When, Whom
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.rules import Power, Reminder, Rule
from rules.klaisus.layout import INCH, Point
from rules.klaisus.phases import Phase
from tests.rules.klaisus.battle.table import A, D, psyker, skirmish, squad

SMITE = cmd.Cast("a1")
FRIEND = Reach(whom=Whom.CHOSEN, keywords=(("INFANTRY",),))
VEIL = Power(
    name="Veil",
    warp_charge=6,
    range=12,
    effects=(Effect(Kind.TO_BE_HIT, "-1", to=FRIEND, until=Until.NEXT_PHASE),),
)
SCORCH = Power(
    name="Scorch",
    range=9,
    effects=(Effect(Kind.SUFFERS_MORTAL_WOUNDS, "D3", to=Reach(whom=Whom.CHOSEN, enemy=True)),),
)


def seer(*effects, powers=(VEIL, SCORCH)):
    return replace(psyker(), powers=powers, abilities=(Rule(name="Gift", effects=effects),))


def on_a_map(table, **inches):
    """Each unit in a column, with that gap between its bases and those of ``a1``."""
    units = {}
    for key, unit in table.state.units.items():
        x = 2 * INCH + (inches[key] * INCH + 126 if key in inches else 0)
        models = (replace(m, at=Point(x, INCH + 130 * n)) for n, m in enumerate(unit.models))
        units[key] = replace(unit, models=tuple(models))
    layout = replace(table.state.layout, ruins=())
    table.state = replace(table.state, units=units, on_map=True, layout=layout)
    return table


def test_a_listed_power_has_its_own_charge_and_lasts_until_its_end():
    table = skirmish(Phase.PSYCHIC, [seer(), squad(), squad(keywords=("VEHICLE",))])
    assert not table.run(cmd.Cast("a1", "veil", 2), "23").events[0].passed

    table.play(cmd.Cast("a1", "Veil"), "33")
    assert [option.value for option in table.asked["recipient"].options] == ["a1", "a2"]
    assert table.refusal(cmd.Cast("a1", "Veil")) == "power-tried"
    assert table.state.announced is None
    assert table.until(Phase.MOVEMENT, round=2).state.units["a2"].given[0].name == "Veil"
    assert not table.until(Phase.PSYCHIC).state.units["a2"].given


def test_a_denied_power_does_nothing():
    table = skirmish(Phase.PSYCHIC, [seer()], [psyker()]).play(cmd.Cast("a1", "Scorch"), "33 34")
    assert table.wounds("d1") == [4]


def test_the_map_measures_a_powers_range():
    table = skirmish(Phase.PSYCHIC, [seer()], [squad(), squad(), squad()])
    on_a_map(table, d1=10, d2=9, d3=4).play(cmd.Cast("a1", "Scorch"), "33 2")
    assert [option.value for option in table.asked["recipient"].options] == ["d2", "d3"]
    assert table.last(ev.MortallyWounded) == ev.MortallyWounded("d2", 2, "Scorch")


def test_what_is_not_understood_is_shown_once_manifested():
    dread = Power(name="Dread", reminders=(Reminder("The foe forgets its orders."),))
    table = skirmish(Phase.PSYCHIC, [seer(powers=(dread,))])
    assert table.run(cmd.Cast("a1", "Dread"), "12").state.announced is None
    table.play(cmd.Cast("a1", "Dread"), "33")
    assert table.state.announced == Announced(A, "Dread", "The foe forgets its orders.", "a1")
    assert table.play(cmd.Cast("a1", "Typed", 7), "34").state.announced.name == "Typed"
    assert table.play(cmd.EndPhase()).state.announced is None


def test_a_bonus_to_cast_counts_while_its_conditions_hold():
    later = Effect(Kind.CAST_MODIFIER, "2", when=When(first_round=2))
    table = skirmish(Phase.PSYCHIC, [seer(Effect(Kind.CAST_MODIFIER, "1"), later)])
    table.play(SMITE, "13 1")
    assert (table.last(ev.PowerTried).total, table.last(EffectsActed).names) == (5, ("Gift",))


@pytest.mark.parametrize(("ticked", "total"), [((), 6), (("d1:18",), 5)])
def test_an_enemy_aura_on_psychic_tests_is_asked_about(ticked, total):
    shadow = Effect(Kind.CAST_MODIFIER, "-1", to=Reach(whom=Whom.AURA, enemy=True, inches=18))
    beast = replace(squad(), abilities=(Rule(name="Shadow", effects=(shadow,)),))
    table = skirmish(Phase.PSYCHIC, [psyker()], [beast]).play(SMITE, "33 1", auras=ticked)
    assert table.last(ev.PowerTried).total == total


def test_a_bonus_to_deny_can_beat_a_test_of_twelve():
    caster, warden = seer(Effect(Kind.CAST_MODIFIER, "1")), seer(Effect(Kind.DENY_MODIFIER, "2"))
    assert skirmish(Phase.PSYCHIC, [caster], [warden]).play(SMITE, "56 56").wounds("d1") == [4]
    assert skirmish(Phase.PSYCHIC, [caster], [psyker()]).play(SMITE, "56 1").wounds("d1") == [3]


@pytest.mark.parametrize(
    ("changes", "dice", "wounds"),
    [
        ({Kind.SMITE_DAMAGE: "1"}, "33", 1),
        ({Kind.SMITE_DAMAGE: "1"}, "56", 1),
        ({Kind.GREATER_SMITE_DAMAGE: "4", Kind.SMITE_DAMAGE: "1"}, "56", 4),
        ({Kind.GREATER_SMITE_DAMAGE: "4", Kind.SMITE_DAMAGE: "1"}, "55", 1),
        ({Kind.GREATER_SMITE_DAMAGE: "4"}, "55 2", 2),
    ],
)
def test_smite_with_other_damage(changes, dice, wounds):
    table = skirmish(Phase.PSYCHIC, [seer(*(Effect(*change) for change in changes.items()))])
    assert table.play(SMITE, dice).last(ev.MortallyWounded).wounds == wounds


@pytest.mark.parametrize(("reach", "dice", "slain"), [("12", "33", 0), ("24", "33 1", 1)])
def test_smite_with_another_range(reach, dice, slain):
    table = skirmish(Phase.PSYCHIC, [seer(Effect(Kind.SMITE_RANGE, reach))])
    assert on_a_map(table, d1=20).play(SMITE, dice).wounds("d1").count(0) == slain


@pytest.mark.parametrize(("keyword", "wounds"), [("SPIRIT", 3), ("INFANTRY", 1)])
def test_smite_may_hurt_one_sort_of_target_more(keyword, wounds):
    bane = Effect(Kind.SMITE_DAMAGE, "3", when=When(enemy_has=(("SPIRIT",),)))
    caster = seer(Effect(Kind.SMITE_DAMAGE, "1"), bane)
    table = skirmish(Phase.PSYCHIC, [caster], [squad(keywords=(keyword,))])
    assert table.play(SMITE, "33").last(ev.MortallyWounded).wounds == wounds


@pytest.mark.parametrize(("inches", "dice", "left"), [(11, "33 33", 4), (14, "33 33 1", 3)])
def test_a_bonus_to_deny_may_need_the_caster_to_be_near(inches, dice, left):
    warden = seer(Effect(Kind.DENY_MODIFIER, "1", when=When(within=12)))
    table = on_a_map(skirmish(Phase.PSYCHIC, [seer()], [warden]), d1=inches)
    assert table.play(SMITE, dice).wounds("d1") == [left]


def reminded():
    sentences = (
        Reminder("Lay smoke.", Phase.SHOOTING),
        Reminder("Leap walls.", Phase.MOVEMENT),
        Reminder("Look grim."),
    )
    unit = replace(squad(), abilities=(Rule(name="Drill", reminders=sentences),))
    noted = replace(squad(), notes="Tough\nThey howl in the Fight phase. They are green.")
    return skirmish(Phase.MOVEMENT, [unit, unit], [noted])


def listed(table):
    return [(d.side, d.name, d.text, [unit.id for unit in d.units]) for d in due(table.state)]


def test_a_reminder_comes_once_in_its_phase_for_the_units_still_standing():
    table = reminded()
    assert listed(table) == [(A, "Drill", "Leap walls. Look grim.", ["a1", "a2"])]
    table.play(cmd.MortalWounds("a1", "3")).until(Phase.SHOOTING)
    assert listed(table) == [(A, "Drill", "Lay smoke.", ["a2"])]
    assert listed(table.until(Phase.CHARGE)) == []


def test_the_light_mode_reminds_of_the_rest_of_the_turn_and_of_stored_notes():
    assert listed(reminded().play(cmd.SetMode(True)).play(cmd.EndPhase())) == [
        (A, "Drill", "Lay smoke.", ["a1", "a2"]),
        (D, "", "They howl in the Fight phase.", ["d1"]),
    ]


def test_a_note_in_french_is_shown_in_its_phase():
    noted = replace(squad(), notes="Robustes. Fumigènes pendant la phase de Tir.")
    table = skirmish(Phase.SHOOTING, [noted])
    assert listed(table) == [(A, "", "Fumigènes pendant la phase de Tir.", ["a1"])]


def test_at_a_real_table_the_only_enemy_may_be_out_of_range():
    table = skirmish(Phase.PSYCHIC, [seer()]).play(cmd.Cast("a1", "Scorch"), "33", recipient="none")
    assert table.wounds("d1") == [1, 1, 1]


def test_a_power_wounds_each_unit_in_its_aura_that_meets_its_conditions():
    around = Reach(whom=Whom.AURA, enemy=True)
    blast = Effect(Kind.SUFFERS_MORTAL_WOUNDS, "1", when=When(least_models=3), to=around)
    caster = seer(powers=(Power(name="Nova", range=6, effects=(blast,)),))
    table = skirmish(Phase.PSYCHIC, [caster], [squad(), squad(2), squad()])
    on_a_map(table, d1=2, d2=4, d3=7).play(cmd.Cast("a1", "Nova"), "33")
    assert [table.wounds(key).count(0) for key in ("d1", "d2", "d3")] == [1, 0, 0]


def test_a_power_strikes_the_closest_enemy_that_has_its_keyword():
    tanks = Reach(whom=Whom.CLOSEST, enemy=True, keywords=(("VEHICLE",),))
    rust = Power(
        name="Rust", range=18, effects=(Effect(Kind.SUFFERS_MORTAL_WOUNDS, "1", to=tanks),)
    )
    tank = squad(keywords=("VEHICLE",))
    table = skirmish(Phase.PSYCHIC, [seer(powers=(rust,))], [squad(), tank, tank])
    on_a_map(table, d1=2, d2=9, d3=5).play(cmd.Cast("a1", "Rust"), "33")
    assert table.last(ev.MortallyWounded).unit == "d3"
