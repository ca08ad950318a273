import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from msgspec.structs import replace

from rosters.armies import drafts, writes
from rosters.armies.importing import MAX_ROSTER_BYTES
from rosters.models import ArmyDraft, ArmyList
from tests.campaigns.writes.pages import form_of
from tests.rosters.armies.pages.conftest import PATROL, ROSTER, WARDENS, shown


def upload(browser, url, content=ROSTER, nonce="a"):
    data = {"roster": SimpleUploadedFile("list.ros", content), "nonce": nonce}
    return browser.post(url, data, follow=True)


def set_fate(browser, draft, fate, *places):
    data = {"fate": fate, "unit": places, "version": ArmyDraft.objects.get().version}
    return browser.post(reverse("armies:set_fate", args=[draft.group_id, draft.key]), data)


def confirm(browser, draft, version=0):
    return browser.post(draft.get_absolute_url(), {"name": "Ours", "version": version})


def test_an_upload_waits_for_its_review_and_shows_what_was_unreadable(owner, group):
    for _tap in range(2):
        page = upload(owner, reverse("armies:import", args=[group.pk]))
    assert "1 × Digger" in page.text
    assert "“lots”" in page.text
    assert "no base sizes" in page.text
    assert "25 mm base" in page.text
    assert not ArmyList.objects.exists()
    link = ArmyDraft.objects.get().get_absolute_url()
    assert link in owner.get(reverse("armies:list", args=[group.pk])).text


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (ROSTER[:400], "cut short"), (b" " * (MAX_ROSTER_BYTES + 1), "too large")],
    ids=["empty", "cut", "oversize"],
)
def test_a_bad_file_is_explained_and_stores_nothing(owner, group, content, cause):
    page = upload(owner, reverse("armies:import", args=[group.pk]), content)
    assert cause in page.context["form"].errors["roster"][0]
    assert not ArmyDraft.objects.exists()


def test_confirming_twice_makes_one_army_without_the_units_left_out(owner, draft):
    assert "Leave out this unit" in owner.get(draft.get_absolute_url()).text
    set_fate(owner, draft, "left-out", 6)
    first, second = confirm(owner, draft, 1), confirm(owner, draft, 1)
    made = ArmyList.objects.get()
    assert first.url == second.url == made.get_absolute_url()
    assert made.army == replace(WARDENS, name="Ours", sentries=None)
    assert not ArmyDraft.objects.exists()


def test_an_army_needs_a_unit(owner, draft):
    set_fate(owner, draft, "left-out", *range(7))
    assert "Every unit is left out" in confirm(owner, draft, 1).text


def test_new_sentries_send_the_former_ones_back_into_the_army(owner, draft):
    set_fate(owner, draft, "sentries", PATROL)
    set_fate(owner, draft, "sentries", PATROL + 1)
    army = ArmyDraft.objects.get().outcome
    assert (army.sentries.name, army.units[PATROL].name) == ("Dusk patrol", "Dawn patrol")
    assert army.power_level == 62


@pytest.mark.parametrize("asked", [("eaten", 0), ("kept", 99), ("sentries", 0, 1)])
def test_a_fate_that_the_page_does_not_offer_is_refused(owner, draft, asked):
    assert set_fate(owner, draft, *asked).status_code == 400


def test_mending_a_model_settles_its_notices_alone(owner, draft):
    url = reverse("armies:mend", args=[draft.group_id, draft.key, PATROL, 1])
    assert url in owner.get(draft.get_absolute_url()).text
    owner.post(url, shown(owner.get(url)) | {"model-count": 4})
    draft.refresh_from_db()
    assert draft.army.units[PATROL].size == 6
    assert [notice.model for notice in draft.imported.unit_notices[PATROL]] == ["Warden gunner"]


def test_sentries_are_taken_from_a_file_unless_the_army_has_just_changed(owner, army_list):
    upload(owner, reverse("armies:import_sentries", args=[army_list.pk]))
    draft = ArmyDraft.objects.get()
    address = reverse("armies:set_fate", args=[draft.group_id, draft.key])
    old = form_of(owner.get(draft.get_absolute_url()), address) | {"fate": "sentries"}
    writes.save_unit(army_list, writes.SENTRIES, WARDENS.units[0], None)
    refused = owner.post(address, old, follow=True)
    assert ArmyList.objects.get().army.sentries == WARDENS.units[0]
    owner.post(address, form_of(refused, address) | {"fate": "sentries"})
    army = ArmyList.objects.get().army
    assert (army.units, army.sentries.name) == (WARDENS.units, "Digger")
    assert not ArmyDraft.objects.exists()


def test_an_eleventh_draft_is_refused_and_the_others_stay(draft, owner):
    for number in range(drafts.MAX_DRAFTS - 1):
        drafts.start_review(draft.group, draft.user, draft.imported, f"key-{number}")
    page = upload(owner, reverse("armies:import", args=[draft.group_id]))
    assert "You have 10 imports to finish" in page.text
    assert ArmyDraft.objects.count() == drafts.MAX_DRAFTS
    assert ArmyDraft.objects.filter(key=draft.key).exists()
