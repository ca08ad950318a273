from django.urls import reverse
from msgspec.structs import replace

from rosters.armies import writes
from rosters.armies.writes import create_army
from rosters.groups.membership import delete_group
from rosters.models import ArmyList
from rosters.versions import fingerprint
from rules.klaisus.armies import MAX_UNITS
from rules.klaisus.samples import sample_armies
from tests.rosters.armies.pages.conftest import CRAWLER, PATROL, WARDENS
from tests.rules.sheets.armies import with_rules


def twice(browser, route, *args, **data):
    url = reverse(f"armies:{route}", args=args)
    browser.post(url, data)
    return browser.post(url, data, follow=True)


def stored(army_list):
    return ArmyList.objects.get(pk=army_list.pk)


def test_the_samples_are_added_once_in_the_users_language(owner, group):
    owner.cookies["django_language"] = "fr"
    twice(owner, "add_samples", group.pk)
    names = {one.name for one in group.armies.all()}
    assert (names, group.armies.count()) == ({"Gardiens du Cratère", "Écumeurs des Scories"}, 2)


def test_a_double_tap_creates_one_army_and_a_player_enters_only_their_own(owner, player, referee):
    twice(owner, "create", player.group_id, name="Diggers", player=referee.pk, nonce="a")
    assert [(one.name, one.player) for one in ArmyList.objects.all()] == [("Diggers", player)]
    twice(owner, "create", player.group_id, name="Diggers", player=referee.pk, nonce="b")
    assert ArmyList.objects.count() == 2


def test_a_member_takes_a_copy_of_anothers_army(army_list, add_member, signed_in):
    rival = add_member(army_list.group, "Rival")
    twice(signed_in(rival), "copy", army_list.pk, name="Mine")
    assert rival.armies.get().army == replace(WARDENS, name="Mine")


def test_an_army_is_renamed_and_handed_over_within_its_group(owner, army_list, referee, outsider):
    page = twice(owner, "edit", army_list.pk, version=0, name="<b>Ours", player=outsider.pk)
    assert "player" in page.context["form"].errors
    url = reverse("armies:edit", args=[army_list.pk])
    page = owner.post(url, {"version": 0, "name": "<b>Ours", "player": referee.pk}, follow=True)
    assert (stored(army_list).army.name, stored(army_list).player) == ("<b>Ours", referee)
    assert "<b>Ours" not in page.text


def test_an_army_is_archived_restored_and_deleted(owner, army_list):
    assert "is archived" in twice(owner, "archive", army_list.pk, version=0).text
    assert "is archived" not in twice(owner, "restore", army_list.pk, version=1).text
    assert "Somebody changed" in twice(owner, "delete", army_list.pk, version=0).text
    twice(owner, "delete", army_list.pk, version=2)
    assert not ArmyList.objects.exists()


def test_a_double_tap_duplicates_or_removes_one_unit(owner, army_list):
    first, *rest = WARDENS.units
    twice(owner, "duplicate_unit", army_list.pk, 0, version=0)
    assert stored(army_list).army.units == (first, first, *rest)
    twice(owner, "remove_unit", army_list.pk, 0, version=1)
    twice(owner, "remove_unit", army_list.pk, "sentries", version=2)
    assert stored(army_list).army == replace(WARDENS, sentries=None)


def test_a_full_army_takes_no_more_units(owner, player):
    full = writes.create_army(player.group, player, replace(WARDENS, units=(CRAWLER,) * MAX_UNITS))
    assert "60 units at most" in twice(owner, "duplicate_unit", full.pk, 0, version=0).text


def test_the_page_names_the_unit_at_fault(owner, army_list):
    writes.save_unit(army_list, writes.NEW, CRAWLER, None)
    assert '"#unit-6">“Crawler” has the VEHICLE' in owner.get(army_list.get_absolute_url()).text


def test_sentries_are_copied_from_the_armys_troops(owner, army_list):
    patrol = WARDENS.units[PATROL]
    twice(owner, "sentries", army_list.pk, version=0, unit=fingerprint(patrol))
    assert stored(army_list).army == replace(WARDENS, sentries=patrol)


def test_too_many_sentries_from_another_army_open_in_the_editor(owner, army_list, referee):
    reavers = writes.create_army(referee.group, referee, sample_armies()[1]).army
    page = twice(owner, "sentries", army_list.pk, version=0, unit=fingerprint(reavers.units[2]))
    assert "“Furnace gang” has 12 models. Sentries number 10 at most." in page.context["warnings"]


def test_a_group_is_deleted_with_its_armies_and_drafts(army_list, draft):
    delete_group(army_list.group)
    assert not ArmyList.objects.exists()


def test_an_armys_page_shows_each_rule_as_text_with_what_the_app_applies(owner, player):
    page = owner.get(create_army(player.group, player, with_rules()).get_absolute_url()).text
    assert "<b>The app applies:</b> Fights first." in page
    assert "<b>Left to the table:</b> It &lt;howls&gt; at dawn." in page
    assert page.count("Old lore.") == 2
