"""Each trait of a profile, on a figure that a group made."""

import pytest
from msgspec.structs import replace

from campaigns.battles.crusade.light.sheet import kinds
from rules.crusade.battle import events as ev
from rules.crusade.battle import overview
from rules.crusade.battle.board.measured import arc_of
from rules.crusade.battle.board.positions import can_shoot, cover
from rules.crusade.battle.commands import (
    AddFigure,
    EraseMark,
    Fire,
    MarkAttack,
    MarkLoss,
    Reveal,
    SetLife,
)
from rules.crusade.battle.deck.commands import Explode
from rules.crusade.battle.deck.effects import cards_on
from rules.crusade.battle.state import begin
from rules.crusade.content import BUILT_IN, profiles, races
from rules.crusade.content.parts import with_parts
from rules.crusade.content.races import Family
from rules.crusade.content.weapons import ALIEN_GUN, BOLTER
from rules.crusade.dice import pool
from rules.crusade.event_cards import EventCard
from rules.crusade.lineup import ALIEN
from rules.crusade.options import Options
from rules.crusade.scoring import value_of
from tests.rules.crusade.battle.board.hulk import NORTH, Hulk
from tests.rules.crusade.battle.deck.cards import draw, wasted
from tests.rules.crusade.battle.light.table import FULL, LIGHT, kills, totals
from tests.rules.crusade.battle.table import (
    BOR,
    CAL,
    CANNON,
    FRONT,
    MISSILE,
    PLASMA,
    REAR,
    REX,
    SIDE,
    Table,
    offered,
)
from tests.rules.crusade.homemade import LURKER, VERMIN
from tests.rules.crusade.opponent.skirmish import Skirmish

BEAST = LURKER.replace(code="own-beast", name="Beast", gun=ALIEN_GUN, life=4, armour=0)
ONE, TWO = "own-beast-1", "own-beast-2"
FIRST, SECOND = "own-beast", "own-beast~2"


def using(table, *kinds):
    muster = replace(table.state.muster, content=with_parts(kinds))
    table.state = replace(table.state, muster=muster)
    return table


def facing(weapons=(), options=None, **traits):
    """A table with one beast on it."""
    kind = BEAST.replace(**traits)
    return using(Table(options=options), kind).play(Reveal(kind, weapons=weapons))


def on_board(square, **traits):
    kind = BEAST.replace(**traits)
    hulk = using(Hulk(), kind).play(AddFigure(kind, (), square, reason="Set-up"))
    return hulk.put(ONE, square, NORTH)


def in_light(**traits):
    return using(Table(), BEAST.replace(**traits)).play(LIGHT)


def test_the_box_holds_as_many_as_the_group_owns():
    table = facing().play(Reveal(BEAST))
    assert overview.box(table.state)[BEAST] == 0
    assert table.refused(Reveal(BEAST)) == "box-empty"
    assert Table().impossible(Reveal(BEAST)) == "unknown-content"


def test_an_unarmed_alien_neither_fires_nor_watches():
    table = facing(gun=None).end_turn()
    assert table.impossible(Fire(ONE, REX)) == "unarmed"
    assert not table.end_turn(watching=[ONE])[ONE].on_watch


@pytest.mark.parametrize("may_aim", [True, False])
def test_only_a_figure_that_may_aim_does(may_aim):
    outcome = facing(may_aim=may_aim).end_turn().run(Fire(ONE, REX, FRONT, aimed=True))
    assert (outcome.refusal and outcome.refusal.code) == (None if may_aim else "cannot-aim")


@pytest.mark.parametrize("has_facing", [True, False])
def test_arcs_count_only_against_a_figure_with_a_facing(has_facing):
    state = facing(has_facing=has_facing, armour=2).state
    assert overview.arc_matters(state, Fire(REX, ONE, aimed=False)) is has_facing


def test_a_small_figure_with_no_facing_sees_all_round():
    for has_facing in (True, False):
        hulk = on_board((4, 2), has_facing=has_facing)
        assert can_shoot(hulk.state, hulk[ONE], [(4, 5)]) is not has_facing


