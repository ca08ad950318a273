"""Shortcuts for playing missions. The second of a pair has the stronger army."""

from uuid import uuid4

from django.urls import reverse

from campaigns.klaisus import missions
from campaigns.klaisus.matchups import Entrant, Matchup
from campaigns.klaisus.standings import standing_of
from rules.klaisus.muster import Attempt, Result
from rules.klaisus.samples import sample_armies


def set_up(pair):
    scenario = standing_of(pair).progress.next_scenario
    entrants = map(Entrant, (pair.first, pair.second), sample_armies())
    return missions.set_up_next(pair, missions.SetUp(Matchup(scenario, *entrants)))


def play(pair, *winners):
    for winner in winners:
        mission = set_up(pair)
        missions.record_result(mission, Result((Attempt(winner=winner),)))
    return mission


def url(route, thing):
    more = ["the-cache"] if route == "map" else []
    return reverse(f"klaisus:{route}", args=[thing.pk, *more])


def armies(scenario="the-cache", first="sample-first", second="sample-second", **more):
    return {
        "token": uuid4(),
        "scenario": scenario,
        "first_army": first,
        "second_army": second,
    } | more


def typed(mission, *attempts, first=1, **more):
    fields = {
        f"attempt{number}-{name}": value
        for number, attempt in enumerate(attempts, first)
        for name, value in attempt.items()
    }
    return {"version": mission.version, "played_on": "2024-05-04", **fields, **more}
