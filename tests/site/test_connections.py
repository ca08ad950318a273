"""Browsers keep up to six connections open after they have loaded a page."""

import logging
import socket
import sys
from contextlib import ExitStack

import pytest

from campaigns.site import connections
from campaigns.site.logs import OverloadFilter
from tests.site.test_hosting import Visitor

resource = pytest.importorskip("resource", reason="Needs to set the limit of open files")


@pytest.fixture
def idle():
    """Opens connections that ask for nothing."""
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    connections.waitress_limits()
    with ExitStack() as stack:
        yield lambda visitor, count: [
            stack.enter_context(socket.create_connection(("127.0.0.1", visitor.port), 60))
            for _ in range(count)
        ]
    resource.setrlimit(resource.RLIMIT_NOFILE, limits)


def serve_after(honour_roll, folder, statement):
    (folder / "altered.py").write_text(f"from campaigns.site.settings import *\n{statement}")
    variables = {"DJANGO_SETTINGS_MODULE": "altered", "PYTHONPATH": str(folder)}
    return Visitor(honour_roll("--port", "0", **variables), {})


def test_hundreds_of_idle_browsers_keep_nobody_out(honour_roll, tmp_path, idle):
    as_on_macos = (
        "import resource as r\nr.setrlimit(r.RLIMIT_NOFILE, (256, r.getrlimit(r.RLIMIT_NOFILE)[1]))"
    )
    visitor = serve_after(honour_roll, tmp_path, as_on_macos)
    idle(visitor, 300 * 6)
    assert visitor.ask("/health/").status == 200
    assert not (tmp_path / "errors.log").exists()


def test_with_the_limits_of_windows_idle_connections_give_way_and_it_is_logged(
    honour_roll, tmp_path, idle
):
    as_on_windows = (
        "from campaigns.site import connections\n"
        "connections.waitress_limits = lambda: connections.WINDOWS"
    )
    visitor = serve_after(honour_roll, tmp_path, as_on_windows)
    first, *_ = idle(visitor, 100 * 6)
    assert visitor.ask("/health/").status == 200
    assert first.recv(1) == b""
    assert "reached the connection limit" in (tmp_path / "errors.log").read_text()


def test_windows_is_given_no_more_sockets_than_it_can_watch(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        limits = connections.waitress_limits()
    assert limits["connection_limit"] < 512


def test_a_long_queue_is_logged_once_a_minute_and_a_short_one_never():
    overload = OverloadFilter()

    def logged(second, depth):
        said = {"name": "waitress.queue", "msg": "Task queue depth is %d", "args": (depth,)}
        record = logging.makeLogRecord(said | {"created": second, "levelno": logging.WARNING})
        return overload.filter(record)

    assert [logged(0, 3), logged(1, 80), logged(2, 81), logged(62, 80)] == [
        False,
        True,
        False,
        True,
    ]
