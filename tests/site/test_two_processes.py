"""Two servers, started together on one empty PostgreSQL database, are one site."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from urllib.parse import urlsplit

import pytest
from django.db import connection

from campaigns.battles.records import encode
from campaigns.site.environment import secret_key
from rosters.groups import throttle
from rules.crusade.battle.commands import EndTurn
from tests.conftest import PASSWORD
from tests.site.test_hosting import Visitor


@pytest.fixture
def empty_database(transactional_db):
    if connection.vendor != "postgresql":
        pytest.skip("Needs PostgreSQL")
    name = f"{connection.settings_dict['NAME']}_shared"
    with connection.cursor() as cursor:
        cursor.execute(f'CREATE DATABASE "{name}"')
    yield urlsplit(os.environ["DATABASE_URL"])._replace(path=name).geturl()
    with connection.cursor() as cursor:
        cursor.execute(f'DROP DATABASE "{name}" WITH (FORCE)')


def version_on(page):
    return int(re.search(r'hx-get="[^"]*/since/(\d+)/', page.text)[1])


def test_two_processes_serve_one_site(empty_database, honour_roll, settings):
    servers = [honour_roll("--port", "0", DATABASE_URL=empty_database) for _ in range(2)]
    one, two = both = [Visitor(server, {}) for server in servers]
    two.cookies = one.cookies

    # The code that one printed opens the other, and the session holds on both.
    two.banner = one.banner
    group = two.create_the_first_group(f"http://127.0.0.1:{two.port}")
    page = one.invitation_page(group, f"http://127.0.0.1:{one.port}")
    link = re.search(r"/join/[\w-]+/", page.text)[0]

    # The same tap on both applies once, and each then shows it, whatever it had cached.
    assert honour_roll("demo", DATABASE_URL=empty_database).wait(120) == 0
    battle = "/battles/2/"
    (seen,) = {version_on(visitor.ask(battle)) for visitor in both}
    poll = f"{battle}since/{seen}/"
    assert two.ask(poll).text == ""
    tap = {"version": seen, "command": encode(EndTurn())}
    with ThreadPoolExecutor(2) as pool:
        answers = pool.map(lambda visitor: visitor.ask(battle, tap).status, both)
    assert sorted(answers) == [302, 409]
    assert [version_on(visitor.ask(poll)) for visitor in both] == [seen + 1] * 2

    one.cookies.clear()
    for guess in range(throttle.GUESSES):
        assert both[guess % 2].ask(f"/join/{guess}/").status == 404
    assert [visitor.ask(link).status for visitor in both] == [429, 429]

    one.ask("/sign-in/")
    for guess in range(settings.AXES_FAILURE_LIMIT):
        both[guess % 2].ask("/sign-in/", {"username": "zoe", "password": "wrong"})
    right = {"username": "zoe", "password": PASSWORD}
    assert [visitor.ask("/sign-in/", right).status for visitor in both] == [429, 429]


@pytest.mark.slow
def test_processes_that_start_together_agree_on_the_secret_key(tmp_path):
    together = Barrier(8)

    def start(folder):
        together.wait()
        return secret_key(folder)

    with ThreadPoolExecutor(8) as pool:
        for attempt in range(30):
            (folder := tmp_path / str(attempt)).mkdir()
            assert set(pool.map(start, [folder] * 8)) == {secret_key(folder)}
