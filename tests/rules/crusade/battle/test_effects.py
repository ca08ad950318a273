"""Every effect, in a scripted battle, from each home-made thing that may carry it."""

from typing import get_args

import pytest

from rules.crusade.battle import overview
from rules.crusade.battle.changes import with_figure
from rules.crusade.battle.commands import EndTurn, Fight, Fire, Move
from rules.crusade.battle.events import BlipsScanned, Event, Hit, Rerolled
from rules.crusade.battle.game import CRUSADE
from rules.crusade.battle.plans import weapons_out_of_turn
from rules.crusade.content import effects as fx
from rules.crusade.content.effects import Roll
from rules.crusade.content.weapons import BOLTER
from rules.crusade.dice import pool
from rules.engine.storing import from_json, to_json
from tests.rules.crusade.battle import carriers
from tests.rules.crusade.battle.board.hulk import Hulk
from tests.rules.crusade.battle.carriers import NAME
from tests.rules.crusade.battle.table import ANDROID, FRONT, ORK, REAR, REX, SERGEANT, SIDE, Table
from tests.rules.crusade.homemade import CARBINE

CASES = {}
NOW = ("out-of-turn",)
"""An alien attacks in the squad's turn, so that an order is still in force."""
CARRIERS = {
    carriers.skill: fx.SkillEffect,
    carriers.held_card: fx.EquipmentEffect,
    carriers.spent_card: fx.EquipmentEffect,
    carriers.order: fx.OrderEffect,
}
REFUSED = {
    (fx.Heals, carriers.held_card),
    (fx.Screens, carriers.held_card),
    (fx.HoldsSnapShot, carriers.order),
}


def case(effect):
    """The script is given a function that puts the effect on Rex at a table."""
    return lambda script: CASES.setdefault(type(effect), (effect, script))


def names_it(table):
    """In a question and in the log, which is stored and read back first."""
    events = from_json(to_json(table.events), tuple[Event, ...])
    lines = (CRUSADE.narrate(table.state, event) for event in events)
    asked = any(NAME in question.prompt for question in table.asked)
    return asked and any(line and NAME in line.text for line in lines)


@case(fx.Rerolls(Roll.SHOT))
def rerolls(give):
    table = give(Table("ork")).play(Fire(REX, ORK, SIDE, False), (0, 0), "0", (2,))
    assert table.dead() == {ORK}
    assert table.only(Rerolled).source.label == NAME
    assert names_it(table)


@case(fx.RerollsAgainstRace())
def rerolls_against_a_race(give):
    table = give(Table("ork", "android")).play(
        Fight(ANDROID, REX, FRONT), (0,) * 2, (0, 0), allowed=NOW
    )
    table.play(Fight(REX, ORK, FRONT), (0, 0), (0, 0), "0", (1,))
    assert table.dead() == {ORK}
    assert names_it(table)


@case(fx.NoForcedReroll())
def no_forced_reroll(give):
    assert give(Table("ork")).play(Fire(REX, ORK, FRONT, False), (2, 0)).dead() == {ORK}


@case(fx.AimsAfterMoving(short_by=3))
def aims_after_moving(give):
    def after(steps):
        hulk = give(Hulk().put(REX, (2, 1)).alien("ork", (7, 1)))
        hulk.play(hulk.to(REX, (2 + steps, 1)))
        return overview.abilities(hulk.state, hulk[REX]).aim

    assert (after(3), after(4)) == (True, False)


@case(fx.HoldsSnapShot())
def holds_a_snap_shot(give):
    table = give(Table("ork")).end_turn(watching=(REX,)).play(Move(ORK), (REX,), "no")
    assert table[REX].on_watch
    assert NAME in table.asked[-1].prompt


@case(fx.ReturnsFire())
def returns_fire(give):
    table = give(Table("ork"))
    table.play(Fire(ORK, REX, SIDE, False), (0, 0), ORK, "side", (2, 0), allowed=NOW)
    assert table.dead() == {ORK}
    assert NAME in table.asked[1].prompt


@case(fx.AlsoFiresAs(BOLTER, CARBINE))
def also_fires_as(give):
    table = give(Table("android")).play(Fire(REX, ANDROID, SIDE, False, CARBINE), (1, 1, 1))
    assert table.dead() == {ANDROID}


@case(fx.ExtraMeleeDice(red=1, white=2))
def extra_melee_dice(give):
    table = give(Table("ork"))
    assert table.question(Fight(REX, ORK, FRONT)).dice == pool(red=1, white=4)
    table.play(Fight(REX, ORK, FRONT), (1, 0, 0, 0, 0), (0, 0))
    assert NAME in table.log[0]


@case(fx.OpponentLosesDie())
def opponent_loses_a_die(give):
    table = give(Table("ork"))
    assert table.question(Fight(REX, ORK, FRONT), (0, 0)).dice == pool(white=1)


@case(fx.StrikesDiagonally())
def strikes_diagonally(give):
    hulk = give(Hulk().put(REX, (3, 1)).alien("ork", (4, 2)))
    assert hulk.play(Fight(REX, ORK), (2, 0), (0, 0)).dead() == {ORK}


