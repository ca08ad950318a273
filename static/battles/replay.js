// The buttons and keys of a replay move its slider, and htmx fetches the step that it stands at.
const form = document.getElementById("steps"), slider = form.elements.step;
const buttons = form.querySelectorAll("[data-go]");
const turns = JSON.parse(form.dataset.turns), last = Number(slider.max);
const MOVES = {
  first: () => 0,
  previousTurn: (step) => turns.findLast((start) => start < step) ?? 0,
  previous: (step) => Math.max(step - 1, 0),
  next: (step) => Math.min(step + 1, last),
  nextTurn: (step) => turns.find((start) => start > step) ?? last,
  last: () => last,
};
const KEYS = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" };
const SHIFTED = { ArrowLeft: "previousTurn", ArrowRight: "nextTurn" };
const destination = (move) => MOVES[move](slider.valueAsNumber);

// Not `disabled`, which would drop the focus at either end.
function markEnds() {
  for (const button of buttons) {
    button.setAttribute("aria-disabled", destination(button.dataset.go) === slider.valueAsNumber);
  }
}

function go(move, held = false) {
  const step = destination(move);
  if (step === slider.valueAsNumber) return;
  slider.value = step;
  if (held) slider.dispatchEvent(new Event("input", { bubbles: true }));
  slider.dispatchEvent(new Event("change", { bubbles: true }));
}

for (const button of buttons) button.addEventListener("click", () => go(button.dataset.go));
document.addEventListener("keydown", (event) => {
  const move = (event.shiftKey ? SHIFTED : KEYS)[event.key];
  if (!move || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.closest("[data-panzoom], select")) return;
  event.preventDefault();
  go(move, event.repeat);
});
form.addEventListener("change", markEnds);
markEnds();
