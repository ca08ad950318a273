from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.klaisus.layout import Circle, Point, Rectangle
from rules.klaisus.table import manoeuvres
from rules.klaisus.table.bases import Base
from rules.klaisus.table.distances import (
    any_within,
    at_least,
    gap,
    in_contact,
    overlap,
    within,
)
from rules.klaisus.table.formations import deploy, deploy_army, spread
from rules.klaisus.table.ground import Ground, Limits
from rules.klaisus.table.paths import path_length
from rules.klaisus.table.routes import Mover, route
from rules.klaisus.table.zones import wholly_within
from tests.rules.klaisus.table.plain import coherent, passes_through, passes_within

TABLE = Rectangle(0, 0, 6000, 4400)
EMPTY = Ground(TABLE)
points = st.builds(Point, st.integers(0, 2000), st.integers(0, 2000))
radii = st.sampled_from([49, 63, 63, 79, 118])
crowds = st.lists(st.builds(Base, points, radii), max_size=12).map(tuple)
grounds = st.builds(Ground, st.just(TABLE), crowds, crowds)
units = st.lists(radii, min_size=1, max_size=10).map(
    lambda sizes: {str(n): size for n, size in enumerate(sizes)}
)
quick = settings(max_examples=40, deadline=None)


def squad(size, name="m"):
    return {f"{name}{n}": 63 for n in range(size)}


def bases_of(unit, places):
    assert places.keys() == unit.keys()
    return [Base(places[model], radius) for model, radius in unit.items()]


def movers(unit, near, allowance, ground=EMPTY):
    places = deploy(unit, near, ground)
    return {model: Mover(Base(places[model], radius), allowance) for model, radius in unit.items()}


def assert_stands(bases, ground):
    assert all(wholly_within(base, TABLE) for base in bases)
    assert not any(overlap(*pair) for pair in combinations(bases, 2))
    assert not any(overlap(base, model) for base in bases for model in ground.models)
    assert not any_within(bases, ground.enemies, 100)


def assert_moved(unit, places, ground):
    bases = bases_of({model: mover.base.radius for model, mover in unit.items()}, places)
    assert_stands(bases, ground)
    assert coherent(bases)
    for model, mover in unit.items():
        path = route(mover, places[model], ground)
        assert (path[0], path[-1]) == (mover.base.centre, places[model])
        assert path_length(path) <= mover.allowance
        assert not passes_through(path, mover.base.radius, ground.models + ground.enemies)
        if not any_within([mover.base], ground.enemies, 100):
            assert not passes_within(path, mover.base.radius, ground.enemies)
    return bases


def test_thirty_models_deploy_in_a_compact_block():
    bases = bases_of(squad(30), deploy(squad(30), Point(3000, 2000), EMPTY))
    assert all(wholly_within(base, Circle(Point(3000, 2000), 500)) for base in bases)


def test_there_may_be_no_legal_place():
    zone = Limits(wholly_in=(Rectangle(0, 0, 300, 300),))
    assert deploy(squad(4), Point(0, 0), EMPTY, zone)
    assert deploy(squad(9), Point(0, 0), EMPTY, zone) is None
    assert deploy_army([squad(4), squad(4, "n")], EMPTY, zone) is None
    assert spread(squad(2), Point(0, 0), EMPTY, zone) is None


@quick
@given(units, points, grounds)
def test_an_arrival_is_always_legal(unit, near, ground):
    strips = (Rectangle(0, 0, 900, 4400), Rectangle(0, 0, 6000, 900))
    reach = Circle(Point(3000, 0), 1200)
    limits = Limits(wholly_in_any=strips, partly_in=(reach,), beyond_enemies=900)
    bases = bases_of(unit, deploy(unit, near, ground, limits))
    assert_stands(bases, ground)
    assert coherent(bases)
    assert not any_within(bases, ground.enemies, 900)
    assert all(within(base, reach) and wholly_within(base, strips[1]) for base in bases)


@pytest.mark.parametrize("zone", [Circle(Point(3000, 2600), 900), Rectangle(0, 0, 600, 4400)])
def test_a_whole_army_deploys_in_its_zone(zone):
    army = [squad(size, name) for size, name in zip((30, 20, 10, 10, 5, 1), "abcdef", strict=True)]
    places = deploy_army(army, EMPTY, Limits(wholly_in=(zone,)))
    blocks = [[Base(places[model], 63) for model in unit] for unit in army]
    assert all(coherent(block) for block in blocks)
    assert all(wholly_within(base, zone) for block in blocks for base in block)
    assert_stands([base for block in blocks for base in block], EMPTY)


