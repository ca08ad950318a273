"""What a player does on the pages of a squad."""

from functools import partial

import pytest
from django.urls import reverse

from campaigns.crusade.campaigns import CampaignSettings, create_campaign
from campaigns.crusade.missions import Briefing, start_mission
from rosters.models import Squad
from rosters.squads import careers
from rules.crusade.content.equipment import MELTA_BOMB, Gear
from rules.crusade.content.orders import MOVE_IT
from rules.crusade.content.profiles import SERGEANT_GLOVE_SWORD
from rules.crusade.options import Options
from tests.rosters.squads.service import serve
from tests.rules.crusade.careers.histories import (
    CALM,
    NAMES,
    ORK_HUNTER,
    buy_armour,
    buy_skill,
    mission,
    take,
)

MEMBERS = {f"name_{slot}": name for slot, name in enumerate(NAMES)}
WEAPONS = {"weapon_0": "sergeant-glove-sword", **{f"weapon_{n}": "bolter" for n in (1, 2, 3, 4)}}


@pytest.fixture
def create(owner, group):
    def send(client=owner, **data):
        data = {"name": "New", "chapter": "ultramarines", **MEMBERS, **data}
        return client.post(reverse("squads:create", args=[group.pk]), data, follow=True)

    return send


def test_a_squad_is_entered_as_it_stands_on_paper(create):
    page = create(
        rank=2, badges=3, skill_1="xenos-hunter:ork", terminator_1="on", missions_1=3, due_2="on"
    )
    career = careers.career(Squad.objects.get())
    assert (career.rank, career.badges) == (2, 3)
    assert (career.members[1].skill, career.members[1].terminator) == (ORK_HUNTER, True)
    assert "Choose a skill for Cato." in page.text
    assert "3 missions survived on paper" in page.text


def test_only_a_referee_creates_a_squad_for_somebody_else(create, player, referee, signed_in):
    create(name="Mine", player=referee.pk)
    create(signed_in(referee), name="Theirs", player=player.pk)
    assert [squad.player for squad in Squad.objects.all()] == [player, player]


def test_a_squad_cannot_go_to_another_groups_player(post, squad, player, outsider):
    post("edit", name="New", chapter="ultramarines", player=outsider.pk, **MEMBERS)
    assert squad.player == player


@pytest.mark.parametrize(
    ("data", "error"),
    [
        ({"name": "the iron  vigil"}, "already has a squad of that name"),
        ({"name": "x" * 41}, "at most 40 characters"),
        ({"name_2": " "}, "required"),
        ({"name_2": "remus"}, "Another member of the squad has that name"),
        ({"badges": 100}, "less than or equal to 99"),
        ({"rank": 5}, "Select a valid choice"),
        ({"skill_1": "xenos-hunter"}, "Select a valid choice"),
    ],
)
def test_bad_input_is_explained_and_what_was_typed_is_kept(create, squad, data, error):
    page = create(name_4="Łukasz", **data)
    assert error in page.text
    assert 'value="Łukasz"' in page.text
    assert Squad.objects.count() == 1


def test_names_stay_text(create):
    page = create(name="<b>Vigil</b>", name_1="Brother <Rex> & Łukasz")
    assert "Brother &lt;Rex&gt; &amp; Łukasz" in page.text
    assert "<b>Vigil" not in page.text


def test_each_reward_leads_to_the_next_survivor_and_the_last_leads_back(post, squad):
    serve(squad, mission(lost=[3, 4]))
    back = {"next": reverse("squads:list", args=[squad.group_id])}
    page = post("reward", 1, choice="xenos-hunter", race="ork", query=back)
    assert "A reward for Cato" in page.text
    assert page.wsgi_request.GET["next"] == back["next"]
    page = post("reward", 2, choice="calm", race="ork", query=back)
    assert page.wsgi_request.path == back["next"]
    assert [marine.skill for marine in careers.career(squad).members[1:3]] == [ORK_HUNTER, CALM]


def test_a_xenos_hunter_must_name_his_race(post, squad):
    serve(squad, mission())
    assert "Name the race that he hunts" in post("reward", 1, choice="xenos-hunter").text


def test_a_reward_that_is_not_on_offer_is_refused(post, squad):
    serve(squad, mission())
    assert "not on offer" in post("reward", 1, choice="terminator").text
    post("reward", 0, choice="calm")
    post("reward", 5, choice="calm")
    assert squad.history == (mission(),)


