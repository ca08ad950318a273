"""No page that was opened before a change can undo it."""

import re

import pytest
from django.urls import URLResolver, get_resolver, reverse

from campaigns.klaisus.missions import record_result
from rosters.models import Role
from rules.klaisus.muster import Attempt, Result, Side
from tests.campaigns.crusade import table as hulk
from tests.campaigns.klaisus import table as moon
from tests.campaigns.writes.cases import CANNOT_BE_STALE, REFUSED, REFUSED_ELSEWHERE
from tests.campaigns.writes.pages import form_of, stored


def routes(patterns, namespace="", start="/"):
    for one in patterns:
        path = start + str(one.pattern)
        if isinstance(one, URLResolver):
            inner = f"{one.namespace}:" if one.namespace else namespace
            yield from routes(one.url_patterns, inner, path)
        else:
            yield f"{namespace}{one.name}", re.sub(r"<.*?>", "1", path)


def test_every_route_that_takes_a_post_is_accounted_for(boss):
    def takes_a_post(address):
        answer = boss.put(address)
        return answer.status_code != 405 or "POST" in answer["Allow"]

    found = {name for name, path in routes(get_resolver().url_patterns) if takes_a_post(path)}
    assert sorted(found) == sorted([*REFUSED, *REFUSED_ELSEWHERE, *CANNOT_BE_STALE])


@pytest.mark.parametrize("route", REFUSED)
def test_a_stale_page_writes_nothing_and_keeps_what_was_typed(route, world, boss):
    world.client = boss
    case = REFUSED[route](world)
    address = reverse(route, args=case.args)
    sent = form_of(boss.get(case.page or address), address) | case.typed | case.pressed
    case.meanwhile()
    before = stored()
    answer = boss.post(address, sent, follow=True)
    assert stored() == before
    assert re.search(r"meantime|has changed|was changed|has gone on|had moved on", answer.text)
    if case.typed:
        assert form_of(answer, address).items() >= case.typed.items()


def send_twice(client, address, mine, theirs):
    """Open a form, let somebody else save theirs, be refused, and send the refusal's form."""
    old = form_of(client.get(address), address)
    if callable(theirs):
        theirs()
    else:
        assert client.post(address, old | theirs).status_code == 302
    refused = client.post(address, old | mine)
    assert "nothing was saved" in refused.text
    return client.post(address, form_of(refused, address))


@pytest.mark.parametrize(
    ("route", "mine", "theirs"),
    [
        ("groups:player", {"name": "Mine"}, {"role": [str(Role.REFEREE.value)]}),
        ("groups:settings", {"group_name": "Mine"}, {"time_zone": "Asia/Tokyo"}),
        ("squads:edit", {"name": "Mine"}, {"name_2": "Theirs"}),
        ("squads:loadout", {"equipment": []}, {"orders": []}),
        ("armies:edit", {"name": "Mine"}, {"name": "Theirs"}),
        ("armies:unit", {"notes": "Mine"}, {"weapons-0-name": "Theirs", "model-move": "9"}),
        ("crusade:settings", {"name": "Mine"}, {"on_board": ["on"]}),
        ("klaisus:settings", {"name": "Mine"}, {"keep_attacker": ["on"]}),
        ("klaisus:edit_own", {"title": "Mine"}, {"objective": "Theirs"}),
        ("klaisus:own_map", {"width": "80"}, {"height": "60"}),
    ],
)
def test_a_form_sent_again_changes_only_what_was_touched(route, mine, theirs, world, boss):
    address = reverse(route, args=REFUSED[route](world).args)
    assert send_twice(boss, address, mine, theirs).status_code == 302
    now = form_of(boss.get(address), address)
    assert {name: now.get(name, []) for name in theirs | mine} == theirs | mine


def test_a_correction_sent_again_keeps_the_score_that_another_referee_corrected(world, boss):
    mission, address = world.played, hulk.url("debrief", world.played)
    review = send_twice(boss, address, {"notes": "Mine"}, lambda: hulk.record(mission, 55))
    hulk.confirm(boss, address, review)
    mission.refresh_from_db()
    assert (mission.notes, hulk.standing(world.crusade, "Red").points) == ("Mine", 55)


def test_a_klaisus_correction_sent_again_keeps_the_winner_that_was_corrected(world, boss):
    mission = moon.play(world.pair, Side.ATTACKER)
    address, lost = moon.url("result", mission), Result((Attempt(winner=Side.DEFENDER),))
    review = send_twice(boss, address, {"notes": "Mine"}, lambda: record_result(mission, lost))
    boss.post(address, form_of(review, address) | {"confirm": ""})
    mission.refresh_from_db()
    assert (mission.notes, mission.result.winner) == ("Mine", Side.DEFENDER)


def test_a_double_tap_on_a_player_is_saved_once_without_complaint(world, boss):
    address = reverse("groups:player", args=[world.group.pk, world.bea.pk])
    sent = form_of(boss.get(address), address) | {"name": "Béa"}
    assert [boss.post(address, sent).status_code for _ in range(2)] == [302, 302]
