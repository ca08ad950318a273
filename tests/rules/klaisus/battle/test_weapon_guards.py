"""Weapons whose rules protect their bearers."""

from msgspec.structs import replace

from rules.klaisus.battle.in_force import in_force
from rules.klaisus.effects.effect import Effect
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.phases import Phase
from tests.rules.klaisus.battle.armed import ruled
from tests.rules.klaisus.battle.table import TROOPER, skirmish, squad


def test_a_weapon_protects_only_its_bearer_and_only_once():
    staff = ruled(Effect(Kind.ARMOUR_MODIFIER, "1"), Effect(Kind.AUTO_HIT), profile_of="Staff")
    keeper = replace(TROOPER, name="Keeper", count=1, weapons=(staff, replace(staff, name="Butt")))
    state = skirmish(Phase.MOVEMENT, [replace(squad(1), models=(keeper, *squad(1).models))]).state
    unit = state.units["a1"]
    held = [[(one.name, one.effect.kind) for one in in_force(state, unit, m)] for m in unit.models]
    assert held == [[("Staff", Kind.ARMOUR_MODIFIER)], []]