def test_a_large_figure_covers_four_squares_and_takes_no_diagonal_step():
    hulk = on_board((4, 2), size=2).end_turn()
    assert {hulk.state.occupants[each].id for each in cover(hulk[ONE])} == {ONE}
    assert len(cover(hulk[ONE])) == 4
    assert "diagonally" in hulk.run(hulk.to(ONE, (5, 3))).refusal.reason


@pytest.mark.parametrize(
    ("square", "arc"),
    [((4, 1), FRONT), ((5, 1), FRONT), ((6, 2), SIDE), ((3, 3), SIDE), ((5, 4), REAR)],
)
def test_a_large_figures_arcs_and_cone_start_from_its_nearest_square(square, arc):
    hulk = on_board((4, 2), size=2).put(REX, square)
    assert arc_of(hulk[ONE], [hulk[REX]]) is arc
    assert can_shoot(hulk.state, hulk[ONE], [square]) is (arc is FRONT)


def test_each_figure_with_mounts_is_armed_as_it_comes_on():
    kind = BEAST.replace(mounts=1, gun=CANNON)
    table = using(Table(), kind)
    assert offered(table.question(Reveal(kind))) == [MISSILE.code, PLASMA.code]
    table.play(Reveal(kind, 2), MISSILE, PLASMA)
    assert (table[ONE].weapons, table[TWO].weapons) == ((CANNON, MISSILE), (CANNON, PLASMA))


def test_a_figure_with_more_heavy_weapons_than_the_box_has_is_refused():
    with pytest.raises(ValueError, match="three heavy weapons at most"):
        BEAST.replace(mounts=3, gun=CANNON)


@pytest.mark.parametrize("fires_all", [True, False])
def test_only_a_figure_that_fires_all_its_weapons_adds_a_second(fires_all):
    table = facing((PLASMA,), mounts=1, fires_all_weapons=fires_all, may_aim=False).end_turn()
    table.play(Fire(ONE, REX, FRONT, weapon=ALIEN_GUN), (0, 0))
    assert overview.abilities(table.state, table[ONE]).weapons == (PLASMA,) * fires_all


def test_mounted_weapons_go_with_lp_and_come_back_with_the_same_lp():
    table = facing((CANNON, MISSILE, PLASMA), mounts=3, loses_weapons=True, gun=None, life=5)
    table.play(SetLife(ONE, 3, reason="Hit"), CANNON, PLASMA)
    assert table[ONE].weapons == (MISSILE,)
    assert table.play(SetLife(ONE, 1, reason="Hit"))[ONE].weapons == ()
    assert table.play(SetLife(ONE, 2, reason="Healed"))[ONE].weapons == ()
    assert table.play(SetLife(ONE, 3, reason="Healed"), PLASMA)[ONE].weapons == (PLASMA,)


def test_without_that_trait_a_wound_costs_no_weapon():
    table = facing((PLASMA,), mounts=1).play(SetLife(ONE, 1, reason="Hit"))
    assert table[ONE].weapons == (ALIEN_GUN, PLASMA)


def test_only_an_alien_that_may_be_a_blip_has_tokens():
    hidden = BEAST.replace(code="own-hidden", may_be_blip=False)
    hulk = using(Hulk(), BEAST, hidden)
    unused = begin(hulk.state.muster).board.unused
    assert (unused.count(BEAST), unused.count(hidden)) == (BEAST.in_box, 0)
    table = using(Table(), hidden).end_turn()
    assert table.refused(Reveal(hidden, reinforcement=True)) == "no-token"


def test_the_genestealer_card_brings_any_alien_without_tokens_even_a_large_one():
    kind = BEAST.replace(may_be_blip=False, size=2)
    hulk = using(Hulk(), kind).put(REX, (6, 2))
    Table.end_turn(hulk)
    draw(hulk, "genestealer", kind, "4,2")
    assert (5, 2) in cover(hulk[ONE])


def test_the_opponent_brings_on_the_deadlier_ambusher():
    kind = BEAST.replace(may_be_blip=False, size=2, melee=pool(red=4))
    game = using(Skirmish({REX: (5, 2)}), kind).draws("genestealer")
    assert [each.kind for each in game.state.on_board(ALIEN)] == [kind]
    assert (4, 2) in cover(game[ONE])


