"""A group's own figures in its missions, their files, and the battles played on them."""

import json
from uuid import uuid4

import pytest
from django.urls import reverse
from msgspec.structs import replace

from campaigns.battles import history
from campaigns.battles.crusade.light.sheet import kinds
from campaigns.boards import writes
from campaigns.boards.files import read_file, write_file
from campaigns.boards.library import own_listing
from campaigns.models import CrusadeMission
from rosters.models import Creation
from rosters.versions import RefusedError
from rules.crusade.battle.commands import MarkLoss
from rules.crusade.battle.game import CRUSADE
from rules.crusade.board.mission import Destroy, Tokens, kinds_in
from rules.crusade.board.missions import READY
from rules.crusade.content.parts import own_parts
from rules.crusade.content.profiles import ORK
from rules.crusade.dice import pool
from rules.engine.storing import to_json
from tests.campaigns.crusade.table import send, url
from tests.rules.crusade.homemade import CARBINE, LURKER, SPIT


def nest(kind=LURKER):
    return replace(
        READY["cold-welcome"](),
        name="The nest",
        primary=Destroy((kind,), 2),
        secondary=None,
        blips=((Tokens(ORK, 3), Tokens(kind, 2)),) * 3,
        reinforcements=((Tokens(kind, 1),),) * 3,
    )


def keep(group, declared, **state):
    for each in (*own_parts(declared), declared):
        Creation(group=group, declared=each, **state).save()


@pytest.fixture
def nested(referee):
    return writes.add_mission(referee, nest(), uuid4())


def started(ref, campaign, **fields):
    send(ref, url("new_mission", campaign), fields)
    return history.state_of(CrusadeMission.objects.get().battle)


def test_a_file_holds_its_figures_whole():
    kind = LURKER.replace(gun=SPIT.replace(targeted_as=CARBINE.replace(targeted_as=None)))
    assert read_file(write_file(nest(kind))) == nest(kind)


@pytest.mark.parametrize(
    ("mission", "cause"),
    [
        (replace(nest(), primary=Destroy((LURKER.replace(life=5),))), "share a code"),
        (nest(LURKER.replace(gun=SPIT.replace(name="a\0"))), "cannot be printed"),
    ],
)
def test_a_file_with_unsound_figures_is_refused(mission, cause):
    with pytest.raises(RefusedError, match=cause):
        read_file(write_file(mission))


def test_a_battle_uses_the_missions_copy_if_the_group_has_none(ref, campaign, nested):
    state = started(ref, campaign, board=nested.key)
    assert state.board.unlaid.count(LURKER) == 2
    assert all(each in state.muster.available for each in (LURKER, SPIT, LURKER.race))


@pytest.mark.parametrize("archived", [False, True])
def test_a_battle_uses_the_groups_current_version(ref, group, campaign, nested, archived):
    tougher = LURKER.replace(life=5)
    keep(group, tougher, archived=archived)
    state = started(ref, campaign, board=nested.key)
    assert set(kinds_in(state.muster.mission)) == {ORK, tougher}
    assert tougher in state.muster.available


def test_a_copied_figure_fires_the_groups_version_of_its_gun(ref, group, campaign, nested):
    weaker = SPIT.replace(dice=pool(white=1))
    keep(group, weaker)
    state = started(ref, campaign, board=nested.key)
    assert state.muster.available.profile(LURKER.code).gun is weaker
    assert state.board.reserves == (LURKER.replace(gun=weaker),)


def test_a_changed_figure_can_make_a_draft_of_a_mission(ref, group, nested):
    assert own_listing(nested).playable
    keep(group, LURKER.replace(in_box=1))
    assert not own_listing(nested).playable
    assert "Too many blips (Lurker): the box has 1." in ref.get(nested.get_absolute_url()).text


def test_the_set_up_adds_the_campaigns_aliens_to_a_ready_mission(ref, group, campaign):
    keep(group, LURKER)
    too_many = {"board": "dead-air", "blips-own-lurker": "3"}
    assert "less than or equal to 2" in send(ref, url("new_mission", campaign), too_many).text
    state = started(ref, campaign, **too_many | {"blips-own-lurker": "2"})
    usual = READY["dead-air"]().blips[len(state.squads) - 1]
    assert state.board.unlaid.count(LURKER) == 2
    assert len(state.board.unlaid) == 2 + sum(each.count for each in usual)


def test_the_editor_saves_one_version_of_a_figure_that_an_old_draft_names(ref, group, nested):
    tougher = LURKER.replace(life=5)
    keep(group, tougher)
    draft = to_json(replace(nest(), primary=Destroy((tougher,)))).decode()
    address = reverse("boards:save", args=[group.pk, nested.key])
    answer = ref.post(address, {"version": nested.version, "mission": draft})
    assert json.loads(answer.text) == {"version": nested.version + 1}
    stored = group.board_missions.get()
    assert (set(kinds_in(stored.mission)), stored.playable) == ({ORK, tougher}, True)


def test_the_light_sheet_lists_each_wounded_figure_and_one_more(ref, group, campaign):
    keep(group, LURKER.replace(in_box=3))
    state = started(ref, campaign)
    wounded = CRUSADE.run(state, MarkLoss(LURKER.code, 1)).state
    assert [each.label for each in kinds(state) if each.kind.own] == ["Lurker 1"]
    assert [each.label for each in kinds(wounded) if each.kind.own] == ["Lurker 1", "Lurker 2"]
