"""Gestures on the Klaisus table, with points in inches."""

from campaigns.battles import history
from rules.klaisus.layout import INCH

TO_SCREEN = """([x, y]) => {
  const svg = document.querySelector('[data-table] > svg');
  svg.scrollIntoView({block: 'nearest'});
  const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
  return [point.x, point.y];
}"""
SETTLED = "() => !document.querySelector('.htmx-request:not([data-poll]), .htmx-settling, .fresh')"


class Tabletop:
    def __init__(self, page, battle):
        self.page, self.battle = page, battle
        page.goto(battle.get_absolute_url())

    @property
    def state(self):
        self.battle.refresh_from_db()
        return history.state_of(self.battle)

    def do(self, gesture):
        with self.page.expect_response(lambda reply: "/since/" not in reply.url, timeout=10_000):
            gesture()
        self.page.wait_for_function(SETTLED)

    def press(self, name, role="button"):
        self.do(self.page.get_by_role(role, name=name).first.click)

    def pixels(self, x, y):
        return self.page.evaluate(TO_SCREEN, [x * INCH, y * INCH])

    def drawn(self, model):
        base = self.page.locator(f'[data-model="{model}"]').get_attribute("data-at")
        return tuple(int(figure) / INCH for figure in base.split(",")[:2])

    def tap(self, x, y):
        self.do(lambda: self.page.mouse.click(*self.pixels(x, y)))

    def tap_model(self, model):
        self.tap(*self.drawn(model))

    def drag(self, model, east, south):
        x, y = self.drawn(model)
        self.page.mouse.move(*self.pixels(x, y))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixels(x + east, y + south), steps=3)
        self.do(self.page.mouse.up)

    def move(self, model, x, y):
        self.tap_model(model)
        self.tap(x, y)
        self.press("Move here")

    def go_on(self):
        """Gives the likely answer, or else takes the next step."""
        self.do(self.page.locator(".question .primary, .thumb-bar .primary").first.click)

    def go_on_until(self, heading):
        for _step in range(10):
            if self.page.get_by_role("heading", name=heading).count():
                return
            self.go_on()
        raise AssertionError(f"{heading} was never shown")

    def go_on_to(self, side, phase):
        for _step in range(40):
            self.go_on()
            state, asking = self.state, self.page.locator(".question").count()
            if state.over or ((state.side, state.phase) == (side, phase) and not asking):
                return
        raise AssertionError(f"{side} never reached {phase}")
