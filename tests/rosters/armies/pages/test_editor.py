import pytest
from django.urls import reverse
from msgspec.structs import replace

from rosters.armies import writes
from rosters.armies.forms.weapons import MAX_WEAPONS
from rosters.versions import Seen
from rules.klaisus.armies import Weapon, WeaponType
from tests.rosters.armies.pages.conftest import PATROL, WARDENS, shown


@pytest.fixture
def open_editor(owner, army_list):
    """Gives a function that posts the page with some fields changed; "__" stands for "-"."""

    def open_(slot, kind=0):
        url = reverse("armies:model", args=[army_list.pk, slot, kind])
        data = shown(owner.get(url))

        def post(**typed):
            typed = {name.replace("__", "-"): value for name, value in typed.items()}
            response = owner.post(url, data | typed)
            army_list.refresh_from_db()
            return response

        return post

    return open_


def test_saving_an_untouched_unit_changes_nothing(open_editor, army_list):
    for place, unit in enumerate(WARDENS.units):
        assert open_editor(place, len(unit.models) - 1)().status_code == 302
    assert army_list.army == WARDENS


def test_a_new_unit_is_added_once_as_typed(open_editor, army_list):
    post = open_editor("new")
    weapon = {"name": "Pick", "type": "melee", "range": 24, "shots": 1, "strength": "× 2"}
    weapon |= {"ap": -1, "damage": "d3", "count": 1}
    typed = {f"weapons__0__{name}": value for name, value in weapon.items()}
    typed |= {"weapons__TOTAL_FORMS": 1, "name": "Diggers", "other_keywords": "miners, fly"}
    for _tap in range(2):
        assert post(model__invulnerable=5, **typed).url.endswith("#unit-6")
    [unit] = army_list.army.units[6:]
    [model] = unit.models
    assert unit.keywords == ("INFANTRY", "MINERS", "FLY")
    assert (model.name, model.count, model.invulnerable) == ("Diggers", 5, 5)
    pick = Weapon(name="Pick", type=WeaponType.MELEE, strength="x2", ap=-1, damage="D3")
    assert model.weapons == (pick,)


def test_a_keyword_typed_in_french_is_the_one_that_rules_read(open_editor, owner, army_list):
    owner.cookies["django_language"] = "fr"
    open_editor(0)(keywords=[], other_keywords="véhicule")
    assert army_list.army.units[0].keywords == ("VEHICLE",)


def test_another_kind_of_model_starts_as_a_copy_of_the_first(open_editor, army_list):
    assert open_editor(PATROL)(open="new").url.endswith(f"/units/{PATROL}/models/3/#models")
    open_editor(PATROL, 3)(model__name="Medic", weapons__0__DELETE="on")
    sergeant, *_others, medic = army_list.army.units[PATROL].models
    assert medic == replace(sergeant, name="Medic", weapons=sergeant.weapons[1:])


def test_a_count_of_zero_removes_a_kind_and_the_next_still_opens(open_editor, army_list):
    assert open_editor(PATROL)(count_1=0, open=2).url.endswith("/models/1/#models")
    names = [model.name for model in army_list.army.units[PATROL].models]
    assert names == ["Warden sergeant", "Warden gunner"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"model__attacks": "many"}, "Give a number or a roll"),
        ({"weapons__0__strength": "strong"}, "Give a Strength"),
        ({"weapons__0__range": ""}, "needs a range"),
        ({"model__count": 0, "count_1": 0, "count_2": 0}, "from 1 to 60 models"),
        ({"model__count": 60}, "from 1 to 60 models"),
        ({"other_keywords": "x" * 81}, "80 characters at most"),
        ({"weapons__TOTAL_FORMS": 5000}, "at most 50"),
        ({"weapons__TOTAL_FORMS": ""}, "Nothing is saved yet"),
    ],
)
def test_bad_input_is_explained_and_kept(open_editor, army_list, typed, cause):
    page = open_editor(PATROL)(name="Renamed", **typed)
    assert cause in page.text
    assert 'value="Renamed"' in page.text
    assert army_list.army == WARDENS


def test_the_largest_unit_stays_under_the_limit_on_posted_fields(open_editor, army_list):
    model = WARDENS.units[0].models[0]
    model = replace(model, weapons=model.weapons[:1] * MAX_WEAPONS)
    writes.save_unit(army_list, 0, replace(WARDENS.units[0], models=(model,) * 60), None)
    assert open_editor(0)().status_code == 302


def test_a_unit_that_moved_in_the_meantime_is_still_the_one_saved(open_editor, army_list):
    post = open_editor(PATROL)
    writes.remove_unit(army_list, 0, Seen(0))
    page = post(power_level=9)
    assert "Somebody changed" in page.text
    assert 'name="version" value="1"' in page.text
    post(power_level=9, version=1)
    patrol = replace(WARDENS.units[PATROL], power_level=9)
    assert army_list.army.units == (WARDENS.units[1], patrol, *WARDENS.units[3:])


def test_a_unit_removed_in_the_meantime_comes_back_whole_and_overwrites_no_other(
    open_editor, army_list
):
    post = open_editor(0)
    writes.remove_unit(army_list, 0, Seen(0))
    assert "Somebody changed" in post().text
    post(version=1)
    assert army_list.army.units == (*WARDENS.units[1:], WARDENS.units[0])


def test_a_namesake_that_took_a_removed_units_place_is_left_alone(open_editor, army_list):
    namesake = replace(WARDENS.units[1], name=WARDENS.units[0].name)
    writes.save_unit(army_list, 1, namesake, Seen(0))
    post = open_editor(0)
    writes.remove_unit(army_list, 0, Seen(1))
    post(power_level=9, version=2, was=post(power_level=9).context["was"])
    assert army_list.army.units[0] == namesake
    assert army_list.army.units[-1] == replace(WARDENS.units[0], power_level=9)


def test_a_unit_renamed_in_the_meantime_is_added_with_the_models_that_were_not_shown(
    open_editor, army_list
):
    post = open_editor(PATROL)
    renamed = replace(WARDENS.units[PATROL], name="Night patrol")
    writes.save_unit(army_list, PATROL, renamed, Seen(0))
    page = post(power_level=9)
    assert "renamed or removed" in page.text
    post(power_level=9, version=1, was=page.context["was"])
    assert army_list.army.units[PATROL] == renamed
    assert army_list.army.units[-1] == replace(WARDENS.units[PATROL], power_level=9)


def test_a_model_has_a_base_of_20_to_170_millimetres(open_editor, army_list):
    assert open_editor(0)(model__base=171).status_code == 200
    assert open_editor(0)(model__base=60).status_code == 302
    assert army_list.army.units[0].models[0].base == 60
