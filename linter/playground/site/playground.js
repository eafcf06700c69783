// Takes files from the visitor, hands them to the worker, and shows the report that comes back.
"use strict";

const EXAMPLES_NOTE = "These examples were made up, and all but one are false on purpose. Their rates describe no real agent.";
const EMPTY = "That folder holds no file, so there is nothing to check. Logs are kept in the folders named below.";

const part = (id) => document.getElementById(id);
let worker;
let state; // loading, then ready or broken
let job = null; // the check that the visitor is waiting for: its id, and notes to show with its report
let lastId = 0;

function startWorker() {
  worker?.terminate();
  state = "loading";
  // A worker made from a blob is bound by this page's Content-Security-Policy. One loaded by its URL is not.
  const source = `import ${JSON.stringify(new URL("worker.js", location.href))};`;
  worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), { type: "module" });
  worker.onerror = (event) => giveUp(event.message ?? "one of its scripts did not load");
  worker.onmessage = ({ data }) => onAnswer(data);
}

function onAnswer(answer) {
  if ("broken" in answer) return giveUp(answer.broken);
  if (answer.ready) {
    state = "ready";
    return say(job ? "Reading…" : part("status").textContent.replace("Loading Python…", "Ready."));
  }
  if (answer.id !== job?.id) return; // the visitor has chosen other files since
  if ("progress" in answer) {
    part("progress").value = answer.progress;
    return;
  }
  const { notes } = job;
  job = null;
  if (answer.report) show(answer.report, notes);
  else say(`claimlint could not finish: ${answer.failure}`, true);
}

function say(message, isError = false) {
  part("status").textContent = message;
  part("status").classList.toggle("error", isError);
  part("progress").hidden = state !== "loading" && !job;
  part("cancel").hidden = !job;
  part("retry").hidden = state !== "broken";
  for (const button of document.querySelectorAll(".buttons button")) button.disabled = state === "broken";
}

function showNotes(notes) {
  part("notes").replaceChildren(...notes.map((note) => element("li", note)));
}

function giveUp(cause) {
  state = "broken";
  job = null;
  say(`claimlint could not start: ${cause}.`, true);
  showNotes([
    location.protocol === "file:"
      ? "This page was opened as a file. Serve its folder over HTTP, for instance with: python3 -m http.server"
      : "The page needs WebAssembly, and 14 MB of its own files. Check the connection and any script blocker.",
  ]);
}

// `choice` is a promise of a list of files and folders, as picked.js makes them. Without it, the examples are read.
async function check(choice) {
  if (state === "broken") return;
  const mine = (job = { id: ++lastId, notes: choice ? [] : [EXAMPLES_NOTE] });
  clearReport();
  say(state === "ready" ? "Reading…" : "Loading Python…");
  try {
    const picked = choice && keptApart(await choice);
    if (job !== mine) return;
    if (picked?.files.length === 0) return stop(EMPTY);
    mine.notes.push(...(picked?.notes ?? []));
    worker.postMessage({ id: mine.id, picked });
  } catch (error) {
    if (job === mine) stop(`The folder could not be read: ${error.message}`);
  }
}

function stop(why) {
  job = null;
  say(why, true);
}

// Python cannot be interrupted from outside, so its worker is replaced.
function cancel() {
  job = null;
  startWorker();
  part("progress").removeAttribute("value");
  say("Cancelled. Loading Python…");
  part("choose-files").focus();
}

function clearReport() {
  part("result").replaceChildren();
  history.replaceState(null, "", location.pathname + location.search); // the last report's filters
  showFindings();
  showNotes([]);
  part("save").hidden = true;
  part("progress").removeAttribute("value");
}

function show({ body, page, notes }, earlierNotes) {
  part("result").innerHTML = body; // claimlint's own markup, in which all text from a log is escaped
  showFindings();
  showNotes([...earlierNotes, ...notes]);
  URL.revokeObjectURL(part("save").href);
  part("save").href = URL.createObjectURL(new Blob([page], { type: "text/html" }));
  part("save").hidden = false;
  document.body.classList.add("used");
  say("Done.");
  part("result").focus({ preventScroll: true });
}

part("choose-files").onclick = () => part("files").click();
part("choose-folder").onclick = () => part("folder").click();
for (const input of [part("files"), part("folder")]) {
  input.onchange = () => {
    check(fromChooser(input.files));
    input.value = ""; // or choosing the same file again would be no change
  };
}
// A browser reports the choice of an empty folder as no choice at all.
part("folder").oncancel = () => job || say("No folder was chosen, or it holds no file.");
part("examples").onclick = () => check();
part("cancel").onclick = cancel;
part("retry").onclick = () => location.reload();

document.ondragover = (event) => {
  event.preventDefault();
  document.body.classList.add("dragging");
};
document.ondragleave = () => document.body.classList.remove("dragging");
document.ondrop = (event) => {
  event.preventDefault();
  document.body.classList.remove("dragging");
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  if (items.length) check(fromDrop(items));
};

try {
  startWorker();
} catch (error) {
  giveUp(error.message);
}