def test_a_reward_entered_afterwards_is_offered_as_the_marine_stood_then(owner, post, squad):
    serve(squad, mission(1), mission(2))
    page = owner.get(reverse("squads:reward", args=[squad.pk, 1])).text
    assert "After “Mission 1”" in page
    assert "Become a Terminator" not in page
    assert "Become a Terminator" in post("reward", 1, choice="calm").text
    assert [tour.skill for tour in careers.career(squad).members[1].tours] == [None, CALM]


def test_a_fallen_marines_reward_is_entered_from_the_roll_of_honour(owner, post, squad):
    serve(squad, mission(1), mission(2, lost=[1]))
    link = reverse("squads:reward", args=[squad.pk, 1])
    assert link in owner.get(squad.get_absolute_url()).text
    post("reward", 1, choice="calm")
    career = careers.career(squad)
    assert (career.fallen[0].skill, career.members[1].skill) == (CALM, None)
    assert link not in owner.get(squad.get_absolute_url()).text


@pytest.mark.parametrize(("kept", "due"), [("on", ("m4",)), ("", ("m2", "m3", "m4"))])
def test_he_then_keeps_his_skill_until_his_latest_reward(kept, due, owner, post, squad):
    serve(squad, *map(mission, (1, 2, 3, 4)))
    page = owner.get(reverse("squads:reward", args=[squad.pk, 1])).text
    assert "He then keeps his skill after “Mission 2”, “Mission 3”" in page
    post("reward", 1, choice="calm", kept=kept)
    remus = careers.career(squad).members[1]
    assert (remus.skill, remus.rewards_due) == (CALM, due)


def test_a_marine_who_takes_the_armour_has_no_skill_to_keep_afterwards(post, squad):
    serve(squad, *map(mission, (1, 2, 3, 4)))
    post("reward", 1, choice="calm")
    post("reward", 1, choice="terminator", kept="on")
    assert careers.career(squad).members[1].rewards_due == ("m3", "m4")


def test_a_dead_mans_choice_is_shown_as_void_with_nothing_to_settle(owner, squad):
    serve(squad, mission())
    careers.record_choice(squad, take(CALM))
    serve(squad, mission(lost=[1]))
    page = owner.get(squad.get_absolute_url()).text
    assert "He was not in the squad at that point." in page
    assert "no longer earned" not in page.lower()


@pytest.mark.parametrize("veterans", [True, False])
def test_badge_offers_follow_the_campaigns_present_veterans_option(
    veterans, owner, squad, group, referee
):
    serve(squad, mission(badges=5, options=Options(veterans=not veterans)))
    create_campaign(
        group, CampaignSettings("The long night", [squad], referee, Options(veterans=veterans))
    )
    page = owner.get(reverse("squads:spend_badges", args=[squad.pk])).text
    assert ("Terminator armour" in page) == veterans


def test_a_purchase_shows_its_effect_before_it_is_confirmed(owner, squad):
    serve(squad, mission(badges=4))
    page = owner.get(reverse("squads:spend_badges", args=[squad.pk])).text
    assert "Equipment cards: 8 → 5" in page
    assert "Rank: Sergeant → Lieutenant Primus" in page
    assert "Terminator armour" not in page


def test_a_choice_is_taken_back_only_until_the_next_mission(post, squad):
    serve(squad, mission(1))
    careers.record_choice(squad, take(CALM))
    serve(squad, mission(2))
    careers.record_choice(squad, take(CALM, 1, 2))
    for place in (0, 1, 2, 99):
        assert "cannot be taken back" in post("take_back", place).text
    post("take_back", 3)
    assert squad.history == (mission(1), take(CALM), mission(2))


@pytest.fixture
def _overspent(squad):
    serve(squad, mission(1, badges=3))
    careers.record_choice(squad, buy_skill(CALM, 1))
    serve(squad, mission(2))
    serve(squad, mission(1, badges=2))


@pytest.mark.usefixtures("_overspent")
def test_a_flagged_choice_is_explained_and_can_be_withdrawn(owner, post, squad):
    assert "does not have enough honour badges" in owner.get(squad.get_absolute_url()).text
    post("take_back", 1)
    assert (careers.career(squad).flagged, careers.career(squad).badges) == ((), 2)


@pytest.mark.usefixtures("_overspent")
def test_a_referee_lets_a_flagged_choice_stand(post, squad, referee, signed_in):
    assert "Allowed by a referee" in post("let_stand", 1, client=signed_in(referee)).text
    assert careers.career(squad).commander.skill == CALM
    assert "nothing to settle" in post("let_stand", 0, client=signed_in(referee)).text


