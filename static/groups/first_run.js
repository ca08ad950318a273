// Takes the set-up code from the address that the server printed.
// It is after the #, which a browser sends to no server, proxy log or Referer.
function fillSetupCode() {
  const field = document.querySelector("[name=code]");
  const given = new URLSearchParams(location.hash.slice(1)).get("code");
  if (given) {
    // Kept for this tab, so that reloading or changing language does not lose it.
    sessionStorage.setItem("set-up code", given);
    history.replaceState(null, "", location.pathname);
  }
  const code = sessionStorage.getItem("set-up code");
  if (given || (code && !field.hasAttribute("aria-invalid"))) {
    field.value = code;
    field.closest(".field").hidden = true;
  }
}

fillSetupCode();
addEventListener("hashchange", fillSetupCode);

// Only a new group needs a name. Refused by the server instead, the passwords would be typed again.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const name = button?.form?.elements.group_name;
  if (name) name.required = button.name !== "import";
});
