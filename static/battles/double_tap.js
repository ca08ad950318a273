// The second half of a double tap must not press whatever the first has put under the thumb.
const battle = document.getElementById("battle");
const DOUBLE_TAP = 750; // milliseconds
const THUMB = 20; // how many pixels two taps on "the same place" may lie apart
// Runs of taps that are meant, each on a new screen.
const RUNS = ["[name=undo]", "[name=redo]", "[name=app]", "[data-asked] :not([name=allow])"];
let frame;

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

battle.addEventListener("click", (tap) => {
  const control = tap.target.closest("a, button, label");
  if (!control || !tap.detail) return; // A key is pressed where the focus is, not at a place.
  const mayFollow = followers(control), until = performance.now() + DOUBLE_TAP;
  // Before each frame, since the screen may be replaced or scrolled at any time.
  function guard() {
    const early = performance.now() < until;
    const buttons = [...battle.querySelectorAll("button:not([type=button])")];
    const held = buttons.map((button) => early && !mayFollow(button) && liesUnder(button, tap));
    buttons.forEach((button, index) => button.classList.toggle("under-thumb", held[index]));
    if (early) frame = requestAnimationFrame(guard);
  }
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(guard);
}, true);
