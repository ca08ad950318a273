import re

import pytest
from django.utils import translation
from msgspec.structs import replace

from rules.crusade.content import BUILT_IN
from rules.crusade.content.chapters import ULTRAMARINES
from rules.crusade.content.equipment import (
    BIONIC_ARM,
    BIONIC_EYE,
    BOLT_PISTOLS,
    CLOSE_ASSAULT_BLADES,
    FORCE_FIELD,
    SUSPENSORS,
    TARGETER,
    Gear,
)
from rules.crusade.content.weapons import BOLTER, PLASMA_GUN
from rules.crusade.lineup import AlienLineup, Muster
from rules.crusade.options import Options
from rules.drawing.liveries import Livery
from rules.sheets.crusade.alien import alien_sheets
from rules.sheets.crusade.reference import reference_sheets
from rules.sheets.crusade.squad import blank_sheet, squad_sheets
from rules.sheets.crusade.standing import Occasion
from rules.sheets.document import build
from rules.sheets.page import MARGIN, Page
from rules.sheets.style import Paper, Setup
from tests.rules.sheets.samples import RECRUITS, WIDEST_NAME, pages, text_of, veterans

URL = "https://club.example/squads/7/"


def squad_sheet(lineup, options, occasion):
    (sheet,) = squad_sheets(lineup, Livery.of(lineup.chapter), BUILT_IN, options, occasion)
    return sheet


def alien_sheet(alien, squads, options, occasion):
    (sheet,) = alien_sheets(Muster(title="", squads=squads, alien=alien, options=options), occasion)
    return sheet


def reference_sheet(options):
    (sheet,) = reference_sheets(BUILT_IN, options)
    return sheet


def pdf_of(sheet, **setup):
    return build("Test", [sheet], Setup(**setup)).pdf


def squad_text(lineup, **options):
    return text_of(pdf_of(squad_sheet(lineup, Options(**options), Occasion())))


def with_cards(*cards):
    return replace(RECRUITS, equipment=cards)


def test_a_squad_sheet_names_everybody_as_typed():
    text = squad_text(RECRUITS)
    for name in ["Squad Invictus", "Camille", *(trooper.name for trooper in RECRUITS.troopers)]:
        assert name in text


def test_a_profile_reads_move_armour_fire_then_hand_to_hand():
    assert "Cassian Commander with pistol and axe 6 2 W W Bolt pistol R R 10" in squad_text(
        RECRUITS
    )


@pytest.mark.parametrize(
    ("gear", "profile"),
    [
        (Gear(FORCE_FIELD), "axe 6 3* W W"),
        (Gear(SUSPENSORS), "Heavy-weapon marine 6* 2 R R"),
        (Gear(BOLT_PISTOLS), "Marine 6 2 W W Bolter, rapid fire W W W Bolt Pistols*"),
        (Gear(TARGETER, PLASMA_GUN), "R R Plasma gun 1 re-roll* W W"),
        (Gear(BIONIC_EYE), "Bolt pistol 1 re-roll* R R 10"),
        (Gear(BIONIC_ARM), "Bolt pistol R R 1 re-roll attacking*"),
        (Gear(CLOSE_ASSAULT_BLADES), "Bolter, rapid fire W W Diagonals too*"),
    ],
)
def test_a_card_changes_the_profiles_that_it_covers(gear, profile):
    assert profile in squad_text(with_cards(gear))
    assert profile not in squad_text(with_cards())


def test_a_bolter_targeter_does_not_cover_the_commander_or_the_heavy_weapon():
    assert squad_text(with_cards(Gear(TARGETER, BOLTER))).count("1 re-roll*") == 3


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("chapter", BUILT_IN.chapters)
def test_every_skill_and_card_comes_with_its_effect(chapter, language):
    squad = veterans(chapter)
    with translation.override(language):
        text = squad_text(squad)
        for each in (
            *(trooper.skill for trooper in squad.troopers),
            *squad.equipment,
            *squad.orders,
        ):
            assert " ".join(f"{each.label} {each.description}".split()) in text


def test_rank_and_badges_say_what_they_allow():
    text = squad_text(replace(RECRUITS, rank=2, badges=1))
    assert "Lieutenant Senioris 3 order cards 1 honour badge 5 equipment cards" in text


def test_a_campaign_sets_what_a_terminator_is_worth():
    text = squad_text(veterans(ULTRAMARINES), terminator_points=17)
    assert "Storm bolter, rapid fire 1 re-roll* R R 17" in text


def test_without_the_veterans_option_no_skill_is_printed():
    assert "Lightning Reflexes" not in squad_text(veterans(ULTRAMARINES), veterans=False)


