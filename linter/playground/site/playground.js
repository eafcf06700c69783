// Takes files from the visitor, hands them to the worker, and shows the report that comes back.
"use strict";

const part = (id) => document.getElementById(id);
let state = "loading"; // then ready, or broken
let waiting = 0; // requests that the worker has not answered

// A worker made from a blob is bound by this page's Content-Security-Policy. One loaded by its URL is not.
const source = `import ${JSON.stringify(new URL("worker.js", location.href))};`;
const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), {
  type: "module",
});

function say(message, isError = false) {
  part("status").textContent = message;
  part("status").classList.toggle("error", isError);
  part("progress").hidden = isError || (state === "ready" && !waiting);
}

function check(files) {
  if (state === "broken") return;
  part("result").replaceChildren();
  part("save").hidden = true;
  part("progress").removeAttribute("value");
  if (files?.length === 0) return say("That holds no file.", true);
  waiting += 1;
  worker.postMessage(files);
  if (state === "ready") say("Reading…");
}

function show({ body, page }) {
  part("result").innerHTML = body; // claimlint's own markup, in which all text from a log is escaped
  showFindings();
  URL.revokeObjectURL(part("save").href);
  part("save").href = URL.createObjectURL(new Blob([page], { type: "text/html" }));
  part("save").hidden = false;
  document.body.classList.add("used");
  say("Done.");
  part("result").focus({ preventScroll: true });
}

function giveUp(cause) {
  state = "broken";
  say(`claimlint could not start: ${cause}`, true);
}

worker.onerror = (event) => giveUp(event.message ?? "a part of it did not load. Is the page served over HTTP?");
worker.onmessage = ({ data }) => {
  if ("progress" in data) {
    part("progress").value = data.progress;
  } else if ("broken" in data) {
    giveUp(data.broken);
  } else if (data.ready) {
    state = "ready";
    say(waiting ? "Reading…" : "Ready.");
  } else if (--waiting === 0) {
    if (data.report) show(data.report);
    else say(`claimlint could not finish: ${data.failure}`, true);
  }
};

const promised = (start) => new Promise(start);

async function filesUnder(entry) {
  if (entry.isFile) return [{ name: entry.fullPath.slice(1), data: await promised(entry.file.bind(entry)) }];
  const reader = entry.createReader();
  const found = [];
  for (let batch; (batch = await promised(reader.readEntries.bind(reader))).length; ) {
    found.push(...(await Promise.all(batch.map(filesUnder))));
  }
  return found.flat();
}

const named = (file) => ({ name: file.webkitRelativePath || file.name, data: file });

for (const kind of ["files", "folder"]) {
  part(`choose-${kind}`).onclick = () => part(kind).click();
  part(kind).onchange = ({ target }) => {
    check([...target.files].map(named));
    target.value = ""; // or choosing the same file again would be no change
  };
}
part("examples").onclick = () => check(null);

document.ondragover = (event) => {
  event.preventDefault();
  document.body.classList.add("dragging");
};
document.ondragleave = () => document.body.classList.remove("dragging");
document.ondrop = async (event) => {
  event.preventDefault();
  document.body.classList.remove("dragging");
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  if (!items.length) return;
  const reads = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesUnder(entry) : named(item.getAsFile());
  });
  try {
    check((await Promise.all(reads)).flat());
  } catch (error) {
    say(`The folder could not be read: ${error.message}`, true);
  }
};
