"""Shortcuts for playing missions. The second of a pair has the stronger army."""

from datetime import timedelta
from uuid import uuid4

from django.urls import reverse
from django.utils import timezone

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
    return {"version": mission.version, "played_on": timezone.localdate(), **fields, **more}


def logged(mission="the-cache", winner="first", days_ago=0, levels=(60, 70), **more):
    """What the page that logs a result sends."""
    sent = {"token": uuid4(), "version": 0, "mission": mission, "winner1": winner}
    for rival, name, level in zip(("first", "second"), ("Orks", "Guard"), levels, strict=True):
        sent |= {f"{rival}-picked": "typed", f"{rival}-name": name, f"{rival}-level": level}
    return sent | {"played_on": timezone.localdate() - timedelta(days_ago)} | more


def correction(client, mission, **changes):
    """What the correction form sends as it stands, with these changes."""
    form = client.get(url("result", mission)).context["form"]
    fields = (field for part in (form, *form.parts) for field in part)
    return {one.html_name: one.value() for one in fields if one.value() is not None} | changes


def insist(client, address, sent):
    """Post, and confirm whatever is doubted."""
    page = client.post(address, sent)
    if page.status_code == 200:
        page = client.post(address, sent | {"confirmed_doubts": page.context["form"].confirmation})
    assert page.status_code == 302, page.context["form"].errors
