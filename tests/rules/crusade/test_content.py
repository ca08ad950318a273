import copy
import pickle

import msgspec
import pytest
from django.utils import translation
from msgspec.structs import replace

from campaigns.boards.files import read_file, write_file
from campaigns.decode_errors import worded
from rules.crusade.battle.commands import Reveal
from rules.crusade.battle.game import CRUSADE
from rules.crusade.battle.state import BattleState, begin
from rules.crusade.board.mission import Destroy, Tokens
from rules.crusade.board.missions import READY
from rules.crusade.content import BUILT_IN, Content
from rules.crusade.content import effects as fx
from rules.crusade.content.profiles import MARINE, ORK, Profile
from rules.crusade.content.skills import CALM, HeldSkill
from rules.crusade.dice import RED, WHITE, pool
from rules.crusade.report import Kills
from rules.engine.declared import UnknownCodeError
from rules.engine.dice import Die
from rules.engine.storing import convert, from_json, to_builtins, to_json
from tests.rules.crusade.battle.table import Table, muster, squad
from tests.rules.crusade.homemade import CARBINE, HOMEMADE, LURKER, SPIT, WARDENS, WARY


def homemade_table():
    red = squad()
    sergeant, rex, *others = red.troopers
    rex = replace(rex, weapon=CARBINE, skill=HeldSkill(WARY))
    red = replace(red, chapter=WARDENS, troopers=(sergeant, rex, *others))
    table = Table()
    table.state = begin(replace(muster(red), content=HOMEMADE))
    return table


def test_built_in_content_is_stored_as_its_code():
    assert to_json((Kills(ORK, 2), HeldSkill(CALM))) == (
        b'[{"kind":"ork","count":2,"slot":null},{"talent":"calm"}]'
    )
    assert from_json(to_json(BUILT_IN), Content) == BUILT_IN


@pytest.mark.parametrize("declared", list(BUILT_IN), ids=repr)
def test_a_group_could_have_written_each_built_in_declaration(declared):
    own = declared.replace(code="own-copy")
    assert own.fields() == declared.fields() | {"code": "own-copy"}
    assert from_json(to_json(own), type(own)) is own


def test_a_battle_with_a_groups_own_content_reads_back_from_its_log_alone():
    table = homemade_table()
    start = table.state
    table.play(Reveal(LURKER))
    assert to_builtins(table.events[0])["figures"][0]["kind"]["gun"]["name"] == "100% acid"
    events = [from_json(to_json(event), CRUSADE.event_type) for event in table.events]
    read = CRUSADE.replay(from_json(to_json(start), BattleState), events)
    assert read == table.state == convert(to_builtins(table.state), BattleState)
    assert read.figures["own-lurker-1"].weapons == (SPIT,)


def test_a_mission_file_holds_a_groups_own_figure_whole():
    mission = READY["cold-welcome"]()
    blips = tuple((*tokens, Tokens(LURKER, 1)) for tokens in mission.blips)
    mission = replace(mission, primary=Destroy((LURKER,)), blips=blips)
    assert read_file(write_file(mission)) == mission


@pytest.mark.parametrize("posted", [LURKER.replace(armour=6), LURKER.replace(code="own-other")])
def test_a_command_names_only_the_content_that_the_battle_began_with(posted):
    assert homemade_table().impossible(Reveal(posted)) == "unknown-content"


def test_declarations_are_equal_only_if_all_their_fields_are():
    tougher = LURKER.replace(armour=2)
    assert {LURKER: "first", tougher: "second"}[tougher.replace(armour=1)] == "first"
    assert LURKER.replace(gun=SPIT.replace(shots=2)) != LURKER
    assert copy.deepcopy(LURKER) is pickle.loads(pickle.dumps(LURKER)) is LURKER


def test_a_declaration_cannot_be_changed_in_place():
    with pytest.raises(AttributeError, match="frozen"):
        ORK.move = 9


def test_a_changed_built_in_declaration_is_not_stored_as_the_original():
    with pytest.raises(ValueError, match="not built in"):
        to_json(ORK.replace(move=9))


def test_only_built_in_words_are_translated():
    own = CALM.replace(code="own-calm")
    with translation.override("fr"):
        assert CALM.label == "Calme et serein"
        assert (own.label, own.description) == ("Calm", CALM.text)


@pytest.mark.parametrize(
    ("declared", "changes"),
    [
        (LURKER, {"code": "own-lurker-1"}),
        (LURKER, {"name": ""}),
        (LURKER, {"move": 0}),
        (LURKER, {"in_box": 0}),
        (LURKER, {"commander": True}),
        (LURKER, {"melee": (WHITE, RED)}),
        (LURKER, {"melee": (Die("red", (9,)),)}),
        (SPIT, {"dice": pool(white=7)}),
        (SPIT, {"rapid_fire": True}),
        (WARY, {"effects": (fx.Dodges(face=0),)}),
        (WARY, {"effects": (fx.Heals(),)}),
        (WARY, {"effects": (fx.ExtraMeleeDice(2, 2), fx.ExtraMeleeDice(2, 1))}),
        (MARINE, {"code": "own-marine", "fires_all_weapons": True}),
        (WARDENS, {"colour": "green"}),
    ],
)
def test_a_groups_own_declaration_is_checked_as_it_is_made(declared, changes):
    with pytest.raises(ValueError, match=r"\w"):
        declared.replace(**changes)


@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        ("squig", "the field “kind” cannot hold that value"),
        ("own-lurker", "the field “kind” cannot hold that value"),
        (3, "the field “kind” cannot hold that value"),
        (to_builtins(LURKER) | {"code": "ork"}, "the field “kind.code” cannot hold that value"),
        (to_builtins(LURKER) | {"wings": 2}, "the field “kind.wings” is unknown"),
        (to_builtins(LURKER) | {"gun": {"code": "own-a"}}, "the field “kind.gun.name” is missing"),
    ],
)
def test_unreadable_content_is_refused_with_its_place(kind, cause):
    with pytest.raises(msgspec.ValidationError) as raised:
        convert({"kind": kind, "count": 1}, Kills)
    assert worded(raised.value) == cause


def test_a_set_finds_its_declarations_by_sort_and_code():
    both = BUILT_IN | HOMEMADE
    assert (both.profile("marine"), both.find(Profile, "own-lurker")) == (MARINE, LURKER)
    assert both.aliens == (*BUILT_IN.aliens, LURKER)
    assert both.held_skill("xenos-hunter:own-vermin") in both.held_skills
    with pytest.raises(UnknownCodeError):
        BUILT_IN.profile("own-lurker")


def test_a_set_holds_one_declaration_for_each_code():
    with pytest.raises(ValueError, match="own-lurker"):
        HOMEMADE | Content(profiles=(LURKER.replace(move=6),))


def test_content_nested_past_all_reason_is_refused_like_any_other():
    with pytest.raises(msgspec.DecodeError, match="nested too deeply"):
        from_json('{"count": 1, "kind": ' + "[" * 4000 + "]" * 4000 + "}", Kills)
