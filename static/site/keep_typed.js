// Keeps what is typed in a form until it is sent, so that its user can leave the page and come back.
// Only the fields that were touched are kept: the others show whatever has changed meanwhile.
const LIFETIME_MS = 6 * 3600 * 1000;
const notice = document.getElementById("kept-typed");
const form = notice.closest("form");
const key = `typed ${notice.dataset.user} ${location.pathname}`;
const touched = new Set();
let restored = {};
let announcing = false;

const controls = () =>
  [...form.querySelectorAll("input, select, textarea")].filter(
    ({ type }) => !["hidden", "password", "file"].includes(type),
  );

function keep() {
  const data = new FormData(form);
  const values = Object.fromEntries([...touched].map((name) => [name, data.getAll(name)]));
  sessionStorage.setItem(key, JSON.stringify({ values, search: location.search, at: Date.now() }));
}

// Gives the controls that it changed. An option that is no longer offered is passed over.
function fill() {
  return controls().filter((control) => {
    const values = restored[control.name];
    if (!values) return false;
    const before = [control.checked, control.value].join();
    if (control.type === "checkbox") control.checked = values.includes(control.value);
    else if (control.type === "radio") control.checked ||= values.includes(control.value);
    else if (!control.options || [...control.options].some(({ value }) => value === values[0])) {
      control.value = values[0] ?? "";
    }
    return before !== [control.checked, control.value].join();
  });
}

function restore({ values, search }) {
  // A page that leads back here may name a field's new value in the address.
  if (search !== location.search) {
    for (const name of new URLSearchParams(location.search).keys()) delete values[name];
  }
  restored = values;
  Object.keys(values).forEach((name) => touched.add(name));
  const changed = fill();
  notice.hidden = changed.length === 0;
  announcing = true;
  changed.forEach((control) => control.dispatchEvent(new Event("change", { bubbles: true })));
  announcing = false;
}

function note({ target }) {
  if (announcing || !controls().includes(target)) return;
  restored = {};
  touched.add(target.name);
  keep();
}

form.addEventListener("input", note);
form.addEventListener("change", note);
// A preview that the restored values brought up may hold fields of its own.
form.addEventListener("htmx:afterSettle", fill);
// Once it is sent, only the names are kept, in case it is refused.
form.addEventListener("submit", () => sessionStorage.setItem(key, JSON.stringify({ sent: [...touched] })));
notice.querySelector("a").addEventListener("click", () => sessionStorage.removeItem(key));

// By then htmx listens, so that restored values bring up their previews.
document.addEventListener("DOMContentLoaded", () => {
  const kept = JSON.parse(sessionStorage.getItem(key));
  if ("refused" in notice.dataset) {
    (kept?.sent ?? Object.keys(kept?.values ?? {})).forEach((name) => touched.add(name));
    keep();
  } else if (kept?.values && Date.now() - kept.at < LIFETIME_MS) {
    restore(kept);
  }
});
