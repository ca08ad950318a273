"""Typing a book in, and who may do what with it."""

from uuid import uuid4

import pytest
from django.urls import reverse
from msgspec.structs import replace

from campaigns.archive.errors import DamagedError
from campaigns.books import writes
from campaigns.models import MissionBook
from rosters.groups.membership import delete_group
from rosters.versions import RefusedError
from rules.crusade.books import MAX_ENTRIES, BookEntry
from rules.crusade.lineup import ObjectivePoints
from tests.archives import editable, imported
from tests.campaigns.books.shelf import BOOK, url
from tests.campaigns.crusade.table import filled, send, start

SECRET = BOOK.entries[0].secondary


def titles(own):
    own.refresh_from_db()
    return [entry.title for entry in own.book.entries]


def test_a_pasted_list_makes_one_book_however_often_it_is_sent(signed_in, player, group):
    browser, address = signed_in(player), url("new", group)
    sent = filled(browser.get(address), {"titles": "\r\n Un\tété \r\n\r\n<b>%s\r\nUn été\r\n"})
    assert browser.post(address, sent).url == browser.post(address, sent).url
    own = MissionBook.objects.get()
    assert titles(own) == ["Un été", "<b>%s", "Un été"]
    assert "&lt;b&gt;%s" in browser.get(own.get_absolute_url()).text


@pytest.mark.parametrize(
    ("typed", "error"), [("x\n" * 40 + "y", "at most 40"), ("x" * 61, "longer than 60")]
)
def test_a_list_past_the_limits_is_handed_back(ref, group, typed, error):
    page = send(ref, url("new", group), {"titles": typed})
    assert error in page.text
    assert (filled(page)["titles"], MissionBook.objects.count()) == (typed, 0)


def test_an_entry_is_edited_and_placed_then_leads_to_the_one_that_followed_it(ref, own):
    typed = {"primary": "Two\r\nlines", "primary_points": "0", "place": "2", "onwards": ""}
    assert send(ref, url("entry", own, "a"), typed).url == url("entry", own, "b")
    assert titles(own) == ["Bridge", "Core", "Airlock"]
    expected = replace(BOOK.entries[0], primary="Two lines", points=ObjectivePoints(0, 20))
    assert own.book.entry("a") == expected


def test_a_double_tap_adds_or_moves_once(ref, own):
    added = filled(ref.get(url("add_entry", own)), {"title": "Dock"})
    for _ in range(2):
        ref.post(url("add_entry", own), added)
    for _ in range(2):
        ref.post(url("move_entry", own), {"version": 1, "up": "c"})
    assert titles(own) == ["Airlock", "Core", "Bridge", "Dock"]


def test_a_form_that_is_gone_back_to_adds_another_mission_when_sent_again(ref, own):
    address = url("add_entry", own)
    sent = filled(ref.get(address), {"title": "Dock"})
    ref.post(address, sent)
    ref.post(address, filled(ref.post(address, sent | {"title": "Engine"})))
    assert titles(own)[3:] == ["Dock", "Engine"]


def test_what_was_typed_for_an_entry_that_somebody_removed_can_be_put_back(ref, own):
    sent = filled(ref.get(url("entry", own, "b")), {"title": "Helm"})
    send(ref, url("remove_entry", own, "b"))
    refused = ref.post(url("entry", own, "b"), sent)
    assert "Somebody removed" in refused.text
    assert "incomplete" not in refused.text
    ref.post(url("add_entry", own), filled(refused))
    assert titles(own) == ["Airlock", "Core", "Helm"]


def test_the_limits_on_books_and_entries_hold(own, referee):
    for number in range(MAX_ENTRIES - len(BOOK.entries)):
        writes.add_entry(own, BookEntry(code=str(number), title="More"))
    with pytest.raises(RefusedError, match="at most 40"):
        writes.add_entry(own, BookEntry(code="last", title="More"))
    for _ in range(writes.MAX_BOOKS - 1):
        writes.add_copy(referee, BOOK, uuid4())
    with pytest.raises(RefusedError, match="can keep 30"):
        writes.add_copy(referee, BOOK, uuid4())


def test_only_its_author_or_a_referee_changes_a_book(signed_in, own, player, outsider):
    names = ("rename", "archive", "delete", "add_entry", "move_entry")
    addresses = [url(name, own) for name in names]
    addresses += [url(name, own, "a") for name in ("entry", "remove_entry")]
    assert {signed_in(player).post(one).status_code for one in addresses} == {403}
    stranger = signed_in(outsider)
    assert {stranger.post(one).status_code for one in (*addresses, url("copy", own))} == {404}
    assert stranger.get(own.get_absolute_url()).status_code == 404


def test_a_player_reads_and_copies_a_book_without_its_secondaries(signed_in, ref, own, player):
    browser = signed_in(player)
    assert SECRET in ref.get(own.get_absolute_url()).text
    assert SECRET not in browser.get(own.get_absolute_url()).text
    page = browser.post(url("copy", own), {"token": uuid4()}, follow=True)
    assert "lacks the secondary" in page.text
    copy = MissionBook.objects.get(author=player).book
    assert copy.entries == tuple(replace(one, secondary="") for one in BOOK.entries)


def test_a_mission_under_way_seals_its_secondary_from_the_author(signed_in, own, campaign, player):
    MissionBook.objects.update(author=player)
    browser, mission = signed_in(player), start(campaign, entry=BOOK.entries[0])
    pages = (own.get_absolute_url(), mission.get_absolute_url(), campaign.get_absolute_url())
    assert not any(SECRET in browser.get(page).text for page in pages)
    assert "Vent the coolant" in browser.get(pages[0]).text
    assert browser.get(url("entry", own, "a")).status_code == 403
    assert editable(own.group, player)["mission_books"][0]["book"]["entries"][0]["secondary"] == ""


def test_a_book_in_use_is_archived_and_kept_by_its_campaign_alone(ref, own, campaign, group):
    assert send(ref, url("delete", own)).url == own.get_absolute_url()
    ref.post(url("archive", own), {"version": 0})
    assert ref.get(reverse("crusade:new", args=[group.pk])).context["form"].books == {}
    send(ref, reverse("crusade:settings", args=[campaign.pk]), {"name": "Renamed"})
    campaign.refresh_from_db()
    assert (campaign.name, campaign.book.archived) == ("Renamed", True)


def test_an_unused_book_is_deleted(ref, own):
    send(ref, url("delete", own))
    assert not MissionBook.objects.exists()


def test_a_book_moves_and_goes_with_its_group(group, campaign):
    start(campaign, entry=BOOK.entries[0])
    exported = editable(group)
    delete_group(group)
    assert not MissionBook.objects.exists()
    imported(exported)
    moved = MissionBook.objects.get()
    assert (moved.book, moved.campaigns.get().missions.get().book_entry) == (BOOK, "a")


def test_an_import_refuses_a_book_that_breaks_a_limit(group, own):
    exported = editable(group)
    exported["mission_books"][0]["book"]["entries"][1]["code"] = "a"
    with pytest.raises(DamagedError, match="same code"):
        imported(exported)
