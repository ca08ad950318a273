"use strict";

// The plus and minus buttons beside each tally of kills.
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-step]");
  if (!button) return;
  const input = button.parentElement.querySelector("input");
  const count = (Number(input.value) || 0) + Number(button.dataset.step);
  input.value = Math.min(Math.max(count, 0), Number(input.max)) || "";
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

// A phone keyboard's "Go" key would finish the mission with the form half filled in.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches(".debrief input")) event.preventDefault();
});
