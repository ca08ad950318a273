// Pans and zooms the SVG that is a child of a [data-panzoom] frame. See docs/developing/interface.md.
const FRAME = "[data-panzoom]";
const TAP_SLOP = 8; // pixels that a finger may slip and still be tapping
const STEP = 1.5;
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOM_KEYS = { "+": "in", "=": "in", "-": "out", 0: "fit" };

const views = new Map(); // by the frame's name: the centre, and the zoom (1 shows everything)
const drawn = new WeakMap(); // by SVG: the whole picture, and its viewBox as served or as shown
const watched = new WeakSet();
const pointers = new Map();
let gesture = null;

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const nameOf = (frame) => `panzoom:${frame.dataset.panzoom}`;
const svgOf = (frame) => frame?.querySelector(":scope > svg");
const frames = () => [...document.querySelectorAll(FRAME)].filter(svgOf);
const frameNamed = (name) => frames().find((frame) => nameOf(frame) === name);

function frameUnder(event) {
  const frame = event.target.closest?.(FRAME);
  return svgOf(frame)?.contains(event.target) ? frame : null;
}

function wholeOf(svg) {
  const current = svg.getAttribute("viewBox");
  const known = drawn.get(svg);
  if (known?.served !== current && known?.shown !== current) {
    const [x, y, width, height] = current.trim().split(/[\s,]+/).map(Number);
    drawn.set(svg, { whole: { x, y, width, height }, served: current });
  }
  return drawn.get(svg).whole;
}

function recall(name) {
  try {
    const view = JSON.parse(sessionStorage.getItem(name));
    return [view.x, view.y, view.zoom].every(Number.isFinite) ? view : null;
  } catch {
    return null;
  }
}

function keep(name, view) {
  if (JSON.stringify(views.get(name)) === JSON.stringify(view)) return;
  views.set(name, view);
  try {
    sessionStorage.setItem(name, JSON.stringify(view));
  } catch {
    // Without storage, the view lasts until the page is left.
  }
}

// The frame's view, with `scale` in pixels to a unit.
function measure(frame) {
  const svg = svgOf(frame), whole = wholeOf(svg), box = svg.getBoundingClientRect();
  const fit = Math.min(box.width / whole.width, box.height / whole.height);
  const [x, y, scale] = (frame.dataset.panzoomStart ?? "").split(" ").map(parseFloat);
  const first = { x: x || 0, y: y || 0, zoom: Math.max(1, scale / fit || 1) };
  const kept = views.get(nameOf(frame)) ?? recall(nameOf(frame)) ?? first;
  // Once zoomed in, the picture keeps its size on screen when its frame grows or shrinks.
  const resized = kept.zoom > 1 && kept.fit && fit;
  const view = resized ? { ...kept, zoom: kept.zoom * kept.fit / fit } : kept;
  const most = Math.max(2, Number(frame.dataset.panzoomMost ?? 120) / fit);
  return { svg, whole, box, fit, most, view, scale: fit * view.zoom };
}

function show(frame, change = {}) {
  const { svg, whole, box, fit, most, view } = measure(frame);
  if (!watched.has(frame)) resizes.observe(frame);
  watched.add(frame);
  if (!fit) return;
  const wanted = { ...view, ...change }, zoom = clamp(wanted.zoom, 1, most);
  const width = box.width / fit / zoom, height = box.height / fit / zoom;
  // Once zoomed, the picture's edge may come a little way in, clear of the buttons.
  const within = (centre, start, length, seen) => {
    const play = Math.max(0, (length - seen) / 2 + Math.min(zoom - 1, 1) * seen / 5);
    return clamp(centre, start + length / 2 - play, start + length / 2 + play);
  };
  const x = within(wanted.x, whole.x, whole.width, width);
  const y = within(wanted.y, whole.y, whole.height, height);
  const shown = `${x - width / 2} ${y - height / 2} ${width} ${height}`;
  drawn.set(svg, { whole, shown });
  if (svg.getAttribute("viewBox") !== shown) svg.setAttribute("viewBox", shown);
  keep(nameOf(frame), { x, y, zoom, fit });
}

function pointAt(frame, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY)
    .matrixTransform(svgOf(frame).getScreenCTM().inverse());
  return { x, y };
}

function pan(frame, right, down) {
  const { view, scale } = measure(frame);
  show(frame, { x: view.x + right / scale, y: view.y + down / scale });
}

function zoomAbout(frame, factor, point) {
  const { view, most } = measure(frame), { x, y } = point ?? view;
  const zoom = clamp(view.zoom * factor, 1, most), shrink = view.zoom / zoom;
  show(frame, { x: x + (view.x - x) * shrink, y: y + (view.y - y) * shrink, zoom });
}

const zoomBy = (frame, how) => zoomAbout(frame, { in: STEP, out: 1 / STEP, fit: 0 }[how]);

