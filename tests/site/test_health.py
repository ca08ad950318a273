import pytest
from django.db import OperationalError, connection

pytestmark = pytest.mark.django_db


def test_the_health_route_needs_no_account_and_one_query(client, django_assert_num_queries):
    with django_assert_num_queries(1):
        response = client.get("/health/", HTTP_HOST="127.0.0.1:8000")
    assert response.json() == {"status": "ok"}
    assert "no-store" in response["Cache-Control"]
    assert client.post("/health/").status_code == 405


def test_it_fails_with_the_database_and_gives_no_detail(client):
    def refuse(*query):
        raise OperationalError("password authentication failed")

    with connection.execute_wrapper(refuse):
        response = client.get("/health/")
    assert (response.status_code, response.json()) == (503, {"status": "database unavailable"})
