"""Space Crusade's screen offers and says what the rules allow."""

import pytest
from msgspec.structs import replace

from campaigns.battles import log
from rules.crusade.arcs import Arc
from rules.crusade.battle import commands as cmd
from rules.crusade.battle.changes import with_figure
from rules.crusade.battle.state import begin
from rules.crusade.board.missions import READY
from rules.crusade.content.profiles import ANDROID, ORK
from rules.crusade.content.skills import CALM, HeldSkill
from tests.campaigns.battles.table import GUNNER, MUSTER, OTHO, REX, play, start, tap


@pytest.fixture
def client(signed_in, referee):
    return signed_in(referee)


def begun(group, state):
    return log.start_battle(group, "crusade", MUSTER.title, state, {"red": None})


def page(client, battle, **chosen):
    return client.get(battle.get_absolute_url(), chosen).text


def test_a_calm_marine_is_told_how_far_he_moves_if_he_aims(client, group):
    battle = begun(group, with_figure(begin(MUSTER), REX, skill=HeldSkill(CALM)))
    play(battle, cmd.Reveal(ANDROID))
    assert "aimed, so a move of 4 at most" in page(client, battle, figure=REX, target="android-1")
    assert "aimed, so no move" in page(client, battle, figure=OTHO, target="android-1")
    play(battle, cmd.Fire(REX, "android-1", Arc.SIDE, aimed=True), dice=[(0, 0)])
    assert "Move up to 4" in page(client, battle, figure=REX)


@pytest.mark.parametrize("panel", ["objectives", "rulings"])
def test_only_a_secondary_that_can_exist_is_offered_for_announcing(client, group, panel):
    mission = READY["cold-welcome"]()
    with_one = begun(group, begin(replace(MUSTER, mission=mission)))
    without = begun(group, begin(replace(MUSTER, mission=replace(mission, secondary=None))))
    assert "Announce the secondary" in page(client, with_one, panel=panel)
    assert "Announce the secondary" not in page(client, without, panel=panel)


def test_the_removal_form_credits_a_killer_whatever_else_is_ticked(client, group):
    battle = start(group)
    play(battle, cmd.Reveal(ORK))
    fields = {"figure": "ork-1", "removal": "removed", "killer": OTHO, "reason": "Shot"}
    assert "Otho kills Ork 1." in tap(client, battle, panel="remove", **fields).text


def test_marines_who_end_the_mission_alike_share_one_line(client, group):
    battle = start(group)
    log.submit(battle, cmd.EndMission(strand=True))
    log.answer(battle, (REX, GUNNER))
    shown = page(client, battle)
    assert "Safe in the docking claw: Brother &lt;Rex&gt;, Castor." in shown
    assert "Left behind, and lost: Varro, Otho, Lucan." in shown
    assert "is safe in the docking claw" not in shown


def test_a_marine_who_docks_alone_has_his_own_line(client, group):
    battle = start(group)
    play(battle, cmd.Dock(OTHO))
    assert "Otho is safe in the docking claw." in page(client, battle)
