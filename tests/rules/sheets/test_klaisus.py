import re

import pytest
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.klaisus.armies import Weapon, WeaponType
from rules.klaisus.layout import Edge, Layout, Rectangle, Ruin
from rules.klaisus.muster import Attempt, OwnRules, Scenario, Side
from rules.klaisus.samples import sample_armies
from rules.sheets.document import build
from rules.sheets.klaisus.army import army_sheets
from rules.sheets.klaisus.briefing import briefing_sheet
from rules.sheets.klaisus.survivors import survivors_sheets
from rules.sheets.klaisus.units import unit_card
from rules.sheets.page import MARGIN, Page
from rules.sheets.style import Paper, Setup
from tests.rules.sheets.armies import GUARD, RIFLE, army, horde, muster, unit, with_rules
from tests.rules.sheets.samples import pages, text_of
from tests.rules.sheets.test_crusade import overlap

RAIDERS = army(
    unit("Scouts", replace(GUARD, name="Leader"), replace(GUARD, count=9)),
    unit("Sappers", replace(GUARD, name="Sapper", count=5)),
)


def printed(sheets, **setup):
    return build("Test", sheets, Setup(**setup)).pdf


def army_text(*units):
    return text_of(printed(army_sheets(army(*units), "Camille")))


def survivors_text(*attempts):
    return text_of(printed(survivors_sheets(muster(Scenario.HOLD_FAST, RAIDERS), attempts)))


def attempt(edge, survivors, winner=Side.ATTACKER):
    return Attempt(winner=winner, edge=edge, survivors=survivors)


def test_a_card_reads_like_a_datasheet():
    text = army_text(unit("<b>Scouts", replace(GUARD, count=5, invulnerable=4), keywords=("FLY",)))
    assert "Brother <Rex> & Łukasz 4 PL · 1 unit · 5 models" in text
    assert "<b>Scouts Troops · 5 models · 4 PL" in text
    assert "5× Guard 6″ 4+ – 3 5 1 D3 7 5+ 4+ invulnerable save" in text
    assert "Rifle All 24″ Rapid Fire 1 3 0 1 FLY" in text


def test_each_weapon_is_listed_once_with_those_who_carry_it():
    fist = Weapon(name="Fist", type=WeaponType.MELEE, strength="x2", hit_modifier=-1, count=2)
    leader = replace(GUARD, name="Leader", weapons=(RIFLE, fist))
    text = army_text(unit("Scouts", leader, replace(GUARD, count=4)))
    assert text.count("Rifle") == 1
    assert "A. 1× Leader" in text
    assert "2× Fist A – Melee x2 0 1 -1 to hit." in text


def test_the_sentries_have_a_card_but_add_no_power_level():
    posted = replace(RAIDERS, sentries=unit("Lookouts", GUARD))
    text = text_of(printed(army_sheets(posted, "Camille")))
    assert "8 PL · 2 units · 15 models" in text
    assert "Lookouts Sentries" in text


@settings(derandomize=True, max_examples=40)
@given(count=st.integers(1, 60), wounds=st.integers(1, 30))
def test_there_is_a_box_for_every_wound(count, wounds):
    card = unit_card(unit("Scouts", replace(GUARD, count=count, wounds=wounds)))
    assert sum(sum(cell.ticks) for row in card.rows for cell in row.cells) == count * wounds


def test_a_model_with_over_thirty_wounds_gets_a_blank_to_write_in():
    assert army_text(unit("Giants", replace(GUARD, count=2, wounds=999))).count("____/999") == 2


def test_ten_thousand_characters_of_notes_all_print():
    gun = replace(RIFLE, notes="loud " * 2000)
    text = army_text(unit("Scouts", replace(GUARD, weapons=(gun,)), notes="keen " * 2000))
    assert text.count("loud") == text.count("keen") == 2000


def test_rules_print_with_what_is_applied_and_what_is_left():
    text = text_of(printed(army_sheets(with_rules(), "Camille")))
    assert (
        "Feral It strikes first. It <howls> at dawn. The app applies: Fights first. "
        "Left to the table: It <howls> at dawn."
    ) in text
    assert "Omen · Warp charge 5 Left to the table: Old lore." in text
    assert "Stratagems Feint · 2 CP Left to the table: Old lore." in text


def test_a_long_rule_that_units_share_is_named_on_each_card_and_printed_once():
    [seers] = with_rules("Old lore. " * 30).units
    text = army_text(seers, seers)
    assert text.count("Omen · Warp charge 5 Left to the table: see “Shared rules”.") == 2
    assert text.count("lore.") == 30
    assert text.count("It strikes first.") == 2


def test_a_card_never_splits_across_pages():
    units = [unit(f"Start{n}.", *[GUARD] * (n % 7 + 1), notes=f"End{n}.") for n in range(30)]
    texts = [page.extract_text() for page in pages(printed(army_sheets(army(*units), "")))]
    assert len(texts) > 1
    for text in texts:
        assert re.findall(r"Start(\d+)", text) == re.findall(r"End(\d+)", text) != []
    assert "".join(texts).count("Start") == 30


