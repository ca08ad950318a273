"""Which side gives the next command."""

from rules.klaisus.battle.commands import Charge, Concede, EndPhase, Fight, TryAgain
from rules.klaisus.battle.turns import awaited
from rules.klaisus.muster import Scenario
from rules.klaisus.phases import Phase
from tests.rules.klaisus.battle.table import A, D, Table, skirmish, squad


def test_the_attacker_deploys_and_the_defender_says_whether_it_tries_again():
    table = Table(Scenario.HOLD_FAST)
    assert awaited(table.state) is A
    assert awaited(table.until(Phase.MOVEMENT, D).state) is D
    assert awaited(table.play(Concede(D)).state) is D
    assert awaited(table.play(TryAgain(again=False)).state) is None


def test_in_the_fight_phase_it_is_whoever_picks_and_nobody_can_skip_the_other():
    table = skirmish(Phase.CHARGE, [squad(weapons=())], [squad(weapons=())])
    table.play(Charge("a1", ("d1",), needed=2), "33").play(EndPhase())
    assert awaited(table.state) is A
    assert table.refusal(Fight("d1")) == "fight-order"
    table.play(Fight("a1"), rest=1)
    assert awaited(table.state) is D
    assert table.refusal(EndPhase()) == "must-fight"
    table.play(Fight("d1"), rest=1)
    assert awaited(table.state) is A
