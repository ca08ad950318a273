// The mission editor: its history, its talk with the site, and the draft that the browser keeps.
import { groundOf, grow, same } from "./draft.js";
import { readField, showFields } from "./fields.js";
import { Sheet } from "./sheet.js";

const HISTORY = 200;
const PATIENCE = 15000;
const RETRY = 4000;

const form = document.getElementById("editor");
const part = (name) => form.querySelector(`[data-part="${name}"]`);
const opening = JSON.parse(document.getElementById("opening").textContent);
const storageKey = `draft:${form.dataset.key}`;
const past = [], future = [];
let mission = opening.mission, saved = mission, version = Number(form.dataset.version);
let rival = null, typingIn = null, kept = true, saving = false, reviewing = false, reviewTimer;

const sheet = new Sheet(part("frame"), {
  mission: () => mission,
  tool: () => form.elements.tool.value,
  change,
  describe([x, y]) {
    const ground = form.querySelector(`[data-ground="${groundOf(mission.plan, [x, y])}"]`);
    part("position").textContent = `${x + 1}, ${y + 1} · ${ground.textContent.trim()}`;
  },
});

// One of the messages that the page holds, or a refusal in the site's own words.
function say(name, text) {
  for (const notice of form.querySelectorAll("[data-notice]")) notice.hidden = notice.dataset.notice !== name;
  const notice = form.querySelector(`[data-notice="${name}"]`);
  if (text) notice.textContent = text;
}
const saying = (name) => !form.querySelector(`[data-notice="${name}"]`).hidden;

// Typing on in one field is a single step of the history.
function change(edit, field = null) {
  const next = structuredClone(mission);
  edit(next);
  if (same(next, mission)) return;
  if (!field || field !== typingIn) past.push(mission);
  if (past.length > HISTORY) past.shift();
  future.length = 0;
  adopt(next);
  typingIn = field;
}

function travel(from, to) {
  if (!from.length) return;
  to.push(mission);
  adopt(from.pop());
}

function adopt(next) {
  [mission, typingIn] = [next, null];
  keep();
  show();
  sheet.refresh();
  reviewIn(120);
}

function show() {
  const dirty = !same(mission, saved);
  showFields(form, mission);
  showHint();
  part("undo").disabled = !past.length;
  part("redo").disabled = !future.length;
  part("saved").hidden = dirty;
  part("unsaved").hidden = !dirty;
}

function showHint() {
  for (const hint of form.querySelectorAll("[data-hint]")) {
    hint.hidden = !hint.dataset.hint.split(" ").includes(form.elements.tool.value);
  }
}

// A tab keeps its own draft, so that another tab cannot overwrite it. The browser keeps the last.
function keep() {
  try {
    const draft = JSON.stringify({ version, mission }), own = sessionStorage.getItem(storageKey);
    if (same(mission, saved)) {
      if (localStorage.getItem(storageKey) === own) localStorage.removeItem(storageKey);
      sessionStorage.removeItem(storageKey);
    } else {
      for (const storage of [sessionStorage, localStorage]) storage.setItem(storageKey, draft);
    }
    kept = true;
  } catch {
    kept = false;
  }
}

function recall() {
  try {
    const draft = sessionStorage.getItem(storageKey) ?? localStorage.getItem(storageKey);
    if (draft) sessionStorage.setItem(storageKey, draft);
    return JSON.parse(draft);
  } catch {
    return null;
  }
}

// Null if the site was not reached, or answered with a page such as its sign-in form.
async function post(url, fields) {
  const csrfmiddlewaretoken = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1]
    ?? form.elements.csrfmiddlewaretoken.value;
  const body = new URLSearchParams({ csrfmiddlewaretoken, ...fields });
  try {
    const response = await fetch(url, { method: "POST", body, signal: AbortSignal.timeout(PATIENCE) });
    return response.status === 404 ? { gone: true } : await response.json();
  } catch {
    return null;
  }
}