@case(fx.WoundsOnTie())
def wounds_on_a_tie(give):
    table = give(Table("ork")).play(Fight(REX, ORK, FRONT), (1, 0), (0, 1))
    assert table.dead() == {ORK}
    assert f"A tie at 1: {NAME} wounds Ork 1." in table.log


@case(fx.ArmourAtLeast(4))
def armour_at_least(give):
    table = give(Table("ork")).play(Fire(ORK, REX, SIDE, False), (2, 2), allowed=NOW)
    assert (table.only(Hit).armour, table.dead()) == (4, set())


@case(fx.KeepsRearArmour())
def keeps_rear_armour(give):
    assert not give(Table("ork")).play(Fire(ORK, REX, REAR, False), (2, 0), allowed=NOW).dead()


@case(fx.ArcCountsAs(REAR, SIDE))
def an_arc_counts_as_another(give):
    table = give(Table("ork")).play(Fight(ORK, REX, REAR), (0, 0), (1, 0), allowed=NOW)
    assert table.dead() == {ORK}


@case(fx.Dodges(face=2))
def dodges(give):
    shot = Fire(ORK, REX, SIDE, False)
    assert give(Table("ork")).play(shot, (2, 2), (1,), allowed=NOW).dead() == {REX}
    table = give(Table("ork")).play(shot, (2, 2), (2,), "yes", allowed=NOW)
    assert not table.dead()
    assert table.asked[1].goal == "It takes a 2 or more."
    assert names_it(table)


@case(fx.MoveAtLeast(8))
def move_at_least(give):
    hulk = give(Hulk().put(REX, (2, 0)))
    assert hulk.play(hulk.to(REX, (7, 0), (7, 3)))[REX].square == (7, 3)


@case(fx.MovesUnseen())
def moves_unseen(give):
    table = give(Table("ork").next_round(watching=(ORK,))).play(Move(REX))
    assert table[ORK].on_watch


@case(fx.AllowsTurn(fights=2))
def allows_a_turn(give):
    table, fight = give(Table("ork")), Fight(REX, ORK, FRONT)
    table.play(fight, (0, 0), (0, 0)).play(fight, (0, 0), (0, 0))
    assert table.refused(fight) == "no-attack-left"
    assert table.refused(Move(REX)) == "no-move-left"


@case(fx.ScansBlips(5))
def scans_blips(give):
    table = give(Table().next_round())
    if table.state.squads["red"].equipment:
        table.play(EndTurn()).play(EndTurn())
    assert table.state.board.looks == table.only(BlipsScanned).looks == 5
    assert f"Red: you may look under 5 blips ({NAME})." in table.log


@case(fx.Heals())
def heals(give):
    table = Table()
    table.state = with_figure(table.state, SERGEANT, life=1)
    assert give(table)[SERGEANT].life == 6


@case(fx.Screens())
def screens(give):
    refusal = give(Table("ork")).end_turn().run(Fire(ORK, REX, SIDE, False)).refusal
    assert refusal
    assert refusal.reason == f"{NAME}: no alien attacks Rex this turn."


def test_every_effect_has_a_case_and_a_carrier():
    assert set(CASES) == set(fx.Effect.__subclasses__())
    assert set(CASES) == {sort for carried in CARRIERS.values() for sort in get_args(carried)}


PAIRS = [
    pytest.param(sort, carrier, id=f"{sort.__name__}-{carrier.__name__}")
    for carrier, carried in CARRIERS.items()
    for sort in get_args(carried)
    if (sort, carrier) not in REFUSED
]


@pytest.mark.parametrize(("sort", "carrier"), PAIRS)
def test_an_effect_works_from_whatever_carries_it(sort, carrier):
    effect, script = CASES[sort]
    script(lambda table: carrier(table, effect))


@pytest.mark.parametrize("sort", CASES)
def test_no_case_passes_without_its_effect(sort):
    with pytest.raises((AssertionError, ValueError)):
        CASES[sort][1](carriers.skill)


@pytest.mark.parametrize(("sort", "carrier"), sorted(REFUSED, key=str))
def test_a_carrier_refuses_an_effect_that_it_could_never_have(sort, carrier):
    with pytest.raises(ValueError, match=r"used once|ends before"):
        carrier(Table(), CASES[sort][0])


def test_a_weapon_that_doubles_as_another_does_so_in_a_snap_shot():
    table = carriers.skill(Table("android"), fx.AlsoFiresAs(BOLTER, CARBINE))
    table.end_turn(watching=(REX,)).play(Move(ANDROID), (REX,), CARBINE.code, (1, 1, 1), "keep")
    assert table.dead() == {ANDROID}


def test_a_weapon_that_doubles_as_another_does_so_in_a_return_shot():
    table = carriers.skill(Table("android"), fx.AlsoFiresAs(BOLTER, CARBINE), fx.ReturnsFire())
    shot = Fire(ANDROID, REX, SIDE, False)
    table.play(shot, (0, 0, 0), ANDROID, CARBINE.code, "side", (1, 1, 1), allowed=NOW)
    assert table.dead() == {ANDROID}
    assert table.asked[2].likely == CARBINE.code


def test_a_substitute_with_the_same_dice_is_not_offered_out_of_turn():
    table = Table(sergeant="sergeant-heavy-bolter", cards=["combi-weapon"])
    assert weapons_out_of_turn(table.state, table[SERGEANT]) == table[SERGEANT].weapons
