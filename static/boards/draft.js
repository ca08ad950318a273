// Changes to a mission, which has the shape that its file gives it. Each works in place.
// A square is [x, y], an edge [x, y, upright] and an area [x, y, width, height].
export const VOID = " ";
const ROOM = ".";

export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
export const groundOf = (plan, [x, y]) => plan.floor[y]?.[x] ?? VOID;
const range = (length) => Array.from({ length }, (_, index) => index);
const without = (list, gone) => list.filter((item) => !gone.some((one) => same(one, item)));
const toggled = (list, item) =>
  list.some((one) => same(one, item)) ? without(list, [item]) : [...list, item];

export const sizeOf = (plan) =>
  [Math.max(1, ...plan.floor.map((row) => row.length)), Math.max(1, plan.floor.length)];
export const areaBetween = ([x1, y1], [x2, y2]) =>
  [Math.min(x1, x2), Math.min(y1, y2), Math.abs(x2 - x1) + 1, Math.abs(y2 - y1) + 1];
export const squaresOf = ([left, top, width, height]) =>
  range(height).flatMap((y) => range(width).map((x) => [left + x, top + y]));
const within = ([left, top, width, height], [x, y]) =>
  x >= left && x < left + width && y >= top && y < top + height;
const overlap = (one, other) => squaresOf(one).some((square) => within(other, square));
const flanks = ([x, y, upright]) => [upright ? [x - 1, y] : [x, y - 1], [x, y]];
export const halvesOf = ([x, y, upright]) =>
  [[x, y, upright], upright ? [x, y + 1, upright] : [x + 1, y, upright]];
const touches = (area, edge) => flanks(edge).some((square) => within(area, square));
const onFloor = (plan, edge) => flanks(edge).every((square) => groundOf(plan, square) !== VOID);

function refloor(plan, [width, height], groundAt) {
  plan.floor = range(height).map((y) => range(width).map((x) => groundAt([x, y])).join(""));
}

// A wall goes up wherever the new floor makes a room meet something else, and comes down where it
// makes two squares alike. A claw is left open to the ship.
export function paint({ plan }, area, ground) {
  const before = { floor: plan.floor };
  refloor(plan, sizeOf(plan), (square) => (within(area, square) ? ground : groundOf(before, square)));
  plan.doors = plan.doors.filter(
    (door) => halvesOf(door).every((half) => !touches(area, half) || onFloor(plan, half)));
  plan.entries = plan.entries.filter((square) => groundOf(plan, square) !== VOID);
  const doorways = new Set(plan.doors.flatMap(halvesOf).map(String));
  const walls = new Map(plan.walls.map((wall) => [String(wall), wall]));
  for (const [x, y] of squaresOf([area[0], area[1], area[2] + 1, area[3] + 1])) {
    for (const edge of [[x, y, true], [x, y, false]]) {
      const [was, now] = [before, plan].map((one) => flanks(edge).map((at) => groundOf(one, at)));
      if (same(was, now) || doorways.has(String(edge))) continue;
      const parts = now[0] !== now[1] && now.includes(ROOM) && !now.some((one) => /[ 1-3]/.test(one));
      if (parts) walls.set(String(edge), edge);
      else walls.delete(String(edge));
    }
  }
  plan.walls = [...walls.values()];
}

// Builds the whole line, or knocks it down if all of it stands already.
export function toggleWalls({ plan }, line) {
  const edges = line.filter((edge) => onFloor(plan, edge));
  const missing = without(edges, plan.walls);
  plan.walls = missing.length ? [...plan.walls, ...missing] : without(plan.walls, line);
  plan.doors = plan.doors.filter((door) => without(halvesOf(door), missing).length === 2);
}

const listed = (list, item) => list.some((each) => same(each, item));

// How likely a tap near a corner is to mean this edge: it can take a wall, and better still has one.
export function suitsWall(plan, edge) {
  return onFloor(plan, edge) ? 1 + listed(plan.walls, edge) : 0;
}

// The same for a door: one that is there, then one in a wall, then one between two jambs.
export function suitsDoor(plan, door) {
  const [x, y, upright] = door, halves = halvesOf(door);
  if (!halves.every((half) => onFloor(plan, half))) return 0;
  const doorways = plan.doors.flatMap(halvesOf);
  const jambs = [-1, 2].map((step) => (upright ? [x, y + step, upright] : [x + step, y, upright]));
  const count = (edges, test) => edges.filter(test).length;
  return 1
    + 9 * count(halves, (half) => listed(doorways, half))
    + 3 * count(halves, (half) => listed(plan.walls, half))
    + count(jambs, (jamb) => !onFloor(plan, jamb) || listed(plan.walls, jamb));
}

// A door that is taken out leaves an opening.
export function toggleDoor({ plan }, door) {
  const halves = halvesOf(door);
  const clear = plan.doors.filter((other) => without(halvesOf(other), halves).length === 2);
  if (clear.length < plan.doors.length) {
    plan.doors = clear;
  } else {
    plan.doors.push(door);
    plan.walls = without(plan.walls, halves);
  }
}

export function toggleEntries({ plan }, area) {
  const squares = squaresOf(area), missing = without(squares, plan.entries);
  plan.entries = missing.length ? [...plan.entries, ...missing] : without(plan.entries, squares);
}

// An area replaces the boards that it overlaps. A single square only removes its board.
export function markBoard({ plan }, area) {
  plan.boards = plan.boards.filter((board) => !overlap(area, board));
  if (area[2] * area[3] > 1) plan.boards.push(area);
}

export function placeGoal(goal, area) {
  const square = area.slice(0, 2);
  if (goal?.type === "activate") goal.squares = toggled(goal.squares, square);
  else if (goal?.type === "retrieve") goal.square = square;
  else if (goal?.type === "hold") goal.area = area;
}

export function newGoal(type, plan) {
  const middle = sizeOf(plan).map((side) => Math.floor(side / 2));
  return {
    destroy: { type, kinds: ["ork"], count: 1 },
    activate: { type, squares: [], count: 1 },
    retrieve: { type, square: middle },
    hold: { type, area: [...middle, 1, 1], turns: 1 },
  }[type] ?? null;
}

function placesOf({ plan, primary, secondary }) {
  const ofGoal = (goal) => goal?.squares ?? [goal?.square ?? goal?.area].filter(Boolean);
  return [plan.walls, plan.doors, plan.boards, plan.entries, ofGoal(primary), ofGoal(secondary)].flat();
}

// Adds a row or a column of empty squares. False if that would pass the limit.
export function grow(mission, [dx, dy], most) {
  const { plan } = mission, before = { floor: plan.floor }, [width, height] = sizeOf(plan);
  const size = [width + Math.abs(dx), height + Math.abs(dy)];
  if (Math.max(...size) > most) return false;
  const [right, down] = [dx < 0 ? 1 : 0, dy < 0 ? 1 : 0];
  refloor(plan, size, ([x, y]) => groundOf(before, [x - right, y - down]));
  for (const place of placesOf(mission)) {
    place[0] += right;
    place[1] += down;
  }
  return true;
}

// A further squad starts with the tokens of the one before it.
export function setSquads(mission, squads) {
  for (const name of ["blips", "reinforcements"]) {
    const pools = mission[name];
    mission[name] = range(squads).map((index) => structuredClone(pools[index] ?? pools.at(-1)));
  }
}
