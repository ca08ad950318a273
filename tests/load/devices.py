"""Devices that play over HTTP by pressing whatever the screen offers."""

import re
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from html import unescape
from http.client import HTTPConnection, HTTPException
from http.cookies import SimpleCookie
from random import Random
from threading import Event, Thread
from urllib.parse import urlencode

PLAYING = ("command", "option", "number", "count", "roll")
BACKING_OUT = ("cancel", "undo")
POLL = r'hx-get="([^"]*/since/[^"]*)" hx-trigger="every ([\d.]+)s'
REFUSED = '<p class="notice warning" role="alert"'


class Ledger:
    """What the devices were told. An action is its battle, its version and its author."""

    def __init__(self):
        self.sent, self.acknowledged = set(), set()
        self.errors, self.taps = [], []
        self.seconds = defaultdict(list)

    def compare(self, stored):
        entries = {tuple(entry) for entry in stored["entries"]}
        winners = Counter(action[:2] for action in self.acknowledged)
        return {
            "lost": sorted(self.acknowledged - entries),
            "doubled": sorted(entries - self.acknowledged)
            + [version for version, count in winners.items() if count > 1],
            "half_applied": stored["half_applied"],
        }


class Device:
    def __init__(self, port, ledger, battle, player, session):
        self.port, self.ledger, self.battle, self.player = port, ledger, battle, player
        self.cookies = SimpleCookie({"sessionid": session})
        self.path = f"/battles/{battle}/"

    def open(self):
        self._show(self._ask("page", self.path, htmx=False))

    def poll(self):
        if page := self._ask("poll", self.poll_path):
            self._show(page)

    def choose(self, random, *choices):
        """Follow a few of the screen's links, to a figure and its target, and pick a button."""
        pages = [self._ask("look", self.path)]
        for _ in range(random.randrange(3)):
            if links := re.findall(r'href="(\?(?!panel=)[^"#]+)"', pages[-1]):
                pages.append(self._ask("look", self.path + unescape(random.choice(links))))
        for names in choices:
            for page in reversed(pages):
                if offered := buttons(page, names):
                    return {"version": version_of(page), **random.choice(offered)}
        return None

    def tap(self, fields):
        action = (self.battle, fields["version"] + 1, self.player)
        self.ledger.sent.add(action)
        page = self._ask("tap", self.path, fields)
        self._show(page)
        if REFUSED not in page:
            self.ledger.acknowledged.add(action)

    def _show(self, page):
        """The screen says where to poll, and how often."""
        path, seconds = re.search(POLL, page).groups()
        self.poll_path, self.poll_seconds = unescape(path), float(seconds)

    def _ask(self, kind, path, fields=None, *, htmx=True):
        cookies = {name: morsel.value for name, morsel in self.cookies.items()}
        headers = {"Cookie": "; ".join(map("=".join, cookies.items()))}
        if htmx:
            headers["HX-Request"] = "true"
        if fields:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            fields = urlencode({**fields, "csrfmiddlewaretoken": cookies["csrftoken"]})
        began = time.perf_counter()
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request("POST" if fields else "GET", path, fields, headers)
            response = connection.getresponse()
            page = response.read().decode()
        if response.status not in (200, 204):
            raise HTTPException(f"{response.status} for {path} {fields or ''}")
        kind = "update" if kind == "poll" and page else kind
        self.ledger.seconds[kind].append(time.perf_counter() - began)
        for cookie in response.headers.get_all("Set-Cookie", ()):
            self.cookies.load(cookie)
        return page


def version_of(page):
    return int(re.search(r'(?:name="version" value="|since/)(\d+)', page)[1])


def buttons(page, names):
    tags = re.findall(r'<button [^>]*form="tap"[^>]*>', page)
    found = (dict(re.findall(r'([\w-]+)(?:="([^"]*)")?', tag)) for tag in tags)
    return [
        {button["name"]: unescape(button.get("value", ""))}
        for button in found
        if button.get("name") in names and "disabled" not in button
    ]


def take_turn(devices, random, number):
    """Of every four taps, one is made twice, and one on two devices at the same moment."""
    referee, *players, _watcher = devices
    first, second = random.choice(players), referee
    fields = first.choose(random, PLAYING)
    if not fields:
        first, second = second, first
        fields = first.choose(random, PLAYING, BACKING_OUT)
    kind, tapping = [
        ("single", [first]),
        ("double", [first, first]),
        ("single", [first]),
        ("simultaneous", [first, second]),
    ][(number + first.battle) % 4]
    with ThreadPoolExecutor(len(tapping)) as fingers:
        list(fingers.map(lambda device: device.tap(fields), tapping))
    first.ledger.taps.append(kind)


@contextmanager
def playing(server, tables, ledger, tap_seconds):
    """Every device polls and every table plays, until the block ends."""
    stop, threads = Event(), []

    def repeat(step, seconds, delay):
        number, due = 0, time.monotonic() + delay
        while not stop.wait(max(0, due - time.monotonic())):
            try:
                step(number)
            except Exception as error:
                ledger.errors.append(repr(error))
                return
            number, due = number + 1, max(due + seconds, time.monotonic())

    def seat(table):
        random = Random(table["battle"])
        devices = [Device(server.port, ledger, table["battle"], **one) for one in table["devices"]]
        steps = [(lambda number: take_turn(devices, random, number), tap_seconds)]
        for device in devices:
            device.open()
            steps.append((lambda _, device=device: device.poll(), device.poll_seconds))
        for step, seconds in steps:
            threads.append(Thread(target=repeat, args=(step, seconds, random.uniform(0, seconds))))

    for table in tables:
        seat(table)
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join()
