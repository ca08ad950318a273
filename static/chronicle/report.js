// Counts a report's characters, and keeps its draft through a reload or an expired sign-in.
const form = document.getElementById("report");
const length = document.getElementById("report-length");
const { text, seen } = form.elements;
const key = `report:${form.dataset.author}:${location.pathname}`;

function count() {
  const typed = [...text.value.trim()].length;
  length.textContent = `${typed} / ${form.dataset.limit}`;
  length.classList.toggle("over", typed > Number(form.dataset.limit));
}

function keep() {
  sessionStorage.setItem(key, JSON.stringify({ seen: seen.value, text: text.value }));
}

text.addEventListener("input", count);
text.addEventListener("input", keep);
document.getElementById("report-cancel").addEventListener("click", () => sessionStorage.removeItem(key));
count();

// A draft of an earlier text has since been saved or replaced.
const draft = JSON.parse(sessionStorage.getItem(key));
if (draft?.seen === seen.value) {
  text.value = draft.text;
  count();
} else {
  sessionStorage.removeItem(key);
}
