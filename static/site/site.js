// What every page does: say when a request fails, and open sections that hide an error.
"use strict";

const failureNotice = document.getElementById("request-failed");

for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  document.addEventListener(failure, () => { failureNotice.hidden = false; });
}
document.addEventListener("htmx:afterRequest", (event) => {
  if (event.detail.successful) failureNotice.hidden = true;
});

function unfold(element) {
  for (let part = element.closest("details"); part; part = part.parentElement.closest("details")) {
    part.open = true;
  }
}
document.querySelectorAll(".errorlist").forEach(unfold);
document.addEventListener("invalid", (event) => unfold(event.target), true);
