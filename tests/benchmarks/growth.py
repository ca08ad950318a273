"""Time, memory and queries at the usual size and at ten times it, with no HTTP in between."""

import tracemalloc
from functools import partial
from itertools import count

from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.battles import log
from campaigns.battles.records import encode
from campaigns.crusade.campaigns import CampaignSettings, create_campaign
from campaigns.demo import add_sample_campaign
from rosters.armies.importing import read_roster
from rosters.models import Group
from rosters.squads import careers
from rules.crusade.content import BUILT_IN
from tests.benchmarks.battles import SORTS, a_move, play_until
from tests.benchmarks.report import TWO_REQUESTS
from tests.benchmarks.timing import in_turns
from tests.campaigns.crusade import table
from tests.rosters.armies import rosters

USUAL = {"entries": 200, "missions": 12, "units": 6, "groups": 3}
HTMX = {"HX-Request": "true"}

_numbers = count(1)


def measure(client, group, rounds, usual=USUAL):
    """By what grows, then by job: its figures at each of the two sizes."""
    found = {}
    for name, build in (("entries", _log), ("missions", _campaign), ("units", _roster)):
        with transaction.atomic():
            small, large = (build(client, group, usual[name] * times) for times in (1, 10))
        found[name] = {job: _figures([small[job], large[job]], rounds) for job in small}
    # A site has one size at a time, so these cannot take turns.
    sizes = [
        {job: _figures([work], rounds) for job, work in _site(client, group, groups).items()}
        for groups in (usual["groups"], usual["groups"] * 10)
    ]
    found["groups"] = {job: sizes[0][job] + sizes[1][job] for job in sizes[0]}
    return {name: {"usual": usual[name], "jobs": jobs} for name, jobs in found.items()}


def queries_of(work):
    with CaptureQueriesContext(connection) as queries:
        work()
    return sum(not query["sql"].startswith(("BEGIN", "COMMIT")) for query in queries)


def _figures(works, rounds):
    times = in_turns(dict(enumerate(works)), rounds)
    return [
        {"ms": times[place], "megabytes": _peak_megabytes(work), "queries": queries_of(work)}
        for place, work in enumerate(works)
    ]


def _peak_megabytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def get(client, address):
    assert client.get(address).status_code == 200, address


def post(client, battle, **fields):
    fields["version"] = battle.version
    client.post(battle.get_absolute_url(), fields, headers=HTMX)
    battle.version += 1


def _log(client, group, entries):
    live, finished = (play_until(SORTS["crusade"].start(group), entries) for _ in range(2))
    log.finish(finished)
    page, replay = partial(partial, get, client), reverse("replay:battle", args=[finished.pk])

    def first_replay():
        """What was kept of the last replay is out of date after a write."""
        log.reopen(finished)
        log.finish(finished)
        get(client, replay)

    return {
        TWO_REQUESTS: _tap_and_undo(client, live),
        "full log": page(reverse("battles:log", args=[finished.pk])),
        "replay, first view": first_replay,
        "replay, one step": page(f"{replay}?step={entries // 3}"),
    }


def _tap_and_undo(client, battle):
    move = encode(a_move(battle))

    def work():
        post(client, battle, command=move)
        post(client, battle, undo="")
        assert battle.entries.filter(version=battle.version).exists()

    return work


def _campaign(client, group, missions):
    alien, *players = group.players.filter(user=None)
    squads = [
        careers.create_squad(player, f"Squad {next(_numbers)}", chapter)
        for player, chapter in zip(players, BUILT_IN.chapters, strict=False)
    ]
    campaign = create_campaign(group, CampaignSettings(f"{missions} missions", squads, alien))
    played = [
        table.play(campaign, 35, 20, 10, squads=squads[turn % 3 :] + squads[: turn % 3])
        for turn in range(missions)
    ]
    named = {
        "campaign page": ("crusade:campaign", campaign.pk),
        "squad page": ("squads:detail", squads[0].pk),
        "debrief": ("crusade:debrief", played[-1].pk),
        "chronicle": ("chronicle:timeline", "crusade", campaign.pk),
        "statistics": ("stats:campaign", "crusade", campaign.pk),
        "squad sheet": ("sheets:squad_pdf", squads[0].pk),
        "book": ("sheets:book_pdf", "crusade", campaign.pk),
    }
    return {
        job: partial(get, client, reverse(route, args=args))
        for job, (route, *args) in named.items()
    }


def _roster(_client, _group, units):
    def squad(number):
        trooper = rosters.model(
            "Trooper", rosters.stats("Trooper"), rosters.gear("Rifle", number=9), number=9
        )
        leader = rosters.model(
            "Leader", rosters.stats("Leader", A="2"), rosters.gear("Sabre", "Melee")
        )
        return rosters.unit(f"Squad {number}", rosters.ability("Grit", "Holds."), leader, trooper)

    tree = rosters.roster(*map(squad, range(units)))
    return {
        "import XML": partial(read_roster, rosters.as_xml(tree)),
        "import JSON": partial(read_roster, rosters.as_json(tree)),
    }


def _site(client, group, groups):
    """Every other group has the sample: two campaigns and six battles."""
    with transaction.atomic():
        while Group.objects.count() < groups:
            add_sample_campaign(Group.objects.create(name=f"Group {next(_numbers)}"))
    battle = play_until(SORTS["crusade"].start(group), 10)
    poll = reverse("battles:poll", args=[battle.pk, battle.version])
    return {
        "group's home": partial(get, client, group.get_absolute_url()),
        "empty poll": partial(get, client, poll),
        TWO_REQUESTS: _tap_and_undo(client, battle),
    }
