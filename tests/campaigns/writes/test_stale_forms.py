"""No page that was opened before a change can undo it."""

import re

import pytest
from django.urls import URLResolver, get_resolver, reverse

from campaigns.battles import log
from campaigns.klaisus.missions import record_result
from rosters.models import Role
from rules.crusade.battle.commands import EndMission
from rules.crusade.report import Fate
from rules.klaisus.muster import Attempt, Result, Side
from tests.campaigns.crusade import table as hulk
from tests.campaigns.klaisus import table as moon
from tests.campaigns.writes.cases import CANNOT_BE_STALE, REFUSED, REFUSED_ELSEWHERE
from tests.campaigns.writes.pages import form_of, post_fresh, stored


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


@pytest.mark.slow
@pytest.mark.parametrize("route", REFUSED)
def test_a_stale_page_writes_nothing_and_keeps_what_was_typed(route, world, boss):
    world.client = boss
    case = REFUSED[route](world)
    address = reverse(route, args=case.args)
    shown = form_of(boss.get(case.page or address), address)
    case.meanwhile()
    if case.theirs:
        # Their page is as old, but nothing that it shows has changed.
        assert boss.post(address, shown | case.theirs).status_code == 302
    before = stored()
    answer = boss.post(address, shown | case.typed | case.pressed, follow=True)
    assert stored() == before
    assert case.news in answer.text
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
        ("armies:unit", {"factions": "MINE"}, {"weapons-0-name": "Theirs", "model-move": "9"}),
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


def test_a_saved_form_can_be_gone_back_to_and_sent_with_one_more_change(world, boss):
    address = reverse("squads:edit", args=[world.squad.pk])
    sent = form_of(boss.get(address), address)
    for change in ({"name": "Mine"}, {"name_2": "Marius"}):
        sent |= change
        assert boss.post(address, sent).status_code == 302
    assert form_of(boss.get(address), address)["name_2"] == "Marius"


def test_a_new_unit_is_added_once_though_another_was_edited_meanwhile(world, boss):
    new, first = (reverse("armies:unit", args=[world.army.pk, slot]) for slot in ("new", 0))
    sent = form_of(boss.get(new), new) | {"name": "Mine", "model-name": "Mine"}
    names = ["Theirs", *(unit.name for unit in world.army.army.units[1:]), "Mine"]
    post_fresh(boss, first, {"name": "Theirs"})
    assert [boss.post(new, sent).status_code for _ in range(2)] == [302, 302]
    world.army.refresh_from_db()
    assert [unit.name for unit in world.army.army.units] == names


def test_a_start_is_previewed_though_the_squad_has_played_meanwhile(world, boss):
    address = reverse("squads:correct_start", args=[world.squad.pk])
    sent = form_of(boss.get(address), address) | {"badges": "2"}
    hulk.play(world.crusade, 40)
    before, preview = stored(), boss.post(address, sent)
    assert (stored(), bool(preview.context["reviewed"])) == (before, True)


def test_a_correction_sent_again_keeps_a_loss_that_another_referee_corrected(world, boss):
    mission, address = world.played, hulk.url("debrief", world.played)
    how = next(fate for fate in Fate if fate not in (Fate.SURVIVED, Fate.KILLED))
    old = form_of(boss.get(address), address)
    hulk.confirm(
        boss, address, boss.post(address, old | hulk.turn(1, lost_1="on", how_1=how.value))
    )
    refused = boss.post(address, old | {"notes": "Mine"})
    assert f"Red · {mission.muster.squads[0].troopers[1].name} · Lost: now ticked." in refused.text
    assert form_of(refused, address)["s1-how-1"] == how.value


def test_a_debrief_keeps_what_was_typed_while_its_battle_goes_on_and_ends_again(world, boss):
    mission, address = world.raid, hulk.url("debrief", world.raid)
    typed = {"notes": "Mine", "s1-adjustment": "15", "s1-primary": ["on"]}
    sent = form_of(boss.get(address), address) | typed
    for step, why in (
        (log.undo, "being played again"),
        (lambda battle: log.submit(battle, EndMission()), "has changed since"),
    ):
        step(mission.battle)
        before, refused = stored(), boss.post(address, sent)
        sent = form_of(refused, address)
        assert why in refused.text
        assert stored() == before
        assert sent.items() >= typed.items()
    assert boss.post(address, sent).status_code == 302
    mission.refresh_from_db()
    assert (mission.notes, mission.debrief.report.squads[0].adjustment) == ("Mine", 15)


@pytest.mark.parametrize("game", ["crusade", "klaisus"])
def test_a_player_beaten_to_the_result_gets_their_notes_back(game, world, boss):
    mission = world.raid if game == "crusade" else world.skirmish
    address = reverse(
        "crusade:debrief" if game == "crusade" else "klaisus:result", args=[mission.pk]
    )
    type(world.me).objects.filter(pk=world.me.pk).update(role=Role.PLAYER)
    sent = form_of(boss.get(address), address) | {"notes": "A <long> night"}
    if game == "crusade":
        hulk.record(mission, 40)
    else:
        record_result(mission, Result((Attempt(winner=Side.DEFENDER),)))
    assert "to copy: A &lt;long&gt; night" in boss.post(address, sent, follow=True).text
