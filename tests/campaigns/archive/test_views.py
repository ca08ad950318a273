import json
from uuid import uuid4

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from rosters.models import Group
from tests.archives import export_group


def test_only_an_organiser_exports(group, organiser, referee, player, outsider, signed_in, client):
    url = reverse("archive:export", args=[group.pk])
    members = (organiser, referee, player, outsider)
    assert [signed_in(one).get(url).status_code for one in members] == [200, 403, 403, 404]
    assert client.get(url).status_code == 302
    mine = signed_in(organiser)
    assert mine.post(url).status_code == 405
    assert mine.get(reverse("archive:export", args=[0])).status_code == 404
    assert mine.get(url)["Content-Disposition"].startswith('attachment; filename="thursday-club-')


def test_any_member_downloads_a_finished_battle(club, player, outsider, signed_in, client):
    battle = club.battles.filter(status="finished").first()
    url, mine = reverse("archive:battle", args=[battle.pk]), signed_in(player)
    content = mine.get(url).json()
    assert (content["honour_roll"], len(content["entries"])) == ("battle", battle.version)
    assert "Player" not in [one["name"] for one in content["players"]]
    assert signed_in(outsider).get(url).status_code == 404
    assert client.get(url).status_code == 302
    assert mine.post(url).status_code == 405
    assert mine.get(reverse("archive:battle", args=[0])).status_code == 404


def test_a_file_sent_twice_says_so_and_is_imported_again_on_request(exported, outsider, signed_in):
    client, before = signed_in(outsider), Group.objects.count()

    def send(**more):
        file = SimpleUploadedFile("a.zip", exported)
        return client.post(reverse("archive:import"), {"file": file, **more}, follow=True).text

    assert "is imported" in send()
    second = send()
    assert "already imported" in second
    assert "is imported" not in second
    assert Group.objects.count() == before + 1
    assert "is imported" in send(again="")
    assert Group.objects.count() == before + 2


def test_a_file_arrives_in_pieces_and_its_import_reports_progress(exported, outsider, signed_in):
    client, url, upload = signed_in(outsider), reverse("archive:import"), uuid4()

    def send(offset):
        piece = SimpleUploadedFile("blob", exported[offset : offset + 9000])
        return client.post(url, {"upload": upload, "offset": offset, "piece": piece})

    assert "interrupted" in send(9000).text
    assert {send(offset).status_code for offset in range(0, len(exported), 9000)} == {204}
    response = client.post(url, {"upload": upload}, headers={"X-Progress": "lines"})
    *reports, last = map(json.loads, response.getvalue().splitlines())
    assert {"stage": "Importing the group", "percent": 100} in reports
    assert "is imported" in last["html"]
    assert not list(settings.DATA_FOLDER.glob(f"uploads/*{upload.hex}"))


def test_an_export_reports_progress_and_then_gives_the_file(club, organiser, signed_in):
    url = reverse("archive:export", args=[club.pk])
    body = signed_in(organiser).get(url, headers={"X-Progress": "lines"}).getvalue()
    assert json.loads(body.split(b"\n")[0])["stage"] == "Exporting the battles"
    assert body.endswith(b"\n" + export_group(club, organiser))


def test_a_refused_import_keeps_what_was_typed(player, signed_in, client):
    url, mine = reverse("archive:import"), signed_in(player)
    page = mine.post(url, {"file": SimpleUploadedFile("a.json", b"{}"), "name": "Chloé"})
    assert "not a group exported" in page.text
    assert 'value="Chloé"' in page.text
    assert mine.put(url).status_code == 405
    assert client.get(url).status_code == 302
