import pytest

from rosters.addresses import LAN_URL, client_address, public_url, site_address
from rosters.groups.ownership import set_site_address
from tests.campaigns.writes.pages import post_fresh

pytestmark = pytest.mark.django_db

LAN = {LAN_URL: "http://192.168.1.20:8000"}


@pytest.mark.parametrize(
    "host",
    [
        "localhost:8000",
        "LOCALHOST.",
        "a.localhost",
        "127.0.0.1",
        "127.1",
        "0.0.0.0:8000",
        "[::1]:80",
        "[::ffff:127.0.0.1]",
    ],
)
def test_a_loopback_address_is_never_public(rf, settings, host):
    settings.SITE_URL = f"http://{host}"
    assert public_url(rf.get("/", HTTP_HOST=host), "/x/") is None


def test_each_source_of_the_address_outranks_the_last(rf, settings, django_assert_max_num_queries):
    def address(host):
        with django_assert_max_num_queries(1):
            return public_url(rf.get("/", HTTP_HOST=host, **LAN), "/x/")

    assert address("localhost") == "http://192.168.1.20:8000/x/"
    assert address("club.local:8000") == "http://club.local:8000/x/"
    set_site_address("http://saved.example")
    assert address("club.local:8000") == "http://saved.example/x/"
    settings.SITE_URL = "https://club.example"
    assert address("club.local:8000") == "https://club.example/x/"


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        ("192.168.1.20:8000/", "http://192.168.1.20:8000"),
        ("HTTPS://Club.Example:443", "https://club.example"),
        ("", ""),
    ],
)
def test_the_owner_sets_the_address(owner, signed_in, typed, saved):
    set_site_address("http://old.example")
    post_fresh(signed_in(owner), "/site/", {"address": typed})
    assert site_address() == saved


@pytest.mark.parametrize(
    "typed",
    [
        "localhost:8000",
        "ftp://club",
        "club/path",
        "club:99999",
        "a b",
        "http://[",
        "me@club",
        "club?x",
    ],
)
def test_a_useless_address_is_refused(owner, signed_in, typed):
    assert post_fresh(signed_in(owner), "/site/", {"address": typed}).context["form"].errors
    assert site_address() == ""


@pytest.mark.parametrize(
    ("peer", "forwarded", "visitor"),
    [
        ("127.0.0.1", "10.0.0.1, 10.0.0.2", "10.0.0.2"),
        ("127.0.0.1", "nonsense", "127.0.0.1"),
        ("192.168.1.31", "10.0.0.2", "192.168.1.31"),
    ],
)
def test_only_a_local_proxy_is_believed_about_the_visitor(rf, peer, forwarded, visitor):
    assert client_address(rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)) == visitor
