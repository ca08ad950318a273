// The browser's Back presses the screen's own Back, and leaves the battle once there is none.
const screen = document.getElementById("battle");
const ownBack = () => screen.querySelector("[data-back]");
const SPARE = "spare"; // the state of the one history entry that is there to be gone back from

screen.addEventListener("htmx:afterSettle", () => {
  if (ownBack() && history.state !== SPARE) history.pushState(SPARE, "");
});

// Following a link to a part of the page is no step back, though it sends the same event.
let address = location.href;
window.addEventListener("popstate", ({ state }) => {
  const moved = address !== location.href;
  address = location.href;
  if (moved || state === SPARE || location.hash) return;
  if (ownBack()) ownBack().click();
  else history.back();
});
