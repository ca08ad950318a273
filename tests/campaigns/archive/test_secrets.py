"""An organiser who leads a squad exports everything but the secrets of that battle."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns.archive.secrets import withheld_from
from campaigns.battles import log
from rosters.models import Group


@pytest.fixture
def battle(club, organiser, player):
    """On the board of an own mission: the organiser leads the squads, against the player."""
    live = club.battles.filter(status="live", seats__side="alien")
    battle = live.exclude(crusade_mission__board_key="").get()
    battle.seats.filter(side="alien").update(player=player)
    battle.seats.exclude(side="alien").update(player=organiser)
    return battle


@pytest.fixture
def moved(club, organiser, outsider, signed_in):
    def export_and_import():
        download = signed_in(organiser).get(reverse("archive:export", args=[club.pk]))
        file = SimpleUploadedFile("club", download.getvalue())
        assert signed_in(outsider).post(reverse("archive:import"), {"file": file}).url
        return Group.objects.latest("pk")

    return export_and_import


def test_a_live_battle_is_left_out_and_its_mission_can_be_played_on_paper(club, battle, moved):
    copy = moved()
    assert copy.battles.count() == club.battles.count() - 1
    mission = copy.crusade_missions.get(token=battle.crusade_mission.token)
    assert (mission.battle, mission.muster.mission, mission.muster.secondary) == (None, None, "")
    own = copy.board_missions.get().mission
    assert own.plan == club.board_missions.get().mission.plan
    assert not any((own.secondary, *own.blips, *own.reinforcements))


def test_an_abandoned_battle_is_left_out_with_its_mission(club, battle, moved):
    log.abandon(battle)
    assert moved().crusade_missions.count() == club.crusade_missions.count() - 1


def test_a_finished_battle_is_exported(club, battle, moved):
    log.finish(battle)
    assert moved().battles.count() == club.battles.count()


def test_the_reader_is_told_what_is_left_out(club, battle, organiser):
    about_battle, about_board = withheld_from(organiser).notes
    assert battle.title in about_battle
    assert club.board_missions.get().name in about_board


def test_an_organiser_who_takes_no_part_is_given_everything(club, organiser):
    assert not withheld_from(organiser).notes


def test_an_unfinished_battle_is_downloaded_only_by_those_who_know_all_its_secrets(
    battle, organiser, player, referee, add_member, signed_in
):
    members = (organiser, player, add_member(battle.group, "Watcher"), referee)

    def statuses():
        address = reverse("archive:battle", args=[battle.pk])
        return [signed_in(one).get(address).status_code for one in members]

    assert statuses() == [403, 403, 403, 200]
    log.abandon(battle)
    assert statuses() == [403, 403, 403, 200]
    battle.seats.update(shared=True)
    assert statuses() == [403, 200, 403, 200]
    log.reopen(battle)
    log.finish(battle)
    assert statuses() == [200, 200, 200, 200]
