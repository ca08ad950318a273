"""A campaign that follows a book: its ticks, its points and its sheets."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from msgspec.structs import replace

from campaigns.battles import history, log
from campaigns.books import writes
from campaigns.crusade import recording
from campaigns.models import CrusadeCampaign
from rules.crusade.battle.commands import AnnounceSecondary, ClaimObjective, EndMission, Objective
from rules.crusade.board.mission import goal_text
from rules.crusade.board.missions import READY
from rules.crusade.lineup import ALIEN, ObjectivePoints
from rules.crusade.opponent.survey import Survey
from rules.crusade.scoring import Reason
from tests.campaigns.books.shelf import BOOK
from tests.campaigns.crusade.table import correct, day, filled, log_result, send, start, turn, url
from tests.rules.sheets.samples import text_of

AIRLOCK = BOOK.entries[0]
WON = turn(1, primary="on")


def state_of(browser, campaign):
    """How often each entry was played, and which is next."""
    context = browser.get(campaign.get_absolute_url()).context
    return [tick.plays for tick in context["ticks"]], getattr(context["upcoming"], "code", None)


def totals(mission):
    mission.refresh_from_db()
    return [mission.debrief.scores[side].total for side in (*mission.squad_keys, ALIEN)]


def log_entry(browser, campaign, code, number):
    return log_result(browser, campaign, day(3, number), {"board": f"book-{code}"})


def test_a_typed_result_starts_from_the_next_entry_and_scores_its_points(ref, campaign):
    first = log_result(ref, campaign, day(3, 1), WON | {"secondary_announced": "on"})
    second = log_result(ref, campaign, day(3, 2))
    assert (first.title, first.muster.primary) == ("Airlock", AIRLOCK.primary)
    assert (totals(first), second.title, totals(second)) == ([50, 20], "Bridge", [0, 7])
    assert state_of(ref, campaign) == ([1, 1, 0], "c")


def test_the_running_score_follows_the_entry_that_is_picked(ref, campaign):
    address = url("log_result", campaign)
    sent = filled(ref.get(address), WON | {"board": "book-b"})
    preview = ref.post(address, sent, headers={"HX-Request": "true"})
    assert [side.score.total for side in preview.context["results"]] == [7, 0]


def test_a_mission_from_outside_the_book_ticks_nothing(ref, campaign):
    mission = log_result(ref, campaign, day(3, 1), WON | {"board": ""})
    assert (mission.title, totals(mission)) == ("Mission 1", [30, 0])
    assert state_of(ref, campaign) == ([0, 0, 0], "a")


def test_ticks_follow_late_results_replays_removals_and_edits(ref, campaign, own):
    second = log_entry(ref, campaign, "b", 5)
    assert state_of(ref, campaign) == ([0, 1, 0], "c")
    log_entry(ref, campaign, "a", 1)
    log_entry(ref, campaign, "a", 9)
    assert state_of(ref, campaign) == ([2, 1, 0], "c")
    second.refresh_from_db()
    recording.remove_mission(second)
    assert state_of(ref, campaign) == ([2, 0, 0], "b")
    writes.save_entry(own, replace(AIRLOCK, title="Renamed"), 1)
    assert state_of(ref, campaign) == ([0, 2, 0], "c")
    writes.remove_entry(own, "a")
    assert state_of(ref, campaign) == ([0, 0], "b")


@pytest.mark.parametrize("board", ["", "cold-welcome"], ids=["light", "on screen"])
def test_the_referee_scores_the_points_that_the_entry_had_at_set_up(ref, campaign, own, red, board):
    writes.save_entry(own, replace(AIRLOCK, board=board), 0)
    send(ref, url("new_mission", campaign))
    writes.save_entry(own, replace(AIRLOCK, title="Other", points=ObjectivePoints(1, 1)), 0)
    mission = campaign.missions.get()
    state = history.state_of(mission.battle)
    assert (mission.title, state.light, mission.board_key) == ("Airlock", not board, board)
    assert state_of(ref, campaign) == ([0, 0, 0], "a")
    if board:
        assert mission.muster.primary == goal_text(READY[board]().primary)
        assert Survey(state, ALIEN).prizes[Objective.PRIMARY] == 50
    for command in (AnnounceSecondary(), ClaimObjective(red.key, Objective.PRIMARY), EndMission()):
        assert log.submit(mission.battle, command).done
    send(ref, url("debrief", mission))
    mission.refresh_from_db()
    lines = {one.reason: one.points for s in mission.debrief.scores.values() for one in s.lines}
    assert (lines[Reason.PRIMARY], lines[Reason.SECONDARY_DENIED]) == (50, 20)
    assert state_of(ref, campaign) == ([1, 0, 0], "b")


@pytest.mark.parametrize("deleted", [False, True])
def test_a_correction_keeps_the_points_whatever_became_of_the_entry(ref, campaign, own, deleted):
    mission = log_result(ref, campaign, day(3, 1), WON)
    writes.save_entry(own, replace(AIRLOCK, title="Other", points=ObjectivePoints(1, 1)), 0)
    if deleted:
        writes.remove_entry(own, "a")
    correct(ref, mission, {"notes": "Close."})
    assert (mission.title, mission.book_entry, totals(mission)) == ("Airlock", "a", [50, 0])


def test_a_book_is_taken_up_later_and_a_correction_ticks_an_earlier_mission(ref, campaign, own):
    send(ref, url("settings", campaign), {"book": ""})
    mission = log_result(ref, campaign, day(3, 1), WON)
    send(ref, url("settings", campaign), {"book": own.pk})
    for board, title, points, plays in (
        ("book-a", "Airlock", 50, [1, 0, 0]),
        ("book-b", "Bridge", 7, [0, 1, 0]),
        ("", "Mission 1", 30, [0, 0, 0]),
    ):
        preview = correct(ref, mission, {"board": board})
        assert ("now ticks" if board else "no longer ticks") in preview
        assert (mission.title, totals(mission)[0]) == (title, points)
        assert state_of(ref, campaign)[0] == plays


def test_a_title_of_the_book_is_never_renumbered(ref, campaign, own):
    writes.save_entry(own, replace(AIRLOCK, title="Mission 1"), 0)
    log_entry(ref, campaign, "a", 5)
    log_entry(ref, campaign, "c", 1)
    assert [mission.title for mission in campaign.missions.all()] == ["Core", "Mission 1"]


def test_an_entry_whose_map_is_gone_is_played_without_one(ref, campaign, own):
    writes.save_entry(own, replace(AIRLOCK, board="own-gone"), 0)
    assert "no longer in the library" in ref.get(own.get_absolute_url()).text
    send(ref, url("new_mission", campaign))
    muster = campaign.missions.get().muster
    assert (muster.mission, muster.primary) == (None, AIRLOCK.primary)


def test_a_new_campaign_follows_a_book_or_the_ready_missions(ref, group, own, red):
    address = f"{url('new', group)}?book={own.pk}"
    assert "not both" in send(ref, address, {"on_board": "on"}).text
    send(ref, address)
    assert CrusadeCampaign.objects.get().book == own


def test_the_set_up_never_shows_the_secondary(ref, campaign):
    for address in (url("new_mission", campaign), f"{url('preview', campaign)}?board=book-a"):
        page = ref.get(address).text
        assert (AIRLOCK.primary in page, AIRLOCK.secondary in page) == (True, False)


@pytest.mark.parametrize("announced", [None, False, True], ids=["next", "sealed", "announced"])
def test_the_sheets_brief_the_entry_and_show_its_points(ref, campaign, red, announced):
    if announced is not None:
        start(campaign, entry=AIRLOCK, secondary_announced=announced)
    text = " ".join(text_of(ref.get(sheets("campaign", campaign)).content).split())
    for words in (AIRLOCK.primary, "50 points", "3. Core", "Primary denied (50)", "+50 for"):
        assert words in text
    assert (AIRLOCK.secondary in text, "coolant" in text) == (bool(announced), False)
    assert "Secondary (20)" in text_of(ref.get(sheets("squad", red)).content)


def sheets(name, subject):
    return reverse(f"sheets:{name}_pdf", args=[subject.pk])


def test_pages_take_at_most_twelve_queries(ref, campaign, own, red):
    writes.save_entry(own, replace(AIRLOCK, board="cold-welcome"), 0)
    pages = [own.get_absolute_url(), campaign.get_absolute_url(), sheets("squad", red)]
    pages += [sheets("campaign", campaign), sheets("alien", campaign)]

    def queries(*addresses):
        counts = {}
        for address in addresses:
            with CaptureQueriesContext(connection) as captured:
                assert ref.get(address).status_code == 200
            counts[address] = len(captured)
        return {address: count for address, count in counts.items() if count > 12}

    assert queries(*pages, url("new_mission", campaign), url("log_result", campaign)) == {}
    mission = start(campaign, entry=AIRLOCK, refereed=True)
    assert queries(*pages, sheets("mission", mission)) == {}