def test_the_qr_code_is_also_a_link_and_needs_an_address():
    (page,) = pages(pdf_of(squad_sheet(RECRUITS, Options(), Occasion(url=URL))))
    assert [link.get_object()["/A"]["/URI"] for link in page["/Annots"]] == [URL]
    (page,) = pages(pdf_of(squad_sheet(RECRUITS, Options(), Occasion())))
    assert "/Annots" not in page


def test_the_aliens_sheet_prices_each_veteran_and_shows_no_cards():
    squad = veterans(ULTRAMARINES)
    alien = AlienLineup(player="Noor", rank=2, marks=6)
    text = text_of(pdf_of(alien_sheet(alien, [RECRUITS, squad], Options(), Occasion())))
    assert "Champion of Chaos 2 event cards in hand" in text
    assert "6 marks of Chaos 4 extra reinforcement tokens" in text
    assert "Брат Фёдор 5 pts" in text
    assert "Lucan 10 pts Calm" in text
    assert all(kind.label in text for kind in BUILT_IN.aliens)
    assert not any(card.label in text for card in (*squad.equipment, *squad.orders))


def test_the_reference_leaves_out_house_rules_that_are_switched_off():
    everything = text_of(pdf_of(reference_sheet(Options())))
    fewer = text_of(pdf_of(reference_sheet(Options(snap_fire=False, veterans=False))))
    for words in ("SNAP FIRE", "Xenos Hunter", "Terminator"):
        assert words in everything
        assert words not in fewer
    assert "AIMED FIRE" in fewer


def test_the_reference_says_where_the_campaign_lets_blips_be_placed():
    assert "outside the marines' cones" in text_of(pdf_of(reference_sheet(Options())))
    assert "saw all round" in text_of(pdf_of(reference_sheet(Options(tokens_ignore_facing=True))))


def fullest_sheets():
    squads = [veterans(chapter, WIDEST_NAME) for chapter in BUILT_IN.chapters]
    options = Options(aiming_cancels_forced_reroll=True, snap_on_any_step=True)
    occasion = Occasion(campaign="Long War " * 7, mission="Last Stand " * 6, url=URL)
    return [
        *(squad_sheet(squad, options, occasion) for squad in squads),
        alien_sheet(AlienLineup(player=WIDEST_NAME, rank=4, marks=99), squads, options, occasion),
        blank_sheet(),
        reference_sheet(options),
    ]


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("paper", Paper)
def test_the_fullest_sheets_fit_their_page_legibly_with_no_text_over_other_text(
    paper, language, monkeypatch
):
    taken, write = {}, Page.write

    def watch(page, *arguments, **options):
        box = write(page, *arguments, **options)
        taken.setdefault(page, []).append(box.inset(0.1, 0.1))
        return box

    monkeypatch.setattr(Page, "write", watch)
    with translation.override(language):
        document = build("Test", fullest_sheets(), Setup(paper=paper))
    assert document.missing == ()
    width, height = paper.size
    for boxes in taken.values():
        for n, box in enumerate(boxes):
            assert MARGIN <= box.x <= width - MARGIN - box.width
            assert MARGIN <= box.y <= height - MARGIN - box.height
            assert not any(overlap(box, other) for other in boxes[:n])
    printed = pages(document.pdf)
    assert len(printed) == 6
    assert "".join(printed[0].extract_text().split()).count(WIDEST_NAME) == 7
    for page in printed:
        sizes = re.findall(rb"([\d.]+) Tf", page.get_contents().get_data())
        assert min(map(float, sizes)) >= 5


def overlap(a, b):
    return a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom


def test_low_ink_uses_no_colour():
    def colours(low_ink):
        pdf = build("Test", fullest_sheets(), Setup(low_ink=low_ink)).pdf
        drawing = b" ".join(page.get_contents().get_data() for page in pages(pdf))
        inks = re.findall(rb"([\d.]+) ([\d.]+) ([\d.]+) (?:rg|RG)", drawing)
        return {ink for ink in inks if len(set(ink)) > 1}

    assert colours(low_ink=False)
    assert not colours(low_ink=True)


@pytest.mark.parametrize("played", [True, False])
def test_bolters_and_storm_bolters_show_rapid_fire_where_it_is_played(played):
    text = squad_text(veterans(ULTRAMARINES), rapid_fire=played)
    assert text.count("rapid fire") == 2 * played
    assert ("Storm bolter, rapid fire" in text) == ("Bolter, rapid fire" in text) == played


def test_the_aliens_sheet_marks_a_terminator_who_has_a_skill():
    squads = [veterans(ULTRAMARINES)]
    text = text_of(pdf_of(alien_sheet(AlienLineup(player="Sam"), squads, Options(), Occasion())))
    assert "Terminator · Lightning Reflexes" in text
    assert text.count("Terminator") == 1
