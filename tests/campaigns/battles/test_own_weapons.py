"""A group's own weapons on each of the battle's screens."""

import pytest
from msgspec.structs import replace

from campaigns.battles import log
from campaigns.battles.records import encode
from rules.crusade.battle import commands as cmd
from rules.crusade.battle.light.modes import begin_light
from rules.crusade.battle.state import begin
from rules.crusade.content import Content
from rules.crusade.content.profiles import ORK
from rules.crusade.content.weapons import Pattern, Weapon
from rules.crusade.dice import pool
from tests.campaigns.battles.hulk import MISSION
from tests.campaigns.battles.table import MUSTER, OTHO, REX, SQUAD, play

LOBBER = Weapon(
    code="own-lobber", name="100% <Lobber>", dice=pool(1, 2), shots=2, pattern=Pattern.BLAST
)
CARBINE = Weapon(code="own-carbine", name="Carbine", dice=pool(red=1), grouped_fire=True)


def start(group, weapon, opening=begin, mission=None):
    """Rex and Otho carry the weapon."""
    troopers = tuple(
        replace(each, weapon=weapon) if each.slot in (1, 2) else each for each in SQUAD.troopers
    )
    squads = (replace(SQUAD, troopers=troopers),)
    muster = replace(MUSTER, squads=squads, mission=mission, content=Content.of([weapon]))
    return log.start_battle(group, "crusade", "Hulk", opening(muster), {"red": None})


@pytest.fixture
def look(signed_in, referee):
    client = signed_in(referee)
    return lambda battle, **chosen: client.get(battle.get_absolute_url(), chosen)


def test_the_attack_panel_counts_the_shots(group, look):
    battle = start(group, LOBBER)
    play(battle, cmd.Reveal(ORK))
    assert "100% &lt;Lobber&gt;, shot 1 of 2" in look(battle, figure=REX, target="ork-1").text
    play(battle, cmd.Fire(REX, "ork-1", aimed=False), dice=[(0, 0, 0)])
    second = look(battle, figure=REX, target="ork-1").context["shots"][0]
    assert (second.title, second.legal) == ("100% <Lobber>, shot 2 of 2", True)


def test_any_blast_is_offered_an_empty_square(group, look):
    offered = look(start(group, LOBBER), figure=REX).context["empty_square"]
    assert offered == [(LOBBER.name, encode(cmd.Fire(REX, weapon=LOBBER)))]
    light = start(group, LOBBER, begin_light)
    assert look(light, panel="mark", figure=REX).context["empty_square"]
    card = look(light, panel="attack", figure=REX)
    assert card.context["forecast"].dice == LOBBER.dice
    assert "One attack fires it 2 times" in card.text


def test_the_board_shows_whom_any_blast_would_catch(group, look):
    battle = start(group, LOBBER, mission=MISSION)
    play(battle, cmd.PutPiece(REX, (2, 3), reason="x"), cmd.PutPiece(OTHO, (5, 4), reason="x"))
    ((_label, link),) = look(battle, figure=REX).context["area_weapons"]
    assert "weapon=own-lobber" in link
    page = look(battle, figure=REX, weapon="own-lobber", aiming=1, tap="4,3").context
    assert (page["friends"], page["shots"][0].dice) == ("Otho", LOBBER.dice)


def test_only_those_with_the_same_weapon_are_offered_for_grouped_fire(group, look):
    battle = start(group, CARBINE)
    play(battle, cmd.Reveal(ORK))
    page = look(battle, figure=REX, target="ork-1", **{"with": OTHO}).context
    assert [mate.label for mate in page["mates"]] == ["Otho"]
    assert page["shots"][0].dice == pool(red=2)
