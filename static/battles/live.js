// Follows the other devices without losing this one's work, shows a lost connection, and stays awake.
const screen = document.getElementById("battle");
const lost = document.getElementById("connection-lost");
const FIELDS = "input:not([type=hidden]), select, textarea";
// The timer that plays the app's turn counts as a poll: no tap asked for it.
const isPoll = (detail) => detail.requestConfig?.elt.matches("[data-poll]");
const drafts = new Map(); // by form: what was changed in it
let place = null;
let pressed = false;

// The same form has the same name at any version. A question's lasts for that question alone.
function nameOf(form) {
  const hidden = [...form.querySelectorAll("[type=hidden]")]
    .filter(({ name }) => !["csrfmiddlewaretoken", "version", "stay"].includes(name));
  const asked = form.closest("[data-asked]")?.dataset.asked;
  return JSON.stringify([asked, hidden.map(({ value }) => value), form.querySelector(FIELDS)?.name]);
}

const ticks = (field) => ["checkbox", "radio"].includes(field.type);
const keyOf = (field) => (ticks(field) ? `${field.name}=${field.value}` : field.name);
const valueOf = (field) => (ticks(field) ? field.checked : field.value);
const summaries = () => [...screen.querySelectorAll("summary")];

function servedValue(field) {
  if (ticks(field)) return field.defaultChecked;
  if (!field.options) return field.defaultValue;
  return (field.querySelector("[selected]") ?? field.options[0])?.value;
}

function remember() {
  for (const form of screen.querySelectorAll("form")) {
    const changed = [...form.querySelectorAll(FIELDS)].filter((field) => valueOf(field) !== servedValue(field));
    drafts.set(nameOf(form), new Map(changed.map((field) => [keyOf(field), valueOf(field)])));
  }
  const active = document.activeElement;
  place = {
    open: summaries().filter((summary) => summary.parentElement.open).map(({ textContent }) => textContent),
    typing: active.matches(FIELDS) && active.form ? [nameOf(active.form), keyOf(active)] : [],
  };
}

function restore() {
  for (const summary of summaries()) {
    if (place?.open.includes(summary.textContent)) summary.parentElement.open = true;
  }
  for (const form of screen.querySelectorAll("form")) {
    const name = nameOf(form), draft = drafts.get(name);
    for (const field of form.querySelectorAll(FIELDS)) {
      const key = keyOf(field), value = draft?.get(key);
      const offered = !field.options || [...field.options].some((option) => option.value === value);
      if (value !== undefined && offered) field[ticks(field) ? "checked" : "value"] = value;
      if (place?.typing[0] === name && place.typing[1] === key) field.focus({ preventScroll: true });
    }
    // Forecasts and marks follow the form. Sent from the form itself, this submits nothing.
    if (draft?.size) form.dispatchEvent(new Event("change", { bubbles: true }));
  }
  place = null;
}

screen.addEventListener("pointerdown", () => { pressed = true; });
for (const end of ["pointerup", "pointercancel", "contextmenu", "change", "keydown"]) {
  window.addEventListener(end, () => { pressed = false; }, true);
}

screen.addEventListener("htmx:beforeRequest", (event) => {
  if (isPoll(event.detail) && document.hidden) event.preventDefault();
});

screen.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (isPoll(detail) && detail.xhr.status === 404 && detail.xhr.getResponseHeader("HX-Retarget")) {
    // The battle is out of reach for good. The reply says why, and holds no timer.
    Object.assign(detail, { shouldSwap: true, isError: false });
    lost.hidden = true;
    return;
  }
  if (detail.target !== screen || !detail.shouldSwap) return;
  screen.toggleAttribute("data-polled", isPoll(detail));
  if (!isPoll(detail)) {
    // A form that a question interrupted is still filled in when it is opened again.
    if (!screen.querySelector("[data-asked]")) drafts.clear();
  } else if (!new URL(detail.xhr.responseURL).pathname.includes("/battles/")) {
    detail.shouldSwap = false; // Signed out.
    location.reload();
  } else if (pressed) {
    detail.shouldSwap = false; // Nothing moves under a finger: the next poll brings it again.
  } else {
    remember();
  }
});
screen.addEventListener("htmx:afterSettle", ({ target }) => target === screen && restore());

for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  screen.addEventListener(failure, ({ detail }) => { if (isPoll(detail)) lost.hidden = false; });
}
screen.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  if (detail.xhr.status < 400) lost.hidden = true;
});

// Browsers offer the lock over HTTPS only, drop it with the tab, and refuse it on a low battery.
function stayAwake() {
  if (document.hidden || !screen.querySelector("[data-poll]")) return;
  // eslint-disable-next-line compat/compat -- before iOS 16.4, the screen may sleep
  navigator.wakeLock?.request("screen").catch(() => {});
}
document.addEventListener("visibilitychange", stayAwake);
screen.addEventListener("click", stayAwake, { once: true }); // Safari wants a tap first.
stayAwake();
