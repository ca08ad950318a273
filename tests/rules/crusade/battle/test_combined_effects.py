"""Effects together, the lifetime of a spent card, and the reasons that a plan records."""

import pytest

from rules.crusade.battle import overview, plans
from rules.crusade.battle.commands import Command, Fight, Fire, Move, UseEquipment
from rules.crusade.battle.events import Event, Fought
from rules.crusade.battle.game import CRUSADE
from rules.crusade.content import effects as fx
from rules.crusade.content.effects import Covers, Roll
from rules.crusade.content.equipment import Equipment
from rules.crusade.content.weapons import BOLTER
from rules.crusade.dice import pool
from rules.crusade.odds import odds_of
from rules.engine.storing import from_json, to_json
from tests.rules.crusade.battle import carriers
from tests.rules.crusade.battle.carriers import NAME, WORDS
from tests.rules.crusade.battle.table import BOR, FRONT, ORK, REAR, REX, SERGEANT, SIDE, Table

REMINDER = f"Remember {NAME}: Never %(flinches)s."


def shot(table, firer, target, arc):
    return plans.shot_at(table.state, [table[firer]], table[target], BOLTER, arc)


def texts(plan):
    return [reason.text for reason in plan.why.reasons]


def test_a_shot_names_the_source_of_each_of_its_numbers():
    effects = fx.ArmourAtLeast(3), fx.KeepsRearArmour(), fx.Dodges(1)
    plan = shot(carriers.skill(Table("ork"), *effects), ORK, REX, REAR)
    assert texts(plan) == [
        f"{NAME} raises the target's armour to 3.",
        f"{NAME}: full armour from the rear.",
        "Armour 3: a total of 4 or more wounds.",
        f"{NAME}: a wound is dodged on 1+ on one red die, given a free square.",
    ]
    assert odds_of(plan).target_wounded * 72 == 1


def test_a_fight_names_the_source_of_each_of_its_numbers():
    effects = fx.OpponentLosesDie(), fx.WoundsOnTie(), fx.Rerolls(Roll.DEFENCE)
    table = carriers.skill(Table("ork"), *effects)
    assert texts(plans.fight_between(table.state, table[ORK], table[REX], FRONT))[1:] == [
        f"{NAME} changes the attacker's dice.",
        f"{NAME}: a tie costs the attacker 1 LP.",
        f"The target may re-roll a die: {NAME}.",
    ]


def test_plans_that_differ_only_in_their_reasons_share_their_odds():
    own = shot(carriers.skill(Table("ork"), fx.Rerolls(Roll.SHOT)), REX, ORK, SIDE)
    built_in = shot(Table("ork", targeter="bolter"), REX, ORK, SIDE)
    assert texts(own) != texts(built_in)
    assert odds_of(own) is odds_of(built_in)


def test_arcs_that_count_as_others_are_followed_to_the_end():
    table = carriers.skill(Table("ork"), fx.ArcCountsAs(SIDE, FRONT), fx.ArcCountsAs(REAR, SIDE))
    assert shot(table, ORK, REX, REAR).arc is FRONT


@pytest.mark.parametrize(
    ("effects", "error"),
    [([fx.ArcCountsAs(FRONT, REAR)], "safer"), ([fx.MovesUnseen()] * 2, "listed once")],
)
def test_effects_that_cannot_work_are_refused(effects, error):
    with pytest.raises(ValueError, match=error):
        carriers.skill(Table(), *effects)


def test_a_volley_takes_each_reroll_once_whoever_brings_it():
    table = carriers.skill(Table("ork", targeter="bolter"), fx.Rerolls(Roll.SHOT))
    plan = plans.shot_at(table.state, [table[BOR], table[REX]], table[ORK], BOLTER, SIDE)
    assert [each.label for each in plan.why.rerolls] == ["Targeter", NAME]


def test_aiming_takes_the_whole_move_if_the_effect_would_leave_none():
    table = carriers.skill(Table("ork"), fx.AimsAfterMoving(short_by=6))
    table.play(Fire(REX, ORK, SIDE, True), (0, 0), "keep")
    assert table.refused(Move(REX)) == "aimed"


def test_a_card_used_once_works_from_when_it_is_spent_until_the_squads_next_turn():
    card = Equipment(**WORDS, effects=(fx.ArmourAtLeast(5),), used_once=True)
    table = carriers.hold(Table(), card)

    def armour():
        return overview.armour_of(table.state, table[REX])

    assert armour() == 2
    table.play(UseEquipment(card)).end_turn()
    assert armour() == 5
    table.end_turn()
    assert armour() == 2


def test_a_card_for_an_attacker_is_spent_on_one_fight_of_a_figure_that_it_covers():
    effects = (fx.OpponentLosesDie(attacking_only=True),)
    card = Equipment(**WORDS, effects=effects, used_once=True, covers=Covers.MARINES)
    table = carriers.hold(Table("ork"), card)
    assert table.impossible(UseEquipment(card)) == "not-played"
    assert table.impossible(Fight(SERGEANT, ORK, FRONT, card)) == "not-played"
    table.play(Fight(REX, ORK, FRONT, card), (0, 0), (0,))
    assert table.only(Fought).sources == (card.source,)
    assert table.question(Fight(BOR, ORK, FRONT), (0, 0)).dice == pool(white=2)


@pytest.mark.parametrize(
    "attack",
    [
        Fire(REX, ORK, SIDE, False),
        Fight(REX, ORK, SIDE),
        Fire(ORK, REX, SIDE, False),
        Fight(ORK, REX, SIDE),
    ],
)
def test_a_skill_of_words_alone_is_recalled_before_the_roll_and_in_the_log(attack):
    table = carriers.skill(Table("ork"))
    if attack.figure == ORK:
        table.end_turn()
    table.play(attack, *[(0, 0)] * (1 + isinstance(attack, Fight)))
    assert REMINDER in table.asked[0].hint
    assert sum(REMINDER in line for line in table.log) == 1


def test_a_stored_fight_with_the_melta_bomb_resumes_with_its_dice():
    stored = f'{{"type":"fight","figure":"{REX}","target":"{ORK}","arc":"front","melta_bomb":true}}'
    table = Table("ork", cards=["melta-bomb"]).play(
        from_json(stored, Command), (3, 0, 0, 0), (0, 0)
    )
    assert (table.dead(), table.state.squads["red"].equipment) == ({ORK}, ())


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("aimed", "Aimed fire"),
        ("rear", "Unarmoured target shot from the rear"),
        ("targeter", "Targeter"),
        ("xenos-hunter", "Xenos Hunter"),
        ("bionic-arm", "Bionic Arm"),
        ("bionic-eye", "Bionic Eye"),
        ("digital-weapons", "Digital Weapons"),
    ],
)
def test_the_stored_source_of_a_reroll_is_read_and_written_as_its_code(code, name):
    dice = '"old":["white",0],"new":["white",1],"faces":[["white",1]]'
    stored = f'{{"type":"rerolled","figure":"{REX}","source":"{code}",{dice}}}'.encode()
    event = from_json(stored, Event)
    assert to_json(event) == stored
    assert f"({name})" in CRUSADE.narrate(Table().state, event).text


def test_a_stored_fight_still_names_its_cards():
    cards = '"equipment":["bolt-pistols"],"photon_grenades":true'
    pair = f'"attacker":"{REX}","defender":"{ORK}","attack":[],"defence":[]'
    event = from_json(f'{{"type":"fought",{pair},{cards}}}', Event)
    assert "(Bolt Pistols, Photon Grenades!)" in CRUSADE.narrate(Table("ork").state, event).text
