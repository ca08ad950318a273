// What every page does: name its time zone, say when a request fails, and open sections that hide an error.
// A group that has no time zone takes its organiser's: see rosters/time_zones.py.
document.cookie = `time_zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; max-age=31536000; samesite=lax`;

const failureNotice = document.getElementById("request-failed");

for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ target }) => {
    if (!target.matches("[data-poll]")) failureNotice.hidden = false;
  });
}
// An empty poll says nothing of a failed tap. A full one shows whether that tap got through.
document.addEventListener("htmx:beforeOnLoad", ({ target, detail: { xhr } }) => {
  if (xhr.status < 400 && (xhr.response || !target.matches("[data-poll]"))) failureNotice.hidden = true;
});

function unfold(element) {
  for (let part = element.closest("details"); part; part = part.parentElement.closest("details")) {
    part.open = true;
  }
}
document.querySelectorAll(".errorlist").forEach(unfold);
document.addEventListener("invalid", (event) => unfold(event.target), true);

// Sending a password replaces the session, so a second tap would arrive without one. After a
// deletion it would find no page.
const PATIENCE_MS = 5000;
let sentAt = -Infinity;
document.addEventListener("submit", (event) => {
  const once = event.target.querySelector("[type=password]") || event.submitter?.matches(".danger");
  if (!once || event.defaultPrevented) return;
  if (event.timeStamp - sentAt < PATIENCE_MS) event.preventDefault();
  else sentAt = event.timeStamp;
});
