"""Run by ``Site`` in a process of its own: fills a database with battles, or reads them back."""

import json
import sys
from io import StringIO
from itertools import cycle, islice

import django


def seed(battles, devices):
    """Copies of the sample's live battles, each in its own group.

    The first device is the referee's, the last one watches, and those between hold a side each.
    """
    from django.contrib.auth.models import User
    from django.core.management import call_command
    from django.test import Client

    from campaigns.battles import history, log
    from campaigns.battles.games import screen_of
    from campaigns.battles.models import Battle, Status
    from rosters.models import Group, Role

    def member(group, number):
        user = User.objects.create_user(f"device-{group.pk}-{number}")
        role = Role.REFEREE if number == 1 else Role.PLAYER
        player = group.players.create(name=f"Device {number}", user=user, role=role)
        client = Client()
        client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
        return {"player": player.pk, "session": client.session.session_key}

    call_command("demo", stdout=StringIO())
    samples = list(Battle.objects.filter(status=Status.LIVE).order_by("pk"))
    tables = []
    for sample in islice(cycle(samples), battles):
        group = Group.objects.create(name=f"Table {len(tables) + 1}")
        members = [member(group, number + 1) for number in range(devices)]
        holders = [group.players.get(pk=one["player"]) for one in members[1:-1]]
        state = history.state_of(sample)
        seats = dict(zip(screen_of(sample.game).autoplay.sides(state), holders, strict=False))
        battle = log.start_battle(group, sample.game, sample.title, state, seats)
        tables.append({"battle": battle.pk, "devices": members})
    return tables


def read():
    from django.db import connection

    from campaigns.battles import history
    from campaigns.battles.models import Battle
    from tests.rebuilding import rebuilt

    battles = Battle.objects.filter(group__name__startswith="Table ")
    with connection.cursor() as cursor:
        (integrity,) = cursor.execute("PRAGMA integrity_check").fetchone()
    return {
        "integrity": integrity,
        "entries": [
            [battle.pk, *entry]
            for battle in battles
            for entry in battle.entries.values_list("version", "author")
        ],
        "half_applied": [one.pk for one in battles if rebuilt(one) != history.cached(one)],
    }


if __name__ == "__main__":
    django.setup()
    task, *numbers = sys.argv[1:]
    print(json.dumps({"seed": seed, "read": read}[task](*map(int, numbers))))
