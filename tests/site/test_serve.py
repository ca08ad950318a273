"""The command line, run as a user would run it."""

import re
import socket
from contextlib import closing
from http.client import HTTPConnection
from io import StringIO

import pytest
from django.core.management import get_commands
from django.templatetags.static import static

from campaigns.site import __version__
from campaigns.site.cli import COMMANDS, run, with_default_command
from campaigns.site.management.commands.serve import Command
from campaigns.site.network import likeliest_first
from rosters.groups.ownership import setup_code
from rules.management.terminal import terminal_language


def failure(process):
    (line,) = process.communicate(timeout=120)[0].splitlines()
    assert process.returncode != 0
    return line


def test_one_command_migrates_and_serves_pages_and_static_files(honour_roll):
    server = honour_roll("--port", "0")
    port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())[1])

    def get(path, headers=()):
        with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
            connection.request("GET", path, headers=dict(headers))
            return connection.getresponse().read().decode()

    assert "Create my group" in get("/")
    assert "Set-up code" in get("/")
    assert ".masthead" in get(static("site/base.css"))
    assert "DEBUG" not in get("/nowhere/")


def test_a_busy_port_is_one_clear_line(honour_roll):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"Port {port} is in use" in failure(honour_roll("serve", "--port", str(port)))


def test_an_unusable_data_folder_is_one_clear_line(honour_roll, tmp_path):
    (tmp_path / "file").touch()
    process = honour_roll("--port", "0", HONOUR_ROLL_DATA=str(tmp_path / "file" / "data"))
    assert "Cannot write to the data folder" in failure(process)


def test_a_damaged_database_is_one_clear_line_and_is_left_alone(honour_roll, tmp_path):
    database = tmp_path / "honour-roll.sqlite3"
    database.write_text("not a database" * 100)
    assert "Cannot use the database" in failure(honour_roll("--port", "0"))
    assert database.read_text() == "not a database" * 100


def test_a_bad_site_address_is_one_clear_line(honour_roll):
    assert "HONOUR_ROLL_URL must be" in failure(honour_roll("--port", "0", HONOUR_ROLL_URL="a b"))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [([], ["serve"]), (["--lan"], ["serve", "--lan"]), (["demo"], ["demo"]), (["-h"], ["-h"])],
)
def test_serve_is_the_default_command(typed, meant):
    assert with_default_command(typed) == meant


def test_help_lists_our_commands_and_none_of_djangos(capsys):
    run("honour-roll", ["--help"])
    listed = re.findall(r"^  (\w+) +\w", capsys.readouterr().out, re.MULTILINE)
    apps = ("campaigns", "rosters", "rules")
    ours = {name for name, app in get_commands().items() if app.startswith(apps)}
    assert set(listed) == ours - {"makemessages", "migrate"}


@pytest.mark.parametrize("command", COMMANDS)
def test_a_bad_flag_is_one_line(capsys, command):
    with pytest.raises(SystemExit, match="2"):
        run("honour-roll", [command, "--no-such-flag"])
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith("Error: ")


def test_the_version_is_ours_and_not_djangos(capsys):
    run("honour-roll", ["--version"])
    assert capsys.readouterr().out == f"Honour Roll {__version__}\n"


def test_on_a_network_it_prints_the_address_a_qr_code_and_the_set_up_code(db):
    out = StringIO()
    Command(stdout=out).announce(8000, ["http://192.168.1.20:8000"], lan=True)
    for expected in (f"Wi-Fi: http://192.168.1.20:8000/#code={setup_code()}\n", "█", "Set-up code"):
        assert expected in out.getvalue()


@pytest.mark.parametrize("claimed", [False, True])
def test_only_the_first_run_prints_the_code_and_opens_the_browser(
    django_user_model, monkeypatch, claimed
):
    if claimed:
        django_user_model.objects.create_user("owner")
    out, opened = StringIO(), []
    out.isatty = lambda: True
    monkeypatch.setattr(f"{Command.__module__}.open_browser", opened.append)
    Command(stdout=out).announce(8000, [], lan=False)
    assert opened == ([] if claimed else [f"http://127.0.0.1:8000/#code={setup_code()}"])
    assert (setup_code() in out.getvalue()) != claimed


def test_the_wifi_address_comes_before_virtual_ones():
    interfaces = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "169.254.3.4",
        "wlan0": "10.0.0.7",
    }
    assert likeliest_first(interfaces.items()) == ["10.0.0.7", "172.17.0.1"]


@pytest.mark.parametrize(("name", "language"), [("fr_FR.UTF-8", "fr"), ("de_DE", "en")])
def test_the_terminal_speaks_the_systems_language(monkeypatch, name, language):
    monkeypatch.setenv("LC_ALL", name)
    assert terminal_language() == language
