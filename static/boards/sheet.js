// The map under the hand: it turns taps, drags and keys into strokes, and shows them as they go.
import { ARROWS, reveal } from "../site/panzoom.js";
import * as draft from "./draft.js";

const GROUNDS = { room: ".", corridor: "=", void: " ", claw1: "1", claw2: "2", claw3: "3" };

const areaPath = ([x, y, width = 1, height = 1]) => `M${x} ${y}h${width}v${height}h${-width}z`;
const edgePath = ([x, y, upright]) => `M${x} ${y}${upright ? "v" : "h"}1`;

export class Sheet {
  #anchor = null;
  #cursor = [0, 0];
  #pictured;

  // `editor` gives the mission and the tool, takes changes, and describes a square.
  constructor(frame, editor) {
    Object.assign(this, { frame, editor, svg: frame.querySelector(":scope > svg") });
    const on = (name, listener) => frame.addEventListener(name, listener);
    on("panzoom:tap", ({ detail }) => this.#finish(this.#anchor ?? detail, detail));
    on("panzoom:hover", ({ detail }) => this.#outline(this.#anchor ?? detail, detail));
    on("panzoom:dragstart", (event) => {
      if (editor.tool() === "pan") return;
      event.preventDefault();
      this.#anchor = event.detail;
    });
    on("panzoom:drag", ({ detail }) => this.#outline(this.#anchor ?? detail, detail));
    on("panzoom:dragend", ({ detail }) => this.#anchor && this.#finish(this.#anchor, detail));
    on("panzoom:dragcancel", () => this.drop());
    on("pointerleave", () => this.#trace("stroke", []));
    on("keydown", (event) => event.target === frame && this.#press(event));
  }

  drop() {
    this.#anchor = null;
    this.#trace("stroke", []);
  }

  // The site's drawing of a mission, which may by now be a few strokes behind.
  show(picture, plan) {
    const drawn = new DOMParser().parseFromString(picture, "text/html").querySelector("svg");
    this.svg.querySelector(".picture").replaceChildren(...drawn.childNodes);
    this.#pictured = plan;
    this.refresh();
  }

  // Sketches what the drawing lacks, so that a stroke shows at once, connected or not.
  refresh() {
    const { plan } = this.editor.mission(), old = this.#pictured;
    const [width, height] = draft.sizeOf(plan), squares = draft.squaresOf([0, 0, width, height]);
    if (this.svg.dataset.size !== `${width} ${height}`) {
      this.svg.dataset.size = `${width} ${height}`;
      this.svg.setAttribute("viewBox", `-.5 -.5 ${width + 1} ${height + 1}`);
      this.#trace("paper", squares.map(areaPath));
    }
    const differing = (one, other) => {
      const [ones, others] = [one, other].map((list) => new Set(list.map(String)));
      return [...one, ...other].filter((item) => ones.has(`${item}`) !== others.has(`${item}`));
    };
    const repainted = squares.filter((at) => draft.groundOf(plan, at) !== draft.groundOf(old, at));
    const doorways = differing(plan.doors, old.doors).flatMap(draft.halvesOf);
    this.#trace("sketch", [
      ...[...repainted, ...differing(plan.entries, old.entries)].map(areaPath),
      ...[...differing(plan.walls, old.walls), ...doorways].map(edgePath),
    ]);
    this.#trace("boards", plan.boards.map(areaPath));
  }

  mark(squares) {
    this.#trace("faulty", squares.map(areaPath));
  }

  pointAt(squares) {
    this.mark(squares);
    this.frame.focus();
    this.#moveTo(squares[0]);
  }

  #trace(layer, paths) {
    this.svg.querySelector(`.sheet-${layer}`).setAttribute("d", paths.join(""));
  }

  #onSheet(square, beyond = 0) {
    const size = draft.sizeOf(this.editor.mission().plan);
    return square.map((place, axis) => draft.clamp(place, 0, size[axis] - 1 + beyond));
  }

  #squareAt({ x, y }) {
    return this.#onSheet([Math.floor(x), Math.floor(y)]);
  }

  #edgeAt({ x, y }) {
    const upright = Math.abs(x - Math.round(x)) < Math.abs(y - Math.round(y));
    const start = upright ? [Math.round(x), Math.floor(y)] : [Math.floor(x), Math.round(y)];
    return [...this.#onSheet(start, 1), upright];
  }

  // The edges along the grid line that a drag follows most nearly.
  #lineBetween(from, to) {
    const [a, b] = [from, to].map(({ x, y }) => this.#onSheet([Math.round(x), Math.round(y)], 1));
    if (draft.same(a, b)) return [this.#edgeAt(from)];
    const [x, y, width, height] = draft.areaBetween(a, b), upright = height > width;
    const run = upright ? [a[0], y, 1, height - 1] : [x, a[1], width - 1, 1];
    return draft.squaresOf(run).map((square) => [...square, upright]);
  }

  // A door is centred on the nearest corner along the nearest edge.
  #doorAt(point) {
    const [x, y, upright] = this.#edgeAt(point);
    const start = upright ? [x, Math.round(point.y) - 1] : [Math.round(point.x) - 1, y];
    return [...this.#onSheet(start), upright];
  }

  // What the tool would do between two points: its outline, and the change.
  #stroke(from, to) {
    const tool = this.editor.tool();
    if (tool === "pan") return null;
    if (tool === "wall") {
      const line = this.#lineBetween(from, to);
      return { paths: line.map(edgePath), change: (mission) => draft.toggleWalls(mission, line) };
    }
    if (tool === "door") {
      const door = this.#doorAt(to);
      const paths = draft.halvesOf(door).map(edgePath);
      return { paths, change: (mission) => draft.toggleDoor(mission, door) };
    }
    const area = draft.areaBetween(this.#squareAt(from), this.#squareAt(to));
    const change = (mission) => {
      if (tool in GROUNDS) draft.paint(mission, area, GROUNDS[tool]);
      else if (tool === "entry") draft.toggleEntries(mission, area);
      else if (tool === "board") draft.markBoard(mission, area);
      else draft.placeGoal(mission[tool], area);
    };
    return { paths: [areaPath(area)], change };
  }

  #outline(from, to) {
    this.#trace("stroke", this.#stroke(from, to)?.paths ?? []);
  }

  #finish(from, to) {
    const stroke = this.#stroke(from, to);
    this.drop();
    if (stroke) this.editor.change(stroke.change);
  }

