// Reports what was tapped or dragged on the table, and where to. It knows no rule.
import { centre, showAll } from "../site/panzoom.js";
import { playingSurface } from "./surface.js";
import { fetchScreen } from "./swap.js";

const INCH = 100;
const FINGER = 20; // pixels by which a tap may miss a base
const GRIP = 10; // and a drag
const LABEL_PIXELS = 12;
const LABEL_FONT = 110; // as in rules/table.css
const CLOSE_UP = 14 / INCH; // the scale at which a finger can pick out one base
const { screen, frame, say, bringIntoView } = playingSurface("[data-table]", {
  step: moveCursor,
  press: () => tap(cursor),
  redrawn: follow,
});
const draft = () => screen.querySelector("#draft");
const scale = () => frame().firstElementChild.getScreenCTM().a;
const inches = (length) =>
  `${(length / INCH).toLocaleString(document.documentElement.lang, { maximumFractionDigits: 1 })}″`;
let cursor = { x: 0, y: 0 };
let followed = "";
let held = null;
let zoomedIn = false; // by this script, for the length of one move

function baseOf(model) {
  const [x, y, radius] = model.dataset.at.split(",").map(Number);
  return { x, y, radius };
}

// Among the models of the units that match, the closest, if the point misses it by little enough.
function modelNear({ x, y }, units, pixels) {
  let nearest = null, least = pixels / scale();
  for (const model of frame().querySelectorAll(`${units} > [data-at]`)) {
    const base = baseOf(model), miss = Math.hypot(base.x - x, base.y - y) - base.radius;
    if (miss <= least) [nearest, least] = [model, miss];
  }
  return nearest;
}

function visit(address, more = {}) {
  const query = new URLSearchParams(address);
  for (const [name, value] of Object.entries(more)) query.set(name, value);
  fetchScreen("GET", `./?${query}`, { source: frame(), swap: "morph settle:0ms" });
}

function drafted() {
  const fields = new FormData(draft());
  for (const name of ["csrfmiddlewaretoken", "version", "stay"]) fields.delete(name);
  return fields;
}

const point = ({ x, y }) => `${Math.round(x)},${Math.round(y)}`;

function tap(at) {
  placeCursor(at);
  // While a unit is being placed, a near miss means "go there".
  const unit = modelNear(at, ":is([data-link], [data-command])", draft() ? 0 : FINGER)?.parentNode;
  const { command, link } = unit?.dataset ?? {};
  if (command) [...screen.querySelectorAll("[name=command]")].find(({ value }) => value === command).click();
  else if (link) visit(link);
  else if (draft()) visit(drafted(), { to: point(at) });
}

function placeCursor(at) {
  cursor = at;
  frame().querySelector("[data-cursor]").setAttribute("transform", `translate(${point(at)})`);
}

function moveCursor([east, south], { shiftKey }) {
  const { width, height } = frame().querySelector(".table-marks"), step = shiftKey ? INCH / 10 : INCH;
  const within = (value, length) => Math.min(Math.max(value, 0), length.baseVal.value);
  placeCursor({ x: within(cursor.x + east * step, width), y: within(cursor.y + south * step, height) });
  bringIntoView(cursor.x, cursor.y, INCH);
  const there = modelNear(cursor, "[data-unit]", GRIP)?.parentNode.querySelector("title");
  say(`${inches(cursor.x)}, ${inches(cursor.y)} ${there?.textContent ?? ""}`);
}

// Labels keep one size on the screen, whatever the zoom. They are scaled, since each new size of
// font would have to be made, and the text laid out again.
const labelScale = () => LABEL_PIXELS / LABEL_FONT / scale();

