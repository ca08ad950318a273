import pytest
from django.urls import reverse
from playwright.sync_api import expect

from rosters.armies.importing import MAX_ROSTER_BYTES
from rosters.armies.writes import add_sample_armies
from tests.browser.conftest import PHONE
from tests.rosters.armies.pages.conftest import ROSTER


def choose_file(page, content):
    file = {"name": "list.ros", "mimeType": "text/xml", "buffer": content}
    page.get_by_label("Roster file").set_input_files(file)


def test_a_roster_is_imported_and_mended_on_a_phone(phone, player, sign_in, assert_accessible):
    sign_in(phone, player)
    phone.goto(reverse("armies:import", args=[player.group_id]))
    choose_file(phone, b" " * (MAX_ROSTER_BYTES + 1))
    assert "too large" in phone.get_by_label("Roster file").evaluate("f => f.validationMessage")
    choose_file(phone, ROSTER)
    phone.get_by_role("button", name="Read the roster").click()
    expect(phone.get_by_text("“lots”")).to_be_visible()
    assert_accessible(phone)
    phone.get_by_role("link", name="Edit Digger").click()
    phone.get_by_label("T", exact=True).fill("5")
    phone.get_by_role("button", name="Save the unit").click()
    phone.get_by_role("button", name="Create the army").first.click()
    expect(phone.get_by_role("heading", name="Mission checks")).to_be_visible()
    assert_accessible(phone)
    assert player.armies.get().army.units[0].models[0].toughness == 5


def test_an_armys_units_unfold_by_a_tap_or_a_link(phone, player, sign_in, assert_accessible):
    wardens, _reavers = add_sample_armies(player.group, player)
    sign_in(phone, player)
    phone.goto(f"{wardens.get_absolute_url()}#unit-1")
    expect(phone.get_by_text("Veil of shadow")).to_be_visible()
    overheats = phone.get_by_text("The bearer is slain on a hit roll of 1")
    expect(overheats).to_be_hidden()
    phone.get_by_role("heading", name="Lance team").tap()
    expect(overheats).to_be_visible()
    assert_accessible(phone)


def test_a_unit_is_built_on_a_phone(phone, player, sign_in, assert_accessible):
    wardens, _reavers = add_sample_armies(player.group, player)
    sign_in(phone, player)
    phone.goto(wardens.get_absolute_url())
    phone.get_by_role("link", name="Add a unit").click()
    phone.get_by_label("Name of the unit").fill("Diggers")
    phone.get_by_role("button", name="New weapon").click()
    phone.get_by_label("Name of the weapon").fill("Pick")
    phone.get_by_label("Type").select_option("Melee")
    expect(phone.get_by_label("Range")).to_be_hidden()
    phone.get_by_label("Add a weapon that the army already has").select_option("Hatch maul")
    assert_accessible(phone)
    phone.get_by_role("button", name="Add another kind of model").click()
    expect(phone.get_by_role("heading", name="Diggers")).to_be_visible()
    phone.get_by_label("Name of the model").fill("Foreman")
    phone.get_by_label("Name of the model").press("Enter")
    expect(phone.get_by_text("1 × Foreman")).to_be_visible()
    wardens.refresh_from_db()
    digger, foreman = wardens.army.units[-1].models
    assert digger.weapons == foreman.weapons
    assert digger.weapons[0].name == "Pick"
    assert digger.weapons[1] in wardens.army.units[4].models[0].weapons


@pytest.mark.parametrize("scripts", [True, False])
def test_a_french_stratagem_is_given_its_effect_on_a_phone(
    open_page, player, sign_in, assert_accessible, scripts
):
    wardens, _reavers = add_sample_armies(player.group, player)
    sign_in(phone := open_page(**PHONE, java_script_enabled=scripts), player)
    phone.goto(wardens.get_absolute_url())
    phone.get_by_role("link", name="Rules and effects").click()
    phone.get_by_role("link", name="Stratagem", exact=True).click()
    phone.get_by_label("Name of the rule").fill("Feu nourri")
    phone.get_by_label("Text", exact=True).fill("Les six touchent deux fois.")
    asked = phone.locator("[data-asked] :is(input, select):visible")
    expect(asked).to_have_count(0)
    phone.get_by_label("What it does").select_option("extra-hits")
    shown = [field.get_attribute("name") for field in asked.all()]
    assert shown == ["effect-amount", "effect-face", "effect-unmodified", "effect-until"]
    phone.get_by_label("The effects carry out all of this text").check()
    if scripts:
        assert_accessible(phone)
    phone.get_by_role("button", name="Save", exact=True).click()
    expect(phone.locator("#opened .reading")).to_contain_text("on a hit roll of 6+")
    if scripts:
        assert_accessible(phone)
    wardens.refresh_from_db()
    assert wardens.army.stratagems[-1].applied