def test_an_irregular_loadout_is_saved_with_a_warning(post, squad):
    page = post("loadout", equipment=["melta-bomb"], orders=["move-it"], **WEAPONS)
    lineup = careers.lineup(squad)
    assert "at least one heavy weapon" in page.text
    assert lineup.troopers[0].kind is SERGEANT_GLOVE_SWORD
    assert (lineup.equipment, lineup.orders) == ((Gear(MELTA_BOMB),), (MOVE_IT,))


@pytest.mark.parametrize(
    ("cards", "error"),
    [
        ({"orders": ["fire", "move-it"]}, "Your rank allows 1 order card"),
        ({"equipment": ["medi-kit"]}, "Select a valid choice"),
    ],
)
def test_cards_beyond_rank_or_chapter_are_refused(post, squad, cards, error):
    assert error in post("loadout", **cards, **WEAPONS).text
    assert squad.last_loadout is None


@pytest.mark.parametrize("target", ["https://example.invalid/", "//example.invalid", "x", "/\n"])
def test_next_never_leaves_the_site(owner, squad, target):
    url = reverse("squads:loadout", args=[squad.pk], query={"next": target})
    assert owner.post(url, {"version": 0, **WEAPONS}).url == squad.get_absolute_url()


def test_a_squad_is_renamed_and_handed_over(post, squad, referee):
    names = {**MEMBERS, "name_1": "Rex"}
    post("edit", name="New", chapter="blood-angels", player=referee.pk, **names)
    assert (squad.name, squad.player) == ("New", referee)
    assert careers.career(squad).members[1].name == "Rex"


def test_correcting_the_start_shows_the_difference_before_saving(post, squad, referee, signed_in):
    serve(squad, mission(badges=1))
    correct = partial(post, "correct_start", client=signed_in(referee), **MEMBERS)
    preview = correct(badges=2)
    assert "Honour badges: 1 → 3" in preview.text
    assert squad.start.badges == 0
    correct(badges=2, reviewed=preview.context["reviewed"])
    assert careers.career(squad).badges == 3


def test_a_start_changed_after_its_preview_is_shown_afresh_before_it_is_saved(post, squad):
    first = post("correct_start", badges=2, **MEMBERS).context["reviewed"]
    again = post("correct_start", badges=5, reviewed=first, **MEMBERS)
    assert "nothing is saved yet" in again.text
    assert "Honour badges: 0 → 5" in again.text
    assert squad.start.badges == 0
    post("correct_start", badges=5, reviewed=again.context["reviewed"], **MEMBERS)
    assert squad.start.badges == 5


@pytest.mark.parametrize("under_way", [False, True])
def test_once_a_squad_takes_the_field_its_player_cannot_correct_its_start(
    under_way, owner, post, squad, group, referee
):
    reviewed = post("correct_start", rank=3, **MEMBERS).context["reviewed"]
    if under_way:
        campaign = create_campaign(group, CampaignSettings("The long night", [squad], referee))
        start_mission(campaign, Briefing(title="First", squads=[squad], alien_player=referee))
    else:
        serve(squad, mission())
    refused = post("correct_start", rank=3, reviewed=reviewed, **MEMBERS)
    assert (refused.status_code, squad.start.rank) == (403, 0)
    assert "only a referee can correct" in refused.text
    assert (
        "Correct the starting point" not in owner.get(reverse("squads:edit", args=[squad.pk])).text
    )


def test_a_squad_in_a_campaign_is_archived_and_not_deleted(owner, post, squad, group, referee):
    create_campaign(group, CampaignSettings("The long night", [squad], referee))
    page = owner.get(reverse("squads:delete", args=[squad.pk])).text
    assert "Archive it instead" in page
    assert "Delete for good" not in page
    assert "cannot be deleted" in post("delete").text
    assert "This squad is archived." in post("archive").text
    post("restore")
    assert not squad.archived


@pytest.mark.parametrize("played", [True, False])
def test_profiles_and_the_offer_of_armour_show_rapid_fire_where_it_is_played(
    played, owner, squad, group, referee
):
    create_campaign(
        group, CampaignSettings("The long night", [squad], referee, Options(rapid_fire=played))
    )
    serve(squad, mission(badges=5))
    offer = owner.get(reverse("squads:spend_badges", args=[squad.pk])).text
    assert offer.count("Rapid fire") == played
    careers.record_choice(squad, buy_armour(1))
    storm_bolters, bolters = 1, 2
    page = owner.get(squad.get_absolute_url()).text
    assert page.count("Rapid fire") == played * (storm_bolters + bolters)
