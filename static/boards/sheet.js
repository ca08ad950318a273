// The map under the hand: it turns taps, drags and keys into strokes, and shows them as they go.
import { ARROWS, reveal } from "../site/panzoom.js";
import * as draft from "./draft.js";

const GROUNDS = { room: ".", corridor: "=", void: " ", claw1: "1", claw2: "2", claw3: "3" };
// In squares.
const CORNER = 0.4;
const SHORTEST_DRAG = 0.5;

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

  // The edge that a gesture means. A drag says which way it runs, and so does a tap well away from a
  // corner. Otherwise the map decides: `placed` gives the edge in either direction, `suits` rates it.
  #meant(from, to, placed, suits) {
    const [across, down] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
    if (Math.max(across, down) > SHORTEST_DRAG) return placed(down > across);
    const [offUpright, offLevel] = [to.x, to.y].map((place) => Math.abs(place - Math.round(place)));
    const nearest = placed(offUpright < offLevel), other = placed(offUpright >= offLevel);
    if (Math.max(offUpright, offLevel) > CORNER) return nearest;
    const { plan } = this.editor.mission();
    return suits(plan, other) > suits(plan, nearest) ? other : nearest;
  }

  #edgeAt({ x, y }, upright) {
    const start = upright ? [Math.round(x), Math.floor(y)] : [Math.floor(x), Math.round(y)];
    return [...this.#onSheet(start, 1), upright];
  }

  // The edges along the grid line that a drag follows most nearly.
  #lineBetween(from, to) {
    const [a, b] = [from, to].map(({ x, y }) => this.#onSheet([Math.round(x), Math.round(y)], 1));
    if (draft.same(a, b)) {
      return [this.#meant(from, to, (upright) => this.#edgeAt(from, upright), draft.suitsWall)];
    }
    const upright = Math.abs(to.y - from.y) > Math.abs(to.x - from.x);
    const [x, y, width, height] = draft.areaBetween(a, b);
    const run = upright ? [a[0], y, 1, height - 1] : [x, a[1], width - 1, 1];
    const edges = draft.squaresOf(run).map((square) => [...square, upright]);
    return edges.length ? edges : [this.#edgeAt(from, upright)];
  }

  // A door is centred on the corner nearest to the middle of the gesture.
  #doorAt(from, to) {
    const [x, y] = [Math.round((from.x + to.x) / 2), Math.round((from.y + to.y) / 2)];
    const placed = (upright) => [...this.#onSheet(upright ? [x, y - 1] : [x - 1, y]), upright];
    return this.#meant(from, to, placed, draft.suitsDoor);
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
      const door = this.#doorAt(from, to);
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
