// Changing language must come back to the attack on screen, not to the one that the page opened on.
document.addEventListener("htmx:replacedInHistory", (event) => {
  for (const next of document.querySelectorAll('input[name="next"]')) next.value = event.detail.path;
});
