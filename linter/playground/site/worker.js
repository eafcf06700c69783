// Runs claimlint off the page's thread. Each request names files, and is answered by a report or a failure.
import { loadPyodide } from "./pyodide/pyodide.mjs";

const ENGINE = "/engine";
const DROPPED = "/dropped";

// When its WebAssembly fails to load, Pyodide only warns, and then waits for ever.
function loadPython() {
  return new Promise((resolve, reject) => {
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch(reject);
    loadPyodide().then(resolve, reject);
  });
}

async function start() {
  const [python, response] = await Promise.all([loadPython(), fetch(new URL("engine.zip", import.meta.url))]);
  if (!response.ok) throw new Error(`engine.zip: status ${response.status}`);
  python.unpackArchive(await response.arrayBuffer(), "zip", { extractDir: ENGINE });
  python.pyimport("sys").path.append(ENGINE);
  python.FS.mkdir(DROPPED);
  return { FS: python.FS, check: python.pyimport("in_browser").check };
}

function lint({ FS, check }, { id, picked }) {
  const progress = (done, total) => postMessage({ id, progress: total ? done / total : 1 });
  if (!picked) return check(ENGINE, ["examples/logs"], [], progress);
  // This file system reads each file from the disk piece by piece, so a huge log is never held in memory.
  FS.mount(FS.filesystems.WORKERFS, { blobs: picked.files }, DROPPED);
  try {
    return check(DROPPED, picked.paths, picked.files.map(({ name }) => name), progress);
  } finally {
    FS.unmount(DROPPED);
  }
}

// The message of an exception from Python is its whole traceback, which belongs in the console.
function cause(error) {
  console.error(error);
  return error.type ?? error.message;
}

const started = start();
started.then(
  () => postMessage({ ready: true }),
  (error) => postMessage({ broken: cause(error) }),
);

onmessage = async ({ data: request }) => {
  const engine = await started;
  try {
    const report = lint(engine, request);
    postMessage({ id: request.id, report: report.toJs({ dict_converter: Object.fromEntries }) });
    report.destroy();
  } catch (error) {
    postMessage({ id: request.id, failure: cause(error) });
  }
};
