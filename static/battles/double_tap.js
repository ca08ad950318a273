// The second half of a double tap must not press whatever the first has put under the thumb.
const battle = document.getElementById("battle");
const DOUBLE_TAP = 750; // milliseconds
const THUMB = 20; // how many pixels two taps on "the same place" may lie apart
// Runs of taps that are meant, each on a new screen.
const RUNS = ["[name=undo]", "[name=redo]", "[name=app]", "[data-asked] :not([name=allow])"];
let last = null; // the tap of the last moments, and what may follow it
let frame, expiry;

// What may follow this control at once: the rest of its run or, on a counter, the same step again.
function followers(control) {
  const run = RUNS.find((each) => control.matches(each));
  const { name, value } = control;
  return (button) => {
    if (button.matches("[value=pause]")) return true;
    if (run) return button.matches(run);
    return button.name === name && button.value === value && !button.matches(".primary, .thumb-bar *");
  };
}

function liesUnder(button, { clientX: x, clientY: y }) {
  const { left, right, top, bottom } = button.getBoundingClientRect();
  return x > left - THUMB && x < right + THUMB && y > top - THUMB && y < bottom + THUMB;
}

function guard() {
  const buttons = [...battle.querySelectorAll("button:not([type=button])")];
  const held = buttons.map((button) => last !== null && !last.mayFollow(button) && liesUnder(button, last.tap));
  buttons.forEach((button, index) => button.classList.toggle("under-thumb", held[index]));
}

function guardNextFrame() {
  cancelAnimationFrame(frame);
  if (last) frame = requestAnimationFrame(guard);
}

battle.addEventListener("click", (tap) => {
  const control = tap.target.closest("a, button, label");
  if (!control || !tap.detail) return; // A key is pressed where the focus is, not at a place.
  last = { tap, mayFollow: followers(control) };
  guardNextFrame();
  clearTimeout(expiry);
  expiry = setTimeout(() => {
    last = null;
    guard();
  }, DOUBLE_TAP);
}, true);
for (const moved of ["htmx:afterSettle", "scroll", "resize"]) window.addEventListener(moved, guardNextFrame);
