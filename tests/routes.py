"""What the tests of every family of routes share."""

from django.db import connection
from django.test.utils import CaptureQueriesContext


def assert_guarded(address_of, pk, methods, *, nobody, stranger, boss):
    """The signed out go to sign in; outsiders and bad ids get 404, and other methods 405."""
    address = address_of(pk)
    assert boss.put(address).status_code == 405
    if "get" not in methods:
        assert boss.get(address).status_code == 405
    for method in methods.split():
        assert getattr(nobody, method)(address).url.startswith("/sign-in/")
        assert getattr(stranger, method)(address).status_code == 404
        for bad_id in (999_999, 10**30):
            assert getattr(boss, method)(address_of(bad_id)).status_code == 404


def query_counts(client, addresses):
    counts = {}
    for address in addresses:
        with CaptureQueriesContext(connection) as captured:
            client.get(address)
        counts[address] = len(captured)
    return counts
