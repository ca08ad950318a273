// Reports which square of the board was tapped, and keeps the view on the action. It knows no rule.
(() => {
  const SQUARE_PIXELS = 36; // the first view, close enough for a finger
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const screen = document.getElementById("battle");
  const frame = () => screen.querySelector("[data-board]");
  let cursor = [0, 0];
  let followed = null;
  let byKeyboard = false;

  // People count columns and rows from 1.
  const counted = (square) => square.map((value) => value + 1);

  function point(square) {
    cursor = square;
    const mark = frame().querySelector("[data-cursor]");
    mark.setAttribute("x", square[0]);
    mark.setAttribute("y", square[1]);
  }

  function tap(square) {
    const board = frame(), name = square.join(",");
    const field = screen.querySelector("input[data-square]");
    const answer = JSON.parse(board.dataset.answers)[name];
    point(square);
    if (field) {
      field.value = counted(square).join(",");
    } else if (answer) {
      screen.querySelector(`[name=option][value="${CSS.escape(answer)}"]`)?.click();
    } else if (board.dataset.tap) {
      htmx.ajax("GET", `${board.dataset.tap}&tap=${name}`, { source: board, target: screen });
    }
  }

  // A square that lies under the zoom buttons cannot be tapped.
  function bringIntoView(x, y) {
    const board = frame(), buttons = board.querySelector(".panzoom-buttons").getBoundingClientRect();
    panzoom.reveal(board, x, y);
    const corner = new DOMPoint(x + 0.5, y + 0.5).matrixTransform(board.firstElementChild.getScreenCTM());
    if (corner.x > buttons.left && corner.y > buttons.top) panzoom.centre(board, x, y);
  }

  function moveCursor([east, south]) {
    const board = frame(), box = board.querySelector(".hulk-hull").getBBox();
    const within = (value, start, length) => Math.min(Math.max(value, start), start + length - 1);
    point([within(cursor[0] + east, box.x, box.width), within(cursor[1] + south, box.y, box.height)]);
    bringIntoView(cursor[0] + 0.5, cursor[1] + 0.5);
    const there = JSON.parse(board.dataset.names)[cursor.join(",")] ?? "";
    board.querySelector("[data-spoken]").textContent = `${counted(cursor).join(", ")} ${there}`;
  }

  function follow() {
    const board = frame(), square = board.dataset.follow.split(",").map(Number);
    const [x, y] = square.map((value) => value + 0.5);
    if ("whole" in board.dataset) {
      panzoom.fit(board);
      followed = null;
      return;
    }
    if (followed === null) panzoom.centre(board, x, y, SQUARE_PIXELS);
    else if (followed !== board.dataset.follow) bringIntoView(x, y);
    point(followed === board.dataset.follow ? cursor : square);
    followed = board.dataset.follow;
  }

  function showPicked() {
    const picked = [...screen.querySelectorAll("[name=option]:checked")].map((box) => box.value);
    for (const mark of screen.querySelectorAll(".hulk-target[data-key]")) {
      mark.classList.toggle("is-picked", picked.includes(mark.dataset.key));
    }
  }

  screen.addEventListener("change", showPicked);
  screen.addEventListener("panzoom:tap", ({ detail: { x, y } }) => {
    if (x >= 0 && y >= 0) tap([Math.floor(x), Math.floor(y)]);
  });

  screen.addEventListener("keydown", (event) => {
    byKeyboard = false;
    if (event.target !== frame() || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) {
      moveCursor(ARROWS[event.key]);
    } else if (event.key === "Enter" || event.key === " ") {
      byKeyboard = true;
      tap(cursor);
    } else if (event.key === "Escape") {
      byKeyboard = true;
      screen.querySelector("[data-back]")?.click();
    } else {
      return;
    }
    event.preventDefault();
  });
  screen.addEventListener("pointerdown", () => { byKeyboard = false; });

  screen.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target !== screen || !frame()) return;
    queueMicrotask(follow); // once panzoom has given the new picture the old view
    showPicked();
    if (byKeyboard) frame().focus({ preventScroll: true });
  });
  if (frame()) follow();
  showPicked();
})();