@pytest.mark.parametrize(
    ("race", "cards"),
    [
        (VERMIN, set()),
        (VERMIN.replace(family=Family.GREENSKIN), {"frenzy", "psychic-attack"}),
        (VERMIN.replace(family=Family.MACHINE), {"mechanical-assault", "android-fault"}),
        (races.ORK, {"frenzy", "psychic-attack", "ork-mekaniak"}),
    ],
)
def test_event_cards_fall_on_it_by_its_race_and_family(race, cards):
    for card in ("frenzy", "psychic-attack", "mechanical-assault", "android-fault", "ork-mekaniak"):
        table = facing(race=race)
        if not wasted(table, card):
            draw(table, card)
        assert cards_on(table.state, table[ONE]) == (EventCard(card),) * (card in cards)


def test_a_large_suicide_android_hits_the_neighbours_of_all_its_squares_once():
    hulk = on_board((4, 2), size=2, race=races.ANDROID)
    hulk.put(REX, (6, 4)).put(BOR, (4, 1)).put(CAL, (7, 4))
    Table.end_turn(hulk)
    draw(hulk, "suicide-android").play(Explode(ONE), (3, 3))
    assert sorted(each.figure for each in hulk.events if isinstance(each, ev.Hit)) == [REX, BOR]


def test_in_the_light_mode_two_of_a_kind_keep_their_own_lp():
    table = in_light().play(MarkLoss(FIRST, 3, REX)).play(MarkLoss(SECOND, 1, REX))
    assert [(table[each].label, table[each].life) for each in (FIRST, SECOND)] == [
        ("Beast 1", 1),
        ("Beast 2", 3),
    ]
    table.play(MarkLoss(SECOND, 3, BOR))
    assert (table[FIRST].life, table[SECOND].life) == (1, 4)
    assert kills(table) == [("own-beast", 1, 2)]
    assert totals(table.state)["red"] == BEAST.points


def test_an_erased_kill_gives_its_lp_back_to_an_unmarked_figure():
    table = in_light().play(MarkLoss(FIRST, 1, REX)).play(MarkLoss(SECOND, 2, REX))
    table.play(MarkLoss(SECOND, 2, REX))
    (dead,) = table.dead()
    table.play(EraseMark(dead))
    assert (table[FIRST].life, table[SECOND].life, kills(table)) == (3, 2, [])


def test_wounds_survive_a_switch_of_mode_in_both_directions():
    table = facing().play(Reveal(BEAST)).play(SetLife(TWO, 3, reason="Hit")).play(LIGHT)
    table.play(MarkLoss(SECOND, 1, REX)).play(FULL)
    assert [(each.id, each.life) for each in table.state.on_board(ALIEN)] == [(ONE, 4), (TWO, 2)]
    fresh = in_light().play(MarkLoss(SECOND, 1, REX)).play(FULL)
    assert [(each.id, each.life) for each in fresh.state.on_board(ALIEN)] == [(ONE, 3)]


def test_the_light_mode_learns_mounted_weapons_and_asks_which_are_lost():
    table = in_light(mounts=3, loses_weapons=True)
    table.play(MarkAttack(Fire(FIRST, REX, weapon=PLASMA)))
    assert (table[FIRST].mounted, table[SECOND].mounted) == ((PLASMA,), ())
    table.play(MarkLoss(FIRST, 2, REX), "other", PLASMA).play(FULL, MISSILE)
    assert (table[ONE].life, table[ONE].mounted) == (2, (MISSILE,))


def test_a_groups_own_marine_is_worth_its_points_even_in_terminator_armour():
    scout = profiles.MARINE.replace(code="own-scout", points=3, gun=BOLTER)
    options = Options(terminator_points=8)
    assert (value_of(scout, options), value_of(scout.replace(terminator=True), options)) == (3, 3)


def test_a_light_battle_goes_on_after_a_release_builds_in_another_alien():
    table = using(Table().play(LIGHT), BEAST)
    assert len(kinds(table.state)) == len(BUILT_IN.aliens)
    assert not table.play(FULL).state.light
    assert FIRST in table.play(LIGHT).state.figures