@pytest.mark.parametrize("count", [3, 15])
def test_sentries_stand_six_inches_apart(count):
    zone, posted = Rectangle(0, 0, 3100, 2400), Base(Point(63, 63), 63)
    places = spread(squad(count), Point(900, 900), EMPTY, Limits(wholly_in=(zone,)), [posted])
    bases = [posted, *bases_of(squad(count), places)]
    assert all(at_least(*pair, 600) for pair in combinations(bases, 2))
    assert all(wholly_within(base, zone) for base in bases)


def test_a_unit_keeps_its_shape_on_open_ground():
    unit = movers(squad(7), Point(1000, 1000), 600)
    assert manoeuvres.move(unit, Point(5000, 1000), EMPTY) == {
        model: Point(mover.base.centre.x + 600, mover.base.centre.y)
        for model, mover in unit.items()
    }


def test_a_unit_does_not_leave_its_carrier_behind():
    unit = movers(squad(7), Point(1000, 1000), 1400)
    unit["m0"] = Mover(unit["m0"].base, 900)
    places = manoeuvres.move(unit, Point(5000, 1000), EMPTY)
    assert_moved(unit, places, EMPTY)
    assert places["m0"] == Point(1900, 1000)


@pytest.mark.parametrize(("x", "regroups"), [(2400, True), (2600, False)])
def test_a_unit_split_by_losses_regroups_if_it_can(x, regroups):
    unit = {"a": Mover(Base(Point(1000, 1000), 50), 600), "b": Mover(Base(Point(x, 1000), 50), 600)}
    places = manoeuvres.move(unit, Point(1700, 3000), EMPTY)
    assert bool(places) is regroups
    if regroups:
        assert_moved(unit, places, EMPTY)


def test_a_model_walks_round_an_enemy_that_a_flyer_crosses():
    ground, base = Ground(TABLE, (), (Base(Point(1400, 1000), 50),)), Base(Point(1000, 1000), 50)
    end = Point(1800, 1000)
    assert route(Mover(base, 800, flies=True), end, ground) == (base.centre, end)
    assert route(Mover(base, 800), end, ground) is None
    assert manoeuvres.move({"m": Mover(base, 930)}, end, ground) == {"m": end}


def test_a_surrounded_model_cannot_fall_back_unless_it_flies():
    corner = Base(Point(50, 50), 50)
    ground = Ground(TABLE, (), (Base(Point(160, 50), 50), Base(Point(50, 160), 50)))
    assert manoeuvres.move({"m": Mover(corner, 600)}, Point(900, 900), ground) is None
    assert manoeuvres.move({"m": Mover(corner, 600, flies=True)}, Point(900, 900), ground)


@pytest.mark.parametrize(("over", "reached"), [(-1, True), (0, True), (1, False)])
def test_a_charge_and_a_dash_for_the_cache_go_just_to_their_limits(over, reached):
    unit = {"m": Mover(Base(Point(1000, 1000), 50), 700)}
    assert bool(manoeuvres.charge(unit, [Base(Point(1540, 1720 + over), 50)], EMPTY)) is reached
    assert bool(manoeuvres.reach_cache(unit, Point(1755 + over, 1000), EMPTY)) is reached


def test_a_long_charge_brings_the_unit_into_contact():
    unit = movers(squad(5), Point(1000, 1000), 1000)
    targets = [mover.base for mover in movers(squad(10), Point(1700, 1000), 0).values()]
    ground = Ground(TABLE, tuple(targets))
    bases = assert_moved(unit, manoeuvres.charge(unit, targets, ground), ground)
    assert all(any(in_contact(base, target) for target in targets) for base in bases)


@quick
@given(units, points, points, grounds, st.integers(0, 1200))
def test_a_move_is_always_possible_and_legal(radii, start, goal, ground, allowance):
    unit = movers(radii, start, allowance, ground)
    assert_moved(unit, manoeuvres.move(unit, goal, ground), ground)
    if places := manoeuvres.reach_cache(unit, goal, ground):
        assert any(in_contact(base, goal) for base in assert_moved(unit, places, ground))


@quick
@given(units, points, grounds, st.integers(2, 12))
def test_charges_and_pile_ins_are_always_legal(radii, start, ground, roll):
    unit, targets = movers(radii, start, roll * 100, ground), ground.enemies[:4]
    others = tuple(enemy for enemy in ground.enemies if enemy not in targets)
    if places := manoeuvres.charge(unit, targets, ground):
        charged = Ground(TABLE, ground.models + targets, others)
        assert any_within(assert_moved(unit, places, charged), targets, 100)
    unit = {model: Mover(mover.base, 300) for model, mover in unit.items()}
    places = manoeuvres.pile_in(unit, ground.enemies, ground)
    ends = assert_moved(unit, places, Ground(TABLE, ground.models + ground.enemies))
    for mover, end in zip(unit.values(), ends, strict=True):
        if end != mover.base:
            foe = min(ground.enemies, key=lambda enemy: gap(mover.base, enemy))
            assert gap(end, foe) < gap(mover.base, foe)
