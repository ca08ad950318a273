// What a board and a table share: a keyboard cursor that taps, and a view that survives each swap.
import { ARROWS, centre, reveal } from "../site/panzoom.js";

// `handlers` has step(way, event), press() and redrawn(). The result finds the frame of the moment.
export function playingSurface(selector, handlers) {
  const screen = document.getElementById("battle");
  const frame = () => screen.querySelector(selector);
  let byKeyboard = false;

  screen.addEventListener("keydown", (event) => {
    byKeyboard = false;
    if (event.target !== frame() || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) {
      handlers.step(ARROWS[event.key], event);
    } else if (event.key === "Enter" || event.key === " ") {
      byKeyboard = true;
      handlers.press();
    } else if (event.key === "Escape") {
      byKeyboard = true;
      screen.querySelector("[data-back]")?.click();
    } else {
      return;
    }
    event.preventDefault();
  });
  screen.addEventListener("pointerdown", () => { byKeyboard = false; });

  // Otherwise the drawing would be laid out whole, and then again as it was zoomed.
  screen.addEventListener("screen:served", ({ detail: served }) => {
    const view = frame()?.firstElementChild.getAttribute("viewBox");
    if (view) served.querySelector(`${selector} > svg`)?.setAttribute("viewBox", view);
  });

  screen.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target !== screen || !frame()) return;
    handlers.redrawn();
    if (byKeyboard) frame().focus({ preventScroll: true });
  });

  return {
    screen,
    frame,
    say(words) { frame().querySelector("[data-spoken]").textContent = words; },
    // What lies under the zoom buttons cannot be tapped. `reach` is half the size of the thing.
    bringIntoView(x, y, reach) {
      const buttons = frame().querySelector(".panzoom-buttons").getBoundingClientRect();
      reveal(frame(), x, y);
      const corner = new DOMPoint(x + reach, y + reach).matrixTransform(frame().firstElementChild.getScreenCTM());
      if (corner.x > buttons.left && corner.y > buttons.top) centre(frame(), x, y);
    },
  };
}
