// Repeats each name, as it is typed, above the fields that say how that marine stands.
for (const echo of document.querySelectorAll("[data-echo]")) {
  const name = document.getElementById(echo.dataset.echo);
  name.addEventListener("input", () => { echo.textContent = name.value; });
}
