"""Devices that play over HTTP by pressing whatever the screen offers."""

import re
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from html import unescape
from random import Random
from threading import Event, Thread

from tests.load.browser import Browser

PLAYING = ("command", "option", "number", "count", "roll")
BACKING_OUT = ("cancel", "undo")
POLL = r'hx-get="([^"]*/since/[^"]*)" hx-trigger="every ([\d.]+)s'
REFUSED = '<p class="notice warning" role="alert"'


class Ledger:
    """What the devices were told. An action is its battle, its version and its author."""

    def __init__(self):
        self.sent, self.acknowledged = set(), set()
        self.errors, self.taps = [], []
        self.tapped_at = {}
        """By battle and version, when the first tap that could have made it was sent."""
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
        self.ledger, self.battle, self.player = ledger, battle, player
        self.browser = Browser(port, session)
        self.path = f"/battles/{battle}/"

    def open(self):
        self._show(self._ask("page", self.path, htmx=False))

    def poll(self):
        if page := self._ask("poll", self.poll_path):
            shown, now = self.version, time.monotonic()
            self._show(page)
            for version in range(shown + 1, self.version + 1):
                if tapped_at := self.ledger.tapped_at.get((self.battle, version)):
                    self.ledger.seconds["shown"].append(now - tapped_at)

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
        self.ledger.tapped_at.setdefault(action[:2], time.monotonic())
        page = self._ask("tap", self.path, fields)
        self._show(page)
        if REFUSED not in page:
            self.ledger.acknowledged.add(action)
        elif version_of(page) == fields["version"]:
            self.ledger.tapped_at.pop(action[:2], None)

    def _show(self, page):
        """The screen says where to poll, and how often."""
        path, seconds = re.search(POLL, page).groups()
        self.poll_path, self.poll_seconds = unescape(path), float(seconds)
        self.version = version_of(page)

    def _ask(self, kind, path, fields=None, *, htmx=True):
        page, seconds = self.browser.ask(path, fields, htmx=htmx)
        self.ledger.seconds["update" if kind == "poll" and page else kind].append(seconds)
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
    stop, threads, browsers = Event(), [], []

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
            browsers.append(device.browser)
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
        for browser in browsers:
            browser.close()
