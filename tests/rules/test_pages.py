"""The rules app's pages are public, and read nothing from the database."""

import re

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from rules.crusade.arcs import Arc
from rules.crusade.content import BUILT_IN
from rules.crusade.options import OPTION_TEXTS, Options
from rules.reference.crusade import REFERENCE, tables
from rules.reference.crusade.events import events
from rules.reference.crusade.tables import terminators
from rules.reference.entries import Mark

PAGES = ["/rules/", "/rules/crusade/", "/rules/klaisus/", "/rules/odds/", "/rules/odds/40k/"]
ANCHORS = """dice figures squads round moving sight firing assault-cannon missile-launcher
plasma-gun own-weapons
    own-figures own-skills hand-to-hand dreadnought blips equipment orders events mission-end
scoring awards ranks
facing forced-reroll aimed-fire snap-fire grouped-fire rapid-fire veterans xenos-hunter cautious
calm lightning-reflexes counter-attack careers terminators badges
event-effects board-moves board-sight board-objectives
"""


@pytest.mark.parametrize("url", PAGES)
def test_anyone_may_read_and_nobody_may_post(url, client, db, django_assert_max_num_queries):
    with django_assert_max_num_queries(2):
        assert client.get(url).status_code == 200
    assert client.post(url).status_code == 405


@pytest.mark.parametrize("url", PAGES)
def test_a_member_may_read_too(url, player, signed_in, django_assert_max_num_queries):
    client = signed_in(player)
    with django_assert_max_num_queries(4):
        assert client.get(url).status_code == 200


@pytest.mark.django_db
class TestReference:
    def test_an_unknown_game_is_not_found(self, client):
        assert client.get(reverse("rules:reference", args=["chess"])).status_code == 404

    def test_it_has_the_anchors_that_logs_link_to(self, client):
        anchors = re.findall(r'<article id="(.+?)"', client.get("/rules/crusade/").text)
        assert sorted(anchors) == sorted(ANCHORS.split())

    def test_every_card_and_figure_is_in_the_readers_language(self, client):
        page = client.get("/rules/crusade/", headers={"accept-language": "fr"}).text
        with translation.override("fr"):
            assert [
                each
                for each in (*BUILT_IN.profiles, *BUILT_IN.equipment, *BUILT_IN.orders)
                if each.label not in page
            ] == []
        assert "Tir instinctif" in page
        assert "Snap fire" in client.get("/rules/crusade/", headers={"accept-language": "en"}).text

    def test_every_option_is_described_once_with_its_default(self):
        points = (p for part in REFERENCE.parts for entry in part.entries for p in entry.points)
        options = [str(point.text) for point in points if point.mark is Mark.OPTION]
        assert tuple(OPTION_TEXTS) == Options.__struct_fields__
        assert len(set(options)) == len(options) == len(OPTION_TEXTS)
        assert any("forced re-roll (off by default)" in text for text in options)

    def test_the_award_bands_meet_without_a_gap(self):
        assert tables.awards().rows == [
            [0, "≤ 10", "≤ 29"],
            [1, "11–30", "30–60"],
            [2, "31–50", "61–80"],
            [3, "≥ 51", "≥ 81"],
        ]

    def test_the_event_deck_has_28_cards(self):
        assert sum(int(card.note[-1:] or 1) for card in events()) == 28


@pytest.mark.django_db
class TestCalculator:
    @pytest.fixture
    def ask(self, client):
        return lambda **query: client.get(reverse("rules:odds"), query)

    @staticmethod
    def chances(response):
        return [(chance.label, str(chance.exact)) for chance in response.context["headline"]]

    def test_it_opens_on_a_marine_firing_at_an_ork(self, ask):
        assert self.chances(ask()) == [("Target killed", "5/54")]

    def test_the_address_holds_the_whole_attack_and_the_page_says_why(self, ask):
        response = ask(target="android", arc="side", aimed="on", attacker_cards="targeter")
        assert self.chances(response) == [("Target killed", "415/1296")]
        assert '/rules/crusade/#aimed-fire">The attacker may re-roll a die: Aimed' in response.text

    def test_a_fight_shows_both_risks(self, ask):
        assert self.chances(ask(mode="melee", attacker="genestealer", target="marine")) == [
            ("Target killed", "247/432"),
            ("Attacker killed", "281/1296"),
        ]

    def test_a_figure_with_several_lp_gets_the_chance_of_each_loss(self, ask):
        [(title, bars)] = ask(attacker="heavy-marine", target="dreadnought").context["charts"]
        assert title == "Dreadnought loses at least"
        assert [str(bar.exact) for bar in bars] == ["1/12", "1/36"]

    def test_it_asks_only_what_can_change_the_odds(self, ask):
        asked = ask(mode="melee", attacker="android", target="dreadnought").context["asked"]
        assert list(asked) == ["mode", "attacker", "target"]
        page = ask().text
        assert "Targeter" in page
        assert "Xenos Hunter (Ork)" in page
        assert "Melta Bomb" not in page
        assert "Xenos Hunter (Android)" not in page

    def test_answers_left_from_another_figure_are_set_aside_but_kept(self, ask):
        response = ask(attacker="ork", group=3, attacker_skill="calm", weapon="plasma-gun")
        assert self.chances(response) == [("Target killed", "5/54")]
        assert '<input type="hidden" name="attacker_skill" value="calm"' in response.text

    def test_an_unarmed_firer_is_explained(self, ask):
        assert "has no ranged weapon" in ask(attacker="genestealer").text

    @pytest.mark.parametrize("field", ["mode", "attacker", "arc", "group", "target_skill"])
    def test_a_bad_address_names_the_bad_answer_as_text(self, ask, field):
        response = ask(**{field: "<b>"})
        assert list(response.context["form"].errors) == [field]
        assert "&lt;b&gt; is not one of the available choices" in response.text


def some(members):
    return st.sampled_from([str(member) for member in members])


skills = some(["", *(skill.code for skill in BUILT_IN.held_skills)])
cards = st.lists(some(BUILT_IN.equipment), max_size=3)


@pytest.mark.django_db
@given(
    st.fixed_dictionaries(
        {
            "mode": some(["fire", "melee"]),
            "attacker": some(BUILT_IN.profiles),
            "target": some(BUILT_IN.profiles),
        },
        optional={
            "arc": some(Arc),
            "weapon": some(BUILT_IN.weapons),
            "group": some(range(1, 5)),
            "attacker_skill": skills,
            "target_skill": skills,
            "attacker_cards": cards,
            "target_cards": cards,
            **dict.fromkeys(("aimed", "snap", "photon_grenades"), st.just("on")),
        },
    )
)
def test_any_mix_of_answers_gives_odds_and_real_links_or_a_reason(query):
    response = Client().get("/rules/odds/", query)
    if "headline" in response.context:
        assert all(0 <= chance.exact <= 1 for chance in response.context["headline"])
        assert {reason.rule for reason in response.context["reasons"]} <= set(ANCHORS.split())
    else:
        assert "has no ranged weapon" in response.text


def test_the_reference_gives_rapid_fire_in_the_terminators_profiles():
    assert [item.text for item in terminators(BUILT_IN)] == ["Storm bolter, rapid fire"] * 2
