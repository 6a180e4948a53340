// Starts Python, with Alehouse and its libraries, from the browser's cache.

/** @import { Files } from "./files.js" */
/** @import { Build } from "./types.js" */

import { unpack } from "./files.js";

const ROOT = "/alehouse"; // as in `site/rehearsal.mjs`, since compiled templates go by their paths
// The libraries come without their docstrings, and must be told so.
const ENVIRONMENT = { ALEHOUSE_CACHE: `${ROOT}/cache`, PYTHONOPTIMIZE: "2" };

/** @type {(python: any, bundle: ArrayBuffer) => void} */
function layOut(python, bundle) {
  const folders = new Set();
  for (const [name, bytes] of unpack(bundle)) {
    const folder = `${ROOT}/${name}`.replace(/\/[^/]*$/, "");
    if (!folders.has(folder)) python.FS.mkdirTree(folder);
    folders.add(folder);
    python.FS.writeFile(`${ROOT}/${name}`, bytes, { canOwn: true });
  }
  python.runPython("import importlib; importlib.invalidate_caches()");
}

/** @type {(python: any, files: Files, name: string) => Promise<void>} */
export async function addPart(python, files, name) {
  layOut(python, await (await files.part(name)).arrayBuffer());
}

/** Without the engine, which may not have arrived. @type {(build: Build, files: Files) => Promise<any>} */
export async function startPython(build, files) {
  // Pyodide fetches its own files, and a worker's requests go straight to the network.
  const network = globalThis.fetch;
  globalThis.fetch = (input, options) => {
    const name = String(input).slice(build.folder.length);
    return name in build.parts ? files.part(name) : network(input, options);
  };
  const loading = build.loadPyodide({ indexURL: build.folder, env: ENVIRONMENT });
  const python = await loading.finally(() => (globalThis.fetch = network));
  python.runPython(`import sys; sys.path.append("${ROOT}/lib")`);
  await Promise.all(["libraries", "alehouse"].map((name) => addPart(python, files, name)));
  return python;
}
