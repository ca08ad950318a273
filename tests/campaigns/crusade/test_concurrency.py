"""Writers at the same moment, each in a thread with a database connection of its own."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from django.db import connection

from campaigns.battles import log
from campaigns.battles.models import Battle
from rosters.models import Squad
from rosters.squads import careers
from rosters.versions import RepeatedError, Seen, StaleError
from rules.crusade.battle.commands import AdjustPoints
from rules.crusade.careers.records import BuySkill
from tests.campaigns.battles.table import start as start_battle
from tests.campaigns.crusade.table import career, filled, play, record, standing, start, url
from tests.rules.crusade.careers.histories import CALM

pytestmark = pytest.mark.django_db(transaction=True)

BONUS = AdjustPoints("red", 1, reason="Bonus")


def at_once(*writers):
    """What each writer returned, or the error that told it that it came second."""
    together = Barrier(len(writers))

    def write(writer):
        together.wait()
        try:
            return writer()
        except (StaleError, log.StaleError) as stale:
            return stale
        finally:
            connection.close()

    with ThreadPoolExecutor(len(writers)) as pool:
        return list(pool.map(write, writers))


def count(outcomes, kind):
    return [type(outcome) for outcome in outcomes].count(kind)


def test_of_two_taps_on_one_battle_one_applies_and_the_other_is_told(group):
    battle = start_battle(group)
    for version in range(battle.version + 1, battle.version + 6):
        taps = [partial(log.submit, Battle.objects.get(), BONUS) for _ in range(2)]
        assert count(at_once(*taps), log.StaleError) == 1
        assert Battle.objects.get().version == battle.entries.count() == version


def test_phones_that_try_again_lose_no_tap_and_double_none(group):
    battle = start_battle(group)

    def tap_five_times():
        applied = 0
        while applied < 5:
            try:
                log.submit(Battle.objects.get(), BONUS)
            except log.StaleError:
                continue
            applied += 1

    at_once(*[tap_five_times] * 4)
    versions = list(battle.entries.values_list("version", flat=True))
    assert versions == list(range(1, battle.version + 21))


@pytest.mark.parametrize(("digests", "told"), [("ab", StaleError), ("aa", RepeatedError)])
def test_two_phones_spend_a_squads_badges_once(campaign, red, digests, told):
    play(campaign, 60, 20)
    calm = BuySkill(CALM, marine=career(red).commander.id, after=career(red).latest)
    purchases = [
        partial(
            careers.record_choice,
            Squad.objects.get(pk=red.pk),
            calm,
            Seen(red.version, digest),
        )
        for digest in digests
    ]
    assert count(at_once(*purchases), told) == 1
    assert (career(red).badges, red.history.count(calm)) == (0, 1)


def test_two_results_for_one_squad_are_both_kept(campaign, red):
    first, second = play(campaign, 40, 20), start(campaign)
    at_once(partial(record, first, 50, 20), partial(record, second, 60, 20))
    assert [one.result.score for one in career(red).missions] == [50, 60]


def test_a_result_sent_from_two_tabs_at_once_is_logged_once(campaign, referee, signed_in):
    address, tabs = url("log_result", campaign), [signed_in(referee) for _ in range(2)]
    data = filled(tabs[0].get(address))
    answers = at_once(*(partial(tab.post, address, data) for tab in tabs))
    assert [answer.url for answer in answers] == [url("mission", campaign.missions.get())] * 2


@pytest.mark.parametrize(("orks", "statuses"), [((1, 1), [302, 302]), ((1, 2), [200, 302])])
def test_two_debriefs_of_one_mission_score_it_once(
    campaign, red, referee, organiser, signed_in, orks, statuses
):
    address = url("debrief", start(campaign))
    phones = [signed_in(referee), signed_in(organiser)]
    page = phones[0].get(address)
    posts = [
        partial(phone.post, address, filled(page, {"s1-ork": killed}))
        for phone, killed in zip(phones, orks, strict=True)
    ]
    before = len(Squad.objects.get(pk=red.pk).history)
    answers = [response.status_code for response in at_once(*posts)]
    assert sorted(answers) == statuses
    assert standing(campaign, red.name).points == 3 * orks[answers.index(302)]
    assert len(Squad.objects.get(pk=red.pk).history) == before + 1