function reviewIn(delay) {
  clearTimeout(reviewTimer);
  part("verdict").setAttribute("aria-busy", "true");
  reviewTimer = setTimeout(review, delay);
}

async function review() {
  if (reviewing) return;
  const sent = mission;
  reviewing = true;
  const answer = await post(form.dataset.review, { mission: JSON.stringify(sent) });
  reviewing = false;
  if (answer?.picture) {
    if (saying("offline") || saying("refused")) say("");
    showReview(answer, sent);
  } else if (answer?.error) {
    say("refused", answer.error);
  } else {
    say("offline");
    return reviewIn(RETRY);
  }
  if (sent !== mission) reviewIn(0);
}

function showReview({ picture, faults }, reviewed) {
  sheet.show(picture, reviewed.plan);
  sheet.mark(faults.flatMap(({ squares }) => squares));
  part("faults").replaceChildren(...faults.map(({ text, squares }) => {
    const item = part("fault").content.firstElementChild.cloneNode(true);
    item.querySelector("span").textContent = text;
    item.querySelector("button").hidden = !squares.length;
    item.querySelector("button").addEventListener("click", () => sheet.pointAt(squares));
    return item;
  }));
  part("playable").hidden = faults.length > 0;
  part("unplayable").hidden = !faults.length;
  part("verdict").removeAttribute("aria-busy");
}

// True once this very draft is stored.
async function save(over = version) {
  if (saving) return false;
  const sent = mission;
  saving = true;
  const answer = await post(form.action, { version: over, mission: JSON.stringify(sent) });
  saving = false;
  if (answer?.version) {
    [saved, version] = [sent, answer.version];
    keep();
    show();
    say("");
    return sent === mission;
  }
  rival = answer?.rival;
  if (answer?.error) say("refused", answer.error);
  else say(answer ? (answer.gone ? "gone" : "stale") : "unsent");
  return false;
}

async function saveCopy() {
  const sent = mission, token = form.elements.token.value;
  const answer = await post(form.dataset.saveCopy, { token, mission: JSON.stringify(sent) });
  if (!answer?.url) return say(answer?.error ? "refused" : "unsent", answer?.error);
  saved = sent;
  keep();
  location.assign(answer.url);
}

const ACTIONS = {
  undo: () => travel(past, future),
  redo: () => travel(future, past),
  replace: () => save(rival),
  copy: saveCopy,
  discard() {
    version = Math.max(version, Number(form.dataset.version));
    change((next) => Object.assign(next, saved));
    say("");
  },
  async finish() {
    if (same(mission, saved) || await save()) location.assign(form.dataset.page);
  },
  grow({ dataset }) {
    change((next) => grow(next, JSON.parse(dataset.way), Number(form.dataset.side)) || say("full"));
  },
  place(button) {
    form.elements.tool.value = button.closest("[data-goal]").dataset.goal;
    showHint();
    part("frame").focus();
  },
};

form.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-action]");
  if (button) ACTIONS[button.dataset.action](button);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  save();
});
form.addEventListener("input", ({ target }) => {
  if (target.name === "tool") {
    sheet.drop();
    showHint();
  } else if (target.type !== "number" || target.value) {
    const typed = target.matches("textarea, [type=text], [type=number]");
    change((next) => readField(target, next, opening.kinds), typed ? target : null);
  }
});
form.addEventListener("focusout", ({ target }) => target.type === "number" && show());
document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey)) return;
  const action = { z: event.shiftKey ? ACTIONS.redo : ACTIONS.undo, y: ACTIONS.redo, s: save }[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
});
window.addEventListener("beforeunload", (event) => {
  if (!kept && !same(mission, saved)) event.preventDefault();
});

showReview(opening, mission);
const draft = recall();
if (draft && !same(draft.mission, saved)) {
  version = draft.version;
  past.push(saved);
  adopt(draft.mission);
  say("restored");
} else {
  keep();
  show();
}
