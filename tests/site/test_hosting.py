"""A real server, as a proxy or a phone on the Wi-Fi finds it. Every request is over loopback."""

import re
from contextlib import closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode

import pytest

from tests.conftest import PASSWORD
from tests.site.test_serve import failure

SITE = "https://club.example.org"


class Visitor:
    def __init__(self, server, headers):
        self.banner = ""
        while "Ctrl+C" not in self.banner:
            line = server.stdout.readline()
            assert line, self.banner
            self.banner += line
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)/", self.banner)[1])
        self.headers, self.cookies = headers, SimpleCookie()

    def ask(self, path, form=None, **headers):
        cookies = "; ".join(f"{name}={one.value}" for name, one in self.cookies.items())
        sent = {"Cookie": cookies, "Content-Type": "application/x-www-form-urlencoded"}
        if form is not None:
            form = urlencode({"csrfmiddlewaretoken": self.cookies["csrftoken"].value, **form})
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            method = "GET" if form is None else "POST"
            connection.request(method, path, form, sent | self.headers | headers)
            response = connection.getresponse()
            response.text = response.read().decode()
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return response

    def create_the_first_group(self, origin):
        assert "Set-up code" in self.ask("/").text
        form = {"group_name": "Club", "name": "Zoé", "username": "zoe"}
        form |= {"password1": PASSWORD, "password2": PASSWORD}
        form["code"] = re.search(r"[A-Z2-7]{5}-[A-Z2-7]{5}", self.banner)[0]
        assert self.ask("/", form, Origin="http://elsewhere.example").status == 403
        return self.ask("/", form, Origin=origin).headers["Location"]

    def invitation_page(self, group, origin):
        return self.ask(self.ask(f"{group}invitations/", {}, Origin=origin).headers["Location"])


def test_with_an_https_address_the_deployment_check_is_clean(honour_roll):
    check = honour_roll("check", "--deploy", "--fail-level", "WARNING", HONOUR_ROLL_URL=SITE)
    assert "no issues" in check.communicate(timeout=120)[0]
    assert check.returncode == 0


def test_behind_an_https_proxy(honour_roll):
    proxied = {"Host": "club.example.org", "X-Forwarded-Proto": "https"}
    visitor = Visitor(honour_roll("--port", "0", HONOUR_ROLL_URL=SITE), proxied)
    page = visitor.invitation_page(visitor.create_the_first_group(SITE), SITE)
    assert f"{SITE}/join/" in page.text
    assert "max-age=31536000" in page.headers["Strict-Transport-Security"]
    assert visitor.cookies["sessionid"]["secure"]

    visitor.headers = {}
    assert visitor.ask("/account/").headers["Location"] == f"{SITE}/account/"
    assert visitor.ask("/health/").status == 200


def test_a_phone_on_the_wifi_needs_no_setting_and_no_internet(honour_roll):
    phone = Visitor(honour_roll("--lan", "--port", "0"), {})
    host = f"192.168.1.20:{phone.port}"
    phone.headers = {"Host": host}
    origin = f"http://{host}"
    page = phone.invitation_page(phone.create_the_first_group(origin), origin)
    assert f"{origin}/join/" in page.text
    assert not re.search(r'<(script|link|img)[^>]+(src|href)="(https?:)?//', page.text)
    assert "Strict-Transport-Security" not in page.headers
    assert not phone.cookies["sessionid"]["secure"]
    assert phone.ask("/", Host="elsewhere.example").status == 400


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://me:hunter2@host/name"),
        ("DATABASE_URL", "postgres://me:hunter2/@host/name"),
        ("HONOUR_ROLL_SIGN_UP", "yes"),
        ("HONOUR_ROLL_PROXIES", "the proxy"),
    ],
)
def test_a_bad_setting_is_one_clear_line(honour_roll, name, value):
    line = failure(honour_roll("--port", "0", **{name: value}))
    assert line.startswith(f"{name} must")
    assert "hunter2" not in line


@pytest.fixture
def no_server(tmp_path):
    """The address of a socket in an empty folder."""
    return f"postgres://me:hunter2@/club?{urlencode({'host': tmp_path})}"


def test_a_missing_driver_is_one_clear_line(honour_roll, tmp_path, no_server):
    (tmp_path / "psycopg.py").write_text("raise ImportError")
    process = honour_roll("--port", "0", DATABASE_URL=no_server, PYTHONPATH=str(tmp_path))
    assert "postgres extra" in failure(process)


def test_an_unreachable_database_is_one_clear_line(honour_roll, no_server):
    pytest.importorskip("psycopg", reason="Needs the postgres extra")
    line = failure(honour_roll("--port", "0", DATABASE_URL=no_server))
    assert "Cannot use the database club" in line
    assert "hunter2" not in line
