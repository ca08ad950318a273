import errno
import os
import socket
import sys
import webbrowser
from collections.abc import Iterable
from contextlib import suppress
from threading import Thread
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.core.management.color import supports_color
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.utils import translation
from django.utils.translation import gettext as _
from waitress.server import create_server

from campaigns.archive.unfinished import clear_stopped_imports
from campaigns.archive.uploads import clear_stopped_uploads
from campaigns.site.backups import daily
from campaigns.site.connections import waitress_limits
from campaigns.site.network import lan_addresses
from campaigns.site.stopping import stopping_cleanly
from campaigns.site.terminal import DEFAULT_PORT, prepare_database
from rosters.addresses import LAN_URL
from rosters.groups.ownership import is_claimed, setup_address, setup_code
from rules import qr
from rules.management.terminal import PlainCommand, terminal_language

MAX_REQUEST_BYTES = 64 * 1024 * 1024


class Command(PlainCommand):
    help = "Brings the database up to date and serves the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=DEFAULT_PORT, help="default: %(default)s")
        parser.add_argument("--lan", action="store_true", help="let in phones on the same network")

    @stopping_cleanly()
    def handle(self, *args: Any, **options: Any) -> None:
        with translation.override(terminal_language()):
            listener = listen(options["port"], lan=options["lan"])
            port = listener.getsockname()[1]
            lan_urls = [f"http://{host}:{port}" for host in lan_addresses() if options["lan"]]
            prepare_database()
            clear_stopped_imports()
            clear_stopped_uploads()
            server = create_server(
                site(lan_urls[0] if lan_urls else None),
                sockets=[listener],
                threads=8,
                max_request_body_size=MAX_REQUEST_BYTES,
                # The site decides for itself which proxies to believe.
                clear_untrusted_proxy_headers=False,
                **waitress_limits(),
            )
            self.announce(port, lan_urls, lan=options["lan"])
        connection.close()
        with daily.running():
            server.run()

    def announce(self, port: int, lan_urls: list[str], *, lan: bool) -> None:
        say = self.stdout.write
        claimed = is_claimed()

        def address(site: str) -> str:
            return f"{site}/" if claimed else setup_address(site)

        here = address(f"http://127.0.0.1:{port}")
        say(_("Honour Roll is running at %(address)s") % {"address": here})
        if settings.SITE_URL:
            say(_("Its public address: %(address)s") % {"address": address(settings.SITE_URL)})
        elif not claimed and self.stdout.isatty():
            open_browser(here)
        if lan_urls:
            say(_("Phones on the same Wi-Fi: %(address)s") % {"address": address(lan_urls[0])})
            with suppress(UnicodeEncodeError):
                drawing = qr.as_text(address(lan_urls[0]), colour=supports_color())
                drawing.encode(getattr(self.stdout, "encoding", None) or "utf-8")
                say(drawing)
            for other in lan_urls[1:]:
                say(_("If that fails, try %(address)s") % {"address": address(other)})
        elif lan:
            say(_("No network was found. Join the Wi-Fi, then start again."))
        else:
            say(_("Only this computer can reach it. To let phones in, start it with --lan."))
        if not claimed:
            say(_("Set-up code, if the first page asks for it: %(code)s") % {"code": setup_code()})
        say(_("Your data is in %(folder)s") % {"folder": settings.DATA_FOLDER})
        say(_("Keep this window open while you play. Ctrl+C stops the site."))
        self.stdout.flush()


def open_browser(address: str) -> None:
    """Open the site, on a desktop only: elsewhere a text browser would take over the terminal."""
    if sys.platform in ("win32", "darwin") or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ):
        Thread(target=webbrowser.open, args=[address], daemon=True).start()


def listen(port: int, *, lan: bool) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(_("The port must be a number up to 65535, such as 8000."))
    try:
        return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except OSError as error:
        message = (
            _("Port %(port)s is in use. Stop the other program, or choose another with --port.")
            if error.errno == errno.EADDRINUSE
            else _("This computer refuses port %(port)s. Choose another with --port.")
        )
        raise CommandError(message % {"port": port}) from error


def site(lan_url: str | None) -> WSGIApplication:
    django = get_wsgi_application()

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ[LAN_URL] = lan_url
        return django(environ, start_response)

    return application
