import pytest

from rosters.armies.importing import Code
from tests.rosters.armies.importing.test_units import codes, guards, read, read_hero
from tests.rosters.armies.rosters import ability, gear, hero, model, selection, stats, unit

AXE = gear("Axe", "Melee")


def saves(tree):
    found, notices = read(tree)
    return [(each.count, each.invulnerable) for each in found.models], codes(notices)


@pytest.mark.parametrize(
    "needs", ["with this item", "with a phase ward", "equipped with a phase ward"]
)
class TestTheSaveOfAnItem:
    @pytest.fixture
    def rule(self, needs):
        return ability("Phase ward", f"A model {needs} has a 4+ invulnerable save.")

    def test_written_on_the_item(self, rule):
        lord, notices = read_hero(selection("Relic", rule))
        assert (lord.invulnerable, notices) == (4, ())

    def test_written_on_the_unit_goes_to_the_bearers_alone(self, rule):
        warded = guards(selection("Phase wards", AXE, number=2), number=2)
        tree = unit("Guards", rule, warded, guards(AXE))
        assert saves(tree) == ([(2, 4), (5, None)], [])

    def test_is_in_doubt_if_nobody_in_the_squad_has_it(self, rule):
        assert saves(unit("Guards", rule, guards())) == ([(5, None)], [Code.CONDITIONAL_SAVE])


def test_an_item_is_found_by_the_name_that_the_sentence_gives():
    rule = ability("Bulwark", "A model with a tower shield has a 4+ invulnerable save.")
    lord, notices = read_hero(rule, selection("Axe and Towershield", AXE))
    assert (lord.invulnerable, notices) == (4, ())


@pytest.mark.parametrize(
    ("subject", "expected"),
    [
        ("The Guard Chief has", [(1, 4), (5, None)]),
        ("The Chief in this unit has", [(1, 4), (5, None)]),
        ("Guards have", [(1, 4), (5, 4)]),
        ("Models in this unit have", [(1, 4), (5, 4)]),
    ],
)
def test_a_squads_save_goes_to_the_models_that_it_names(subject, expected):
    rule = ability("Ward", f"{subject} a 4+ invulnerable save.")
    tree = unit("Guards", rule, model("Guard Chief", stats("Guard Chief")), guards())
    assert saves(tree) == (expected, [])


def test_a_save_that_names_the_attendants_is_not_their_masters():
    rule = ability("Ward", "Pages have a 4+ invulnerable save.")
    tree = hero("Lord", stats("Lord"), rule, model("Page", stats("Page"), number=2))
    assert saves(tree) == ([(1, None), (2, 4)], [])


def test_a_units_upgrade_may_protect_all_its_models():
    icon = selection("Icon", ability("Icon", "Models in this unit have a 5+ invulnerable save."))
    assert {save for _count, save in saves(unit("Guards", guards(), icon))[0]} == {5}


@pytest.mark.parametrize(
    "text",
    [
        "Choose a stance. Wall: he has a 3+ invulnerable save.",
        "Once per battle he may pray. He then has a 3+ invulnerable save.",
        "He has a 3+ invulnerable save, until he fails one.",
    ],
)
def test_a_passing_save_is_reported_unless_it_would_add_nothing(text):
    lord, notices = read_hero(ability("Ward", text))
    assert (lord.invulnerable, codes(notices)) == (None, [Code.CONDITIONAL_SAVE])
    assert read_hero(ability("Ward", text), Save="3+/3++")[1] == ()


@pytest.mark.parametrize(
    "text",
    [
        "He has a 3+ invulnerable save in the Fight phase.",
        'Friendly units within 6" of this model have a 3+ invulnerable save.',
    ],
)
def test_a_save_that_is_applied_only_at_times_is_neither_on_the_stat_line_nor_reported(text):
    found, notices = read(hero("Lord", stats("Lord"), AXE, ability("Ward", text)))
    assert (found.models[0].invulnerable, notices) == (None, ())
    assert found.abilities[0].applied