@pytest.mark.parametrize("kinds", [1, 3, 6])
def test_sixty_models_with_thirty_long_named_weapons_shrink_onto_one_page(kinds):
    [page] = pages(printed(army_sheets(army(horde(kinds)), "")))
    assert page.extract_text().count("Hits automatically.") == 30


def test_a_card_that_would_be_too_small_to_read_runs_on_and_loses_nothing():
    text = army_text(horde(60))
    assert "(continued)" in text
    assert text.count("D3") == 60
    assert text.count("Hits automatically.") == 30


def every_sheet():
    wordy = OwnRules(objective="Hold the gate.\n" * 140, reserves=tuple(Side), sentries=True)
    ruins = tuple(Ruin(Rectangle(n * 490, n * 350, 425, 325), n % 2 == 0) for n in range(12))
    own = muster(Scenario.OWN, title="W" * 80, own=wordy, layout=Layout(ruins=ruins))
    counted = attempt(Edge.WEST, ((1, 4), (0,)))
    return [
        *army_sheets(sample_armies()[0], "Camille", "https://club.example/armies/1/"),
        *army_sheets(army(horde(3), horde(60, wounds=20)), "W" * 80),
        *army_sheets(with_rules("Wide WWW words. " * 625), "Camille"),
        *(briefing_sheet(muster(scenario), "W" * 80) for scenario in Scenario),
        briefing_sheet(own),
        briefing_sheet(replace(own, own=replace(wordy, objective="\n".join(["W" * 180] * 11)))),
        *survivors_sheets(muster(Scenario.HOLD_FAST, RAIDERS), [counted]),
    ]


@pytest.mark.parametrize(("language", "paper"), [("en", Paper.A4), ("fr", Paper.LETTER)])
def test_no_text_leaves_the_page_or_covers_other_text(monkeypatch, language, paper):
    taken, write = {}, Page.write

    def watch(page, *arguments, **options):
        box = write(page, *arguments, **options)
        taken.setdefault(page, []).append(box.inset(0.1, 0.1))
        return box

    monkeypatch.setattr(Page, "write", watch)
    monkeypatch.setattr(Page, "write_upward", lambda *arguments, **options: None)
    with translation.override(language):
        assert build("Test", every_sheet(), Setup(paper=paper)).missing == ()
    width, height = paper.size
    for boxes in taken.values():
        for n, box in enumerate(boxes):
            assert MARGIN <= box.x <= width - MARGIN - box.width
            assert MARGIN <= box.y <= height - MARGIN - box.height
            assert not any(overlap(box, other) for other in boxes[:n])


def test_a_briefing_in_low_ink_uses_no_colour():
    pdf = printed([briefing_sheet(muster(scenario)) for scenario in Scenario], low_ink=True)
    drawing = b" ".join(page.get_contents().get_data() for page in pages(pdf))
    inks = re.findall(rb"([\d.]+) ([\d.]+) ([\d.]+) (?:rg|RG)", drawing)
    assert {len(set(ink)) for ink in inks} == {1}


def test_a_briefing_names_the_sides_and_gives_the_map_and_the_rules():
    text = text_of(printed([briefing_sheet(muster(Scenario.DEATH_RUN), "Long Night")]))
    assert "Long Night Death Run" in text
    assert "Attacker Camille" in text
    assert "Defender Фёдор" in text
    assert "Exit point: 60″ from the west edge and 22″ from the north." in text
    assert "starts any move within 9″ of the exit point" in text
    assert "Camille may re-roll one of their own dice" in text


def test_only_the_survivors_of_the_last_attempt_get_cards():
    text = survivors_text(attempt(Edge.WEST, ((1, 8), (2,))), attempt(Edge.EAST, ((0, 4), (0,))))
    assert "For attempt 3 of 3." in text
    assert "Edges left to the Defender: north." in text
    assert "Scouts 4 of 10 4× Guard Sappers 0 of 5 Wiped out" in text
    assert "Leader" not in text
    assert text.count("Sappers") == 1


def test_losses_that_nobody_counted_are_left_to_the_pencil():
    text = survivors_text(attempt(Edge.WEST, ((1, 8), (2,))), attempt(None, None))
    assert "Roll call 11 of 15" in text
    assert "cross them off by hand" in text
    assert "Edges left" not in text


def test_before_the_first_attempt_the_army_is_at_full_strength():
    assert "Roll call 15 of 15 No attempt has ended yet" in survivors_text()


def test_no_attempt_follows_the_defenders_win():
    assert "no further attempt" in survivors_text(attempt(Edge.WEST, ((0, 1), (0,)), Side.DEFENDER))


def test_keywords_are_printed_in_the_readers_language():
    with translation.override("fr"):
        assert "INFANTERIE" in army_text(*sample_armies()[0].units)
