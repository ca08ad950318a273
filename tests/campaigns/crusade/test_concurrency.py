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
from tests.campaigns.crusade.table import career, filled, standing, start, url
from tests.rules.crusade.careers.histories import CALM
from tests.rules.crusade.careers.histories import mission as result_of_mission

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
def test_two_phones_spend_a_squads_badges_once(red, digests, told):
    careers.record_result(red, result_of_mission(badges=3))
    purchases = [
        partial(
            careers.record_choice,
            Squad.objects.get(pk=red.pk),
            BuySkill(CALM),
            Seen(red.version, digest),
        )
        for digest in digests
    ]
    assert count(at_once(*purchases), told) == 1
    assert (career(red).badges, red.history.count(BuySkill(CALM))) == (0, 1)


def test_two_results_for_one_squad_are_both_kept(red):
    results = [result_of_mission(1), result_of_mission(2)]
    at_once(*(partial(careers.record_result, Squad.objects.get(), one) for one in results))
    history = Squad.objects.get().history
    assert sorted(map(history.index, results)) == [0, 1]


@pytest.mark.parametrize(("orks", "statuses"), [((1, 1), [302, 302]), ((1, 2), [200, 302])])
def test_two_debriefs_of_one_mission_score_it_once(
    campaign, red, referee, organiser, signed_in, orks, statuses
):
    address = url("debrief", start(campaign))
    phones = [signed_in(referee), signed_in(organiser)]
    page = phones[0].get(address)
    posts = [
        partial(phone.post, address, filled(page, {f"{red.key}-ork": killed}))
        for phone, killed in zip(phones, orks, strict=True)
    ]
    before = len(Squad.objects.get(pk=red.pk).history)
    answers = [response.status_code for response in at_once(*posts)]
    assert sorted(answers) == statuses
    assert standing(campaign, red.name).points == 3 * orks[answers.index(302)]
    assert len(Squad.objects.get(pk=red.pk).history) == before + 1
