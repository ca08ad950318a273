from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from msgspec.structs import replace

from campaigns.boards import writes
from campaigns.boards.blank import blank_mission
from campaigns.boards.library import own_listing
from campaigns.crusade import recording
from campaigns.models import BoardMission
from rosters.models import Role
from rules.crusade.board.faults import faults
from rules.crusade.board.mission import goal_text
from rules.engine.storing import to_json
from tests.campaigns.crusade.table import send, start

OF_GROUP = ["library", "new", "import", "preview", "review", "save_copy"]
OF_MISSION = ["mission", "copy", "export", "delete", "edit", "save"]
POSTED = {"review", "save_copy", "copy", "save"}


def url(name, own, key=None):
    keys = [key or own.key] if name in OF_MISSION else []
    return reverse(f"boards:{name}", args=[own.group_id, *keys])


def draft(mission, **fields):
    return {"mission": to_json(mission).decode(), **fields}


@pytest.mark.parametrize("name", OF_GROUP + OF_MISSION)
def test_who_may_use_each_route(name, own, client, signed_in, organiser, referee, player, outsider):
    def status(browser, key=None):
        if name in POSTED:
            data = draft(own.mission, version=0, token=uuid4())
            return browser.post(url(name, own, key), data).status_code
        return browser.get(url(name, own, key)).status_code

    allowed = 302 if name == "copy" else 200
    assert status(signed_in(player)) == (403 if name in ("delete", "edit", "save") else allowed)
    assert status(signed_in(outsider)) == 404
    assert status(client) == 302
    assert signed_in(referee).put(url(name, own)).status_code == 405
    if name in OF_MISSION:
        theirs = writes.add_mission(outsider, own.mission, uuid4())
        assert {status(signed_in(referee), key) for key in ("nothing", theirs.key)} == {404}
    assert status(signed_in(organiser)) == allowed


@pytest.mark.parametrize("boards", [1, 2, 3, 4])
def test_a_blank_map_lacks_only_a_claw_and_an_entry(boards):
    assert len(faults(blank_mission("Bare", boards))) == 2


def test_a_player_draws_and_deletes_their_own_and_a_repeat_adds_nothing(signed_in, player, own):
    browser, data = signed_in(player), {"name": "Mine", "boards": 2, "token": uuid4()}
    editor = browser.post(url("new", own), data).url
    assert browser.post(url("new", own), data).url == editor
    assert "Squad 1 has no docking claw." in browser.get(editor).text
    send(browser, url("delete", BoardMission.objects.get(author=player)))
    assert list(BoardMission.objects.all()) == [own]


def test_a_save_applies_once_and_a_rival_is_told(ref, own):
    mine = draft(blank_mission("Mine", 1), version=0)
    assert [ref.post(url("save", own), mine).json() for _ in range(2)] == [{"version": 1}] * 2
    late = ref.post(url("save", own), draft(own.mission, version=0))
    assert (late.status_code, late.json()) == (409, {"rival": 1})
    broken = ref.post(url("save", own), draft(replace(own.mission, blips=()), version=1))
    assert "one to three squads" in broken.json()["error"]
    own.refresh_from_db()
    assert (own.name, own.playable, own.version) == ("Mine", False, 1)


def test_an_export_imports_once_and_a_damaged_one_stores_nothing(ref, own):
    exported, token = ref.get(url("export", own)), uuid4()
    assert exported["Content-Disposition"] == 'attachment; filename="our-hulk.json"'

    def upload(content):
        file = SimpleUploadedFile("mission.json", content)
        return ref.post(url("import", own), {"file": file, "token": token})

    assert "This mission is damaged" in upload(exported.content[:-9]).text
    assert BoardMission.objects.count() == 1
    assert upload(exported.content).url == upload(exported.content).url
    assert [one.mission for one in BoardMission.objects.all()] == [own.mission] * 2


def test_a_full_library_says_so(ref, own, monkeypatch):
    monkeypatch.setattr(writes, "MAX_MISSIONS", 1)
    page = ref.post(url("copy", own, "dead-air"), {"token": uuid4()}, follow=True)
    assert "Export and delete one first." in page.text


def test_a_marine_player_cannot_read_a_live_missions_secrets_even_as_organiser(
    signed_in, campaign, red, xeno, player, own
):
    player.role = Role.ORGANISER
    player.save()
    live = start(campaign, [red], board=own_listing(own), refereed=True)
    marine, secondary = signed_in(player), goal_text(own.mission.secondary)
    for address in (url("mission", own), url("library", own), live.get_absolute_url()):
        page = marine.get(address).text
        assert not any(secret in page for secret in (secondary, "Blips +", "is-secondary"))
    assert {marine.get(url(name, own)).status_code for name in ("edit", "export")} == {403}
    assert marine.post(url("copy", own), {"token": uuid4()}).status_code == 403
    assert "Blips +" in signed_in(xeno).get(url("mission", own)).text
    recording.remove_mission(live)
    assert "Blips +" in marine.get(url("mission", own)).text


@pytest.mark.parametrize("name", ["library", "mission", "edit"])
def test_pages_take_few_queries(name, ref, referee, own, django_assert_max_num_queries):
    for _ in range(10):
        writes.add_copy(referee, own.mission, uuid4())
    with django_assert_max_num_queries(6):
        assert "<hulk>" not in ref.get(url(name, own)).text