// False if a listener called preventDefault().
function tell(frame, what, at, target) {
  const detail = { ...pointAt(frame, at), target };
  return frame.dispatchEvent(
    new CustomEvent(`panzoom:${what}`, { detail, bubbles: true, cancelable: true }));
}

function spread() {
  const [a, b] = pointers.values();
  return {
    clientX: (a.clientX + b.clientX) / 2,
    clientY: (a.clientY + b.clientY) / 2,
    distance: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1,
  };
}

document.addEventListener("pointerdown", (event) => {
  const frame = frameUnder(event);
  if (!frame || event.button > 1) return;
  if (event.isPrimary) pointers.clear();
  pointers.set(event.pointerId, event);
  frame.setPointerCapture(event.pointerId);
  if (pointers.size === 1) {
    const mode = event.button === 1 ? "pan" : "tap";
    gesture = { name: nameOf(frame), mode, start: event, target: event.target };
  } else {
    if (gesture.mode === "tool") tell(frame, "dragcancel", event, gesture.target);
    gesture.mode = "pan";
  }
});

document.addEventListener("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  const frame = last ? frameNamed(gesture.name) : frameUnder(event);
  if (!frame) return;
  if (!last) {
    tell(frame, "hover", event, event.target);
    return;
  }
  if (pointers.size > 1) {
    const before = spread();
    pointers.set(event.pointerId, event);
    const after = spread();
    zoomAbout(frame, after.distance / before.distance, pointAt(frame, before));
    pan(frame, before.clientX - after.clientX, before.clientY - after.clientY);
    return;
  }
  const left = last.clientX - event.clientX, up = last.clientY - event.clientY;
  if (gesture.mode === "tap") {
    if (Math.hypot(left, up) < TAP_SLOP) return;
    gesture.mode = tell(frame, "dragstart", gesture.start, gesture.target) ? "pan" : "tool";
  }
  pointers.set(event.pointerId, event);
  if (gesture.mode === "tool") {
    tell(frame, "drag", event, gesture.target);
  } else {
    frame.classList.add("is-panning");
    pan(frame, left, up);
  }
});

function release(event) {
  if (!pointers.delete(event.pointerId) || pointers.size) return;
  const frame = frameNamed(gesture.name), lifted = event.type === "pointerup";
  if (!frame) return;
  frame.classList.remove("is-panning");
  if (gesture.mode === "tool") tell(frame, lifted ? "dragend" : "dragcancel", event, gesture.target);
  else if (gesture.mode === "tap" && lifted) tell(frame, "tap", gesture.start, gesture.target);
}
document.addEventListener("pointerup", release);
document.addEventListener("pointercancel", release);

document.addEventListener("wheel", (event) => {
  const frame = frameUnder(event);
  if (!frame) return;
  event.preventDefault();
  // A trackpad's pinch comes as small turns of the wheel, with Ctrl held.
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
  zoomAbout(frame, Math.exp(-clamp(pixels, -200, 200) / 400), pointAt(frame, event));
}, { passive: false });

document.addEventListener("click", (event) => {
  const button = event.target.closest?.(`${FRAME} [data-zoom]`);
  if (button) zoomBy(button.closest(FRAME), button.dataset.zoom);
});

// On the window, so that a page's own listener comes first and can keep a key for itself.
window.addEventListener("keydown", (event) => {
  const frame = event.target.closest?.(FRAME);
  if (!frame || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in ARROWS) pan(frame, ...ARROWS[event.key].map((way) => way * 60));
  else if (event.key in ZOOM_KEYS) zoomBy(frame, ZOOM_KEYS[event.key]);
  else return;
  event.preventDefault();
});

const resizes = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (!target.isConnected) resizes.unobserve(target);
    else if (svgOf(target)) show(target);
  }
});

function adopt() {
  for (const frame of frames()) {
    const svg = svgOf(frame);
    if (drawn.get(svg)?.shown !== svg.getAttribute("viewBox")) show(frame);
  }
}
new MutationObserver(adopt).observe(document.documentElement, {
  childList: true, subtree: true, attributeFilter: ["viewBox"],
});
adopt();

export const showAll = (frame) => zoomBy(frame, "fit");

// With `scale`, it also zooms in until a unit is at least that many pixels.
export function centre(frame, x, y, scale = 0) {
  const { view, fit } = measure(frame);
  show(frame, { x, y, zoom: Math.max(view.zoom, scale / fit) });
}

// Centres on the point only if it is out of view, or nearly.
export function reveal(frame, x, y) {
  const { view, box, scale } = measure(frame);
  const outside = (offset, length) => Math.abs(offset) * scale > length * 0.4;
  show(frame, outside(x - view.x, box.width) || outside(y - view.y, box.height) ? { x, y } : {});
}
