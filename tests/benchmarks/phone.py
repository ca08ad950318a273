"""Chromium as a phone, and the time from a tap on it to the painted screen."""

import shutil
from contextlib import contextmanager
from pathlib import Path
from time import monotonic

from playwright.sync_api import sync_playwright

from tests.browser.conftest import PHONE, QUIET

SLOWER = 4
LATENCY_MS = 40
BYTES_A_SECOND = 4_000_000 / 8
STILL_MS = 400
"""A screen is finished once it has not changed for so long, with no reply awaited."""
PATIENCE_SECONDS = 30
DOUBLE_TAP_SECONDS = 1
"""A tap that comes sooner after the last, at the same place, may be ignored as a double tap."""

TO_SCREEN = """(frame, [x, y]) => {
  const point = new DOMPoint(x, y).matrixTransform(frame.querySelector("svg").getScreenCTM());
  return [point.x, point.y];
}"""


@contextmanager
def phones(port, session):
    """Opens signed-in pages, each in its own window: a tab behind another presents no frames."""
    address = f"http://127.0.0.1:{port}"
    installed = shutil.which("chromium") or shutil.which("google-chrome")

    def new_page():
        page = chromium.new_page(base_url=address, locale="en-GB", **PHONE)
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": address}])
        return page

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=installed, args=QUIET)
        yield new_page


class SlowPage:
    """A page on a slow network, whose processor is slow too for the length of each tap."""

    def __init__(self, page, address, still_ms=STILL_MS):
        self._still_ms, self._last_heard, self._last_touched = still_ms, 0, 0
        self.page, self._awaited, self._replies = page, set(), []
        self.page.goto(address)
        self.page.evaluate(Path(__file__).with_name("stopwatch.js").read_text())
        self.page.on("request", self._sent)
        self.page.on("requestfinished", self._received)
        self.page.on("requestfailed", lambda request: self._awaited.discard(request))
        self._devtools = page.context.new_cdp_session(page)
        self._devtools.send("Network.enable")
        self._devtools.send(
            "Network.emulateNetworkConditions",
            {
                "offline": False,
                "latency": LATENCY_MS,
                "downloadThroughput": BYTES_A_SECOND,
                "uploadThroughput": BYTES_A_SECOND,
            },
        )

    def tap(self, control):
        """The milliseconds until the screen was painted, and the bytes that were fetched."""
        control.evaluate("(control) => control.scrollIntoView({ block: 'center' })")
        return self._touch(*_middle(control))

    def tap_drawing(self, x, y):
        """The same for a point of the board or the table, which is first dragged into view."""
        frame, mouse = self.page.get_by_role("application"), self.page.mouse
        frame.evaluate("(frame) => frame.scrollIntoView({ block: 'center' })")
        (left, top), (middle_x, middle_y) = frame.evaluate(TO_SCREEN, [x, y]), _middle(frame)
        mouse.move(middle_x, middle_y)
        mouse.down(button="middle")
        mouse.move(2 * middle_x - left, 2 * middle_y - top)
        mouse.up(button="middle")
        return self._touch(*frame.evaluate(TO_SCREEN, [x, y]))

    def _touch(self, x, y):
        early = self._last_touched + DOUBLE_TAP_SECONDS - monotonic()
        self.page.wait_for_timeout(max(0, 1000 * early))
        self._replies.clear()
        # A slowed page spins on a core even when idle, which would slow the next page's tap.
        self._devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
        self.page.evaluate("() => stopwatch.arm()")
        self.page.touchscreen.tap(x, y)
        self._last_touched = monotonic()
        milliseconds = self._finished()
        self._devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        sizes = [request.sizes() for request in self._replies]
        fetched = sum(one["responseHeadersSize"] + one["responseBodySize"] for one in sizes)
        return milliseconds, fetched

    def _finished(self):
        """The page is asked as seldom as can be, since an answer takes its processor."""
        began = self._last_heard = monotonic()
        while monotonic() - began < PATIENCE_SECONDS:
            self.page.wait_for_timeout(100)
            if self._awaited or 1000 * (monotonic() - self._last_heard) < self._still_ms:
                continue
            if taken := self.page.evaluate("(still) => stopwatch.read(still)", self._still_ms):
                return taken
        raise AssertionError(f"No new screen followed the tap:\n{self.page.inner_text('body')}")

    def _sent(self, request):
        if "/since/" not in request.url:  # A poll is no part of a tap.
            self._awaited.add(request)

    def _received(self, request):
        if request in self._awaited:
            self._awaited.remove(request)
            self._replies.append(request)
            self._last_heard = monotonic()


def _middle(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