  #moveTo(square) {
    const [x, y] = (this.#cursor = this.#onSheet(square));
    this.#trace("cursor", [areaPath(this.#cursor)]);
    reveal(this.frame, x + 0.5, y + 0.5);
    this.editor.describe(this.#cursor);
  }

  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || this.editor.tool() === "pan") return;
    const step = ARROWS[event.key], onEdges = ["wall", "door"].includes(this.editor.tool());
    const middle = () => ({ x: this.#cursor[0] + 0.5, y: this.#cursor[1] + 0.5 });
    if (step && event.shiftKey && onEdges) {
      const side = { x: middle().x + step[0] * 0.45, y: middle().y + step[1] * 0.45 };
      this.#finish(side, side);
    } else if (step) {
      this.#moveTo(this.#cursor.map((place, axis) => place + step[axis]));
      if (this.#anchor) this.#outline(this.#anchor, middle());
    } else if (event.key === " " && !onEdges && !this.#anchor) {
      this.#anchor = middle();
      this.#outline(middle(), middle());
    } else if ([" ", "Enter"].includes(event.key)) {
      if (!onEdges) this.#finish(this.#anchor ?? middle(), middle());
      this.editor.describe(this.#cursor);
    } else if (event.key === "Escape") {
      this.drop();
    } else {
      return;
    }
    event.preventDefault();
  }
}
