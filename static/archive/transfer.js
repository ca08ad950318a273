// Shows the progress of a group's export or import. See campaigns/archive/streaming.py.
const NEW_LINE = 10;
const headers = { "X-Progress": "lines" };
const panel = document.getElementById("transfer");
const outcome = document.getElementById("transfer-outcome");
const failure = document.getElementById("request-failed");

function show({ stage, percent }) {
  const label = panel.querySelector("label");
  if (label.textContent !== stage) label.textContent = stage;
  panel.querySelector("progress").value = percent;
}

// Gives the response's last line, with the bytes that follow it as its `file`.
async function follow(response) {
  if (response.headers.get("Content-Type") !== "application/x-ndjson") throw new Error(response.status);
  const reader = response.body.getReader();
  let parts = [];
  let last = null;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    let bytes = read.value;
    while (!last && bytes.includes(NEW_LINE)) {
      const end = bytes.indexOf(NEW_LINE);
      const report = JSON.parse(await new Blob([...parts, bytes.subarray(0, end)]).text());
      [parts, bytes] = [[], bytes.subarray(end + 1)];
      if ("html" in report) last = report;
      else show(report);
    }
    parts.push(bytes);
  }
  const file = new Blob(parts, { type: "application/zip" });
  if (!last || file.size !== (last.size ?? 0)) throw new Error("The response was cut short.");
  return { ...last, file };
}

async function run(work) {
  if (!panel.hidden) return;
  outcome.replaceChildren();
  panel.querySelector("progress").removeAttribute("value");
  [panel.hidden, failure.hidden] = [false, true];
  panel.scrollIntoView({ block: "nearest" });
  try {
    outcome.innerHTML = (await work()).html;
  } catch {
    failure.hidden = false;
  }
  panel.hidden = true;
  outcome.scrollIntoView({ block: "nearest" });
}

async function download(address) {
  const last = await follow(await fetch(address, { headers }));
  const href = URL.createObjectURL(last.file);
  Object.assign(document.createElement("a"), { href, download: last.name }).click();
  return last;
}

async function send(form, again) {
  const body = new FormData(form);
  const post = () => fetch(form.action, { method: "POST", headers, body });
  const file = body.get("file");
  const size = Number(form.dataset.pieceBytes);
  body.delete("file");
  body.set("upload", form.dataset.import);
  for (let offset = 0; offset === 0 || offset < file.size; offset += size) {
    show({ stage: form.dataset.sending, percent: (100 * offset) / (file.size || 1) });
    body.set("offset", offset);
    body.set("piece", file.slice(offset, offset + size));
    const response = await post();
    if (response.status !== 204) return follow(response);
  }
  body.delete("piece");
  if (again) body.set("again", "");
  const last = await follow(await post());
  if (last.done) form.querySelector("[data-questions]").remove();
  return last;
}

document.querySelector("[data-export]")?.addEventListener("click", (event) => {
  event.preventDefault();
  const address = event.currentTarget.href;
  run(() => download(address));
});
document.querySelector("[data-import]")?.addEventListener("submit", (event) => {
  event.preventDefault();
  run(() => send(event.target, event.submitter?.name === "again"));
});
