"""Fights that the release left half answered go on with their dice."""

from msgspec.structs import replace

from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle.game import KLAISUS
from rules.klaisus.battle.stored_modifiers import Modifiers
from rules.klaisus.phases import Phase
from tests.rules.klaisus.battle.ruler import HERE, alter, battle, east, stand, west
from tests.rules.klaisus.battle.table import TROOPER, skirmish, squad


def test_a_target_that_was_chosen_before_the_pile_in_stands():
    table = battle(Phase.FIGHT, [squad(1)], [squad(1), squad(1)])
    stand(table, a1=[HERE], d1=west(1), d2=east(1))
    alter(table, engaged=(("a1", "d1"), ("a1", "d2")))
    fight = cmd.Fight("a1", adjust=True)
    played = table.run(fight, rest=6, target="d2", place=(HERE.x, HERE.y))
    pile_in, target, *rest = played.answers
    assert target.key == "target"
    assert KLAISUS.run(table.state, fight, (target, pile_in, *rest)) == played


def test_a_typed_penalty_still_leaves_a_model_no_attack():
    table = skirmish(Phase.CHARGE, [squad(3, replace(TROOPER, name="Leader", attacks="2"))])
    alter(table, phase=Phase.FIGHT, engaged=(("a1", "d1"),))
    table.play(cmd.Fight("a1", "d1", modifiers=Modifiers(attacks=-1)), "1")
    assert table.pool("hit") == (1, 3)
