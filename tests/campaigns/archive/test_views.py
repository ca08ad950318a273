from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.demo import add_sample_campaign
from rosters.models import Group


def test_only_an_organiser_exports(group, organiser, referee, player, outsider, signed_in, client):
    url = reverse("archive:export", args=[group.pk])
    members = (organiser, referee, player, outsider)
    assert [signed_in(one).get(url).status_code for one in members] == [200, 403, 403, 404]
    assert client.get(url).status_code == 302
    mine = signed_in(organiser)
    assert mine.post(url).status_code == 405
    assert mine.get(reverse("archive:export", args=[0])).status_code == 404
    assert mine.get(url)["Content-Disposition"].startswith('attachment; filename="thursday-club-')


def test_an_exports_queries_stay_level(group, organiser, signed_in):
    client, counts = signed_in(organiser), []
    for _ in range(2):
        with CaptureQueriesContext(connection) as queries:
            client.get(reverse("archive:export", args=[group.pk]))
        counts.append(len(queries))
        add_sample_campaign(group)
    assert counts[1] == counts[0] + 1  # The seats of the battles under way.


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


def test_posting_an_import_twice_makes_one_group(exported, outsider, signed_in):
    client, before = signed_in(outsider), Group.objects.count()
    first, second = (
        client.post(reverse("archive:import"), {"file": SimpleUploadedFile("a.json", exported)})
        for _ in range(2)
    )
    assert first.url == second.url
    assert Group.objects.count() == before + 1
    assert client.get(first.url).status_code == 200


def test_a_refused_import_keeps_what_was_typed(player, signed_in, client):
    url, mine = reverse("archive:import"), signed_in(player)
    page = mine.post(url, {"file": SimpleUploadedFile("a.json", b"{}"), "name": "Chloé"})
    assert "not a group exported" in page.text
    assert 'value="Chloé"' in page.text
    assert mine.put(url).status_code == 405
    assert client.get(url).status_code == 302
