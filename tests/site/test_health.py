from types import SimpleNamespace

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from campaigns.site import health

pytestmark = pytest.mark.django_db

UNAVAILABLE = (503, {"status": "database unavailable"})


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=1000)
    monkeypatch.setattr(health, "probe", health.Probe())
    monkeypatch.setattr(health, "monotonic", lambda: clock.now)
    return clock


def ask(client):
    response = client.get("/health/")
    return response.status_code, response.json()


def test_the_health_route_needs_no_account_and_one_query(client, django_assert_num_queries):
    ask(client)
    with django_assert_num_queries(1):
        response = client.get("/health/", HTTP_HOST="127.0.0.1:8000")
    assert response.json() == {"status": "ok"}
    assert "no-store" in response["Cache-Control"]
    assert client.post("/health/").status_code == 405


def test_it_fails_with_the_database_and_gives_no_detail(client):
    def refuse(*query):
        raise OperationalError("password authentication failed")

    with connection.execute_wrapper(refuse):
        assert ask(client) == UNAVAILABLE


def test_however_often_it_is_asked_it_seldom_writes_and_leaves_nothing(client, clock):
    with CaptureQueriesContext(connection) as queries:
        for _ in range(2 * health.SECONDS_BETWEEN_WRITES):
            clock.now += 1
            ask(client)
    assert sum(query["sql"].startswith("INSERT") for query in queries) == 2
    assert not Session.objects.exists()


@pytest.mark.sqlite_only("a pragma")
@pytest.mark.django_db(transaction=True)
def test_it_fails_as_soon_as_the_database_is_read_only_and_recovers(client):
    ask(client)
    connection.cursor().execute("PRAGMA query_only=ON")
    try:
        assert ask(client) == ask(client) == UNAVAILABLE
    finally:
        connection.cursor().execute("PRAGMA query_only=OFF")
    assert ask(client) == (200, {"status": "ok"})


@pytest.mark.sqlite_only("its own disk")
def test_it_fails_on_a_full_disk(client, monkeypatch):
    monkeypatch.setattr(health.shutil, "disk_usage", lambda path: SimpleNamespace(free=4096))
    assert ask(client) == UNAVAILABLE
