// Dragging on the map editor's picture types the figures. The server draws and judges the map.
const INCH = 100;
const SNAP = INCH / 2;
const FIGURES = ["x", "y", "width", "height", "radius"];
let drag = null;

const editor = () => document.getElementById("map-editor");
const field = (name) => editor().elements[name];
const read = (name) => Math.round(parseFloat(field(name)?.value.replace(",", ".")) * INCH) || 0;
const snap = (value, least, most) =>
  Math.max(least, Math.min(Math.round(value / SNAP) * SNAP, most));

function dragged({ x, y }) {
  const { from, was, box, resizing } = drag;
  const right = x - from.x, down = y - from.y, width = read("width"), height = read("height");
  if (!resizing) {
    return {
      x: snap(was.x + right, 0, width - (box ? was.width : 0)),
      y: snap(was.y + down, 0, height - (box ? was.height : 0)),
    };
  }
  if (!box) return { radius: snap(was.radius + right, INCH, width) };
  return {
    width: snap(was.width + right, INCH, width - was.x),
    height: snap(was.height + down, INCH, height - was.y),
  };
}

function type(figures) {
  for (const [name, length] of Object.entries(figures)) {
    const text = String(length / INCH).replace(".", editor().dataset.decimal);
    field(`${drag.part}-${name}`).value = text;
  }
}

function outline(figures) {
  const { x, y, width, height, radius } = { ...drag.was, ...figures };
  const handle = editor().querySelector(`.handle[data-part="${drag.part}"]`);
  const place = drag.box ? { x, y, width, height } : { cx: x, cy: y, ...(radius && { r: radius }) };
  for (const [name, value] of Object.entries(place)) handle.setAttribute(name, value);
  handle.classList.add("is-held");
}

function finish(figures) {
  type(figures);
  drag = null;
  editor().dispatchEvent(new Event("input"));
}

document.addEventListener("panzoom:dragstart", (event) => {
  const { part } = event.detail.target.dataset;
  if (!part) return;
  event.preventDefault();
  drag = {
    part,
    from: event.detail,
    was: Object.fromEntries(FIGURES.map((name) => [name, read(`${part}-${name}`)])),
    box: Boolean(field(`${part}-width`)) && !field(`${part}-round`)?.checked,
    resizing: event.detail.target.matches(".grip"),
  };
});
document.addEventListener("panzoom:drag", ({ detail }) => outline(dragged(detail)));
document.addEventListener("panzoom:dragend", ({ detail }) => finish(dragged(detail)));
document.addEventListener("panzoom:dragcancel", () => finish({}));
