import pytest

from campaigns.battles import log
from campaigns.battles.models import Status
from rosters.squads import careers
from rules.crusade.battle.commands import AdjustPoints, EndMission, Fire, Reveal
from rules.crusade.battle.state import marine_id
from rules.crusade.careers.records import BuySkill
from rules.crusade.facing import Arc
from rules.crusade.profiles import Kind
from rules.crusade.report import Fate, Kills
from rules.crusade.skills import Skill, Talent
from rules.engine.questions import Roll
from rules.engine.responders import likely_answer
from tests.campaigns.crusade.table import career, filled, play, send, standing, start, url
from tests.routes import query_counts


def of(squad, **fields):
    return {f"{squad.key}-{name.replace('_', '-')}": value for name, value in fields.items()}


def correct(client, mission, changes):
    """Gives the page that showed the difference."""
    review = send(client, url("debrief", mission), changes)
    client.post(url("debrief", mission), filled(review, {"confirm": ""}))
    mission.refresh_from_db()
    return review


def best_dice(question):
    return tuple(max(die.faces) for die in question.dice) if isinstance(question, Roll) else None


@pytest.fixture
def fought(campaign, red):
    """A refereed mission in which the first marine shot an ork, and the referee added 20."""
    mission = start(campaign, refereed=True)
    for command in (
        Reveal(Kind.ORK),
        Fire(marine_id(red.key, 1), "ork-1", Arc.SIDE),
        AdjustPoints(red.key, 20, reason="Heroics"),
        EndMission(),
    ):
        assert log.submit(mission.battle, command, responders=(best_dice, likely_answer)).done
    return mission


def test_a_typed_debrief_scores_the_mission_and_advances_every_career(ref, campaign, red, blue):
    mission = start(campaign)
    facts = of(red, primary="on", ork=4, lost_1="on", how_1="lured") | of(blue, android=2)
    page = ref.get(send(ref, url("debrief", mission), facts).url)
    assert [side.score.total for side in page.context["results"]] == [37, 20, 5]
    assert (career(red).rank, career(red).badges, career(blue).badges) == (1, 2, 1)
    assert career(red).fallen[0].last_tour.fate is Fate.LURED
    assert "Victory for Red &lt;Rex&gt; &amp; co" in page.text


def test_finishing_a_mission_twice_changes_nothing_more(ref, campaign, red):
    address = url("debrief", start(campaign))
    data = filled(ref.get(address), of(red, primary="on"))
    first = ref.post(address, data)
    once = (career(red), red.version, campaign.missions.get().version)
    assert ref.post(address, data).url == first.url
    assert (career(red), red.version, campaign.missions.get().version) == once
    assert standing(campaign, "Aliens").missions == 1


def test_a_rival_debrief_is_told_and_becomes_a_correction(ref, campaign, red):
    address = url("debrief", start(campaign))
    rival = filled(ref.get(address), of(red, ork=7))
    send(ref, address, of(red, primary="on"))
    told = ref.post(address, rival)
    assert "Somebody changed this" in told.text
    assert "Score: 30 → 21" in ref.post(address, filled(told)).text
    assert standing(campaign, red.name).points == 30


def test_the_preview_scores_the_form_and_stores_nothing(ref, campaign, red):
    address = url("debrief", start(campaign))
    data = filled(ref.get(address), of(red, dreadnought=1))
    preview = ref.post(address, data, headers={"HX-Request": "true"})
    assert "+25" in preview.text
    assert "<html" not in preview.text
    assert campaign.missions.get().open


@pytest.mark.parametrize(
    "bad", [{"ork": -1}, {"ork": 401}, {"ork": "x"}, {"adjustment": 10**30}, {"how_1": "survived"}]
)
def test_a_bad_debrief_is_refused_and_what_was_typed_stays(ref, campaign, red, bad):
    response = send(ref, url("debrief", start(campaign)), of(red, gretchin=9, **bad))
    assert "Nothing was saved" in response.text
    assert filled(response)[f"{red.key}-gretchin"] == "9"
    assert campaign.missions.get().open


def test_the_referee_overrules_the_reset_for_a_commanders_death(ref, campaign, red):
    mission = start(campaign)
    send(ref, url("debrief", mission), of(red, primary="on", lost_0="on", reset="False", honours=3))
    assert (career(red).rank, career(red).badges, len(career(red).fallen)) == (1, 3, 1)
    assert "Overruled by the referee" in ref.get(url("mission", mission)).text
    assert "No score and no career changes" in correct(ref, mission, {}).text
    assert career(red).badges == 3


def test_a_commanders_death_resets_a_winning_squad(ref, campaign, red):
    send(ref, url("debrief", start(campaign)), of(red, primary="on", lost_0="on"))
    assert (career(red).rank, career(red).badges) == (0, 0)


def test_a_refereed_battle_fills_in_the_debrief_and_is_closed_by_it(ref, fought, red):
    address = ref.get(url("battle_debrief", fought.battle)).url
    send(ref, address, of(red, ork=3))
    fought.refresh_from_db()
    assert fought.battle.status == Status.FINISHED
    assert fought.debrief.report.squads[0].kills == (Kills(Kind.ORK, 1, 1), Kills(Kind.ORK, 2))
    assert fought.debrief.awards[red.key].score == 29
    assert ref.get(url("battle_debrief", fought.battle)).url == url("mission", fought)