function sizeLabels() {
  if (!frame()) return;
  const size = labelScale(), taken = [];
  const labels = [...frame().querySelectorAll(".table-label:not([data-tape], :empty)")];
  const minor = (label) => label.classList.contains("is-minor");
  const boxes = new Map(labels.map((label) => [label, label.getBBox()]));
  // One that would cover another moves a line up or down, or gives way if it only names a range.
  for (const label of labels.sort((one, other) => minor(one) - minor(other))) {
    const [east, south] = ["x", "y"].map((axis) => label.getAttribute(axis) * (1 - size)), drawn = boxes.get(label);
    const x = east + drawn.x * size, y = south + drawn.y * size, width = drawn.width * size, height = drawn.height * size;
    const free = (shift) =>
      taken.every((box) => x >= box.x + box.width || box.x >= x + width || Math.abs(y + shift - box.y) >= height * 0.9);
    const shift = (minor(label) ? [0] : [0, -1, 1, -2, 2]).map((lines) => lines * height).find(free);
    label.setAttribute("visibility", shift === undefined ? "hidden" : "visible");
    label.setAttribute("transform", `translate(${east} ${south + (shift ?? 0)}) scale(${size})`);
    if (shift !== undefined) taken.push({ x, y: y + shift, width });
  }
}

function follow() {
  const wanted = frame().dataset.follow, [x, y] = wanted.split(",").map(Number);
  const close = "close" in frame().dataset;
  if (close && !zoomedIn && scale() < CLOSE_UP / 2) {
    centre(frame(), x, y, CLOSE_UP);
    zoomedIn = true;
  } else if (!close && zoomedIn) {
    showAll(frame());
    zoomedIn = false;
  }
  if (wanted && wanted !== followed) {
    bringIntoView(x, y, INCH);
    cursor = { x, y };
  }
  followed = wanted;
  held = null;
  placeCursor(cursor);
  zooms.takeRecords(); // The labels are sized once.
  sizeLabels();
}

function carry(east, south) {
  for (const { model, transform } of held.models) {
    model.setAttribute("transform", `translate(${east} ${south}) ${transform}`);
  }
  const tape = frame().querySelector("[data-tape]"), { from, origin } = held;
  const x = from.x + east, y = from.y + south;
  tape.textContent = east || south ? inches(Math.hypot(x - origin.x, y - origin.y)) : "";
  tape.setAttribute("transform", `translate(${x} ${y - 2 * FINGER / scale()}) scale(${labelScale()})`);
}

screen.addEventListener("panzoom:tap", ({ detail }) => tap(detail));

screen.addEventListener("panzoom:dragstart", (event) => {
  const gripped = modelNear(event.detail, "[data-drag]", GRIP);
  if (!gripped) return;
  event.preventDefault();
  const unit = gripped.parentNode, alone = unit.dataset.drag === "model";
  const models = alone ? [gripped] : [...unit.querySelectorAll("[data-at]")];
  const mean = (axis) => models.reduce((sum, model) => sum + baseOf(model)[axis], 0) / models.length;
  const from = { x: mean("x"), y: mean("y") };
  const [x, y] = alone && gripped.dataset.from ? gripped.dataset.from.split(",").map(Number) : [from.x, from.y];
  held = {
    from,
    origin: { x, y },
    grip: event.detail,
    link: unit.dataset.link,
    moving: alone ? gripped.dataset.model : unit.dataset.unit,
    models: models.map((model) => ({ model, transform: model.getAttribute("transform") })),
  };
});
screen.addEventListener("panzoom:drag", ({ detail: { x, y } }) => held && carry(x - held.grip.x, y - held.grip.y));
screen.addEventListener("panzoom:dragcancel", () => held && carry(0, 0));
screen.addEventListener("panzoom:dragend", ({ detail: { x, y } }) => {
  if (!held) return;
  const { from, grip, link, moving } = held;
  visit(link ?? drafted(), { moving, dragged: "", to: point({ x: from.x + x - grip.x, y: from.y + y - grip.y }) });
});

screen.addEventListener("change", ({ target }) => {
  if (target.matches("#draft [name=moving]")) visit(drafted());
});

const zooms = new MutationObserver(sizeLabels);
zooms.observe(screen, { subtree: true, attributeFilter: ["viewBox"] });
if (frame()) follow();
