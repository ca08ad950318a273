"""Pan and zoom on a bare page: a picture of 30 by 30 units, in a frame of 300 by 300 pixels."""

import pytest
from django.template.loader import render_to_string
from django.templatetags.static import static

SVG = '<svg viewBox="0 0 30 30"><rect width="30" height="30"/></svg>'
WHOLE = [0, 0, 30, 30]
LISTEN = """
window.heard = [];
for (const name of ["tap", "drag", "dragend", "dragcancel"])
  addEventListener(`panzoom:${name}`, ({detail: {x, y}}) =>
    heard.push([name, Math.round(x), Math.round(y)]));
"""
CENTRE = """import(document.querySelector("script").src)
  .then(({ centre }) => centre(document.querySelector(".panzoom"), 10, 20, 30))"""
TAKE_OVER = "addEventListener('panzoom:dragstart', (event) => event.preventDefault())"


def opened(page):
    html = f"""<!DOCTYPE html><meta name="viewport" content="width=device-width">
    <link rel="stylesheet" href="{static("site/panzoom.css")}">
    <style>body {{ margin: 0; width: 300px; --panzoom-height: 300px }}
    .icon {{ width: 20px; height: 20px }}</style>
    <script src="{static("site/panzoom.js")}" type="module"></script>
    <div class="panzoom" data-panzoom="test" tabindex="0">
    {SVG}{render_to_string("components/panzoom_buttons.html")}</div>"""
    page.route("**/frame/", lambda route: route.fulfill(body=html, content_type="text/html"))
    page.add_init_script(LISTEN)
    page.goto("/frame/")
    return page


def view(page):
    box = page.locator(".panzoom > svg").get_attribute("viewBox")
    return pytest.approx([float(number) for number in box.split()], abs=0.01)


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=2)
    page.mouse.up()


def touch(page, *moments):
    session = page.context.new_cdp_session(page)
    for number, fingers in enumerate([*moments, []]):
        kind = "touchEnd" if not fingers else "touchMove" if number else "touchStart"
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_fingers_pinch_pan_and_tap(phone):
    page = opened(phone)
    touch(page, [(100, 150), (200, 150)], [(50, 150), (250, 150)])
    assert view(page) == [7.5, 7.5, 15, 15]
    touch(page, [(150, 150)], [(100, 100)])
    assert view(page) == [10, 10, 15, 15]
    page.touchscreen.tap(40, 100)
    assert page.evaluate("heard") == [["tap", 12, 15]]


def test_buttons_keys_and_wheel(laptop):
    page = opened(laptop)
    page.get_by_label("Zoom in").click()
    assert view(page) == [5, 5, 20, 20]
    page.keyboard.press("ArrowRight")
    assert view(page) == [9, 5, 20, 20]
    page.keyboard.press("0")
    assert view(page) == WHOLE
    page.mouse.move(100, 100)
    page.mouse.wheel(0, -200)
    page.wait_for_function("document.querySelector('svg').viewBox.baseVal.width < 30")
    page.mouse.click(100, 100)
    assert page.evaluate("heard") == [["tap", 10, 10]]


def test_the_view_survives_swaps_and_reloads(laptop):
    page = opened(laptop)
    page.evaluate(CENTRE)
    assert view(page) == [5, 15, 10, 10]
    page.evaluate("(svg) => { document.querySelector('svg').outerHTML = svg }", SVG)
    assert view(page) == [5, 15, 10, 10]
    page.reload()
    assert view(page) == [5, 15, 10, 10]
    page.get_by_label("Show the whole map").click()
    assert view(page) == WHOLE


def test_a_tool_takes_over_a_drag(laptop):
    page = opened(laptop)
    page.get_by_label("Zoom in").click()
    page.evaluate(TAKE_OVER)
    drag(page, (30, 30), (90, 30))
    assert page.evaluate("heard") == [["drag", 9, 7], ["drag", 11, 7], ["dragend", 11, 7]]
    assert view(page) == [5, 5, 20, 20]


def test_a_new_picture_that_is_measured_at_once_still_gets_the_old_view(laptop):
    page = opened(laptop)
    page.evaluate(CENTRE)
    page.evaluate(
        """async (svg) => {
          const { reveal } = await import(document.querySelector("script").src);
          document.querySelector('svg').outerHTML = svg;
          reveal(document.querySelector('.panzoom'), 10, 20);
        }""",
        SVG,
    )
    assert view(page) == [5, 15, 10, 10]