def test_a_battle_still_being_fought_has_no_debrief_yet(ref, campaign):
    mission = start(campaign, refereed=True)
    assert ref.get(url("debrief", mission)).url == mission.battle.get_absolute_url()


def test_a_player_in_the_battle_finishes_it_but_neither_overrules_nor_corrects(
    signed_in, player, fought, red
):
    client, address = signed_in(player), url("debrief", fought)
    data = filled(client.get(address), of(red, honours=9, adjustment=500))
    client.post(address, data)
    client.post(address, data | of(red, ork=9) | {"version": 1, "confirm": ""})
    assert (standing(fought.campaign, red.name).points, career(red).badges) == (23, 1)


def test_a_correction_shows_its_effect_first_and_flags_what_was_spent(ref, campaign, red):
    first = play(campaign, 60, 20)
    careers.record_choice(red, BuySkill(Skill(Talent.CALM)))
    second = play(campaign, 40, 20)
    recorded = (second.muster, second.debrief)
    review = send(ref, url("debrief", first), of(red, adjustment=-15))
    assert "Score: 60 → 15" in review.text
    assert "No longer earned" in review.text
    assert not career(red).flagged

    for _ in range(2):
        saved = ref.post(url("debrief", first), filled(review, {"confirm": ""}))
        assert saved.url == url("mission", first)
    second.refresh_from_db()
    assert [made.choice for made in career(red).flagged] == [BuySkill(Skill(Talent.CALM))]
    assert (career(red).rank, career(red).badges) == (1, 3)
    assert (second.muster, second.debrief) == recorded


def test_going_back_from_the_review_keeps_the_correction_in_the_form(ref, campaign, red):
    address = url("debrief", play(campaign, 40, 20))
    review = send(ref, address, of(red, lost_2="on", primary=None) | {"notes": "Two\nlines"})
    form = filled(ref.post(address, filled(review, {"edit": ""})))
    assert (form[f"{red.key}-lost-2"], form["notes"]) == (["on"], "Two\nlines")
    assert f"{red.key}-primary" not in form
    assert not career(red).fallen


def test_a_correction_renames_the_mission_in_every_career(ref, campaign, red):
    correct(ref, play(campaign, 40, 20), {"title": "Renamed"})
    campaign.refresh_from_db()
    assert career(red).missions[0].result.title == campaign.alien_history[0].title == "Renamed"


def test_a_correction_is_scored_with_the_options_of_its_day(ref, campaign, red):
    mission = play(campaign, 40, 20)
    send(ref, url("settings", campaign), {"low_score_resets": None})
    correct(ref, mission, of(red, adjustment=-25))
    assert mission.debrief.awards[red.key].reset


def test_removing_a_result_shows_that_the_campaign_loses_its_winner(ref, campaign, red):
    first, *_later = (play(campaign, 40, 20, alien=30) for _ in range(4))
    page = ref.get(url("remove_mission", first))
    assert "Winner: Red &lt;Rex&gt; &amp; co → nobody yet" in page.text
    assert career(red).rank == 4
    ref.post(url("remove_mission", first), filled(page))
    assert (career(red).rank, standing(campaign, "Aliens").honours) == (3, 3)


def test_a_squad_left_out_by_mistake_gets_the_mission_in_its_place(ref, campaign, red, blue):
    first = play(campaign, 40, squads=[red])
    second = play(campaign, 20, 50)
    review = correct(ref, first, {"cast-squads": [red.key, blue.key], **of(blue, adjustment=15)})
    assert "Played after all, and scored 15." in review.text
    served = [one.result.reference for one in career(blue).missions]
    assert served == [first.reference, second.reference]
    assert [lineup.rank for lineup in first.muster.squads] == [0, 0]


def test_a_squad_that_did_not_play_loses_the_mission(ref, campaign, red, blue, referee):
    mission = play(campaign, 40, 20)
    review = correct(ref, mission, {"cast-squads": [blue.key], "cast-alien_player": referee.name})
    assert "Did not play after all." in review.text
    assert (career(red).missions, career(red).rank) == ((), 0)
    assert mission.muster.alien.player == referee.name


def test_a_correction_keeps_at_least_one_squad(ref, campaign):
    mission = play(campaign, 40, 20)
    assert "Pick one, two or three squads." in correct(ref, mission, {"cast-squads": None}).text
    assert len(mission.muster.squads) == 2


def test_correcting_who_played_takes_few_queries(ref, campaign, red):
    address = url("debrief", play(campaign, 40, squads=[red]))
    assert query_counts(ref, [address])[address] <= 12


def test_adding_a_squad_renames_no_other_squads_replacements(ref, campaign, red, blue):
    mission = start(campaign, [red])
    send(ref, url("debrief", mission), of(red, lost_1="on", lost_2="on", lost_3="on"))
    names = [marine.name for marine in career(red).members]
    correct(ref, mission, {"cast-squads": [red.key, blue.key]})
    assert len(mission.muster.squads) == 2
    assert [marine.name for marine in career(red).members] == names
