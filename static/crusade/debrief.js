// The plus and minus buttons beside each tally of kills.
"use strict";

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-step]");
  if (!button) return;
  const input = button.parentElement.querySelector("input");
  const count = (Number(input.value) || 0) + Number(button.dataset.step);
  input.value = Math.min(Math.max(count, 0), Number(input.max)) || "";
  input.dispatchEvent(new Event("input", { bubbles: true }));
});
