"""Throttles follow the visitor, and not the proxy that every visitor shares."""

from datetime import timedelta
from ipaddress import ip_network

import pytest
from django.db.models import F
from django.test import Client

from rosters.addresses import client_address
from rosters.groups import membership, throttle
from rosters.models import Attempt
from tests.conftest import PASSWORD


@pytest.fixture(params=["127.0.0.1", "10.1.0.2"], ids=["on this machine", "listed"])
def visitor(request, settings):
    settings.TRUSTED_PROXIES = [ip_network("10.1.0.0/24")]
    return lambda hops: Client(REMOTE_ADDR=request.param, HTTP_X_FORWARDED_FOR=hops)


def test_wrong_passwords_lock_the_visitor_whatever_address_they_claim(visitor, player, settings):
    def sign_in(hops, password):
        return visitor(hops).post("/sign-in/", {"username": "player", "password": password})

    for attempt in range(settings.AXES_FAILURE_LIMIT):
        sign_in(f"198.51.100.{attempt}, 192.0.2.7", "wrong")
    assert sign_in("192.0.2.7", PASSWORD).status_code == 429
    assert sign_in("192.0.2.8", PASSWORD).status_code == 302


def test_wrong_invitations_stop_the_visitor_whatever_address_they_claim(visitor, group):
    link = membership.invite(group).get_absolute_url()
    for guess in range(throttle.GUESSES):
        visitor(f"198.51.100.{guess}, 192.0.2.7").get(f"/join/{guess}/")
    assert visitor("192.0.2.7").get(link).status_code == 429
    assert visitor("192.0.2.8").get(link).status_code == 200


def test_a_chain_of_listed_proxies_leads_to_the_visitor(rf, settings):
    settings.TRUSTED_PROXIES = [ip_network("10.1.0.0/24")]
    request = rf.get("/", HTTP_X_FORWARDED_FOR="198.51.100.1, 2001:db8::7, 10.1.0.2")
    assert client_address(request) == "2001:db8::7"


def test_a_throttle_lifts_after_its_pause_and_forgets_the_address(visitor, group):
    for guess in range(throttle.GUESSES):
        visitor("192.0.2.7").get(f"/join/{guess}/")
    Attempt.objects.update(made=F("made") - timedelta(seconds=throttle.PAUSE_SECONDS))
    assert visitor("192.0.2.7").get(membership.invite(group).get_absolute_url()).status_code == 200
    visitor("192.0.2.8").get("/join/wrong/")
    assert Attempt.objects.get().address == "192.0.2.8"
