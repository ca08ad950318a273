"""A group's maps: editing them, and what a mission freezes."""

from uuid import uuid4

import pytest
from django.urls import reverse
from django.utils.html import escape

from campaigns.battles import history
from campaigns.klaisus.maps import group_map
from campaigns.klaisus.own_missions import create_own_mission
from rules.klaisus.layout import Point, Rectangle, Ruin
from rules.klaisus.missions import mission_for
from rules.klaisus.muster import OwnRules, Scenario
from tests.campaigns.klaisus.table import armies, set_up, url
from tests.rules.sheets.samples import text_of

CACHE = Scenario.THE_CACHE


def shown(response):
    form = response.context["form"]
    fields = [field for one in (form, *form.parts) for field in one]
    return {
        f.html_name: f.field.prepare_value(f.value()) for f in fields if f.value() is not None
    } | {"version": form["version"].value()}


@pytest.fixture
def editor(as_referee, group):
    def open_(address=None):
        address = address or group_map(group, CACHE).map_url
        data = shown(as_referee.get(address))
        return lambda changes: as_referee.post(address, data | changes)

    return open_


@pytest.mark.parametrize("scenario", list(Scenario)[:3])
def test_saving_an_untouched_map_keeps_the_default(scenario, editor, group):
    assert editor(group_map(group, scenario).map_url)({}).status_code == 302
    assert group_map(group, scenario).layout_data is None


def test_figures_are_saved_once_with_points_or_commas(editor, group):
    post = editor()
    for _tap in range(2):
        typed = {"cache-x": "31,25", "cache-y": ' 20.5" ', "ruin0-blocks_sight": "on"}
        assert post(typed).status_code == 302
    saved = group_map(group, CACHE)
    assert (saved.version, saved.layout.cache) == (1, Point(3125, 2050))
    assert saved.layout.ruins[0] == Ruin(Rectangle(1500, 600, 600, 500), blocks_sight=True)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("7", "within 3″ of the entry"),
        ("61", "goes off the table"),
        *((bad, "Give a length") for bad in ("", "-1", "NaN", "1e2", "1.234", "9" * 999, "<b>")),
    ],
)
def test_a_refused_map_names_the_cause_and_keeps_what_was_typed(typed, cause, editor, group):
    response = editor()({"cache-x": typed, "ruin1-x": "33,5"})
    assert cause in response.text
    assert (shown(response)["cache-x"], shown(response)["ruin1-x"]) == (typed, "33,5")
    assert not group.klaisus_maps.exists()


def test_the_slower_of_two_referees_is_told(editor, group):
    first, second = editor(), editor()
    first({"cache-x": "31"})
    assert "in the meantime" in second({"cache-x": "32"}).text
    assert group_map(group, CACHE).layout.cache.x == 3100


def test_steps_change_the_form_and_save_nothing(editor, group):
    post = editor()
    assert shown(post({"step": "add"}))["ruin5-width"] == "6"
    removed = shown(post({"step": "remove-ruin0", "cache-x": "oops"}))
    assert (removed["ruin0-x"], removed["cache-x"], "ruin4-x" in removed) == ("34", "oops", False)
    assert shown(post({"step": "default", "cache-x": "40"}))["cache-x"] == "30"
    assert 'cx="4000"' in post({"step": "preview", "cache-x": "40"}).text
    assert not group.klaisus_maps.exists()


def test_a_mission_freezes_the_map_and_both_briefings_measure_it(editor, pair, as_referee):
    editor()({"cache-x": "31,5", "height": "48"})
    mission = set_up(pair)
    editor()({"cache-x": "40"})
    page = as_referee.get(url("mission", mission)).text
    sheet = as_referee.get(reverse("sheets:klaisus_briefing_pdf", args=[mission.pk]))
    for text in (page, " ".join(text_of(sheet.getvalue()).split())):
        assert "The Cache: 31.5″ from the west edge" in text
        assert "60″ × 48″" in text


def test_an_own_mission_is_played_on_its_own_map(editor, group, as_referee, referee):
    own = create_own_mission(group, "<Ours>", OwnRules(), uuid4())
    editor(own.map_url)({"width": "72"})
    players = {"first": referee.pk, "second": "guest"}
    assert escape(own.title) in as_referee.get(url("maps", group)).text
    as_referee.post(url("single", group), armies(mission=own.pk) | players)
    assert group.klaisus_missions.get().muster.layout.width == 7200


def test_another_group_keeps_the_default(editor, outsider):
    editor()({"cache-x": "31"})
    assert group_map(outsider.group, CACHE).layout == mission_for(CACHE).layout


def test_only_the_three_missions_have_a_group_map(as_referee, group):
    for name in ("own", "other"):
        assert as_referee.get(reverse("klaisus:map", args=[group.pk, name])).status_code == 404


@pytest.mark.parametrize("where", ["table", "map"])
def test_a_battle_is_played_where_the_players_choose(where, pair, as_referee):
    mission = set_up(pair)
    as_referee.post(url("start_battle", mission), {"where": where})
    mission.refresh_from_db()
    assert history.state_of(mission.battle).on_map is (where == "map")
